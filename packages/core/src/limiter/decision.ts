// Derives everything that users see from a request's answer.
import { unlimited } from '../algorithms/unlimited.js';
import { type Item, isOversize, newItem, newRequest, type StoreRequest, type Terms } from '../model/request.js';
import { unboxNumbers } from '../v8-layouts.js';
import type { BucketStatus, Decision } from './types.js';

type Buckets = Record<string, BucketStatus>;

/** What a caller is told to wait when `onStoreError` denies. A silent store is tried again within it. */
const UNAVAILABLE_RETRY_MS = 1000;

/** `names` are those of all the limiter's buckets. */
export function decisionOf(request: StoreRequest, names: readonly string[]): Decision {
  const { items } = request;
  const buckets = bucketsOf(items, names);
  let scarcest = items[0];
  let slowest = scarcest;
  if (scarcest === undefined) return allowed(request, names[0], Infinity, Infinity, 0, buckets);
  for (let index = 1; index < items.length; index++) {
    const item = items[index];
    if (remainingOf(item) < remainingOf(scarcest)) scarcest = item;
    if (item.retryAfterMs > slowest.retryAfterMs) slowest = item;
  }
  if (request.answeredBy === 'policy') return byPolicy(request, buckets);
  if (slowest.retryAfterMs === 0) return allowedBy(request, scarcest, buckets);
  return slowest.retryAfterMs === Infinity ? oversize(request, buckets) : limited(request, slowest, buckets);
}

function remainingOf({ terms, used }: Item): number {
  return used < terms.capacity ? terms.capacity - used : 0;
}

function statusOf(item: Item): BucketStatus {
  const { capacity, rule } = item.terms;
  return { limit: capacity, used: item.used, remaining: remainingOf(item), resetAfterMs: item.resetAfterMs, rule };
}

function bucketsOf(items: readonly Item[], names: readonly string[]): Buckets {
  // A literal takes a fraction of the time of a computed name, and most limiters have only this bucket.
  if (names.length === 1 && items.length === 1 && names[0] === 'default') return { default: statusOf(items[0]) };
  const buckets = items.length === names.length && !names.includes('__proto__') ? {} : allUnlimited(names);
  for (const item of items) buckets[item.terms.bucket] = statusOf(item);
  return buckets;
}

/** A bucket without an item is unlimited. Own properties also make `__proto__` an ordinary name. */
function allUnlimited(names: readonly string[]): Buckets {
  return Object.fromEntries(
    names.map((name) => [name, { limit: Infinity, used: 0, remaining: Infinity, resetAfterMs: 0, rule: unlimited }]),
  );
}

function allowed(
  { at, answeredBy }: StoreRequest,
  bucket: string,
  limit: number,
  remaining: number,
  resetAfterMs: number,
  buckets: Buckets,
): Decision {
  return { allowed: true, bucket, limit, remaining, resetAfterMs, buckets, at, degraded: answeredBy !== 'store' };
}

function allowedBy(request: StoreRequest, item: Item, buckets: Buckets): Decision {
  return allowed(request, item.terms.bucket, item.terms.capacity, remainingOf(item), item.resetAfterMs, buckets);
}

function limited({ items, at, answeredBy }: StoreRequest, slowest: Item, buckets: Buckets): Decision {
  const { bucket, capacity } = slowest.terms;
  return {
    allowed: false,
    reason: 'limited',
    deniedBy: items.length === 1 ? [bucket] : bucketsWhere(items, ({ retryAfterMs }) => retryAfterMs > 0),
    retryAfterMs: slowest.retryAfterMs,
    bucket,
    limit: capacity,
    remaining: remainingOf(slowest),
    resetAfterMs: slowest.resetAfterMs,
    buckets,
    at,
    degraded: answeredBy !== 'store',
  };
}

function oversize(request: StoreRequest, buckets: Buckets): Decision {
  const facts = allowedBy(request, request.items.find(isOversize) as Item, buckets);
  return { ...facts, allowed: false, reason: 'exceeds-capacity', deniedBy: bucketsWhere(request.items, isOversize) };
}

function bucketsWhere(items: readonly Item[], test: (item: Item) => boolean): string[] {
  const names: string[] = [];
  for (const item of items) if (test(item)) names.push(item.terms.bucket);
  return names;
}

/** The decision of `onStoreError: 'allow'` or `'deny'`. An oversize cost needs no count to be refused. */
function byPolicy(request: StoreRequest, buckets: Buckets): Decision {
  const { items } = request;
  if (items.some(isOversize)) return { ...oversize(request, buckets), countsUnknown: true };
  const smallest = items.reduce((least, item) => (item.terms.capacity < least.terms.capacity ? item : least));
  const facts = { ...allowedBy(request, smallest, buckets), countsUnknown: true } as const;
  if (request.admitted) return facts;
  return { ...facts, allowed: false, reason: 'store-unavailable', retryAfterMs: UNAVAILABLE_RETRY_MS };
}

/** Makes one of each object that every call makes, to settle how V8 lays them out. */
function settleLayouts(): void {
  const item = newItem({ bucket: '', capacity: 0, rule: unlimited } as unknown as Terms, '', 'fit', 0);
  const request = newRequest('', [item]);
  for (const sample of [statusOf(item), allowedBy(request, item, {}), limited(request, item, {}), item, request]) {
    unboxNumbers(sample);
  }
}
settleLayouts();
