import type { Algorithm, Mark } from './algorithm.js';
import type { CountingRule } from './rule.js';

/**
 * What an item does to its count. If any `'fit'` or `'renew'` item cannot, no item does anything.
 *
 * - `'fit'` charges its cost, and must have room for it in a count that is open.
 * - `'shadow'` charges its cost if every `'shadow'` item of the request has room in a count that is open.
 * - `'force'` charges its cost, room or not.
 * - `'restore'` raises the usage to its cost, room or not.
 * - `'watch'` only says whether its cost would fit, and `'report'` only what is in use.
 * - `'refund'` gives back up to its cost, from the charge that it marks. A lease goes back whole.
 * - `'renew'` starts the lease that it marks again. That lease must still be held.
 * - `'block'` closes the count for at least the intent's `blockMs`. `'unblock'` opens it and forgets its strikes.
 * - `'clear'` forgets the count and its hold.
 */
export type Role =
  'fit' | 'shadow' | 'force' | 'restore' | 'watch' | 'report' | 'refund' | 'renew' | 'block' | 'unblock' | 'clear';

/** A bucket under one rule. */
export interface Terms {
  readonly bucket: string;
  /** Limiter, bucket, algorithm and period as readable ASCII, such as `api|token|gcra:60000`. */
  readonly series: string;
  readonly rule: CountingRule;
  /** The most that a count may reach. 0 refuses everything. */
  readonly capacity: number;
  readonly algorithm: Algorithm;
  readonly isShadow: boolean;
  /** Whether it is counted across the limiter's partitions. */
  readonly isGlobal: boolean;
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
export interface Item {
  readonly terms: Terms;
  /** The tenant, or `''` for none. As secret as a key. */
  readonly partition: string;
  /** The caller's own text, often a secret. It must not leave the process undigested. */
  readonly key: string;
  readonly role: Role;
  /** In units, and never negative. It is 0 for a role that has no use for it. */
  readonly cost: number;
  /** The charge that the item is about. A refund or a renewal is given one, and an item that charges gets one. */
  mark: Mark | undefined;

  /** Part of the answer: the units in use, with what this item charged. */
  used: number;
  /** Part of the answer: the time until the count is whole again. */
  resetAfterMs: number;
  /** Part of the answer: the time until the cost fits, which is 0 if it did now and `Infinity` if it never will. */
  retryAfterMs: number;
  /** Part of the answer, if its charge filled a log: the time until a unit is back. Otherwise 0. */
  nextUnitAfterMs: number;
  /** Part of the answer: whether the item met a hold that closes the count, or started a lock-out by its refusal. */
  status: 'open' | 'booked' | 'blocked' | 'locked-out';
  /** Part of the answer: whether the lease that it marks was still held. */
  wasHeld: boolean;
}

/** What a request wants beyond its items' roles. */
export interface Intent {
  /** If it is refused, it is booked for the first moment at which it fits, provided that is at most this far off. */
  readonly maxDelayMs: number;
  /** Whether a refusal starts the lock-outs of the rules that refuse it. */
  readonly locksOut: boolean;
  /** For how long its `'block'` items close their counts. */
  readonly blockMs: number;
}

/** The limiter's own store, its fallback store, or the policy `'allow'` or `'deny'`. */
export type Answerer = 'store' | 'fallback' | 'policy';

/** A number of units for each bucket that it names. */
export type CostRecord = Readonly<Record<string, number | undefined>>;

/** One call of a limiter. It is applied to all of its items at one instant, and comes back with the answer filled in. */
export interface StoreRequest {
  /** No two have the same count. */
  readonly items: readonly Item[];
  readonly intent: Intent;
  /** The call's cost, if that was a record. Settling needs it, and no store does. */
  readonly costRecord: CostRecord | undefined;

