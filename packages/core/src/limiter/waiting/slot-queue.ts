import { slotClaimDelayMs } from './pace.js';
import { WaiterQueue } from './waiter-queue.js';

/** Only this many at the front are nudged at once, or check for a slot at the usual pace. */
const FRONT = 100;
/** The others pause this long for each in the queue, so that together they check at a steady rate. */
const PAUSE_MS_A_SLEEPER = 2;

interface Seniority {
  readonly priority: number;
  readonly arrival: number;
}

/** Sorts waiters by who should go first. */
export const bySeniority = (one: Seniority, other: Seniority): number =>
  other.priority - one.priority || one.arrival - other.arrival;

/** A line's first waiter, from when it is refused a slot. */
export class Sleeper implements Seniority {
  readonly priority: number;
  readonly arrival: number;
  isAsking = false;
  /** While it has been nudged, resolves once it has asked again or lost its place. */
  nudged: Promise<void> | undefined;
  readonly #wake: (bucket: string) => void;
  #resolve: (() => void) | undefined;

  constructor({ priority, arrival }: Seniority, wake: (bucket: string) => void) {
    this.priority = priority;
    this.arrival = arrival;
    this.#wake = wake;
  }

  nudge(bucket: string): void {
    this.nudged = new Promise((resolve) => {
      this.#resolve = resolve;
    });
    this.#wake(bucket);
  }

  endNudge(): void {
    this.#resolve?.();
    this.nudged = undefined;
  }
}

/**
 * The lines that one count has refused a slot, in turn. A free slot goes to whoever asks first, which would otherwise
 * be the caller that released it, again and again.
 */
export class SlotQueue {
  readonly #sleepers = new WaiterQueue<Sleeper>();
  readonly #bucket: string;
  #size = 0;
  #nextClaimAt = -Infinity;

  constructor(bucket: string) {
    this.#bucket = bucket;
  }

  /** A sleeper keeps its place for as long as it is refused. The next is nudged when it leaves, as more may be free. */
  place(sleeper: Sleeper, isRefused: boolean): void {
    if (isRefused === this.#sleepers.has(sleeper)) return;
    this.#size += isRefused ? 1 : -1;
    if (isRefused) this.#sleepers.add(sleeper);
    else {
      this.#sleepers.delete(sleeper);
      sleeper.endNudge();
      this.nudge();
    }
  }

  /** The first sleeper, if it should have a free slot before this waiter. Sleepers that wake together ask together. */
  seniorTo(waiter: Seniority, own: Sleeper | undefined): Sleeper | undefined {
    const { first } = this.#sleepers;
    if (first === undefined || first === own || bySeniority(first, waiter) > 0) return undefined;
    return first.isAsking && own !== undefined && this.#sleepers.has(own) ? undefined : first;
  }

  /** The least time that a sleeper leaves between its checks. It is nudged when its turn comes. */
  pauseOf(sleeper: Sleeper): number {
    if (this.#size <= FRONT || !this.#sleepers.has(sleeper)) return 0;
    let place = 0;
    for (const one of this.#sleepers) if (one === sleeper || ++place === FRONT) break;
    return place < FRONT ? 0 : this.#size * PAUSE_MS_A_SLEEPER;
  }

  /** Its lines try to claim no more often than one would, or a process with many keys would get every claim. */
  takeTurnToClaim(now: number): boolean {
    if (this.#size > 1 && now < this.#nextClaimAt) return false;
    this.#nextClaimAt = now + slotClaimDelayMs();
    return true;
  }

  /** Has the first that is not about to ask do so. */
  nudge(): void {
    let nudged = 0;
    for (const sleeper of this.#sleepers) {
      if (sleeper.nudged !== undefined && ++nudged < FRONT) continue;
      if (sleeper.nudged === undefined) sleeper.nudge(this.#bucket);
      break;
    }
  }
}
