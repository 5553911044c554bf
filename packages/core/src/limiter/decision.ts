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
  if (items.length === 0) return allowed(request, names[0], unlimitedStatus(), allUnlimited(names));
  let { bucket } = items[0].terms;
  let scarcest = statusOf(items[0]);
  let slowest = items[0];
  // A literal takes a fraction of the time of a computed name, and most limiters have only this bucket.
  const buckets: Buckets =
    names.length === 1 && bucket === 'default' ? { default: scarcest } : begin(items, names, scarcest);
  for (let index = 1; index < items.length; index++) {
    const item = items[index];
    const status = statusOf(item);
    buckets[item.terms.bucket] = status;
    if (item.retryAfterMs > slowest.retryAfterMs) slowest = item;
    if (status.remaining >= scarcest.remaining) continue;
    scarcest = status;
    bucket = item.terms.bucket;
  }
  if (request.answeredBy === 'policy') return byPolicy(request, buckets);
  return slowest.retryAfterMs === 0 ? allowed(request, bucket, scarcest, buckets) : refused(request, slowest, buckets);
}

function statusOf({ terms: { capacity, rule }, used, resetAfterMs }: Item): BucketStatus {
  return { limit: capacity, used, remaining: used < capacity ? capacity - used : 0, resetAfterMs, rule };
}

function unlimitedStatus(): BucketStatus {
  return { limit: Infinity, used: 0, remaining: Infinity, resetAfterMs: 0, rule: unlimited };
}

/** A bucket without an item is unlimited. Own properties also make `__proto__` an ordinary name. */
function allUnlimited(names: readonly string[]): Buckets {
  return Object.fromEntries(names.map((name) => [name, unlimitedStatus()]));
}

/** A decision's buckets, with the first item's status in them. */
function begin(items: readonly Item[], names: readonly string[], first: BucketStatus): Buckets {
  const buckets = items.length === names.length && !names.includes('__proto__') ? {} : allUnlimited(names);
  buckets[items[0].terms.bucket] = first;
  return buckets;
}

function allowed({ at, answeredBy }: StoreRequest, bucket: string, status: BucketStatus, buckets: Buckets): Decision {
  const { limit, remaining, resetAfterMs } = status;
  return { allowed: true, bucket, limit, remaining, resetAfterMs, buckets, at, degraded: answeredBy !== 'store' };
}

function allowedBy(request: StoreRequest, { terms }: Item, buckets: Buckets): Decision {
  return allowed(request, terms.bucket, buckets[terms.bucket], buckets);
}

function refused(request: StoreRequest, { terms: { bucket }, retryAfterMs }: Item, buckets: Buckets): Decision {
  if (retryAfterMs === Infinity) return oversize(request, buckets);
  const { items, at, answeredBy } = request;
  const { limit, remaining, resetAfterMs } = buckets[bucket];
  return {
    allowed: false,
    reason: 'limited',
    deniedBy: items.length === 1 ? [bucket] : bucketsWhere(items, (item) => item.retryAfterMs > 0),
    retryAfterMs,
    bucket,
    limit,
    remaining,
    resetAfterMs,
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
  const buckets = { '': statusOf(item) };
  const samples = [allowedBy(request, item, buckets), refused(request, item, buckets), buckets[''], item, request];
  for (const sample of samples) unboxNumbers(sample);
}
settleLayouts();
