import type { Item } from '../../model/request.js';
import { PriorityQueue } from '../../priority-queue.js';
import { slotClaimDelayMs } from './pace.js';
import type { Waiter } from './waiter.js';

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
  /** The bucket in which it has been offered a slot that came free, until it hears whether that will do. */
  offeredIn: string | undefined;
  /** While it has been nudged, resolves once it has asked again or lost its place. */
  nudged: Promise<void> | undefined;
  readonly #items: readonly Item[];
  readonly #wake: (bucket: string) => void;
  #resolve: (() => void) | undefined;

  constructor({ priority, arrival, request }: Waiter, wake: (bucket: string) => void) {
    this.priority = priority;
    this.arrival = arrival;
    this.#items = request.items;
    this.#wake = wake;
  }

  slotsWantedIn(bucket: string): number {
    return this.#items.find(({ terms }) => terms.bucket === bucket)?.cost ?? 0;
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
  readonly #sleepers = new PriorityQueue<Sleeper>();
  readonly #bucket: string;
  #nextClaimAt = -Infinity;

  constructor(bucket: string) {
    this.#bucket = bucket;
  }

  /** A sleeper keeps its place for as long as it is refused. The next gets an offer when it leaves, as more may be free. */
  place(sleeper: Sleeper, isRefused: boolean): void {
    if (isRefused === this.#sleepers.has(sleeper)) return;
    if (isRefused) this.#sleepers.add(sleeper, sleeper.priority);
    else {
      this.#sleepers.delete(sleeper);
      sleeper.endNudge();
      this.offer();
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
    if (this.#sleepers.size <= FRONT || !this.#sleepers.has(sleeper)) return 0;
    let place = 0;
    for (const one of this.#sleepers) if (one === sleeper || ++place === FRONT) break;
    return place < FRONT ? 0 : this.#sleepers.size * PAUSE_MS_A_SLEEPER;
  }

  /** Its lines try to claim no more often than one would, or a process with many keys would get every claim. */
  takeTurnToClaim(now: number): boolean {
    if (this.#sleepers.size > 1 && now < this.#nextClaimAt) return false;
    this.#nextClaimAt = now + slotClaimDelayMs();
    return true;
  }

  /** Nudges a sleeper for slots that may have come free. */
  offer(free: number = Infinity): void {
    const sleeper = this.nudge(free);
    if (sleeper !== undefined) sleeper.offeredIn = this.#bucket;
  }

  /**
   * For a sleeper that is refused: if it was offered fewer slots than it needs, they go to the next. Other nudges are not
   * passed on, since lines that give way to it would then wake each other without end.
   */
  passOnOffer(sleeper: Sleeper, free: number): void {
    if (sleeper.offeredIn !== this.#bucket || sleeper.nudged !== undefined) return;
    sleeper.offeredIn = undefined;
    if (free > 0 && free < sleeper.slotsWantedIn(this.#bucket)) this.offer(free);
  }

  /** Has the first that is not about to ask do so, of those that need at most `free` slots, and returns it. */
  nudge(free: number = Infinity): Sleeper | undefined {
    let passed = 0;
    for (const sleeper of this.#sleepers) {
      if (sleeper.nudged === undefined && sleeper.slotsWantedIn(this.#bucket) <= free) {
        sleeper.nudge(this.#bucket);
        return sleeper;
      }
      if (++passed === FRONT) break;
    }
    return undefined;
  }
}
