// Admission, for every store that decides in this process and for the replay of what a server decided.
import type { Algorithm, Hold, Reading } from '../model/algorithm.js';
import { hasMark, type Item, isOversize, isSlots, type StoreRequest, shadowsFit } from '../model/request.js';
import { MAX_USED } from './arithmetic.js';
import { afterReset, blocked, booked, closedUntil, endOf, lockedOut, strikesAt, unblocked } from './holds.js';

/** A slot may be released at any moment, so the wait for one is a hint, of at most this. */
export const LONGEST_HINT_MS = 1000;

/** Points at one count's state while a request is applied. Requests reuse it, as no user code runs meanwhile. */
export interface Cursor {
  algorithm: Algorithm;
  cells: number[];
  at: number;
  hold: Hold | undefined;
  readonly reading: Reading;
}

/** Where the counts are kept. */
export interface Counts<C extends Cursor> {
  /** One for each item that has been opened. */
  readonly cursors: readonly C[];
  /** Points a cursor at the state of the item at `index`. For a count that does not exist, that is all zeros. */
  open(request: StoreRequest, item: Item, index: number): C;
  /** Makes the counts that an admitted request will write to, or throws. Nothing has been changed before this. */
  prepare(request: StoreRequest, now: number, isBooking: boolean): void;
  /** Keeps the cursor's state and hold. */
  changed(cursor: C, expiresAt: number, now: number): void;
  /** For a store that may be too full for a lock-out: makes room for its hold, and says whether it could. */
  prepareHold?(cursor: C, item: Item): boolean;
  /** For states that only hold for one reading: brings them up to date, and says whether any changed. */
  refresh?(why: 'refused' | 'booked'): boolean;
}

/** Reads every count, has each item do what its role says if all that must fit do, and fills in the answer. */
export function apply<C extends Cursor>(request: StoreRequest, counts: Counts<C>, now: number): StoreRequest {
  const { items } = request;
  let admitted = true;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    if (!read(item, counts.open(request, item, index), now)) admitted = false;
  }
  const bookedFor = admitted ? 0 : reconsider(request, counts, now);
  admitted ||= bookedFor > 0;
  if (admitted) counts.prepare(request, now, bookedFor > 0);

  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    const { rule } = item.terms;
    const cursor = counts.cursors[index];
    const { algorithm, reading } = cursor;
    const amount = !admitted ? 0 : item.role === 'fit' ? item.cost : act(request, item, cursor, counts, now);
    const resetAt = algorithm.resetAt(rule, reading, amount, now);
    item.used = reading.used + amount;
    item.resetAfterMs = resetAt - now;
    const endsAt =
      cursor.hold === undefined && bookedFor === 0 ? resetAt : noteHold(item, cursor, amount, bookedFor, now);
    if (amount === 0) continue;
    if (item.used === item.terms.capacity) noteFull(item, cursor, now);
    algorithm.charge(cursor.cells, cursor.at, rule, reading, amount);
    item.era = reading.era;
    item.total = reading.total;
    counts.changed(cursor, endsAt, now);
  }
  request.at = now;
  request.admitted = admitted;
  return request;
}

function noteFull(item: Item, { algorithm, reading }: Cursor, now: number): void {
  if (algorithm.grows) item.nextUnitAfterMs = algorithm.retryAt(item.terms.rule, reading, 0) - now;
}

/** Brings a hold into the item's answer, and books a count that is being charged. Returns when that count would die. */
function noteHold(item: Item, cursor: Cursor, amount: number, bookedFor: number, now: number): number {
  const resetAt = now + item.resetAfterMs;
  if (item.status !== 'open') item.resetAfterMs = Math.max(resetAt, closedUntil(cursor.hold)) - now;
  if (item.terms.holdUse === 'resets') cursor.reading.total = strikesAt(cursor.hold, now);
  if (amount > 0 && bookedFor > 0) cursor.hold = booked(cursor.hold, bookedFor);
  return withHold(cursor, resetAt, now);
}

/** Reads an item's count, and notes its wait. Returns whether the item lets the request be admitted. */
function read(item: Item, cursor: Cursor, now: number): boolean {
  const { rule, capacity } = item.terms;
  const target = capacity - item.cost;
  cursor.algorithm.read(cursor.cells, cursor.at, rule, now, target, cursor.reading);
  const hasRoom = cursor.reading.used <= target && capacity > 0;
  item.retryAfterMs = 0;
  return (hasRoom && cursor.hold === undefined && item.role === 'fit') || noteWait(item, cursor, hasRoom, now);
}

function noteWait(item: Item, cursor: Cursor, hasRoom: boolean, now: number): boolean {
  item.retryAfterMs = waitFor(item, cursor, hasRoom, now);
  return item.retryAfterMs === 0 || (item.role !== 'fit' && item.role !== 'renew');
}

