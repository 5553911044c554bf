import type { Item, StoreRequest, Terms } from '@sluicegate/core';
import { blankCells, blankReading, type Counts, shadowsFit, writesTo } from '@sluicegate/core/internal';
import { hashOf, offsetOf, saltOf, shareTable, tableNameOf } from './places.js';
import { CELL_BYTES, HOLD_BYTES, LOG_BYTES, rowBytes, storeIsFull, TABLE_BYTES, weightOf } from './sizes.js';
import type { SearchCursor, Table } from './table.js';
import type { Tables } from './tables.js';

export interface StoreBounds {
  readonly maxKeys: number;
  readonly maxBytes: number;
}

interface RowCursor extends SearchCursor {
  terms: Terms;
  table: Table | undefined;
  salt: number;
  /** -1 when the count does not exist. */
  row: number;
  /** What such a count reads as. Nothing but zeros is ever written to it. */
  readonly blank: number[];
  /** For a log, how many cells it had before this request. Otherwise 0. */
  length: number;
  /** For a log, whether the store was nearly full when this request began. */
  isShortOfRoom: boolean;
}

/** More than a request can add without a new row: a lease in each of its counts. */
const MOST_GROWTH = 32 * 3 * CELL_BYTES;

const writes = (request: StoreRequest, item: Item): boolean =>
  writesTo(item) && (item.role !== 'shadow' || shadowsFit(request));

/** One limiter's counts. Each bucket's cursor remembers its table, which then need not be looked up. */
export class LimiterCounts implements Counts<RowCursor> {
  readonly cursors: RowCursor[] = [];
  readonly #limiter: string;
  readonly #tables: Tables;
  readonly #bounds: StoreBounds;
  /** Whether the present request has a count that does not exist, or a log in a store that is nearly full. */
  #mayGrow = false;

  constructor(limiter: string, tables: Tables, bounds: StoreBounds) {
    this.#limiter = limiter;
    this.#tables = tables;
    this.#bounds = bounds;
  }

  open({ items }: StoreRequest, { terms, partition, key }: Item, index: number): RowCursor {
    let cursor = this.cursors[index];
    if (cursor === undefined || cursor.terms !== terms) cursor = this.#cursorFor(terms, index);
    const before =
      index > 0 && key === items[index - 1].key && partition === items[index - 1].partition
        ? this.cursors[index - 1]
        : undefined;
    cursor.hash = ((before === undefined ? hashOf(partition, key) : before.hash - before.salt) + cursor.salt) | 0;
    cursor.row = cursor.table === undefined ? -1 : cursor.table.seek(cursor, partition, key);
    if (cursor.row < 0) this.#lookAgain(cursor, partition, key);
    if (terms.algorithm.grows) {
      cursor.length = cursor.cells.length;
      cursor.isShortOfRoom = this.#tables.usage.bytes + MOST_GROWTH > this.#bounds.maxBytes;
      if (cursor.isShortOfRoom) this.#mayGrow = true;
    }
    return cursor;
  }

