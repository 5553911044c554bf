// The bytes that go to a script and come back. All numbers are little-endian, and the layouts are those of Lua's
// `struct`. Positions in a payload count from 1, as Lua's do.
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
 * A payload starts with: serial, the clock's time or -1, notBefore, deadline, how long to remember the reply, the last
 * of KEYS that is neither a log nor slots, and where the segments end. The segments follow, and then what they point to.
 */
export const HEADER = '<dddddHI4';
const HEADER_BYTES = 46;
/**
 * A segment is consecutive runs that differ only in their counts, whose indexes in KEYS change by even steps. So a
 * script unpacks one segment for a whole batch of similar calls. It has: the number of runs, the repeats of each, the
 * number of items, where their terms are, where its intent is or 0 if that is plain, and where its lease ids are: a
 * double for each run, which is the id of the leases of the run's first call.
 */
export const SEGMENT = '<HI4BI4I4I4';
const SEGMENT_BYTES = 19;
/** Follows a segment, for each item: the index in KEYS of its first count, and the step to each next count. */
export const KEY_RANGE = 'Hh';
export const KEY_RANGE_BYTES = 4;
/** An item's terms: algorithm, role, limit, capacity, period, offset, cost, and where its mark is, if it has one. */
export const TERMS = '<BBdddddI4';
export const TERMS_BYTES = 46;
/** A mark: id, time, cost, total and rate. */
export const MARK = '<ddddd';
/**
 * An intent: the longest delay to book, and the length of a block. There follow, for each item that must fit, a byte for
 * the number of its lock-out durations, and the durations.
 */
export const INTENT = '<dd';
/**
 * A reply starts with: serial, when its key's TTL ends, the time, and the bytes of readings or `MISTIMED`.
 * Then comes each count's old value, or one byte in its place, and then the readings. A log or slots with a hold are
 * reported as the byte of format 2 and that hold.
 */
export const REPLY_HEADER = '<dddd';
const REPLY_HEADER_BYTES = 32;
export const MISTIMED = -1;

/** Every payload is written here, and every reply is copied here, so that a batch allocates no buffer. */
let scratch = new Uint8Array(4096);
let view = new DataView(scratch.buffer);

function ensureRoom(bytes: number): void {
  if (bytes <= scratch.length) return;
  const written = scratch;
  scratch = new Uint8Array(2 * bytes);
  scratch.set(written);
  view = new DataView(scratch.buffer);
}

/** Lua's `struct.pack`, for the layouts above. Writes at `from`, and returns where the bytes end. */
function pack(from: number, layout: string, values: readonly number[]): number {
  ensureRoom(from + 8 * values.length);
  let at = from;
  for (let index = 0, next = 0; index < layout.length; index++) {
    const code = layout[index];
    if (code === 'd') view.setFloat64(at, values[next++], true);
    else if (code === 'I') view.setUint32(at, values[next++], true);
    else if (code === 'B') view.setUint8(at, values[next++]);
    else if (code === 'H' || code === 'h') view.setUint16(at, values[next++], true);
    else continue;
    at += code === 'd' ? 8 : code === 'I' ? 4 : code === 'B' ? 1 : 2;
  }
  return at;
}

/** The order of a batch's counts in KEYS. Logs and slots go last, since they are too long for MGET. */
export interface KeyOrder {
  /** For each of the batch's counts, its index in KEYS. The first key is the reply's, so these start at 2. */
  readonly indexes: readonly number[];
  readonly lastPacked: number;
}

export function keyOrderOf({ counts }: Batch): KeyOrder {
  let lastPacked = 1;
  for (const { terms } of counts) if (!terms.algorithm.grows) lastPacked++;
  let packed = 1;
  let growing = lastPacked;
  return { indexes: counts.map(({ terms }) => (terms.algorithm.grows ? ++growing : ++packed)), lastPacked };
}

/** Whether the run at `index` can join the segment that has the runs from `start` up to it. */
function extendsSegment(runs: readonly Run[], start: number, index: number, { indexes }: KeyOrder): boolean {
  const first = runs[start];
  const run = runs[index];
  if (run.repeats !== first.repeats || run.intent !== first.intent) return false;
  if (!haveSameTerms(first.items, run.items)) return false;
  for (let item = 0; item < run.items.length; item++) {
    const firstKey = indexes[first.places[item]];
    const step = indexes[runs[start + 1].places[item]] - firstKey;
    if (indexes[run.places[item]] !== firstKey + step * (index - start)) return false;
  }
  return true;
}

