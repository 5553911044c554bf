// Derives everything that users see from a request's answer.
import { leaseMark } from '../algorithms/concurrency.js';
import { unlimited } from '../algorithms/definition.js';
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
import { Stamp } from './charges/charge.js';
import type { Issuer } from './charges/corrections.js';
import { markLeftOut, withNextUnit } from './for-middleware.js';
import type { BucketStatus, Decision } from './types.js';

type Buckets = Record<string, BucketStatus>;
type Allowed = Extract<Decision, { allowed: true }>;

/** What a caller is told to wait when `onStoreError` denies. A silent store is tried again within it. */
const UNAVAILABLE_RETRY_MS = 1000;

/**
 * `names` are those of all the limiter's buckets. An allowed decision carries `charge` in private, so that it can be settled.
 *
 * It is one function on purpose. Split up, V8 inlines its parts into their callers, and a call in memory is 4%
 * slower.
 */
export function decisionOf(
  request: StoreRequest,
  names: readonly string[],
  issuer: Issuer,
  charge?: StoreRequest,
): Decision {
  const { items } = request;
  const first = items.length === 0 ? unlimitedStatus() : statusOf(items[0]);
  // A literal takes a fraction of the time of a computed name, and most limiters have only this bucket.
  const buckets: Buckets =
    names.length === 1 && names[0] === 'default' ? { default: first } : bucketsWithFirst(items, names, first);
  let bucket = '';
  let scarcest = first;
  let slowest: Item | undefined;
  let hasShadows = false;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    const { terms } = item;
    const status = index === 0 ? first : statusOf(item);
    if (index > 0) buckets[terms.bucket] = status;
    if (terms.isShadow) hasShadows = true;
    if (wasLeftOut(request, item)) markLeftOut(status);
    if (item.role === 'report' || terms.isShadow) continue;
    if (item.retryAfterMs > (slowest?.retryAfterMs ?? 0)) slowest = item;
    if (bucket !== '' && status.remaining >= scarcest.remaining) continue;
    scarcest = status;
    bucket = terms.bucket;
  }
  if (bucket === '') {
    bucket = defaultBucket(request, names);
    scarcest = buckets[bucket];
  }
  const isByPolicy = request.answeredBy === 'policy';
  const passes = slowest === undefined || (request.admitted && slowest.role === 'fit');
  const decision = isByPolicy
    ? byPolicy(request, bucket, buckets)
    : passes
      ? allowed(request, bucket, scarcest, buckets)
      : refused(request, slowest as Item, buckets);
  if (hasShadows && !isByPolicy) noteShadows(decision, items);
  if (decision.allowed) new Stamp(decision, issuer, isByPolicy ? undefined : charge);
  return decision;
}

function statusOf({ terms: { capacity, rule }, used, resetAfterMs, nextUnitAfterMs, status }: Item): BucketStatus {
  const remaining = used < capacity && status === 'open' ? capacity - used : 0;
  const shown = { limit: capacity, used, remaining, resetAfterMs, rule };
  return nextUnitAfterMs === 0 ? shown : withNextUnit(shown, nextUnitAfterMs);
}

/** The decision's bucket when no bucket could refuse: the first that is unlimited, or else a shadow, or else the first. */
function defaultBucket(request: StoreRequest, names: readonly string[]): string {
  const { items } = request;
  const shadow = items.find((item) => item.terms.isShadow && !wasLeftOut(request, item));
  return names.find((name) => items.every(({ terms }) => terms.bucket !== name)) ?? shadow?.terms.bucket ?? names[0];
}

function noteShadows(decision: Decision, items: readonly Item[]): void {
  const shadowDeniedBy = bucketsWhere(items, (item) => item.terms.isShadow && item.retryAfterMs > 0);
  if (shadowDeniedBy.length > 0) decision.shadowDeniedBy = shadowDeniedBy;
}

function unlimitedStatus(): BucketStatus {
  return { limit: Infinity, used: 0, remaining: Infinity, resetAfterMs: 0, rule: unlimited };
}

/** A bucket without an item is unlimited. Own properties also make `__proto__` an ordinary name. */
function allUnlimited(names: readonly string[]): Buckets {
  return Object.fromEntries(names.map((name) => [name, unlimitedStatus()]));
}

/** A decision's buckets, with the first item's status in them. */
function bucketsWithFirst(items: readonly Item[], names: readonly string[], first: BucketStatus): Buckets {
  const buckets = items.length === names.length && !names.includes('__proto__') ? {} : allUnlimited(names);
  if (items.length > 0) buckets[items[0].terms.bucket] = first;
  return buckets;
}

function allowed({ at, answeredBy }: StoreRequest, bucket: string, status: BucketStatus, buckets: Buckets): Allowed {
  const { limit, remaining, resetAfterMs } = status;
  return { allowed: true, bucket, limit, remaining, resetAfterMs, buckets, at, degraded: answeredBy !== 'store' };
}

const refuses = (item: Item): boolean => item.retryAfterMs > 0 && takesPart(item);
const startsLockout = (item: Item): boolean => item.status === 'locked-out';
const isBlocking = (item: Item): boolean => (item.status === 'blocked' || startsLockout(item)) && takesPart(item);
const isTooLarge = (item: Item): boolean =>
  takesPart(item) && item.role !== 'force' && (isOversize(item) || item.retryAfterMs === Infinity);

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
    if (items.some(startsLockout)) denial.lockedOut = true;
  }
  return denial;
}

function oversize(request: StoreRequest, buckets: Buckets): Decision {
  const deniedBy = bucketsWhere(request.items, isTooLarge);
  const facts = allowed(request, deniedBy[0], buckets[deniedBy[0]], buckets);
  // A call can start a lock-out in one bucket while a spent lifetime refuses it for good.
  const lockout = request.items.some(startsLockout) ? ({ lockedOut: true } as const) : {};
  return amend(facts, { allowed: false, reason: 'exceeds-capacity', deniedBy, ...lockout });
}

function bucketsWhere(items: readonly Item[], test: (item: Item) => boolean): string[] {
  return items.filter(test).map(({ terms }) => terms.bucket);
}

/** The decision of `onStoreError: 'allow'` or `'deny'`. An oversize cost needs no count to be refused. */
function byPolicy(request: StoreRequest, defaultBucket: string, buckets: Buckets): Decision {
  const { items } = request;
  if (items.some(isTooLarge)) return amend(oversize(request, buckets), { countsUnknown: true });
  const [smallest] = items.filter(takesPart).sort((one, other) => one.terms.capacity - other.terms.capacity);
  const bucket = smallest?.terms.bucket ?? defaultBucket;
  const facts = amend(allowed(request, bucket, buckets[bucket], buckets), { countsUnknown: true });
  if (request.admitted) return facts;
  return amend(facts, {
    allowed: false,
    reason: 'store-unavailable',
    deniedBy: [] as string[],
    retryAfterMs: UNAVAILABLE_RETRY_MS,
  });
}

/** Makes one of each object that every call makes, to fix V8's layout of it. A call in memory is twice as fast for it. */
function warmUpV8Shapes(): void {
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
    leaseMark(0, 0, 0),
  ];
  for (const sample of samples) unboxNumbers(sample);
}
warmUpV8Shapes();