  #cursorFor(terms: Terms, index: number): RowCursor {
    const { algorithm } = terms;
    if (this.cursors[index]?.algorithm !== algorithm) {
      const [blank, reading] = [blankCells(algorithm.width), blankReading()];
      this.cursors[index] = {
        algorithm,
        cells: blank,
        at: 0,
        hold: undefined,
        reading,
        terms,
        table: undefined,
        hash: 0,
        offset: 0,
        salt: 0,
        row: -1,
        blank,
        length: 0,
        isShortOfRoom: false,
      };
    }
    const cursor = this.cursors[index];
    if (!shareTable(cursor.terms, terms)) cursor.table = undefined;
    cursor.terms = terms;
    const offset = offsetOf(terms);
    if (offset !== cursor.offset) cursor.salt = saltOf(offset);
    cursor.offset = offset;
    return cursor;
  }

  /** A sweep may have dropped the cursor's table, and another limiter may have made it anew. */
  #lookAgain(cursor: RowCursor, partition: string, key: string): void {
    if (!cursor.table?.size) {
      cursor.table = this.#tables.find(tableNameOf(this.#limiter, cursor.terms));
      cursor.row = cursor.table?.seek(cursor, partition, key) ?? -1;
      if (cursor.row >= 0) return;
    }
    cursor.cells = cursor.blank;
    cursor.at = 0;
    cursor.hold = undefined;
    this.#mayGrow = true;
  }

  prepare(request: StoreRequest, now: number, isBooking: boolean): void {
    if (this.#mayGrow || isBooking || request.intent.blockMs > 0) this.#grow(request, now, isBooking);
  }

  hasRoomForHold({ hold }: RowCursor): boolean {
    return hold !== undefined || this.#tables.usage.bytes + HOLD_BYTES <= this.#bounds.maxBytes;
  }

  /** Adds all of the missing rows, or none. */
  #grow(request: StoreRequest, now: number, isBooking: boolean): void {
    const { items } = request;
    if (this.#boundPassed(request, isBooking) !== undefined) this.#makeRoom(request, now, isBooking);
    this.#mayGrow = false;
    for (let index = 0; index < items.length; index++) {
      if (this.cursors[index].row < 0 && writes(request, items[index])) this.#addRow(this.cursors[index], items[index]);
    }
  }

  #addRow(cursor: RowCursor, { terms, partition, key }: Item): void {
    cursor.table ??= this.#tables.add(tableNameOf(this.#limiter, terms), terms);
    cursor.table.insert(cursor, partition, key);
    cursor.row = cursor.table.seek(cursor, partition, key);
  }

  /** The bound that the request's charges would pass, if any. */
  #boundPassed(request: StoreRequest, isBooking: boolean): keyof StoreBounds | undefined {
    const { items } = request;
    let [weight, bytes] = [0, 0];
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      const { algorithm, cells, reading, hold, table, row, isShortOfRoom } = this.cursors[index];
      if (!writes(request, item)) continue;
      if (hold === undefined && (isBooking || item.role === 'block')) bytes += HOLD_BYTES;
      const entryBytes = CELL_BYTES * (algorithm.growth?.entryWidth ?? 0);
      if (row < 0) {
        weight += weightOf(item.partition, item.key);
        bytes += rowBytes(item.partition, item.key) + (table ? 0 : TABLE_BYTES);
        if (algorithm.grows) bytes += LOG_BYTES + CELL_BYTES * cells.length + entryBytes;
      } else if (!isShortOfRoom || algorithm.growth?.needsRoom(cells, item.terms.rule, reading)) {
        bytes += entryBytes;
      }
    }
    const { usage } = this.#tables;
    if (usage.weight + weight > this.#bounds.maxKeys) return 'maxKeys';
    return bytes > 0 && usage.bytes + bytes > this.#bounds.maxBytes ? 'maxBytes' : undefined;
  }

  #makeRoom(request: StoreRequest, now: number, isBooking: boolean): void {
    let bound: keyof StoreBounds | undefined;
    this.#tables.reclaim(now, () => {
      // A sweep moves rows, and may remove this request's own expired ones.
      for (const [index, item] of request.items.entries()) this.open(request, item, index);
      bound = this.#boundPassed(request, isBooking);
      return bound === undefined;
    });
    if (bound !== undefined) throw storeIsFull(bound, this.#bounds[bound]);
  }

  changed(cursor: RowCursor, expiresAt: number, now: number): void {
    const { table, row } = cursor;
    if (table === undefined || row < 0) return;
    if (cursor.length > 0) {
      // A log keeps expired entries for a while, unless room is short.
      if (cursor.isShortOfRoom) cursor.algorithm.growth?.compact(cursor.cells);
      table.addBytes(CELL_BYTES * (cursor.cells.length - cursor.length));
    }
    // Each item is in a table of its own, so removing one row moves none of the others.
    if (expiresAt <= now) table.remove(row);
    else if (table.touch(row, cursor.hold, expiresAt)) this.#tables.noteExpiry(expiresAt);
  }
}