  /** Part of the answer: the store's time, in epoch milliseconds. */
  at: number;
  /** Part of the answer: whether its items did what their roles say. */
  admitted: boolean;
  /** Part of the answer. */
  answeredBy: Answerer;
}

export const PLAIN: Intent = { maxDelayMs: 0, locksOut: false, blockMs: 0 };

/** An item with no answer yet. */
export function newItem(terms: Terms, partition: string, key: string, role: Role, cost: number): Item {
  return {
    terms,
    partition,
    key,
    role,
    cost,
    mark: undefined,
    used: 0,
    resetAfterMs: 0,
    retryAfterMs: 0,
    nextUnitAfterMs: 0,
    status: 'open',
    wasHeld: false,
  };
}

/** Another item for the same count, which marks the same charge. */
export function followUp(item: Item, role: Role, cost: number, terms: Terms = item.terms): Item {
  const next = newItem(terms, item.partition, item.key, role, cost);
  next.mark = item.mark;
  return next;
}

/** The item that refunds up to `amount` of what another charged. */
export const refundOf = (charged: Item, amount: number = charged.cost): Item => followUp(charged, 'refund', amount);

/** Copies the answer of an item that was sent in place of another. */
export function copyAnswer(from: Item, to: Item): void {
  to.mark = from.mark;
  to.used = from.used;
  to.resetAfterMs = from.resetAfterMs;
  to.retryAfterMs = from.retryAfterMs;
  to.nextUnitAfterMs = from.nextUnitAfterMs;
  to.status = from.status;
  to.wasHeld = from.wasHeld;
}

/** A request with no answer yet. */
export function newRequest(items: readonly Item[], intent: Intent = PLAIN, costRecord?: CostRecord): StoreRequest {
  return { items, intent, costRecord, at: 0, admitted: false, answeredBy: 'store' };
}

/** The same terms, but for these changes. A spread copy would have another shape in V8, and slow every call. */
export function termsLike(terms: Terms, changes: Partial<Terms> = {}): Terms {
  const { bucket, series, rule, capacity, algorithm, isShadow, isGlobal, digested } = { ...terms, ...changes };
  return { bucket, series, rule, capacity, algorithm, isShadow, isGlobal, digested };
}

/** Whether no wait would let the item's cost fit. */
export function isOversize({ cost, terms }: Item): boolean {
  return cost > terms.capacity || terms.capacity === 0;
}

export const isSlots = ({ terms }: Item): boolean => terms.rule.algorithm === 'concurrency';

/** Whether the item would take a lease. */
export const takesSlot = (item: Item): boolean =>
  isSlots(item) && item.cost > 0 && (item.role === 'fit' || item.role === 'shadow');

/** Whether the item can affect its call's decision. */
export const takesPart = ({ role, terms }: Item): boolean => role !== 'report' && !terms.isShadow;

/** Whether the item stands for a bucket that its call's cost record gave 0. */
export const wasLeftOut = ({ costRecord }: StoreRequest, { terms }: Item): boolean => costRecord?.[terms.bucket] === 0;

/** Whether an admitted request's `'shadow'` items were charged. */
export function shadowsFit({ items }: StoreRequest): boolean {
  return items.every(({ role, retryAfterMs }) => role !== 'shadow' || retryAfterMs === 0);
}

/** Whether the item would need its count to exist. */
export function writesTo({ role, cost }: Item): boolean {
  return (
    role === 'block' || (cost > 0 && (role === 'fit' || role === 'shadow' || role === 'force' || role === 'restore'))
  );
}

/** Whether an item of this role is given the mark of an earlier charge. */
export const hasMark = (role: Role): boolean => role === 'refund' || role === 'renew';

const isSameIntent = (one: Intent, other: Intent): boolean =>
  one.maxDelayMs === other.maxDelayMs && one.locksOut === other.locksOut && one.blockMs === other.blockMs;

/** Whether two requests ask the same of the same counts, under the same rules. */
export function isSameRequest(one: StoreRequest, other: StoreRequest): boolean {
  if (one.items.length !== other.items.length || !isSameIntent(one.intent, other.intent)) return false;
  for (let index = 0; index < one.items.length; index++) {
    const { terms, partition, key, role, cost, mark } = one.items[index];
    const item = other.items[index];
    if (item.key !== key || item.partition !== partition || item.role !== role || item.cost !== cost) return false;
    if (!isSameTerms(item.terms, terms) || (hasMark(role) && item.mark?.id !== mark?.id)) return false;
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
