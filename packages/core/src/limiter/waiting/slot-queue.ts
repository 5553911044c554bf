import { PriorityQueue } from '../../priority-queue.js';
import { upsert } from '../../upsert.js';
import { bySeniority, type Seniority, type Sleeper } from './sleeper.js';

export const SLOT_CHECK_MS = 250;

/**
 * How long a line waits for a slot before it claims one. Without the chance, processes that began together would
 * always claim in the same order, and one could always look just too late to get the next claim.
 */
export const slotClaimDelayMs = (): number => SLOT_CHECK_MS * (1 + Math.random());

/** A slot that comes free is offered in at most this many files. It bounds the work that one release causes. */
const MOST_FILES = 100;
/** Those behind the first of a file pause this long for each sleeper, so that together they check at a steady rate. */
const PAUSE_MS_A_SLEEPER = 40;

/** What a sleeper asks of a count of slots. */
export interface Need {
  readonly slots: number;
  /** The same for all that would fit, and claim, at the same usage. */
  readonly file: string;
}

/**
 * The lines that one count has refused a slot, in turn. Those with the same need stand in one file, whose first
 * checks for all. If all asked, a slot would go to the caller that released it, or to the process with most keys.
 */
export class SlotQueue {
  readonly #sleepers = new PriorityQueue<Sleeper>();
  readonly #needs = new Map<Sleeper, Need>();
  /** The oldest first. */
  readonly #files = new Map<string, PriorityQueue<Sleeper>>();
  readonly #bucket: string;
  #nextClaimAt = -Infinity;

  constructor(bucket: string) {
    this.#bucket = bucket;
  }

  has(sleeper: Sleeper): boolean {
    return this.#needs.has(sleeper);
  }

  /** A sleeper keeps its place for as long as its need stays the same. */
  join(sleeper: Sleeper, need: Need): void {
    sleeper.isCalled = false;
    if (this.#needs.get(sleeper)?.file === need.file) return;
    this.leave(sleeper, 0);
    this.#needs.set(sleeper, need);
    this.#sleepers.add(sleeper, sleeper.priority);
    upsert(this.#files, need.file, () => new PriorityQueue<Sleeper>()).add(sleeper, sleeper.priority);
  }

  /** The next in its file takes over, along with as many as the `free` slots would do for. Returns whether it had a place. */
  leave(sleeper: Sleeper, free: number): boolean {
    const need = this.#needs.get(sleeper);
    if (need === undefined) return false;
    const file = this.#files.get(need.file) as PriorityQueue<Sleeper>;
    for (const members of [this.#needs, this.#sleepers, file]) members.delete(sleeper);
    sleeper.endNudge();
    if (file.size === 0) this.#files.delete(need.file);
    else this.#handOver(file, free / need.slots);
    return true;
  }

  #handOver(file: PriorityQueue<Sleeper>, fitting: number): void {
    // If an earlier leaver has called those that fit, doing so again would take quadratic time.
    let left = file.first?.isCalled ? 1 : Math.max(fitting, 1);
    for (const sleeper of file) {
      if (left-- < 1) break;
      sleeper.isCalled = true;
      sleeper.nudge(this.#bucket);
    }
  }

  /** For slots that have come free. In each file one more sleeper asks, if its priority is `below` this. */
  offer(below: number): void {
    const offered: Sleeper[] = [];
    for (const file of this.#watchedFiles()) {
      const next = firstNotNudged(file);
      if (next !== undefined && next.priority < below) offered.push(next);
    }
    for (const sleeper of offered.sort(bySeniority)) sleeper.nudge(this.#bucket);
  }

  /** The first sleeper, if it should have a free slot before this waiter. Sleepers that wake together ask together. */
  seniorTo(waiter: Seniority, own: Sleeper | undefined): Sleeper | undefined {
    const { first } = this.#sleepers;
    if (first === undefined || first === own || bySeniority(first, waiter) > 0) return undefined;
    return first.isAsking && own !== undefined && this.has(own) ? undefined : first;
  }

  /** The least time that a sleeper in this queue leaves between its checks. It is nudged when its turn comes. */
  pauseOf(sleeper: Sleeper): number {
    return this.#checksForOthers(sleeper) ? 0 : this.#needs.size * PAUSE_MS_A_SLEEPER;
  }

  #checksForOthers(sleeper: Sleeper): boolean {
    for (const { first } of this.#watchedFiles()) if (first === sleeper) return true;
    return false;
  }

  /** The files that get offers, and whose first checks at the usual pace. */
  *#watchedFiles(): Iterable<PriorityQueue<Sleeper>> {
    let left = MOST_FILES;
    for (const file of this.#files.values()) {
      if (left-- === 0) return;
      yield file;
    }
  }

  /** Its lines claim in turn, and no more often than one would, or a process with many keys would get every claim. */
  takeTurnToClaim(sleeper: Sleeper | undefined, now: number): boolean {
    if (sleeper !== undefined && !this.#checksForOthers(sleeper)) return false;
    if (this.#needs.size > 1 && now < this.#nextClaimAt) return false;
    this.#nextClaimAt = now + slotClaimDelayMs();
    return true;
  }
}

/** A burst of releases nudges no more than this. Those that are then admitted nudge the rest. */
const MOST_NUDGED = 100;

function firstNotNudged(file: Iterable<Sleeper>): Sleeper | undefined {
  let passed = 0;
  for (const sleeper of file) {
    if (sleeper.nudged === undefined) return sleeper;
    if (++passed === MOST_NUDGED) break;
  }
  return undefined;
}
