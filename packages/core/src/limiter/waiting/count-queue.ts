import type { Item } from '../../model/request.js';
import { byPriority, type Queued, SortedSet } from '../../sorted-set.js';
import { Claim } from './claim.js';

/** The first waiter of a line. */
export interface QueueMember extends Queued {
  /** Has the waiter check whether it can go on. With `mustRetry`, its last refusal may be out of date. */
  wake(mustRetry: boolean): void;
}

export interface QueueEntry {
  readonly member: QueueMember;
  readonly limit: number;
  readonly cost: number;
  /** The member either waits for this count, or has had its turn here and keeps room while it waits for a later count. */
  readonly purpose: 'waits' | 'keeps';
}

/** The entries that have one limit and one purpose. */
interface Group extends Pick<QueueEntry, 'limit' | 'purpose'> {
  readonly entries: SortedSet<QueueEntry>;
}

const byMember = (one: QueueEntry, other: QueueEntry): boolean => byPriority(one.member, other.member);

const NONE: readonly never[] = [];

/** This process's queue for one count. */
export class CountQueue<Line = unknown> {
  readonly series: string;
  readonly hash: number;
  readonly claim: Claim = new Claim();
  /** The units in use at the last answer. `Infinity` while that is unknown, or the count is closed. */
  used: number = Infinity;
  /** The units that attempts in flight ask for. */
  pending = 0;
  /** How many lines need this count. */
  lineCount = 0;
  /** Each line is listed only under the least used of its counts, so that finding a line is quick. */
  listedLines: readonly Line[] = NONE;
  readonly #partition: string;
  readonly #key: string;
  /** No group is empty. */
  #groups: readonly Group[] = NONE;

  constructor(hash: number, { terms, partition, key }: Item) {
    this.series = terms.series;
    this.hash = hash;
    this.#partition = partition;
    this.#key = key;
  }

  isFor({ terms, partition, key }: Item): boolean {
    return key === this.#key && partition === this.#partition && terms.series === this.series;
  }

  /** The room that a member must leave to members ahead: all of it if one waits here, or else the most that one keeps. */
  roomKeptFrom(member: Queued, ownLimit: number): number {
    let kept = 0;
    for (const { limit, purpose, entries } of this.#groups) {
      const first = entries.first as QueueEntry;
      if (limit < ownLimit || !byPriority(first.member, member)) continue;
      kept = Math.max(kept, purpose === 'waits' ? Infinity : first.cost);
    }
    return kept;
  }

  /** Records the end of an attempt. The item holds the usage only if the store answered. */
  noteAnswer({ cost, used, status }: Item, wasAnswered: boolean): void {
    this.pending -= cost;
    this.used = wasAnswered && status === 'open' ? used : Infinity;
    this.wake(false);
  }

  add(entry: QueueEntry): void {
    const { limit, purpose } = entry;
    if (this.#groupOf(entry) === undefined)
      this.#groups = this.#groups.concat({ limit, purpose, entries: new SortedSet(byMember) });
    this.#groupOf(entry)?.entries.add(entry);
  }

  remove(entry: QueueEntry): void {
    const group = this.#groupOf(entry) as Group;
    const wasFirst = group.entries.first === entry;
    group.entries.delete(entry);
    if (group.entries.size === 0) this.#groups = this.#groups.filter((other) => other !== group);
    if (wasFirst) this.wake(true, entry.limit);
  }

  /** Wakes the first member that waits under each limit, up to `highestLimit`. */
  wake(mustRetry: boolean, highestLimit: number = Infinity): void {
    for (const { limit, purpose, entries } of this.#groups) {
      if (purpose === 'waits' && limit <= highestLimit) entries.first?.member.wake(mustRetry);
    }
  }

  #groupOf({ limit, purpose }: QueueEntry): Group | undefined {
    return this.#groups.find((group) => group.limit === limit && group.purpose === purpose);
  }
}
