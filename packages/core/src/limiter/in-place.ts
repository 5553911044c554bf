// The commonest call is one bucket on a key that a store in this process holds already. Decided in one function,
// with no operation or outcome in between, it costs a quarter to a third less.
import { wrap } from '../algorithms/arithmetic.js';
import { algorithmOf } from '../algorithms/seal.js';
import { blankReading, type Item } from '../store.js';
import { allowedBy, limitedBy, statusOf } from './shapes.js';
import type { Decision } from './types.js';

/** A store that offers that shortcut. */
export interface InPlaceStore {
  /** Calls {@link decideInPlace} on the item's count, which has no partition. `undefined` means: take the long way. */
  consumeInPlace(item: Item): Decision | undefined;
}

const scratch = blankReading();

/** Consumes a cost from 1 to the capacity, and marks the item for settling. */
export function decideInPlace(item: Item, cells: number[], at: number, now: number): Decision {
  const { rule, cost, capacity } = item;
  const algorithm = algorithmOf(rule);
  const reading = scratch;
  algorithm.read(cells, at, rule, now, cost, reading);
  const charged = reading.used + cost <= capacity ? cost : 0;
  const used = reading.used + charged;
  const resetAfterMs = algorithm.resetAt(rule, reading, charged, now) - now;
  const status = statusOf(capacity, used, used < capacity ? capacity - used : 0, resetAfterMs, rule);
  const buckets = { default: status };
  if (charged === 0) {
    return limitedBy(
      'default',
      status,
      buckets,
      now,
      false,
      ['default'],
      algorithm.retryAt(rule, reading, capacity - cost) - now,
    );
  }
  algorithm.charge(cells, at, rule, reading, cost);
  item.era = reading.era;
  item.total = wrap(reading.total + cost);
  return allowedBy('default', status, buckets, now, false);
}
