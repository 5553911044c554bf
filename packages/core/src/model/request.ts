import type { Algorithm, Mark } from './algorithm.js';
import type { CountingRule } from './rule.js';

/**
 * What an item does to its count. If any `'fit'` item has no room, no item does anything.
 *
 * - `'fit'` charges its cost, and must have room for it.
 * - `'force'` charges its cost, room or not.
 * - `'refund'` hands back up to its cost, from the charge that its `era` and `total` mark.
 * - `'watch'` only reports whether its cost would fit.
 * - `'clear'` forgets the count.
 */
export type Role = 'fit' | 'force' | 'refund' | 'watch' | 'clear';

/** A bucket under one rule. */
export interface Terms {
  readonly bucket: string;
  /** Limiter, bucket, algorithm and period as readable ASCII, such as `api|token|gcra:60000`. */
  readonly series: string;
  readonly rule: CountingRule;
  /** The most that a count may reach. 0 refuses everything. */
  readonly capacity: number;
  readonly algorithm: Algorithm;
}

/** One bucket's part in a request. Its series, the request's `partition` and its `key` identify its count. */
export interface Item extends Mark {
  readonly terms: Terms;
  /** The caller's own text, often a secret. It must not leave the process undigested. */
  readonly key: string;
  readonly role: Role;
  /** Never negative. */
  readonly cost: number;

  /** Part of the answer: the units in use, with what this item charged. */
  used: number;
  /** Part of the answer: the time until the count is whole again. */
  resetAfterMs: number;
  /** Part of the answer: 0 if the cost fitted, and `Infinity` if it never will. */
  retryAfterMs: number;
}

/** One call of a limiter. It is applied to all of its items at one instant, and comes back with the answer filled in. */
export interface StoreRequest {
  /** The tenant, or `''` when the limiter has no partition. As secret as a key. */
  readonly partition: string;
  /** No two have the same count. */
  readonly items: readonly Item[];
  /** The charge that this request settles, if it does. */
  readonly corrects: StoreRequest | undefined;

  /** Part of the answer: the store's time, in epoch milliseconds. */
  at: number;
  /** Part of the answer: whether every `'fit'` item had room. */
  admitted: boolean;
  /** Part of the answer: the limiter's own store, its fallback store, or the policy `'allow'` or `'deny'`. */
  answeredBy: 'store' | 'fallback' | 'policy';
}

/** An item with no answer yet. */
export function newItem(terms: Terms, key: string, role: Role, cost: number): Item {
  return { terms, key, role, cost, used: 0, resetAfterMs: 0, retryAfterMs: 0, era: 0, total: 0 };
}

/** A request with no answer yet. */
export function newRequest(partition: string, items: readonly Item[], corrects?: StoreRequest): StoreRequest {
  return { partition, items, corrects, at: 0, admitted: false, answeredBy: 'store' };
}

/** Whether no wait would let the item's cost fit. */
export function isOversize({ cost, terms }: Item): boolean {
  return cost > terms.capacity || terms.capacity === 0;
}

/** Whether two requests ask the same of the same counts, under the same rules. */
export function isSameRequest(one: StoreRequest, other: StoreRequest): boolean {
  if (one.items.length !== other.items.length || one.partition !== other.partition) return false;
  for (let index = 0; index < one.items.length; index++) {
    const { terms, key, role, cost } = one.items[index];
    const item = other.items[index];
    if (item.key !== key || item.role !== role || item.cost !== cost) return false;
    if (!isSameTerms(item.terms, terms)) return false;
  }
  return true;
}

/** Whether they differ at most in which object the rule is. */
export function isSameTerms(one: Terms, other: Terms): boolean {
  if (one === other) return true;
  return one.series === other.series && one.capacity === other.capacity && one.rule.limit === other.rule.limit;
}
