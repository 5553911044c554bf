import { PriorityQueue } from '../../priority-queue.js';
import { upsert } from '../../upsert.js';
import { slotClaimDelayMs } from './pace.js';
import { bySeniority, type Seniority, type Sleeper } from './sleeper.js';

/** A slot that comes free is offered in at most this many files. It bounds the work that one release causes. */
const MOST_FILES = 100;
/** Those behind the first of a file pause this long for each sleeper, so that together they check at a steady rate. */
const PAUSE_MS_A_SLEEPER = 40;

/** What a sleeper asks of a count of slots. */
export interface Need {
  readonly slots: number;
  /** It fits once no more than this many are in use. */
  readonly fitsAt: number;
}

/**
 * The lines that one count has refused a slot, in turn. Those that fit at the same usage stand in one file, whose first
 * checks for all. If all asked, a slot would go to the caller that released it, or to the process with most keys.
 */
export class SlotQueue {
  readonly #sleepers = new PriorityQueue<Sleeper>();
  readonly #needs = new Map<Sleeper, Need>();
  /** By `fitsAt`, the oldest first. */
  readonly #files = new Map<number, PriorityQueue<Sleeper>>();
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
    if (this.#needs.get(sleeper)?.fitsAt === need.fitsAt) return;
    this.leave(sleeper, 0);
    this.#needs.set(sleeper, need);
    this.#sleepers.add(sleeper, sleeper.priority);
    upsert(this.#files, need.fitsAt, () => new PriorityQueue<Sleeper>()).add(sleeper, sleeper.priority);
  }

  /** The next in its file takes over, along with as many as the `free` slots would do for. Returns whether it had a place. */
  leave(sleeper: Sleeper, free: number): boolean {
    const need = this.#needs.get(sleeper);
    if (need === undefined) return false;
    const file = this.#files.get(need.fitsAt) as PriorityQueue<Sleeper>;
    for (const members of [this.#needs, this.#sleepers, file]) members.delete(sleeper);
    sleeper.endNudge();
    if (file.size === 0) this.#files.delete(need.fitsAt);
    else this.#nudgeFirst(file, Math.max(free / need.slots, 1));
    return true;
  }

  #nudgeFirst(file: PriorityQueue<Sleeper>, wanted: number): void {
    let left = wanted;
    for (const sleeper of file) {
      if (left-- < 1) break;
      sleeper.nudge(this.#bucket);
    }
  }

  /** For slots that have come free. In each file one more sleeper asks, if its priority is `below` this. */
  offer(below: number): void {
    const offered: Sleeper[] = [];
    for (const file of this.#files.values()) {
      const next = firstNotNudged(file);
      if (next !== undefined && next.priority < below) offered.push(next);
      if (offered.length === MOST_FILES) break;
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
    let filesBefore = 0;
    for (const { first } of this.#files.values()) if (first === sleeper || ++filesBefore === MOST_FILES) break;
    return filesBefore < Math.min(this.#files.size, MOST_FILES) ? 0 : this.#needs.size * PAUSE_MS_A_SLEEPER;
  }

  /** Its lines try to claim no more often than one would, or a process with many keys would get every claim. */
  takeTurnToClaim(now: number): boolean {
    if (this.#needs.size > 1 && now < this.#nextClaimAt) return false;
    this.#nextClaimAt = now + slotClaimDelayMs();
    return true;
  }
}

/** Beyond this many, those that are nudged pass on what they find, and a burst of releases stays linear. */
const MOST_NUDGED = 100;

function firstNotNudged(file: Iterable<Sleeper>): Sleeper | undefined {
  let passed = 0;
  for (const sleeper of file) {
    if (sleeper.nudged === undefined) return sleeper;
    if (++passed === MOST_NUDGED) break;
  }
  return undefined;
}
