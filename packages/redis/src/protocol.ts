// The bytes that go to a script and come back. All numbers are little-endian, and the layouts are those of Lua's
// `struct`. Places in the program count from 1, as Lua's do.
import {
  type Batch,
  type Hold,
  type Item,
  type Mark,
  type Mistimed,
  type OldState,
  type Reply,
  type Run,
  serverTerms,
  type Timing,
} from '@sluicegate/core';
import {
  ALGORITHM_CODES,
  blankCells,
  HOLD_WIDTH,
  hasMark,
  haveSameTerms,
  holdFrom,
  ROLE_CODES,
} from '@sluicegate/core/internal';
import { EXTENDED_FORMAT, FORMAT, HOLD_BYTES, MISSING } from './lua/stored-values.js';

/**
 * A program starts with: serial, the clock's time or -1, notBefore, deadline, how long to remember the reply, the last
 * of KEYS that is neither a log nor slots, and where the stretches end. Then come those, and then what they point to.
 */
export const HEADER = '<dddddHI4';
const HEADER_BYTES = 46;
/**
 * A stretch is runs in a row that differ only in their counts, whose places in KEYS rise by even steps, so that a
 * script unpacks one for a whole batch of like calls. It has: how many runs, the repeats of each, the number of items,
 * where their terms are, where its intent is or 0 if that is plain, and where its lease ids are: a double for each run,
 * which is the id of its first call's leases.
 */
export const STRETCH_HEAD = '<HI4BI4I4I4';
const STRETCH_HEAD_BYTES = 19;
/** Follows that for each item: the place in KEYS of its first count, and the step to each next one. */
export const PLACES = 'Hh';
export const PLACES_BYTES = 4;
/** An item's terms: algorithm, role, limit, capacity, period, offset, cost, and where its mark is, if it has one. */
export const TERMS = '<BBdddddI4';
export const TERMS_BYTES = 46;
/** A mark: id, time, cost, total and rate. */
export const MARK = '<ddddd';
/**
 * An intent: the longest delay to book, and the length of a block. There follow, for each item that must fit, a byte for
 * how many lock-out durations it has, and those.
 */
export const INTENT = '<dd';
/**
 * A reply starts with: serial, when its key's TTL ends, the time, and the bytes of readings or `MISTIMED`.
 * Then comes each count's old value, or one byte in its place, and then the readings. In place of a log or slots with
 * a hold stand the byte of format 2 and that hold.
 */
export const REPLY_HEADER = '<dddd';
const REPLY_HEADER_BYTES = 32;
export const MISTIMED = -1;

/** Every batch is written here first, and every reply copied here, since a view costs more to make than a copy. */
let scratch = new Uint8Array(4096);
let view = new DataView(scratch.buffer);
/** The start of `scratch` that held the last program. The next is mostly as long. */
let program = scratch;

function reserve(bytes: number): void {
  if (bytes <= scratch.length) return;
  const written = scratch;
  scratch = new Uint8Array(2 * bytes);
  scratch.set(written);
  view = new DataView(scratch.buffer);
  program = scratch;
}

/** The places of a batch's counts in the order of KEYS. Logs and slots go last, since they are too long for MGET. */
export interface KeyOrder {
  /** `undefined` when that is the order of the batch. */
  readonly places: readonly number[] | undefined;
  readonly packedCounts: number;
}

export function keyOrderOf({ counts }: Batch): KeyOrder {
  let packedCounts = 0;
  for (const { terms } of counts) if (!terms.algorithm.grows) packedCounts++;
  if (packedCounts === 0 || packedCounts === counts.length) return { places: undefined, packedCounts };
  const places = new Array<number>(counts.length);
  let [packed, logs] = [0, packedCounts];
  for (const [place, { terms }] of counts.entries()) places[place] = terms.algorithm.grows ? logs++ : packed++;
  return { places, packedCounts };
}

/** Where the count of a run's item is in KEYS. */
const keyPlace = ({ places }: Run, item: number, order: KeyOrder): number =>
  2 + (order.places === undefined ? places[item] : order.places[places[item]]);

/** Whether a run can join the stretch that has all the runs from `start` up to it. */
function extendsStretch(runs: readonly Run[], start: number, index: number, order: KeyOrder): boolean {
  const first = runs[start];
  const run = runs[index];
  if (run.repeats !== first.repeats || run.intent !== first.intent) return false;
  if (!haveSameTerms(first.items, run.items)) return false;
  for (let item = 0; item < run.items.length; item++) {
    const place = keyPlace(first, item, order);
    const step = keyPlace(runs[start + 1], item, order) - place;
    if (keyPlace(run, item, order) !== place + step * (index - start)) return false;
  }
  return true;
}