function waitFor(item: Item, { algorithm, cells, reading, hold }: Cursor, hasRoom: boolean, now: number): number {
  const { role, cost, terms } = item;
  const closedForMs = terms.holdUse === 'copy' ? 0 : Math.max(closedUntil(hold) - now, 0);
  item.status = closedForMs === 0 ? 'open' : (hold as Hold).blockedUntil > now ? 'blocked' : 'booked';
  if (hasMark(role)) {
    const weight = wasReset(item, hold, now) ? 0 : (algorithm.weightOf?.(cells, terms.rule, reading, item) ?? cost);
    return weight >= cost ? 0 : Infinity;
  }
  if (role !== 'fit' && role !== 'shadow' && role !== 'watch') return 0;
  if (hasRoom) return closedForMs;
  if (isOversize(item)) return Infinity;
  // A wait of 0 means that the cost fits, so not even damaged state may give one.
  const ownMs = Math.max(algorithm.retryAt(terms.rule, reading, terms.capacity - cost) - now, 1);
  return Math.max(isSlots(item) ? Math.min(ownMs, LONGEST_HINT_MS) : ownMs, closedForMs);
}

/** Whether the item marks a slot from before its count's last reset. */
function wasReset({ terms, total }: Item, hold: Hold | undefined, now: number): boolean {
  const resets = terms.holdUse === 'resets' ? strikesAt(hold, now) : 0;
  return resets > 0 && resets !== total;
}

/** Follows a refusal. Books the request, and returns the time of that; or starts its lock-outs, and returns 0. */
function reconsider<C extends Cursor>(request: StoreRequest, counts: Counts<C>, now: number): number {
  const { items, intent } = request;
  const { cursors } = counts;
  if (counts.refresh?.('refused')) for (const [index, item] of items.entries()) read(item, cursors[index], now);
  if (intent.maxDelayMs === 0 && !intent.locksOut) return 0;
  const refusers = items.filter(({ role, retryAfterMs }) => role === 'fit' && retryAfterMs > 0);
  const waitMs = Math.max(...refusers.map(({ retryAfterMs }) => retryAfterMs));

  if (waitMs <= intent.maxDelayMs && refusers.every(({ status }) => status !== 'blocked')) {
    counts.refresh?.('booked');
    for (const [index, item] of items.entries()) {
      const { algorithm, cells, at, reading, hold } = cursors[index];
      algorithm.read(cells, at, item.terms.rule, now + waitMs, Infinity, reading);
      if (closedUntil(hold) <= now + waitMs) item.status = 'open';
    }
    return now + waitMs;
  }
  // A call that a hold refuses starts none, so that a burst is one strike and retries do not lengthen it.
  if (intent.locksOut && waitMs < Infinity && refusers.every(({ status }) => status === 'open'))
    lockOut(items, counts, now);
  return 0;
}

function lockOut<C extends Cursor>(items: readonly Item[], counts: Counts<C>, now: number): void {
  for (const [index, item] of items.entries()) {
    const { rule, isZoneFree, holdUse } = item.terms;
    const cursor = counts.cursors[index];
    const waitMs = Math.max(item.retryAfterMs, isZoneFree ? items[index - 1].retryAfterMs : 0);
    if (item.role !== 'fit' || waitMs === 0 || !rule.lockout || counts.prepareHold?.(cursor, item) === false) continue;
    cursor.hold = lockedOut(cursor.hold, rule.lockout, waitMs, now);
    save(item, cursor, counts, now);
    if (holdUse === 'copy') continue;
    item.retryAfterMs = (cursor.hold as Hold).blockedUntil - now;
    item.status = 'blocked';
  }
}

/** Does what any role but `'fit'` says, short of charging. Returns what is to be charged. */
function act<C extends Cursor>(request: StoreRequest, item: Item, cursor: C, counts: Counts<C>, now: number): number {
  const { algorithm, cells, at, reading, hold } = cursor;
  const { role, cost, terms } = item;
  if (role === 'watch' || role === 'report') return 0;
  if (role === 'shadow') return shadowsFit(request) ? cost : 0;
  if (role === 'force') return Math.max(Math.min(cost, MAX_USED - reading.used), 0);
  if (hasMark(role) && !wasReset(item, hold, now)) algorithm.refund(cells, at, terms.rule, reading, cost, item);
  if (role === 'renew') return cost;
  if (role === 'block') cursor.hold = blocked(hold, now + cost);
  if (role === 'unblock') cursor.hold = terms.holdUse === 'resets' ? blocked(hold, 0) : unblocked(hold);
  if (role === 'clear') {
    const hasHolders = terms.holdUse === 'resets' && reading.used + strikesAt(hold, now) > 0;
    cursor.hold = hasHolders ? afterReset(hold, reading.time + (terms.rule.period as number), now) : undefined;
    if (algorithm.grows) cells.length = algorithm.width;
    cells.fill(0, at, at + algorithm.width);
  }
  save(item, cursor, counts, now);
  return 0;
}

function save<C extends Cursor>({ terms }: Item, cursor: C, counts: Counts<C>, now: number): void {
  counts.changed(cursor, withHold(cursor, cursor.algorithm.expiresAt(cursor.cells, cursor.at, terms.rule), now), now);
}

/** Drops a hold that has ended. Returns when the count dies, given when its usage does. */
function withHold(cursor: Cursor, expiresAt: number, now: number): number {
  const end = cursor.hold === undefined ? 0 : endOf(cursor.hold);
  if (end <= now) cursor.hold = undefined;
  return Math.max(expiresAt, end);
}
