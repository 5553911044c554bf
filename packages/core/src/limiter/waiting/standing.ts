import { LONGEST_HINT_MS } from '../../algorithms/lease-list.js';
import { type Item, isSlots, type StoreRequest } from '../../model/request.js';
import type { Decision } from '../types.js';
import { slotsByWidth, takesRoom } from './claim-order.js';
import type { OpenQuestions } from './open-questions.js';
import type { OwnClaims } from './own-claims.js';
import type { Rank, Ranks } from './ranks.js';
import type { Refusal } from './refusal.js';
import { Sleeper } from './sleeper.js';
import type { SlotQueue } from './slot-queue.js';
import { isMissingTurns, type Waiter } from './waiter.js';

/** What the lines that need one count know of each other. */
export interface SharedCount {
  readonly ranks: Ranks;
  readonly questions: OpenQuestions;
  readonly slotQueue: SlotQueue;
}

/** The longest that a charge takes room in the item's count. Nobody knows that of a slot. */
function spanOf(item: Item): number {
  const { rule, capacity } = item.terms;
  if (rule.algorithm === 'concurrency') return LONGEST_HINT_MS;
  return typeof rule.period === 'number' ? (rule.period * capacity) / rule.limit : Infinity;
}

const isSame = (one: Rank, other: Rank, now: number): boolean =>
  one.count === other.count &&
  one.priority === other.priority &&
  one.units === other.units &&
  Math.max(one.from, now) === Math.max(other.from, now);

/** Where one line stands among the others that need its counts. */
export class Standing {
  readonly #byBucket: ReadonlyMap<string, SharedCount>;
  readonly #counts: readonly SharedCount[];
  readonly #wake: (bucket: string) => void;
  #sleeper: Sleeper | undefined;
  #held: readonly Rank[] = [];
  /** When it last took its ranks. */
  #heldSince = 0;
  /** The buckets that have refused the line since it was last free. */
  readonly #refusedBy = new Set<string>();

  constructor(byBucket: ReadonlyMap<string, SharedCount>, wake: (bucket: string) => void) {
    this.#byBucket = byBucket;
    this.#counts = [...byBucket.values()];
    this.#wake = wake;
  }

  /** By bucket, any room that a waiter must leave for higher priorities. */
  keptFrom({ items }: StoreRequest, priority: number, now: number): Map<string, number> {
    const keptIn = new Map<string, number>();
    for (const { terms, cost } of items.filter(takesRoom)) {
      const { bucket, capacity } = terms;
      const kept = this.#byBucket.get(bucket)?.ranks.keptFrom(priority, this.#held, capacity - cost, now);
      if (kept) keptIn.set(bucket, kept);
    }
    return keptIn;
  }

  /** The answers that higher priorities are waiting for on its counts. */
  answersAbove(priority: number): Promise<unknown>[] {
    return this.#counts.flatMap(({ questions }) => questions.above(priority) ?? []);
  }