/** The bytes last only until the next call of `encode` or `decode`. */
export function encode({ runs }: Batch, order: KeyOrder, timing: Timing, serial: number, replyTtl: number): Uint8Array {
  const starts = [0];
  let stretchesEnd = HEADER_BYTES + STRETCH_HEAD_BYTES + PLACES_BYTES * runs[0].items.length;
  for (let index = 1; index < runs.length; index++) {
    if (extendsStretch(runs, starts[starts.length - 1], index, order)) continue;
    starts.push(index);
    stretchesEnd += STRETCH_HEAD_BYTES + PLACES_BYTES * runs[index].items.length;
  }
  reserve(stretchesEnd);
  view.setFloat64(0, serial, true);
  view.setFloat64(8, timing.clock ?? -1, true);
  view.setFloat64(16, timing.notBefore, true);
  view.setFloat64(24, timing.deadline, true);
  view.setFloat64(32, replyTtl, true);
  view.setUint16(40, order.packedCounts + 1, true);
  view.setUint32(42, stretchesEnd + 1, true);

  let at = HEADER_BYTES;
  let termsAt = stretchesEnd;
  let intentAt = -1;
  let end = stretchesEnd;
  for (let stretch = 0; stretch < starts.length; stretch++) {
    const index = starts[stretch];
    const length = (stretch + 1 < starts.length ? starts[stretch + 1] : runs.length) - index;
    const { items, intent, repeats, firstLeaseId } = runs[index];
    const hasNewTerms = index === 0 || !haveSameTerms(runs[index - 1].items, items);
    if (hasNewTerms) {
      termsAt = end;
      end = encodeTerms(items, timing, end);
    }
    if (hasNewTerms || intent !== runs[index - 1].intent) {
      intentAt = intent.maxDelayMs > 0 || intent.locksOut || intent.blockMs > 0 ? end : -1;
      if (intentAt >= 0) end = encodeIntent(runs[index], end);
    }
    view.setUint16(at, length, true);
    view.setUint32(at + 2, repeats, true);
    view.setUint8(at + 6, items.length);
    view.setUint32(at + 7, termsAt + 1, true);
    view.setUint32(at + 11, intentAt + 1, true);
    view.setUint32(at + 15, end + 1, true);
    if (firstLeaseId > 0)
      for (let run = 0; run < length; run++) end = encodeDouble(runs[index + run].firstLeaseId, end);
    at += STRETCH_HEAD_BYTES;
    for (let item = 0; item < items.length; item++, at += PLACES_BYTES) {
      const place = keyPlace(runs[index], item, order);
      view.setUint16(at, place, true);
      view.setInt16(at + 2, length > 1 ? keyPlace(runs[index + 1], item, order) - place : 0, true);
    }
  }
  if (program.length !== end) program = scratch.subarray(0, end);
  return program;
}

/** Like the other encoders, it returns where its bytes end. */
function encodeDouble(value: number, at: number): number {
  reserve(at + 8);
  view.setFloat64(at, value, true);
  return at + 8;
}

/** The marks follow the terms of all the items. */
function encodeTerms(items: readonly Item[], timing: Timing, from: number): number {
  let end = from + TERMS_BYTES * items.length;
  reserve(end);
  for (let index = 0, at = from; index < items.length; index++, at += TERMS_BYTES) {
    const { terms, role, cost, mark } = items[index];
    const { limit, capacity, period, offset } = serverTerms(terms, timing);
    view.setUint8(at, ALGORITHM_CODES[terms.rule.algorithm]);
    view.setUint8(at + 1, ROLE_CODES[role]);
    view.setFloat64(at + 2, limit, true);
    view.setFloat64(at + 10, capacity, true);
    view.setFloat64(at + 18, period, true);
    view.setFloat64(at + 26, offset, true);
    view.setFloat64(at + 34, cost, true);
    view.setUint32(at + 42, end + 1, true);
    if (hasMark(role)) end = encodeMark(mark as Mark, end);
  }
  return end;
}

function encodeMark({ id, time, cost, total, rate }: Mark, from: number): number {
  let at = from;
  for (const field of [id, time, cost, total, rate]) at = encodeDouble(field, at);
  return at;
}

function encodeIntent({ items, intent }: Run, from: number): number {
  let at = encodeDouble(intent.maxDelayMs, from);
  at = encodeDouble(intent.blockMs, at);
  for (const { role, terms } of items) {
    if (role !== 'fit') continue;
    const durations = (intent.locksOut && terms.rule.lockout) || [];
    reserve(at + 1);
    view.setUint8(at++, durations.length);
    for (const duration of durations) at = encodeDouble(duration, at);
  }
  return at;
}

export function decode({ counts }: Batch, { packedCounts }: KeyOrder, bytes: Uint8Array): Reply | Mistimed {
  if (!ArrayBuffer.isView(bytes) || bytes.length < REPLY_HEADER_BYTES) throw new Error('the reply is too short');
  reserve(bytes.length);
  scratch.set(bytes);
  const now = view.getFloat64(16, true);
  const readingBytes = view.getFloat64(24, true);
  if (readingBytes === MISTIMED) return { now };

  const states = new Array<OldState>(counts.length);
  const hasLogs = packedCounts < counts.length;
  let holds: (Hold | undefined)[] | undefined;
  let at = REPLY_HEADER_BYTES;
  // The counts come in the order of KEYS, so logs and slots take a second pass.
  for (let pass = 0; pass < (hasLogs ? 2 : 1); pass++) {
    for (let place = 0; place < counts.length; place++) {
      const { grows, width } = counts[place].terms.algorithm;
      if (grows !== (pass === 1)) continue;
      const first = scratch[at++];
      if (first !== FORMAT && first !== EXTENDED_FORMAT) {
        states[place] = first === MISSING ? undefined : 'unreadable';
        continue;
      }
      // The first double is the end of the key's TTL, which only the script needs.
      states[place] = grows ? undefined : doublesAt(at + 8, width);
      if (!grows) at += 8 + 8 * width;
      if (first === FORMAT) continue;
      holds ??= new Array(counts.length);
      holds[place] = holdFrom(doublesAt(at, HOLD_WIDTH));
      at += HOLD_BYTES;
    }
  }
  const logReadings = hasLogs ? doublesAt(at, readingBytes / 8) : undefined;
  at += readingBytes;
  if (at > bytes.length) throw new Error('the reply is too short');
  return { now, states, holds, logReadings };
}

function doublesAt(at: number, length: number): number[] {
  const cells = blankCells(length);
  for (let cell = 0; cell < length; cell++) cells[cell] = view.getFloat64(at + 8 * cell, true);
  return cells;
}
