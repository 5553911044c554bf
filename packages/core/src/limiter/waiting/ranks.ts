import { bisect } from '../../bisect.js';
import type { Claims } from './claims.js';
import { WaiterQueue } from './waiter-queue.js';

/** What a line that is held up asks of lower priorities in one count. */
export interface Rank {
  readonly count: Ranks;
  readonly priority: number;
  /** How much room they must leave. `Infinity` closes the count to them. */
  readonly units: number;
  /** From when, on the line's clock. */
  readonly from: number;
}

/** Lets `priority` hold between lines, which have different keys but share this count. */
export class Ranks {
  /** The last of these lines to have made a claim. */
  claimant: { readonly priority: number; readonly claims: Claims } | undefined;
  readonly #closing = new WaiterQueue<Rank>();
  readonly #keeping = new WaiterQueue<Rank>();
  /** Those that are not yet in force, the latest first. */
  readonly #coming: Rank[] = [];
  /** Waking only ever goes down the priorities, so that lines cannot wake each other in a circle. */
  readonly #wakeBelow: (priority: number) => void;
  /** Whether any waiter has had to leave room since the last waking. */
  #hasOutranked = false;

  constructor(wakeBelow: (priority: number) => void) {
    this.#wakeBelow = wakeBelow;
  }

  add(rank: Rank): void {
    this.#coming.splice(this.#placeOf(rank), 0, rank);
  }

  remove(rank: Rank, now: number): void {
    this.#bringIn(now);
    const queue = this.#queueFor(rank);
    if (!queue.has(rank)) {
      this.#coming.splice(this.#coming.indexOf(rank, this.#placeOf(rank)), 1);
      return;
    }
    queue.delete(rank);
    if (!this.#hasOutranked || (this.#closing.first?.priority ?? -Infinity) >= rank.priority) return;
    this.#hasOutranked = false;
    this.#wakeBelow(rank.priority);
  }

  /** The room that a waiter must leave for other lines, counted until it passes `most`. It is woken when that falls. */
  keptFrom(priority: number, own: readonly Rank[], most: number, now: number): number {
    this.#bringIn(now);
    let kept = 0;
    for (const queue of [this.#closing, this.#keeping]) {
      for (const rank of queue) {
        if (rank.priority <= priority || kept > most) break;
        if (!own.includes(rank)) kept += rank.units;
      }
    }
    this.#hasOutranked ||= kept > 0;
    return kept;
  }

  #bringIn(now: number): void {
    while ((this.#coming.at(-1)?.from as number) <= now) {
      const rank = this.#coming.pop() as Rank;
      this.#queueFor(rank).add(rank);
    }
  }

  #queueFor({ units }: Rank): WaiterQueue<Rank> {
    return units === Infinity ? this.#closing : this.#keeping;
  }

  #placeOf({ from }: Rank): number {
    return bisect(this.#coming, (rank) => rank.from > from);
  }
}
