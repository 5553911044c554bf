import { isOversize } from '../algorithms/compose.js';
import { algorithmOf } from '../algorithms/seal.js';
import { unlimited } from '../rules.js';
import type { Item, Operation, Outcome, Reading } from '../store.js';
import { allowedBy, type Buckets, limitedBy, statusOf } from './shapes.js';
import type { BucketStatus, Decision } from './types.js';

/** What a caller is told to wait when `onStoreError` denies. A silent store is tried again within it. */
const UNAVAILABLE_RETRY_MS = 1000;

const UNLIMITED = statusOf(Infinity, 0, Infinity, 0, unlimited);

function statusAfter({ rule, capacity }: Item, reading: Reading, charged: number, now: number): BucketStatus {
  const used = reading.used + charged;
  const resetAfterMs = algorithmOf(rule).resetAt(rule, reading, charged, now) - now;
  return statusOf(capacity, used, used < capacity ? capacity - used : 0, resetAfterMs, rule);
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
  readonly #plainNames: boolean;

  constructor(names: readonly string[]) {
    this.#names = names;
    this.#plainNames = !names.includes('__proto__');
  }

  decide({ kind, items }: Operation, { now, admitted, readings }: Outcome, degraded: boolean): Decision {
    const charges = admitted && kind === 'consume';
    const buckets: Buckets = items.length === this.#names.length && this.#plainNames ? {} : this.#allUnlimited();
    let bucket = this.#names[0];
    let scarcest = UNLIMITED;
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      const status = statusAfter(item, readings[index], charges ? item.cost : 0, now);
      buckets[item.bucket] = status;
      if (status.remaining < scarcest.remaining) {
        scarcest = status;
        bucket = item.bucket;
      }
    }
    return admitted
      ? allowedBy(bucket, scarcest, buckets, now, degraded)
      : denial(items, readings, buckets, now, degraded);
  }

  /** The decision of `onStoreError: 'allow'` or `'deny'`. An oversize cost needs no count to be refused. */
  decideBlind({ items }: Operation, allowed: boolean, at: number): Decision {
    const buckets = this.#allUnlimited();
    for (const { bucket, rule, capacity } of items) {
      buckets[bucket] = statusOf(capacity, allowed ? 0 : capacity, allowed ? capacity : 0, 0, rule);
    }
    if (items.some(isOversize)) return { ...oversize(items, buckets, at, true), countsUnknown: true };
    const { bucket } = items.reduce((least, item) => (item.capacity < least.capacity ? item : least));
    const facts = { ...allowedBy(bucket, buckets[bucket], buckets, at, true), countsUnknown: true } as const;
    return allowed ? facts : { ...facts, allowed, reason: 'store-unavailable', retryAfterMs: UNAVAILABLE_RETRY_MS };
  }

  /** A bucket without an item is unlimited. Own properties also make `__proto__` an ordinary name. */
  #allUnlimited(): Buckets {
    return Object.fromEntries(this.#names.map((name) => [name, { ...UNLIMITED }]));
  }
}

function denial(
  items: readonly Item[],
  readings: readonly Reading[],
  buckets: Buckets,
  at: number,
  degraded: boolean,
): Decision {
  const deniedBy: string[] = [];
  let { bucket } = items[0];
  let longest = 0;
  for (let index = 0; index < items.length; index++) {
    const wait = waitFor(items[index], readings[index], at);
    if (wait > 0) deniedBy.push(items[index].bucket);
    if (wait > longest) {
      longest = wait;
      bucket = items[index].bucket;
    }
  }
  if (longest === Infinity) return oversize(items, buckets, at, degraded);
  return limitedBy(bucket, buckets[bucket], buckets, at, degraded, deniedBy, longest);
}

function oversize(items: readonly Item[], buckets: Buckets, at: number, degraded: boolean): Decision {
  const deniedBy = items.filter(isOversize).map((item) => item.bucket);
  return {
    ...allowedBy(deniedBy[0], buckets[deniedBy[0]], buckets, at, degraded),
    allowed: false,
    reason: 'exceeds-capacity',
    deniedBy,
  };
}
