import type { Algorithm, Mark } from './algorithm.js';
import type { CountingRule, Rule } from './rule.js';

/**
 * What an item does to its count. If any `'fit'` or `'renew'` item cannot, no item does anything.
 *
 * - `'fit'` charges its cost, and must have room for it in a count that is open.
 * - `'shadow'` charges its cost if every `'shadow'` item of the request has room in a count that is open.
 * - `'force'` charges its cost, room or not.
 * - `'watch'` only says whether its cost would fit, and `'report'` only what is in use.
 * - `'refund'` hands back up to its cost, from the charge that its `era` and `total` mark.
 * - `'renew'` moves its cost from the log entry that it marks to the present. That entry must still hold it.
 * - `'block'` closes the count for its cost in milliseconds, and `'unblock'` opens it and forgets its strikes.
 * - `'clear'` forgets the count, and its hold but for the number of a reset (see {@link HoldUse}).
 */
export type Role = 'fit' | 'shadow' | 'force' | 'watch' | 'report' | 'refund' | 'renew' | 'block' | 'unblock' | 'clear';

/**
 * What a count's hold means.
 *
 * - `'own'`: it closes the count, and its strikes are lock-outs.
 * - `'copy'`: the next item's hold decides for both, and is locked out when either refuses. This is a calendar window's
 *   count in a time zone, which an `unblock` under another zone cannot reach. Its copy makes release 0.1 refuse it.
 * - `'resets'`: it closes a count of slots, and its strikes number the resets, even past an `'unblock'`.
 *   A slot's mark has that number as its `total`, since a log alone cannot tell a slot that was reset from one
 *   that was taken in the same millisecond.
 */
export type HoldUse = 'own' | 'copy' | 'resets';

/** A bucket under one rule. */
export interface Terms {
  readonly bucket: string;
  /** Limiter, bucket, algorithm and period as readable ASCII, such as `api|token|gcra:60000`. */
  readonly series: string;
  readonly rule: CountingRule;
  /** The most that a count may reach. 0 refuses everything. */
  readonly capacity: number;
  readonly algorithm: Algorithm;
  /** The rule as the user gave it. */
  readonly declared: Rule;
  readonly isShadow: boolean;
  /** Whether it is counted across the limiter's partitions. */
  readonly isGlobal: boolean;
  /** Whether it is a calendar window's second count, whose name has no time zone. It follows the first in a request. */
  readonly isZoneFree: boolean;
  readonly holdUse: HoldUse;
  /** Set when its item's key is a digest already, as in a receipt. */
  readonly digested: Digested | undefined;
}

/** What is known of a count whose partition and key are not. */
export interface Digested {
  /** The group of the route that its charge took. */
  readonly group: string;
  readonly fingerprint: number;
}

/** One count's part in a request. Its series, `partition` and `key` identify that count. */
export interface Item extends Mark {
  readonly terms: Terms;
  /** The tenant, or `''` for none. As secret as a key. */
  readonly partition: string;
  /** The caller's own text, often a secret. It must not leave the process undigested. */
  readonly key: string;
  readonly role: Role;
  /** Never negative. */
  readonly cost: number;

  /** Part of the answer: the units in use, with what this item charged. */
  used: number;
  /** Part of the answer: the time until the count is whole again. */
  resetAfterMs: number;
  /** Part of the answer: 0 if the cost fitted now, or the marked entry still held it, and `Infinity` if never. */
  retryAfterMs: number;
  /** Part of the answer, if its charge filled a log: the time until a unit is back. Otherwise 0. */
  nextUnitAfterMs: number;
  /** Part of the answer: whether a hold closes the count. */
  status: 'open' | 'booked' | 'blocked';
}

/** What a request wants beyond its items' roles. */
export interface Intent {
  /** If it is refused, it is booked for the first moment at which it fits, provided that is at most this far off. */
  readonly maxDelayMs: number;
  /** Whether a refusal starts the lock-outs of the rules that refuse it. */
  readonly locksOut: boolean;
  /** For a correction, who answered the charge. */
  readonly corrects: Answerer | undefined;
}

/** The limiter's own store, its fallback store, or the policy `'allow'` or `'deny'`. */
export type Answerer = 'store' | 'fallback' | 'policy';

/** One call of a limiter. It is applied to all of its items at one instant, and comes back with the answer filled in. */
export interface StoreRequest {
  /** No two have the same count. */
  readonly items: readonly Item[];
  readonly intent: Intent;

