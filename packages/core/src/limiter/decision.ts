// Derives everything that users see from a request's answer.
import { unlimited } from '../algorithms/unlimited.js';
import {
  type Item,
  isOversize,
  newItem,
  newRequest,
  type StoreRequest,
  type Terms,
  takesPart,
  termsLike,
  wasLeftOut,
} from '../model/request.js';
import { amend, unboxNumbers } from '../v8-layouts.js';
import { withNextUnit } from './next-unit.js';
import type { BucketStatus, Decision } from './types.js';

type Buckets = Record<string, BucketStatus>;
type Allowed = Extract<Decision, { allowed: true }>;

/** What a caller is told to wait when `onStoreError` denies. A silent store is tried again within it. */
const UNAVAILABLE_RETRY_MS = 1000;

/** `names` are those of all the limiter's buckets. */
export function decisionOf(request: StoreRequest, names: readonly string[]): Decision {
  const { items } = request;
  if (items.length === 0) return allowed(request, names[0], unlimitedStatus(), allUnlimited(names));
  const first = statusOf(items[0]);
  // A literal takes a fraction of the time of a computed name, and most limiters have only this bucket.
  const isDefault = names.length === 1 && names[0] === 'default';
  const buckets: Buckets = isDefault ? { default: first } : begin(items, names, first);
  const leavesNoChoice =
    isDefault && items.length === 1 && items[0].retryAfterMs === 0 && request.answeredBy !== 'policy';
  return leavesNoChoice ? allowed(request, 'default', first, buckets) : choose(request, names, first, buckets);
}

/** Adds the statuses after the first, and finds the bucket that speaks for the call. */
function choose(request: StoreRequest, names: readonly string[], first: BucketStatus, buckets: Buckets): Decision {
  const { items } = request;
  let bucket = '';
  let scarcest = first;
  let slowest: Item | undefined;
  let hasShadows = false;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    const { terms } = item;
    const status = index === 0 ? first : add(buckets, item, items[index - 1]);
    if (terms.isShadow) hasShadows = true;
    if (item.role === 'report' || terms.isShadow) continue;
    if (item.retryAfterMs > (slowest?.retryAfterMs ?? 0)) slowest = item;
    if (bucket !== '' && status.remaining >= scarcest.remaining && !(terms.isZoneFree && bucket === terms.bucket))
      continue;
    scarcest = status;
    bucket = terms.bucket;
  }
  if (bucket === '') {
    bucket = standIn(items, names);
    scarcest = buckets[bucket];
  }
  if (request.answeredBy === 'policy') return byPolicy(request, bucket, buckets);
  const passes = slowest === undefined || (request.admitted && slowest.role === 'fit');
  const decision = passes ? allowed(request, bucket, scarcest, buckets) : refused(request, slowest as Item, buckets);
  return hasShadows ? withShadows(decision, items) : decision;
}

function statusOf({ terms: { capacity, declared }, used, resetAfterMs, nextUnitAfterMs, status }: Item): BucketStatus {
  const remaining = used < capacity && status === 'open' ? capacity - used : 0;
  const shown = { limit: capacity, used, remaining, resetAfterMs, rule: declared };
  return nextUnitAfterMs === 0 ? shown : withNextUnit(shown, nextUnitAfterMs);
}

/** Puts an item's status in the buckets. */
function add(buckets: Buckets, item: Item, before: Item): BucketStatus {
  const { bucket, isZoneFree } = item.terms;
  const status = isZoneFree ? statusOfBoth(before, item) : statusOf(item);
  buckets[bucket] = status;
  return status;
}

/** Of a calendar window's two counts, the fuller speaks for the bucket, but the second has its hold. */
function statusOfBoth(zoned: Item, zoneFree: Item): BucketStatus {
  if ((zoned.used - zoneFree.used || zoned.resetAfterMs - zoneFree.resetAfterMs) <= 0) return statusOf(zoneFree);
  const status = statusOf(zoned);
  if (zoneFree.status === 'open') return status;
  return { ...status, remaining: 0, resetAfterMs: Math.max(status.resetAfterMs, zoneFree.resetAfterMs) };
}

/** The decision's bucket when no item has a say: the first that is unlimited, or else a shadow, or else any. */
function standIn(items: readonly Item[], names: readonly string[]): string {
  const shadow = items.find((item) => item.terms.isShadow && !wasLeftOut(item));
  return names.find((name) => items.every(({ terms }) => terms.bucket !== name)) ?? shadow?.terms.bucket ?? names[0];
}

