// The objects that every call makes.
import type { CountingRule, Rule } from '../rules.js';
import type { Item } from '../store.js';
import type { BucketStatus, Decision } from './types.js';

export type Buckets = Record<string, BucketStatus>;

export function itemOf(
  bucket: string,
  series: string,
  key: string,
  rule: CountingRule,
  capacity: number,
  cost: number,
): Item {
  return { bucket, series, key, rule, capacity, cost, era: cost, total: cost };
}

export function statusOf(
  limit: number,
  used: number,
  remaining: number,
  resetAfterMs: number,
  rule: Rule,
): BucketStatus {
  return { limit, used, remaining, resetAfterMs, rule };
}

export function allowedBy(
  bucket: string,
  status: BucketStatus,
  buckets: Buckets,
  at: number,
  degraded: boolean,
): Decision {
  const { limit, remaining, resetAfterMs } = status;
  return { allowed: true, bucket, limit, remaining, resetAfterMs, buckets, at, degraded };
}

export function limitedBy(
  bucket: string,
  status: BucketStatus,
  buckets: Buckets,
  at: number,
  degraded: boolean,
  deniedBy: string[],
  retryAfterMs: number,
): Decision {
  const { limit, remaining, resetAfterMs } = status;
  return {
    allowed: false,
    reason: 'limited',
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

// V8 lays out a field for the first value it sees. If that is a small integer and a later one is not, it can end up
// converting every new object, at several times the cost of a decision. A first value that is no number prevents it.
const any = null as never;
itemOf(any, any, any, any, any, any);
allowedBy(any, statusOf(any, any, any, any, any), any, any, any);
limitedBy(any, statusOf(any, any, any, any, any), any, any, any, any, any);
