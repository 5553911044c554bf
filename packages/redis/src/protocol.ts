// The bytes that go to a script and come back. All numbers are little-endian, and the layouts are those of Lua's
// `struct`. Places in the program count from 1, as Lua's do.
import {
  type Batch,
  type Item,
  type Mistimed,
  type OldState,
  type Reply,
  serverTerms,
  type Timing,
} from '@sluicegate/core';
import { ALGORITHM_CODES, blankCells, haveSameTerms, ROLE_CODES } from '@sluicegate/core/internal';
import { FORMAT, MISSING } from './lua/algorithm.js';

/**
 * A program starts with: serial, the clock's time or -1, notBefore, deadline, how long to remember the reply, the last
 * of KEYS that is not a log, and where the runs end. Then come the runs, and then the terms that they point to.
 */
export const HEADER = '<dddddHI4';
const HEADER_BYTES = 46;
/** A run: repeats, the number of items, and where their terms are. Then, in 2 bytes each, their places in KEYS. */
export const RUN_HEAD = '<I4BI4';
const RUN_HEAD_BYTES = 9;
/** An item's terms: algorithm, role, limit, capacity, period, offset, cost, and for a refund the era and total. */
export const TERMS = '<BBddddddd';
export const TERMS_BYTES = 58;
/**
 * A reply starts with: serial, when its key's TTL ends, the time, and the number of log readings or `MISTIMED`.
 * Then comes each count's old value, or one byte in its place, and then the readings.
 */
export const REPLY_HEADER = '<dddd';
const REPLY_HEADER_BYTES = 32;
export const MISTIMED = -1;

/** Every batch is written here first, and every reply copied here, since a view costs more to make than a copy. */
let scratch = Buffer.allocUnsafeSlow(4096);
let view = new DataView(scratch.buffer);

function reserve(bytes: number): void {
  if (bytes <= scratch.length) return;
  scratch = Buffer.allocUnsafeSlow(2 * bytes);
  view = new DataView(scratch.buffer);
}

/** The places of a batch's counts in the order of KEYS. Logs go last, since they are too long for MGET. */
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

/** The bytes last only until the next call of `encode` or `decode`. */
export function encode({ runs }: Batch, order: KeyOrder, timing: Timing, serial: number, replyTtl: number): Buffer {
  let itemCount = 0;
  for (const { items } of runs) itemCount += items.length;
  const runsEnd = HEADER_BYTES + RUN_HEAD_BYTES * runs.length + 2 * itemCount;
  reserve(runsEnd + TERMS_BYTES * itemCount);
  view.setFloat64(0, serial, true);
  view.setFloat64(8, timing.clock ?? -1, true);
  view.setFloat64(16, timing.notBefore, true);
  view.setFloat64(24, timing.deadline, true);
  view.setFloat64(32, replyTtl, true);
  view.setUint16(40, order.packedCounts + 1, true);
  view.setUint32(42, runsEnd + 1, true);

  let at = HEADER_BYTES;
  let termsAt = runsEnd;
  let end = runsEnd;
  for (let index = 0; index < runs.length; index++) {
    const { items, places, repeats } = runs[index];
    if (index === 0 || !haveSameTerms(runs[index - 1].items, items)) {
      termsAt = end;
      for (const item of items) end = encodeTerms(item, timing, end);
    }
    view.setUint32(at, repeats, true);
    view.setUint8(at + 4, items.length);
    view.setUint32(at + 5, termsAt + 1, true);
    at += RUN_HEAD_BYTES;
    for (const place of places) {
      view.setUint16(at, (order.places === undefined ? place : order.places[place]) + 2, true);
      at += 2;
    }
  }
  return scratch.subarray(0, end);
}

function encodeTerms({ terms, role, cost, era, total }: Item, timing: Timing, at: number): number {
  const { limit, capacity, period, offset } = serverTerms(terms, timing);
  view.setUint8(at, ALGORITHM_CODES[terms.rule.algorithm]);
  view.setUint8(at + 1, ROLE_CODES[role]);
  view.setFloat64(at + 2, limit, true);
  view.setFloat64(at + 10, capacity, true);
  view.setFloat64(at + 18, period, true);
  view.setFloat64(at + 26, offset, true);
  view.setFloat64(at + 34, cost, true);
  view.setFloat64(at + 42, era, true);
  view.setFloat64(at + 50, total, true);
  return at + TERMS_BYTES;
}

export function decode({ counts }: Batch, { packedCounts }: KeyOrder, bytes: Uint8Array): Reply | Mistimed {
  if (!(bytes instanceof Uint8Array) || bytes.length < REPLY_HEADER_BYTES) throw new Error('the reply is too short');
  reserve(bytes.length);
  scratch.set(bytes);
  const now = view.getFloat64(16, true);
  const readingCount = view.getFloat64(24, true);
  if (readingCount === MISTIMED) return { now };

  const states = new Array<OldState>(counts.length);
  let at = REPLY_HEADER_BYTES;
  for (let place = 0; place < counts.length; place++) {
    const { grows, width } = counts[place].terms.algorithm;
    if (grows) continue;
    const first = scratch[at++];
    // The first double is the end of the key's TTL, which only the script needs.
    states[place] = first === FORMAT ? doublesAt(at + 8, width) : first === MISSING ? undefined : 'unreadable';
    if (first === FORMAT) at += 8 + 8 * width;
  }
  let logReadings: number[] | undefined;
  if (packedCounts < counts.length) {
    for (let place = 0; place < counts.length; place++) {
      if (counts[place].terms.algorithm.grows) states[place] = scratch[at++] === MISSING ? undefined : 'unreadable';
    }
    logReadings = doublesAt(at, 4 * readingCount);
    at += 32 * readingCount;
  }
  if (at > bytes.length) throw new Error('the reply is too short');
  return { now, states, logReadings };
}

function doublesAt(at: number, length: number): number[] {
  const cells = blankCells(length);
  for (let cell = 0; cell < length; cell++) cells[cell] = view.getFloat64(at + 8 * cell, true);
  return cells;
}
