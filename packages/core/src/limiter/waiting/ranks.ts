import { PriorityQueue } from '../../priority-queue.js';
import type { OwnClaims } from './own-claims.js';

/** What a line that is held up asks of lower priorities in one count. */
export interface Rank {
  readonly count: Ranks;
  readonly priority: number;
  /** How much room they must leave. `Infinity` closes the count to them. */
  readonly units: number;
  /** From when, on the lines' clock. */
  readonly from: number;
}

/** Lets `priority` hold between lines, which have different keys but share this count. */
export class Ranks {
  /** The last of these lines to have made a claim. */
  claimant: { readonly priority: number; readonly claims: OwnClaims } | undefined;
  readonly #closing = new PriorityQueue<Rank>();
  readonly #keeping = new Set<Rank>();
  /** Their units, by priority. */
  readonly #kept = new Map<number, number>();
  readonly #keptPriorities = new PriorityQueue<number>();
  /** Those that are not yet in force, the soonest first. */
  readonly #coming = new PriorityQueue<Rank>();
  /** Waking only ever goes down the priorities, so that lines cannot wake each other in a circle. */
  readonly #wakeBelow: (priority: number) => void;
  /** Whether any waiter has had to leave room since the last waking. */
  #hasOutranked = false;

  constructor(wakeBelow: (priority: number) => void) {
    this.#wakeBelow = wakeBelow;
  }

  add(rank: Rank): void {
    this.#coming.add(rank, -rank.from);
  }

  remove(rank: Rank, now: number): void {
    this.#bringIn(now);
    if (this.#coming.delete(rank)) return;
    if (this.#keeping.delete(rank)) this.#keep(rank.priority, -rank.units);
    else this.#closing.delete(rank);
    if (!this.#hasOutranked || (this.#closing.first?.priority ?? -Infinity) >= rank.priority) return;
    this.#hasOutranked = false;
    this.#wakeBelow(rank.priority);
  }

  /** The room that a waiter must leave for other lines, counted until it passes `most`. It is woken when that falls. */
  keptFrom(priority: number, own: readonly Rank[], most: number, now: number): number {
    this.#bringIn(now);
    let kept = 0;
    for (const rank of own) if (rank.priority > priority && this.#keeping.has(rank)) kept -= rank.units;
    for (const rank of this.#closing) {
      if (rank.priority <= priority || kept > most) break;
      if (!own.includes(rank)) kept = Infinity;
    }
    for (const higher of this.#keptPriorities) {
      if (higher <= priority || kept > most) break;
      kept += this.#kept.get(higher) as number;
    }
    this.#hasOutranked ||= kept > 0;
    return kept;
  }

  #bringIn(now: number): void {
    for (let rank = this.#coming.first; rank !== undefined && rank.from <= now; rank = this.#coming.first) {
      this.#coming.delete(rank);
      if (rank.units === Infinity) this.#closing.add(rank, rank.priority);
      else {
        this.#keeping.add(rank);
        this.#keep(rank.priority, rank.units);
      }
    }
  }

  #keep(priority: number, units: number): void {
    if (!this.#kept.has(priority)) this.#keptPriorities.add(priority, priority);
    const sum = (this.#kept.get(priority) ?? 0) + units;
    if (sum > 0) this.#kept.set(priority, sum);
    else {
      this.#kept.delete(priority);
      this.#keptPriorities.delete(priority);
    }
  }
}
