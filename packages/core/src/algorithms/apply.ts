// Admission, for every store that decides in this process and for the replay of what a server decided.
import type { Algorithm, Reading } from '../model/algorithm.js';
import { type Item, isOversize, type StoreRequest } from '../model/request.js';
import { MAX_USED } from './arithmetic.js';

/** Points at one count's state while a request is applied. Requests reuse it, as no user code runs meanwhile. */
export interface Cursor {
  algorithm: Algorithm;
  cells: number[];
  at: number;
  readonly reading: Reading;
}

/** Where the counts are kept. */
export interface Counts<C extends Cursor> {
  /** One for each item that has been opened. */
  readonly cursors: readonly C[];
  /** Points a cursor at the state of the item at `index`. For a count that does not exist, that is all zeros. */
  open(request: StoreRequest, item: Item, index: number): C;
  /** Makes the counts that an admitted request will charge, or throws. Nothing has been changed before this. */
  prepare(request: StoreRequest, now: number): void;
  changed(cursor: C, expiresAt: number, now: number): void;
}

/** Reads every count, has each item do what its role says if all that must fit do, and fills in the answer. */
export function apply<C extends Cursor>(request: StoreRequest, counts: Counts<C>, now: number): StoreRequest {
  const { items } = request;
  let admitted = true;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    const { rule, capacity } = item.terms;
    const cursor = counts.open(request, item, index);
    const { reading } = cursor;
    cursor.algorithm.read(cursor.cells, cursor.at, rule, now, item.cost, reading);
    const fits = reading.used + item.cost <= capacity && capacity > 0;
    item.retryAfterMs = fits ? 0 : waitFor(item, cursor, now);
    if (!fits && item.role === 'fit') admitted = false;
  }
  if (admitted) counts.prepare(request, now);

  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    const { rule } = item.terms;
    const cursor = counts.cursors[index];
    const { algorithm, reading } = cursor;
    const amount = !admitted ? 0 : item.role === 'fit' ? item.cost : correct(item, cursor, counts, now);
    const resetAt = algorithm.resetAt(rule, reading, amount, now);
    item.used = reading.used + amount;
    item.resetAfterMs = resetAt - now;
    if (amount === 0) continue;
    algorithm.charge(cursor.cells, cursor.at, rule, reading, amount);
    item.era = reading.era;
    item.total = reading.total;
    counts.changed(cursor, resetAt, now);
  }
  request.at = now;
  request.admitted = admitted;
  return request;
}

function waitFor(item: Item, { algorithm, reading }: Cursor, now: number): number {
  const { rule, capacity } = item.terms;
  // A wait of 0 means that the cost fits, so not even damaged state may give one.
  return isOversize(item) ? Infinity : Math.max(algorithm.retryAt(rule, reading, capacity - item.cost) - now, 1);
}

/** Does what any role but `'fit'` says, short of charging. Returns what is to be charged. */
function correct<C extends Cursor>(item: Item, cursor: C, counts: Counts<C>, now: number): number {
  const { algorithm, cells, at, reading } = cursor;
  const { rule } = item.terms;
  if (item.role === 'watch') return 0;
  if (item.role === 'force') return Math.max(Math.min(item.cost, MAX_USED - reading.used), 0);
  if (item.role === 'refund') algorithm.refund(cells, at, rule, reading, item.cost, item);
  else {
    if (algorithm.grows) cells.length = algorithm.width;
    cells.fill(0, at, at + algorithm.width);
  }
  counts.changed(cursor, algorithm.expiresAt(cells, at, rule), now);
  return 0;
}