/** The bytes last only until the next call of `encode` or `decode`. */
export function encode({ runs }: Batch, order: KeyOrder, timing: Timing, serial: number, replyTtl: number): Uint8Array {
  const starts: number[] = [];
  let end = HEADER_BYTES;
  for (let index = 0; index < runs.length; index++) {
    if (index > 0 && extendsSegment(runs, starts[starts.length - 1], index, order)) continue;
    starts.push(index);
    end += SEGMENT_BYTES + KEY_RANGE_BYTES * runs[index].items.length;
  }
  const { clock = -1, notBefore, deadline } = timing;
  let at = pack(0, HEADER, [serial, clock, notBefore, deadline, replyTtl, order.lastPacked, end + 1]);

  // Segments are written at `at`, and what they point to at `end`.
  let termsAt = 0;
  let intentAt = 0;
  for (let segment = 0; segment < starts.length; segment++) {
    const start = starts[segment];
    const length = (starts[segment + 1] ?? runs.length) - start;
    const { items, intent, repeats, places, firstLeaseId } = runs[start];
    const hasNewTerms = start === 0 || !haveSameTerms(runs[start - 1].items, items);
    if (hasNewTerms) {
      termsAt = end + 1;
      end = packTerms(end, items, timing);
    }
    if (hasNewTerms || intent !== runs[start - 1].intent) {
      intentAt = intent.maxDelayMs > 0 || intent.locksOut || intent.blockMs > 0 ? end + 1 : 0;
      if (intentAt > 0) end = packIntent(end, runs[start]);
    }
    at = pack(at, SEGMENT, [length, repeats, items.length, termsAt, intentAt, end + 1]);
    for (let item = 0; item < items.length; item++) {
      const firstKey = order.indexes[places[item]];
      at = pack(at, KEY_RANGE, [firstKey, length > 1 ? order.indexes[runs[start + 1].places[item]] - firstKey : 0]);
    }
    if (firstLeaseId > 0) for (const run of runs.slice(start, start + length)) end = pack(end, 'd', [run.firstLeaseId]);
  }
  return scratch.subarray(0, end);
}

/** The marks follow the terms of all the items. */
function packTerms(from: number, items: readonly Item[], timing: Timing): number {
  let at = from;
  let end = from + TERMS_BYTES * items.length;
  for (const { terms, role, cost, mark } of items) {
    const { limit, capacity, period, offset } = serverTerms(terms, timing);
    const algorithm = ALGORITHM_CODES[terms.rule.algorithm];
    at = pack(at, TERMS, [algorithm, ROLE_CODES[role], limit, capacity, period, offset, cost, end + 1]);
    if (hasMark(role)) end = packMark(end, mark as Mark);
  }
  return end;
}

const packMark = (from: number, { id, time, cost, total, rate }: Mark): number =>
  pack(from, MARK, [id, time, cost, total, rate]);

function packIntent(from: number, { items, intent }: Run): number {
  let at = pack(from, INTENT, [intent.maxDelayMs, intent.blockMs]);
  for (const { role, terms } of items) {
    const durations = (intent.locksOut && terms.rule.lockout) || [];
    if (role === 'fit') at = pack(at, `B${'d'.repeat(durations.length)}`, [durations.length, ...durations]);
  }
  return at;
}

export function decode({ counts }: Batch, { lastPacked }: KeyOrder, bytes: Uint8Array): Reply | Mistimed {
  if (!ArrayBuffer.isView(bytes) || bytes.length < REPLY_HEADER_BYTES) throw new Error('the reply is too short');
  ensureRoom(bytes.length);
  scratch.set(bytes);
  const now = view.getFloat64(16, true);
  const readingBytes = view.getFloat64(24, true);
  if (readingBytes === MISTIMED) return { now };

  const states = new Array<OldState>(counts.length);
  const hasLogs = lastPacked <= counts.length;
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
