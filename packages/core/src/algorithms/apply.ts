// Admission, for every store that decides in this process and for the replay of what a server decided.
import type { Algorithm, Reading, Slot } from '../model/algorithm.js';
import { type Item, isOversize, type StoreRequest } from '../model/request.js';
import { blankCells, blankReading } from '../v8-layouts.js';
import { MAX_USED, wrap } from './arithmetic.js';

/** A slot's `expiresAt` until a request changes its state. */
export const UNCHANGED = -1;

/** The most buckets in a limiter, and so items in a request. */
export const MAX_ITEMS = 32;

/** Every request reuses these, which is safe because no user code runs between `readItems` and `writeItems`. */
const readings: Reading[] = Array.from({ length: MAX_ITEMS }, blankReading);

/** Reads each item's count, and says whether the request is admitted. Changes no state. */
export function readItems({ items }: StoreRequest, slots: readonly Slot[], now: number): boolean {
  let admitted = true;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    const { rule, capacity } = item.terms;
    const { algorithm, cells, at } = slots[index];
    const reading = readings[index];
    algorithm.read(cells, at, rule, now, item.cost, reading);
    if (reading.used + item.cost <= capacity && capacity > 0) item.retryAfterMs = 0;
    else {
      item.retryAfterMs = isOversize(item) ? Infinity : algorithm.retryAt(rule, reading, capacity - item.cost) - now;
      if (item.role === 'fit') admitted = false;
    }
  }
  return admitted;
}

/** Follows `readItems`. Has each item of an admitted request do what its role says, and fills in the answer. */
export function writeItems(request: StoreRequest, slots: readonly Slot[], now: number, admitted: boolean): void {
  const { items } = request;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    const { role } = item;
    const { rule } = item.terms;
    const slot = slots[index];
    const { algorithm } = slot;
    const reading = readings[index];
    const charges = admitted && (role === 'fit' || role === 'force');
    const amount = charges ? Math.min(item.cost, MAX_USED - reading.used) : 0;
    const resetAt = algorithm.resetAt(rule, reading, amount, now);
    item.used = reading.used + amount;
    item.resetAfterMs = resetAt - now;
    if (amount > 0) {
      algorithm.charge(slot.cells, slot.at, rule, reading, amount);
      slot.expiresAt = resetAt;
      item.era = reading.era;
      item.total = wrap(reading.total + amount);
    } else if (admitted && (role === 'refund' || role === 'clear')) handBack(item, slot, reading);
  }
  request.at = now;
  request.admitted = admitted;
}

function handBack(item: Item, slot: Slot, reading: Reading): void {
  const { algorithm, cells, at } = slot;
  if (item.role === 'refund') algorithm.refund(cells, at, item.terms.rule, reading, item.cost, item);
  else {
    if (algorithm.grows) cells.length = algorithm.width;
    cells.fill(0, at, at + algorithm.width);
  }
  slot.expiresAt = algorithm.expiresAt(cells, at, item.terms.rule);
}

/**
 * Applies a request to the states of its counts, one slot for each item, and fills in its answer.
 *
 * @example
 * const slots = request.items.map(({ terms, key }) => newSlot(terms.algorithm, states.get(terms.series + key)));
 * applyRequest(request, slots, Date.now());
 */
export function applyRequest(request: StoreRequest, slots: readonly Slot[], now: number): StoreRequest {
  writeItems(request, slots, now, readItems(request, slots, now));
  return request;
}

/**
 * A slot for a count with these fields, or for one that does not exist. Its `expiresAt` is -1 until it is changed.
 *
 * @example
 * const slot = newSlot(item.terms.algorithm, stored?.fields);
 */
export function newSlot(algorithm: Algorithm, cells: number[] = blankCells(algorithm.width)): Slot {
  return { algorithm, cells, at: 0, expiresAt: UNCHANGED };
}
