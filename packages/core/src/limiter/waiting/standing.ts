import { LONGEST_HINT_MS } from '../../algorithms/apply.js';
import { type Item, isSlots, type StoreRequest } from '../../model/request.js';
import { type Claims, takesRoom } from './claims.js';
import type { Question } from './open-questions.js';
import type { Rank, Ranks } from './ranks.js';
import type { Refusal } from './refusal.js';

/** The longest that a charge takes room in the item's count. Nobody knows that of a slot. */
function spanOf(item: Item): number {
  const { rule, capacity } = item.terms;
  if (isSlots(item)) return LONGEST_HINT_MS;
  return typeof rule.period === 'number' ? (rule.period * capacity) / rule.limit : Infinity;
}

const isSame = (one: Rank, other: Rank, now: number): boolean =>
  one.count === other.count &&
  one.priority === other.priority &&
  one.units === other.units &&
  Math.max(one.from, now) === Math.max(other.from, now);

/** Where one line stands in the ranks of its counts. */
export class Standing {
  readonly #byBucket: ReadonlyMap<string, Ranks>;
  #held: readonly Rank[] = [];
  /** When it last took its ranks. */
  #heldSince = 0;
  /** The buckets that have refused the line since it was last free. */
  readonly #refusedBy = new Set<string>();

  constructor(byBucket: ReadonlyMap<string, Ranks>) {
    this.#byBucket = byBucket;
  }

  /** By bucket, any room that a waiter must leave for higher priorities. */
  keptFrom({ items }: StoreRequest, priority: number, now: number): Map<string, number> {
    const keptIn = new Map<string, number>();
    for (const { terms, cost } of items.filter(takesRoom)) {
      const { bucket, capacity } = terms;
      const kept = this.#byBucket.get(bucket)?.keptFrom(priority, this.#held, capacity - cost, now);
      if (kept) keptIn.set(bucket, kept);
    }
    return keptIn;
  }

  /** The answers that higher priorities are waiting for on its counts. */
  answersAbove(priority: number): Promise<unknown>[] {
    return [...this.#byBucket.values()].flatMap(({ questions }) => questions.above(priority) ?? []);
  }

  noteAsked(question: Question): void {
    for (const { questions } of this.#byBucket.values()) questions.add(question);
  }

  noteHeard(question: Question): void {
    for (const { questions } of this.#byBucket.values()) questions.remove(question);
  }

  outranksClaimant(priority: number): boolean {
    for (const { claimant } of this.#byBucket.values()) {
      if (claimant?.claims.hasOwn && claimant.priority < priority) return true;
    }
    return false;
  }

  /**
   * Closes the count with the longest wait to lower priorities, and the others once that wait ends. In one that has
   * refused the line, they must leave the waiter's cost as soon as their charge could last until then.
   */
  holdUp(priority: number, { items }: StoreRequest, { denial, until, isForSlot }: Refusal, now: number): void {
    // The wait for a slot always seems about to end, so room that is free now could be kept for it for good.
    if (isForSlot) this.#refusedBy.clear();
    for (const bucket of denial.deniedBy) this.#refusedBy.add(bucket);
    const ranks: Rank[] = [];
    for (const item of items) {
      const { bucket, isZoneFree } = item.terms;
      const count = this.#byBucket.get(bucket);
      if (count === undefined || isZoneFree) continue;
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
  noteClaims(priority: number, claims: Claims): void {
    for (const bucket of claims.buckets) {
      const ranks = this.#byBucket.get(bucket);
      if (ranks) ranks.claimant = { priority, claims };
    }
  }
}