function withShadows(decision: Decision, items: readonly Item[]): Decision {
  const shadowDeniedBy = bucketsWhere(items, (item) => item.terms.isShadow && item.retryAfterMs > 0);
  if (shadowDeniedBy.length > 0) decision.shadowDeniedBy = shadowDeniedBy;
  return decision;
}

function unlimitedStatus(): BucketStatus {
  return { limit: Infinity, used: 0, remaining: Infinity, resetAfterMs: 0, rule: unlimited };
}

/** A bucket without an item is unlimited. Own properties also make `__proto__` an ordinary name. */
function allUnlimited(names: readonly string[]): Buckets {
  return Object.fromEntries(names.map((name) => [name, unlimitedStatus()]));
}

const isComplete = (items: readonly Item[]): boolean => items.every(({ terms }) => !terms.isZoneFree);

/** A decision's buckets, with the first item's status in them. */
function begin(items: readonly Item[], names: readonly string[], first: BucketStatus): Buckets {
  const buckets =
    items.length === names.length && isComplete(items) && !names.includes('__proto__') ? {} : allUnlimited(names);
  buckets[items[0].terms.bucket] = first;
  return buckets;
}

function allowed({ at, answeredBy }: StoreRequest, bucket: string, status: BucketStatus, buckets: Buckets): Allowed {
  const { limit, remaining, resetAfterMs } = status;
  return { allowed: true, bucket, limit, remaining, resetAfterMs, buckets, at, degraded: answeredBy !== 'store' };
}

const refuses = (item: Item): boolean => item.retryAfterMs > 0 && takesPart(item);
const isBlocking = (item: Item): boolean => item.status === 'blocked' && takesPart(item);
const isTooLarge = (item: Item): boolean => takesPart(item) && item.role !== 'force' && isOversize(item);

function refused(request: StoreRequest, { terms: { bucket }, retryAfterMs }: Item, buckets: Buckets): Decision {
  if (retryAfterMs === Infinity) return oversize(request, buckets);
  const { items, at, answeredBy } = request;
  const { limit, remaining, resetAfterMs } = buckets[bucket];
  const denial: Decision = {
    allowed: false,
    reason: 'limited',
    deniedBy: items.length === 1 ? [bucket] : bucketsWhere(items, refuses),
    retryAfterMs,
    bucket,
    limit,
    remaining,
    resetAfterMs,
    buckets,
    at,
    degraded: answeredBy !== 'store',
  };
  if (items.some(isBlocking)) {
    denial.blocked = true;
    denial.remaining = 0;
  }
  return denial;
}

function oversize(request: StoreRequest, buckets: Buckets): Decision {
  const deniedBy = bucketsWhere(request.items, isTooLarge);
  const facts = allowed(request, deniedBy[0], buckets[deniedBy[0]], buckets);
  return amend(facts, { allowed: false, reason: 'exceeds-capacity', deniedBy });
}

function bucketsWhere(items: readonly Item[], test: (item: Item) => boolean): string[] {
  const names: string[] = [];
  for (const item of items) if (test(item) && names.at(-1) !== item.terms.bucket) names.push(item.terms.bucket);
  return names;
}

/** The decision of `onStoreError: 'allow'` or `'deny'`. An oversize cost needs no count to be refused. */
function byPolicy(request: StoreRequest, standIn: string, buckets: Buckets): Decision {
  const { items } = request;
  if (items.some(isTooLarge)) return amend(oversize(request, buckets), { countsUnknown: true });
  const [smallest] = items.filter(takesPart).sort((one, other) => one.terms.capacity - other.terms.capacity);
  const bucket = smallest?.terms.bucket ?? standIn;
  const facts = amend(allowed(request, bucket, buckets[bucket], buckets), { countsUnknown: true });
  if (request.admitted) return facts;
  return amend(facts, { allowed: false, reason: 'store-unavailable', retryAfterMs: UNAVAILABLE_RETRY_MS });
}

/** Makes one of each object that every call makes, to settle how V8 lays them out. */
function settleLayouts(): void {
  const item = newItem(termsLike({ bucket: '', capacity: 0 } as Terms), '', '', 'fit', 0);
  const request = newRequest([item]);
  const status = statusOf(item);
  const samples = [
    allowed(request, '', status, {}),
    refused(request, item, { '': status }),
    status,
    item,
    request,
    item.terms,
  ];
  for (const sample of samples) unboxNumbers(sample);
}
settleLayouts();