  /** Part of the answer: the store's time, in epoch milliseconds. */
  at: number;
  /** Part of the answer: whether its items did what their roles say. */
  admitted: boolean;
  /** Part of the answer. */
  answeredBy: Answerer;
}

export const PLAIN: Intent = { maxDelayMs: 0, locksOut: false, corrects: undefined };

/** An item with no answer yet. */
export function newItem(terms: Terms, partition: string, key: string, role: Role, cost: number): Item {
  return {
    terms,
    partition,
    key,
    role,
    cost,
    used: 0,
    resetAfterMs: 0,
    retryAfterMs: 0,
    nextUnitAfterMs: 0,
    status: 'open',
    era: 0,
    total: 0,
  };
}

/** Another item for the same count, which marks the same charge. */
export function followUp(item: Item, role: Role, cost: number, terms: Terms = item.terms): Item {
  const next = newItem(terms, item.partition, item.key, role, cost);
  next.era = item.era;
  next.total = item.total;
  return next;
}

/** Gives an item the answer that another got in its place. */
export function copyAnswer(
  { used, resetAfterMs, retryAfterMs, nextUnitAfterMs, status, era, total }: Item,
  to: Item,
): void {
  to.used = used;
  to.resetAfterMs = resetAfterMs;
  to.retryAfterMs = retryAfterMs;
  to.nextUnitAfterMs = nextUnitAfterMs;
  to.status = status;
  to.era = era;
  to.total = total;
}

/** A request with no answer yet. */
export function newRequest(items: readonly Item[], intent: Intent = PLAIN): StoreRequest {
  return { items, intent, at: 0, admitted: false, answeredBy: 'store' };
}

/** The same terms, but for these changes. A spread copy would have another shape in V8, and slow every call. */
export function termsLike(terms: Terms, changes: Partial<Terms> = {}): Terms {
  const { bucket, series, rule, capacity, algorithm, declared, isShadow, isGlobal, isZoneFree, holdUse, digested } = {
    ...terms,
    ...changes,
  };
  return { bucket, series, rule, capacity, algorithm, declared, isShadow, isGlobal, isZoneFree, holdUse, digested };
}

/** Whether no wait would let the item's cost fit. */
export function isOversize({ cost, terms }: Item): boolean {
  return cost > terms.capacity || terms.capacity === 0;
}

export const isSlots = ({ terms }: Item): boolean => terms.declared.algorithm === 'concurrency';

/** Whether the item has a say in its call's decision. */
export const takesPart = ({ role, terms }: Item): boolean => role !== 'report' && !terms.isShadow;

/** Whether the item stands for a bucket that a cost record gave 0. */
export const wasLeftOut = ({ role, cost }: Item): boolean => role === 'report' && cost === 0;

/** Whether an admitted request's `'shadow'` items were charged. */
export function shadowsFit({ items }: StoreRequest): boolean {
  return items.every(({ role, retryAfterMs }) => role !== 'shadow' || retryAfterMs === 0);
}

/** Whether the item would need its count to exist. */
export function writesTo({ role, cost }: Item): boolean {
  return cost > 0 && (role === 'fit' || role === 'shadow' || role === 'force' || role === 'block');
}

/** Whether an item of this role names an earlier charge by its `era` and `total`. */
export const hasMark = (role: Role): boolean => role === 'refund' || role === 'renew';

const isSameIntent = (one: Intent, other: Intent): boolean =>
  one.maxDelayMs === other.maxDelayMs && one.locksOut === other.locksOut;

/** Whether two requests ask the same of the same counts, under the same rules. */
export function isSameRequest(one: StoreRequest, other: StoreRequest): boolean {
  if (one.items.length !== other.items.length || !isSameIntent(one.intent, other.intent)) return false;
  for (let index = 0; index < one.items.length; index++) {
    const { terms, partition, key, role, cost, era, total } = one.items[index];
    const item = other.items[index];
    if (item.key !== key || item.partition !== partition || item.role !== role || item.cost !== cost) return false;
    if (!isSameTerms(item.terms, terms) || (hasMark(role) && (item.era !== era || item.total !== total))) return false;
  }
  return true;
}

/** Whether a store would do the same under both. */
export function isSameTerms(one: Terms, other: Terms): boolean {
  if (one === other) return true;
  const [a, b] = [one.rule, other.rule];
  if (one.series !== other.series || one.capacity !== other.capacity || a.limit !== b.limit) return false;
  if (a.algorithm === 'fixedWindow' && b.algorithm === 'fixedWindow' && a.timeZone !== b.timeZone) return false;
  return a.lockout === b.lockout || `${a.lockout}` === `${b.lockout}`;
}