  /** A claim lets it pass the sleepers of that count alone. */
  isBehindSleeper(waiter: Waiter, claims: OwnClaims): boolean {
    for (const [bucket, { slotQueue }] of this.#byBucket) {
      if (slotQueue.seniorTo(waiter, this.#sleeper) && !claims.buckets.includes(bucket)) return true;
    }
    return false;
  }

  /** Has the first sleeper of each queue that it is behind ask. Each promise resolves when one has. */
  nudgeSeniors(waiter: Waiter): Promise<void>[] {
    return [...this.#byBucket].flatMap(([bucket, { slotQueue }]) => {
      const senior = slotQueue.seniorTo(waiter, this.#sleeper);
      senior?.nudge(bucket);
      return senior?.nudged ?? [];
    });
  }

  isQueuedFor(bucket: string): boolean {
    return this.#sleeper !== undefined && this.#byBucket.get(bucket)?.slotQueue.has(this.#sleeper) === true;
  }

  /** Returns the function to call once the line has heard the answer. */
  noteAsked(priority: number): () => void {
    const sleeper = this.#sleeper;
    let resolve: () => void;
    const heard = new Promise<void>((settle) => {
      resolve = settle;
    });
    const question = { priority, heard };
    for (const { questions } of this.#counts) questions.add(question);
    sleeper?.endNudge();
    if (sleeper) sleeper.isAsking = true;
    return () => {
      for (const { questions } of this.#counts) questions.remove(question);
      if (sleeper) sleeper.isAsking = false;
      resolve();
    };
  }

  /**
   * Puts a waiter that waits for slots in the queues of those that have refused it, and in no others. Returns the least
   * time before it checks again.
   */
  queueForSlots(waiter: Waiter, { items }: StoreRequest, { denial, isForSlot }: Refusal): number {
    if (!isForSlot && this.#sleeper?.arrival === waiter.arrival) waiter.turnsMissed++;
    this.keepPlacesFor(isForSlot ? waiter : undefined, denial.buckets);
    if (!isForSlot) return 0;
    this.#sleeper ??= new Sleeper(waiter, this.#wake);
    const narrowest = slotsByWidth(items).find(({ retryAfterMs }) => retryAfterMs > 0);
    const pauses: number[] = [];
    for (const [bucket, { slotQueue }] of this.#byBucket) {
      const item = items.find(({ terms }) => terms.bucket === bucket);
      if (item !== undefined && isSlots(item) && item.retryAfterMs > 0) {
        // One that would claim a narrower count first cannot stand in for those that would claim this one. Nor may one
        // that keeps losing its place stand behind those that do not.
        const file = `${item.terms.capacity - item.cost} ${item === narrowest} ${isMissingTurns(waiter)}`;
        slotQueue.join(this.#sleeper, { slots: Math.max(item.cost, 1), file });
        pauses.push(slotQueue.pauseOf(this.#sleeper));
      } else if (slotQueue.leave(this.#sleeper, denial.buckets[bucket].remaining)) waiter.turnsMissed++;
    }
    // Where it is first, the others rely on its checks.
    return pauses.length === 0 ? 0 : Math.min(...pauses);
  }

  takeTurnToClaim(bucket: string, now: number): boolean {
    return this.#byBucket.get(bucket)?.slotQueue.takeTurnToClaim(this.#sleeper, now) ?? true;
  }

  /** Gives up the line's places in the queues for slots, unless they are this waiter's. `seen` is the last answer. */
  keepPlacesFor(waiter: Waiter | undefined, seen: Decision['buckets'] | undefined): void {
    if (this.#sleeper === undefined || this.#sleeper.arrival === waiter?.arrival) return;
    for (const [bucket, { slotQueue }] of this.#byBucket) slotQueue.leave(this.#sleeper, seen?.[bucket].remaining ?? 0);
    this.#sleeper = undefined;
  }

  /** The buckets in which a lower priority of this process has the claim. */
  claimedBelow(priority: number): string[] {
    const buckets: string[] = [];
    for (const [bucket, { ranks }] of this.#byBucket) {
      const { claimant } = ranks;
      if (claimant && claimant.priority < priority && claimant.claims.buckets.includes(bucket)) buckets.push(bucket);
    }
    return buckets;
  }

  /**
   * Closes the count with the longest wait to lower priorities, and the others once that wait ends. In one that has
   * refused the line, they must leave the waiter's cost as soon as their charge could last until then.
   */
  holdUp(priority: number, { items }: StoreRequest, { denial, isForSlot }: Refusal, until: number, now: number): void {
    // The wait for a slot always seems about to end, so room that is free now could be kept for it for good.
    if (isForSlot) this.#refusedBy.clear();
    for (const bucket of denial.deniedBy) this.#refusedBy.add(bucket);
    const ranks: Rank[] = [];
    for (const item of items) {
      const { bucket } = item.terms;
      const count = this.#byBucket.get(bucket)?.ranks;
      if (count === undefined) continue;
      const isLongest = bucket === denial.bucket;
      if (isLongest || takesRoom(item)) ranks.push({ count, priority, units: Infinity, from: isLongest ? now : until });
      if (isLongest || !this.#refusedBy.has(bucket)) continue;
      ranks.push({ count, priority, units: item.cost, from: until - spanOf(item) });
    }
    this.#heldSince = now;
    this.#take(ranks);
  }

  /** Passes the line's ranks to its next waiter, or without a priority gives them up. */
  passOn(priority: number | undefined): void {
    if (priority === undefined) this.#refusedBy.clear();
    this.#take(priority === undefined ? [] : this.#held.map((rank) => ({ ...rank, priority })));
  }

  #take(wanted: readonly Rank[]): void {
    const [before, now] = [this.#held, this.#heldSince];
    // Giving a rank up wakes other lines, which a check that changes nothing must not.
    this.#held = wanted.map((rank) => before.find((old) => isSame(old, rank, now)) ?? rank);
    for (const rank of this.#held) if (!before.includes(rank)) rank.count.add(rank);
    for (const rank of before) if (!this.#held.includes(rank)) rank.count.remove(rank, now);
  }

  /** Lets higher priorities pass over the line's claims. */
  noteClaims(priority: number, claims: OwnClaims): void {
    for (const bucket of claims.buckets) {
      const ranks = this.#byBucket.get(bucket)?.ranks;
      if (ranks) ranks.claimant = { priority, claims };
    }
  }
}
