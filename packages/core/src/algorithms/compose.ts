import type { Item, Operation, Reading } from '../store.js';
import type { Slot } from './algorithm.js';
import { MAX_USED } from './arithmetic.js';
import { algorithmOf } from './seal.js';

/** Whether no wait would let the item's cost fit. */
export function isOversize({ cost, capacity }: Item): boolean {
  return cost > capacity || capacity === 0;
}

/** Reads every item, and says whether the operation is admitted. Nothing is written before all have been read. */
export function readAll(
  { kind, items }: Operation,
  slots: readonly Slot[],
  now: number,
  readings: readonly Reading[],
): boolean {
  let fits = true;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    const { cells, at } = slots[index];
    const reading = readings[index];
    algorithmOf(item.rule).read(cells, at, item.rule, now, item.cost, reading);
    if (reading.used + item.cost > item.capacity || item.capacity === 0) fits = false;
  }
  return fits || kind === 'settle' || kind === 'reset';
}

/** Applies one item of an admitted consume or settle, whose cost is not 0. Returns when the state expires. */
export function write(item: Item, { cells, at }: Slot, reading: Reading): number {
  const { rule, cost } = item;
  const algorithm = algorithmOf(rule);
  if (cost < 0) algorithm.refund(cells, at, rule, reading, item);
  else if (reading.used < MAX_USED) algorithm.charge(cells, at, rule, reading, Math.min(cost, MAX_USED - reading.used));
  return algorithm.expiresAt(cells, at, rule);
}
