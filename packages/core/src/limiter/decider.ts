import { isOversize } from '../algorithms/compose.js';
import { algorithmOf } from '../algorithms/index.js';
import { unlimited } from '../rules.js';
import type { Item, Operation, Outcome, Reading } from '../store.js';
import type { BucketStatus, Decision } from './types.js';

/** What a caller is told to wait when `onStoreError` denies. A silent store is tried again within it. */
const UNAVAILABLE_RETRY_MS = 1000;

type Buckets = Record<string, BucketStatus>;

function statusOf({ rule, capacity }: Item, reading: Reading, charged: number, now: number): BucketStatus {
  const used = reading.used + charged;
  const resetAfterMs = algorithmOf(rule).resetAt(rule, reading, charged, now) - now;
  return { limit: capacity, used, remaining: Math.max(capacity - used, 0), resetAfterMs, rule };
}

function unlimitedStatus(): BucketStatus {
  return { limit: Infinity, used: 0, remaining: Infinity, resetAfterMs: 0, rule: unlimited };
}

/** 0 when the cost fits now, and `Infinity` when it never will. */
function waitFor(item: Item, reading: Reading, now: number): number {
  if (isOversize(item)) return Infinity;
  const target = item.capacity - item.cost;
  return reading.used <= target ? 0 : algorithmOf(item.rule).retryAt(item.rule, reading, target) - now;
}

/** Derives everything that users see from what a store found. */
export class Decider {
  readonly #names: readonly string[];
  /** Copied for each decision. Its own properties make even `__proto__` an ordinary name. */
  readonly #template: Record<string, unknown>;

  constructor(names: readonly string[]) {
    this.#names = names;
    this.#template = Object.fromEntries(names.map((name) => [name, undefined]));
  }

  decide({ kind, items }: Operation, outcome: Outcome, degraded: boolean): Decision {
    const { now, admitted, readings } = outcome;
    const charges = admitted && kind === 'consume';
    const names = this.#names;
    const buckets = { ...this.#template } as Buckets;
    let bucket = names[0];
    let least: BucketStatus | undefined;
    for (let index = 0, next = 0; index < names.length; index++) {
      const name = names[index];
      let status: BucketStatus;
      if (next < items.length && items[next].bucket === name) {
        status = statusOf(items[next], readings[next], charges ? items[next].cost : 0, now);
        next++;
      } else status = unlimitedStatus();
      buckets[name] = status;
      if (least === undefined || status.remaining < least.remaining) {
        least = status;
        bucket = name;
      }
    }
    if (!admitted) return denial(items, outcome, buckets, degraded);
    const { limit, remaining, resetAfterMs } = least as BucketStatus;
    return { allowed: true, bucket, limit, remaining, resetAfterMs, buckets, at: now, degraded };
  }

  /** The decision of `onStoreError: 'allow'` or `'deny'`. An oversize cost needs no count to be refused. */
  decideBlind({ items }: Operation, allowed: boolean, at: number): Decision {
    const buckets: Buckets = Object.fromEntries(this.#names.map((name) => [name, unlimitedStatus()]));
    for (const { bucket, rule, capacity: limit } of items) {
      buckets[bucket] = { limit, used: allowed ? 0 : limit, remaining: allowed ? limit : 0, resetAfterMs: 0, rule };
    }
    const deniedBy = items.filter(isOversize).map((item) => item.bucket);
    const bucket = deniedBy[0] ?? items.reduce((least, item) => (item.capacity < least.capacity ? item : least)).bucket;
    const { limit, remaining } = buckets[bucket];
    const facts = {
      bucket,
      limit,
      remaining,
      resetAfterMs: 0,
      buckets,
      at,
      degraded: true,
      countsUnknown: true,
    } as const;
    if (deniedBy.length > 0) return { allowed: false, reason: 'exceeds-capacity', deniedBy, ...facts };
    if (allowed) return { allowed, ...facts };
    return { allowed, reason: 'store-unavailable', retryAfterMs: UNAVAILABLE_RETRY_MS, ...facts };
  }
}

function denial(items: readonly Item[], { now: at, readings }: Outcome, buckets: Buckets, degraded: boolean): Decision {
  let deniedBy: string[] | undefined;
  let bucket = items[0].bucket;
  let retryAfterMs = 0;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    const wait = waitFor(item, readings[index], at);
    if (wait === 0) continue;
    if (deniedBy === undefined) deniedBy = [item.bucket];
    else deniedBy.push(item.bucket);
    if (wait > retryAfterMs) {
      retryAfterMs = wait;
      bucket = item.bucket;
    }
  }
  const { limit, remaining, resetAfterMs } = buckets[bucket];
  if (retryAfterMs === Infinity) {
    const reason = 'exceeds-capacity';
    deniedBy = items.filter(isOversize).map((item) => item.bucket);
    return { allowed: false, reason, deniedBy, bucket, limit, remaining, resetAfterMs, buckets, at, degraded };
  }
  deniedBy ??= [];
  const reason = 'limited';
  return {
    allowed: false,
    reason,
    deniedBy,
    retryAfterMs,
    bucket,
    limit,
    remaining,
    resetAfterMs,
    buckets,
    at,
    degraded,
  };
}
