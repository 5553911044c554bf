// Admission, for every store that decides in this process and for the replay of what a server decided.
import type { Algorithm, Hold, Mark, Reading } from '../model/algorithm.js';
import { hasMark, type Item, isOversize, isSlots, type StoreRequest, shadowsFit } from '../model/request.js';
import { MAX_USED } from './arithmetic.js';
import { LONGEST_HINT_MS } from './concurrency.js';
import { blocked, booked, closedUntil, endOf, lockedOut, unblocked } from './holds.js';

/** Points at one count's state while a request is applied. Requests reuse it, as no user code runs in between. */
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
  /** For a store that may be too full for a lock-out: whether it has room for this count's hold. */
  hasRoomForHold?(cursor: C): boolean;
  /** For a server's logs, which are known only by its readings: takes the next readings, and says whether there were any. */
  refresh?(why: 'refused' | 'booked'): boolean;
}

/**
 * Reads every count. If all items that must fit do, each item acts on its count. Then it fills in the answer. Slots that
 * are taken get `leaseId`, or new ids if that is 0.
 */
export function apply<C extends Cursor>(
  request: StoreRequest,
  counts: Counts<C>,
  now: number,
  leaseId = 0,
): StoreRequest {
  const { items } = request;
  let admitted = true;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    if (!read(item, counts.open(request, item, index), now)) admitted = false;
  }
  const bookedFor = admitted ? 0 : afterRefusal(request, counts, now);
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
    if (item.used === item.terms.capacity) noteNextUnit(item, cursor, now);
    item.mark = algorithm.charge(cursor.cells, cursor.at, rule, reading, amount, leaseId);
    counts.changed(cursor, endsAt, now);
  }
  request.at = now;
  request.admitted = admitted;
  return request;
}

function noteNextUnit(item: Item, { algorithm, reading }: Cursor, now: number): void {
  if (algorithm.grows) item.nextUnitAfterMs = algorithm.retryAt(item.terms.rule, reading, 0) - now;
}

/** Brings a hold into the item's answer, and books a count that is being charged. Returns when that count expires. */
function noteHold(item: Item, cursor: Cursor, amount: number, bookedFor: number, now: number): number {
  const resetAt = now + item.resetAfterMs;
  if (item.status !== 'open') item.resetAfterMs = Math.max(resetAt, closedUntil(cursor.hold)) - now;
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
  return (hasRoom && cursor.hold === undefined && item.role === 'fit') || noteObstacles(item, cursor, hasRoom, now);
}

/** Notes the item's hold, and its wait or its lease. Returns whether the item lets the request be admitted. */
function noteObstacles(item: Item, cursor: Cursor, hasRoom: boolean, now: number): boolean {
  const { algorithm, cells, reading, hold } = cursor;
  const { role, terms } = item;
  const closedForMs = Math.max(closedUntil(hold) - now, 0);
  item.status = closedForMs === 0 ? 'open' : (hold as Hold).blockedUntil > now ? 'blocked' : 'booked';
  if (hasMark(role)) item.wasHeld = algorithm.isHeld?.(cells, terms.rule, reading, item.mark as Mark) ?? false;
  if (role === 'fit' || role === 'shadow' || role === 'watch')
    item.retryAfterMs = hasRoom ? closedForMs : Math.max(waitForRoom(item, cursor, now), closedForMs);
  return role === 'renew' ? item.wasHeld : role !== 'fit' || item.retryAfterMs === 0;
}

function waitForRoom(item: Item, { algorithm, reading }: Cursor, now: number): number {
  if (isOversize(item)) return Infinity;
  const { rule, capacity } = item.terms;
  // A wait of 0 means that the cost fits, so not even damaged state may give one.
  const waitMs = Math.max(algorithm.retryAt(rule, reading, capacity - item.cost) - now, 1);
  return isSlots(item) ? Math.min(waitMs, LONGEST_HINT_MS) : waitMs;
}

