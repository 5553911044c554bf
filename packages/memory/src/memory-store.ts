import {
  type Clock,
  type Item,
  type Plan,
  type Slot,
  StoreError,
  type StoreOptions,
  type StoreRequest,
  type SyncStore,
  type Terms,
} from '@sluicegate/core';
import {
  blankCells,
  checkClock,
  checkOptions,
  checkWhole,
  readClock,
  readItems,
  UNCHANGED,
  writeItems,
} from '@sluicegate/core/internal';
import { hashOf } from './hash.js';
import { type Table, weightOf } from './table.js';
import { Tables } from './tables.js';

/** Options of {@link memoryStore}. */
export interface MemoryStoreOptions extends StoreOptions {
  /** The most live counts. A long key counts as one for each 64 characters. Default: 5 million. */
  maxKeys?: number | undefined;
}

/** Made by {@link memoryStore}. */
export interface MemoryStore extends SyncStore {
  /** How many counts it holds, including dead ones that are not freed yet. */
  readonly size: number;
}

/**
 * Keeps counts in this process. It has no timers: calls free dead keys a little at a time.
 * When full of live keys it refuses new ones with a `StoreError`, and never evicts a count.
 *
 * @example
 * const store = memoryStore({ maxKeys: 100_000 });
 */
export function memoryStore(options: MemoryStoreOptions = {}): MemoryStore {
  checkOptions('memoryStore', options, ['clock', 'maxKeys']);
  const { clock, maxKeys = 5_000_000 } = options;
  checkClock('memoryStore', clock);
  return new Memory(clock, checkWhole('memoryStore: maxKeys', maxKeys, 1));
}

/** A slot that knows where its count lives. A limiter keeps one for each bucket, and so need not look its table up. */
interface Cursor extends Slot {
  series: string;
  table: Table | undefined;
  hash: number;
  /** -1 when the count does not exist. */
  row: number;
  /** What such a count reads as. Nothing but zeros is ever written to it. */
  blank: number[];
}

function newCursor({ series, algorithm }: Terms): Cursor {
  const blank = blankCells(algorithm.width);
  return { algorithm, cells: blank, at: 0, expiresAt: UNCHANGED, series, table: undefined, hash: 0, row: -1, blank };
}

class Memory implements MemoryStore {
  readonly synchronous = true;
  readonly clock: Clock | undefined;
  readonly #maxKeys: number;
  readonly #tables = new Tables();

  constructor(clock: Clock | undefined, maxKeys: number) {
    this.clock = clock;
    this.#maxKeys = maxKeys;
  }

  get size(): number {
    return this.#tables.size;
  }

  bind(_plan: Plan): (request: StoreRequest) => StoreRequest {
    // Every call reuses them, which is safe because no user code runs while they are in use.
    const cursors: Cursor[] = [];
    return (request) => this.#apply(request, cursors);
  }

  #apply(request: StoreRequest, cursors: Cursor[]): StoreRequest {
    const now = readClock(this.clock);
    const tables = this.#tables;
    if (now >= tables.sweepAt) tables.sweep(now);
    const missing = this.#locate(request, cursors);
    const admitted = readItems(request, cursors, now);
    if (admitted && missing > 0) this.#create(request, cursors, missing, now);
    writeItems(request, cursors, now, admitted);

    const { items } = request;
    for (let index = 0; index < items.length; index++) {
      const { table, row, expiresAt } = cursors[index];
      if (expiresAt === UNCHANGED || table === undefined || row < 0) continue;
      // Each item is in a table of its own, so removing one row moves none of the others.
      if (expiresAt <= now) tables.remove(table, row);
      else tables.touch(table, row, expiresAt);
    }
    return request;
  }

  /** Points a cursor at each item's state. Returns the weight of the rows that a charge would have to add. */
  #locate({ partition, items }: StoreRequest, cursors: Cursor[]): number {
    let missing = 0;
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      const { terms, key } = item;
      if (index === cursors.length || cursors[index].series !== terms.series) cursors[index] = newCursor(terms);
      const cursor = cursors[index];
      // A sweep may have let an empty table go, and another limiter may have opened it anew.
      if (cursor.table === undefined || cursor.table.size === 0) cursor.table = this.#tables.find(terms.series);
      const { table } = cursor;
      const hash = index > 0 && key === items[index - 1].key ? cursors[index - 1].hash : hashOf(partition, key);
      const row = table === undefined ? -1 : table.find(hash, partition, key);
      cursor.hash = hash;
      cursor.row = row;
      cursor.expiresAt = UNCHANGED;
      if (row >= 0) table?.point(cursor, row);
      else {
        cursor.cells = cursor.blank;
        cursor.at = 0;
        if (charges(item)) missing += weightOf(partition, key);
      }
    }
    return missing;
  }

  /** Adds all of the missing rows, or none. */
  #create(request: StoreRequest, cursors: Cursor[], weight: number, now: number): void {
    const { partition, items } = request;
    if (this.#tables.weight + weight > this.#maxKeys) this.#makeRoom(request, cursors, now);
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      const cursor = cursors[index];
      if (cursor.row >= 0 || !charges(item)) continue;
      cursor.table ??= this.#tables.open(item.terms);
      cursor.row = cursor.table.insert(cursor.hash, partition, item.key);
      cursor.table.point(cursor, cursor.row);
      this.#tables.weight += weightOf(partition, item.key);
    }
  }

  #makeRoom(request: StoreRequest, cursors: Cursor[], now: number): void {
    // A sweep moves rows, and may remove this request's own dead ones.
    const enough = (): boolean => this.#locate(request, cursors) + this.#tables.weight <= this.#maxKeys;
    this.#tables.reclaim(now, enough);
    if (enough()) return;
    throw new StoreError(new RangeError(`the memory store is full of live keys (maxKeys is ${this.#maxKeys})`));
  }
}

function charges({ role, cost }: Item): boolean {
  return cost > 0 && (role === 'fit' || role === 'force');
}
