import { type Item, StoreError, type StoreRequest, type Terms } from '@sluicegate/core';
import { blankCells, blankReading, type Counts, type Cursor } from '@sluicegate/core/internal';
import { hashOf } from './hash.js';
import { type Table, weightOf } from './table.js';
import type { Tables } from './tables.js';

interface RowCursor extends Cursor {
  terms: Terms;
  table: Table | undefined;
  hash: number;
  /** -1 when the count does not exist. */
  row: number;
  /** What such a count reads as. Nothing but zeros is ever written to it. */
  readonly blank: number[];
}

const charges = ({ role, cost }: Item): boolean => cost > 0 && (role === 'fit' || role === 'force');

/** One limiter's way into the tables. Each bucket's cursor keeps its table, which then need not be looked up. */
export class LimiterCounts implements Counts<RowCursor> {
  readonly cursors: RowCursor[] = [];
  readonly #tables: Tables;
  /** The weight of the rows that the present request would have to add. */
  #missing = 0;

  constructor(tables: Tables) {
    this.#tables = tables;
  }

  open({ partition, items }: StoreRequest, item: Item, index: number): RowCursor {
    const { terms, key } = item;
    let cursor = this.cursors[index];
    if (cursor === undefined || cursor.terms !== terms) cursor = this.#cursorFor(terms, index);
    if (index === 0) this.#missing = 0;
    cursor.hash = index > 0 && key === items[index - 1].key ? this.cursors[index - 1].hash : hashOf(partition, key);
    cursor.row = cursor.table === undefined ? -1 : cursor.table.seek(cursor, cursor.hash, partition, key);
    if (cursor.row < 0) this.#lookAgain(cursor, partition, item);
    return cursor;
  }

  #cursorFor(terms: Terms, index: number): RowCursor {
    const { algorithm, series } = terms;
    if (this.cursors[index]?.terms.algorithm !== algorithm) {
      const [blank, reading] = [blankCells(algorithm.width), blankReading()];
      this.cursors[index] = {
        algorithm,
        cells: blank,
        at: 0,
        reading,
        terms,
        table: undefined,
        hash: 0,
        row: -1,
        blank,
      };
    }
    const cursor = this.cursors[index];
    if (cursor.terms.series !== series) cursor.table = undefined;
    cursor.terms = terms;
    return cursor;
  }

  /** A sweep may have let the cursor's table go, and another limiter may have opened it anew. */
  #lookAgain(cursor: RowCursor, partition: string, item: Item): void {
    if (!cursor.table?.size) {
      cursor.table = this.#tables.find(cursor.terms);
      cursor.row = cursor.table?.seek(cursor, cursor.hash, partition, item.key) ?? -1;
      if (cursor.row >= 0) return;
    }
    cursor.cells = cursor.blank;
    cursor.at = 0;
    if (charges(item)) this.#missing += weightOf(partition, item.key);
  }

  prepare(request: StoreRequest, now: number): void {
    if (this.#missing > 0) this.#addRows(request, now);
  }

  /** Adds all of the missing rows, or none. */
  #addRows(request: StoreRequest, now: number): void {
    const { partition, items } = request;
    const tables = this.#tables;
    if (!tables.hasRoomFor(this.#missing)) this.#makeRoom(request, now);
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      const cursor = this.cursors[index];
      if (cursor.row >= 0 || !charges(item)) continue;
      cursor.table ??= tables.open(item.terms);
      tables.insert(cursor.table, cursor.hash, partition, item.key);
      cursor.row = cursor.table.seek(cursor, cursor.hash, partition, item.key);
    }
  }

  #makeRoom(request: StoreRequest, now: number): void {
    const enough = (): boolean => {
      // A sweep moves rows, and may remove this request's own dead ones.
      for (const [index, item] of request.items.entries()) this.open(request, item, index);
      return this.#tables.hasRoomFor(this.#missing);
    };
    this.#tables.reclaim(now, enough);
    if (enough()) return;
    throw new StoreError(new RangeError(`the memory store is full of live keys (maxKeys is ${this.#tables.maxKeys})`));
  }

  changed({ table, row }: RowCursor, expiresAt: number, now: number): void {
    if (table === undefined || row < 0) return;
    // Each item is in a table of its own, so removing one row moves none of the others.
    if (expiresAt <= now) this.#tables.remove(table, row);
    else if (table.touch(row, expiresAt)) this.#tables.expectDeathAt(expiresAt);
  }
}