/** Books a refused request, or starts lock-outs, if its intent says so. Returns the time that the request is booked for, or 0. */
function afterRefusal<C extends Cursor>(request: StoreRequest, counts: Counts<C>, now: number): number {
  const { items, intent } = request;
  if (counts.refresh?.('refused')) for (const [index, item] of items.entries()) read(item, counts.cursors[index], now);
  if (intent.maxDelayMs === 0 && !intent.locksOut) return 0;
  const refusers = items.filter(({ role, retryAfterMs }) => role === 'fit' && retryAfterMs > 0);
  const waitMs = Math.max(...refusers.map(({ retryAfterMs }) => retryAfterMs));
  if (waitMs <= intent.maxDelayMs && refusers.every(({ status }) => status !== 'blocked')) {
    readAsOfBooking(items, counts, now + waitMs);
    return now + waitMs;
  }
  // A call that a hold refuses starts no lock-out. So a burst is one strike, and retries do not lengthen the block.
  if (intent.locksOut && waitMs < Infinity && refusers.every(({ status }) => status === 'open'))
    startLockouts(items, counts, now);
  return 0;
}

function readAsOfBooking<C extends Cursor>(items: readonly Item[], counts: Counts<C>, time: number): void {
  counts.refresh?.('booked');
  for (const [index, item] of items.entries()) {
    const { algorithm, cells, at, reading, hold } = counts.cursors[index];
    algorithm.read(cells, at, item.terms.rule, time, Infinity, reading);
    if (closedUntil(hold) <= time) item.status = 'open';
  }
}

function startLockouts<C extends Cursor>(items: readonly Item[], counts: Counts<C>, now: number): void {
  for (const [index, item] of items.entries()) {
    const { role, retryAfterMs, terms } = item;
    const cursor = counts.cursors[index];
    if (role !== 'fit' || retryAfterMs === 0 || !terms.rule.lockout || counts.hasRoomForHold?.(cursor) === false)
      continue;
    cursor.hold = lockedOut(cursor.hold, terms.rule.lockout, retryAfterMs, now);
    item.retryAfterMs = cursor.hold.blockedUntil - now;
    item.status = 'locked-out';
    save(item, cursor, counts, now);
  }
}

/** Acts on any role but `'fit'`. Returns the amount to charge, which the caller does. */
function act<C extends Cursor>(request: StoreRequest, item: Item, cursor: C, counts: Counts<C>, now: number): number {
  const { algorithm, cells, at, reading, hold } = cursor;
  const { role, cost, terms } = item;
  if (role === 'watch' || role === 'report') return 0;
  if (role === 'shadow') return shadowsFit(request) ? cost : 0;
  if (role === 'force') return Math.max(Math.min(cost, MAX_USED - reading.used), 0);
  if (role === 'restore') return Math.max(cost - reading.used, 0);
  if (role === 'refund') algorithm.refund(cells, at, terms.rule, reading, cost, item.mark as Mark);
  if (role === 'renew') item.mark = algorithm.renew?.(cells, terms.rule, reading, item.mark as Mark);
  if (role === 'block') cursor.hold = blocked(hold, now + request.intent.blockMs);
  if (role === 'unblock') cursor.hold = unblocked(hold);
  if (role === 'clear') {
    cursor.hold = undefined;
    if (algorithm.grows) cells.length = algorithm.width;
    cells.fill(0, at, at + algorithm.width);
  }
  save(item, cursor, counts, now);
  return 0;
}

function save<C extends Cursor>({ terms }: Item, cursor: C, counts: Counts<C>, now: number): void {
  counts.changed(cursor, withHold(cursor, cursor.algorithm.expiresAt(cursor.cells, cursor.at, terms.rule), now), now);
}

/** Drops a hold that has ended. Returns when the count expires, given when its usage does. */
function withHold(cursor: Cursor, expiresAt: number, now: number): number {
  const end = cursor.hold === undefined ? 0 : endOf(cursor.hold);
  if (end <= now) cursor.hold = undefined;
  return Math.max(expiresAt, end);
}
