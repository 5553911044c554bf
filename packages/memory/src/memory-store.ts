import {
  type Clock,
  type Decision,
  type Item,
  type Operation,
  type Outcome,
  type Reading,
  StoreError,
  type StoreOptions,
  type SyncStore,
} from '@sluicegate/core';
import {
  algorithmOf,
  blankCells,
  blankReading,
  checkClock,
  checkOptions,
  checkWhole,
  decideInPlace,
  type InPlaceStore,
  readAll,
  readClock,
  write,
} from '@sluicegate/core/internal';
import { type Cursor, weightOf } from './table.js';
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

/** What a count that does not exist reads as, by the width of its state. Never written. */
const BLANKS = Array.from({ length: 9 }, (_, width) => blankCells(width));

class Memory implements MemoryStore, InPlaceStore {
  readonly clock: Clock | undefined;
  readonly #maxKeys: number;
  readonly #tables = new Tables();
  // Reused by every call, which is safe because no user code runs while they are in use.
  readonly #cursors: Cursor[] = [];
  readonly #readings: Reading[] = [];
  readonly #outcome: Outcome = { now: 0, admitted: false, readings: this.#readings };

  constructor(clock: Clock | undefined, maxKeys: number) {
    this.clock = clock;
    this.#maxKeys = maxKeys;
  }

  get size(): number {
    return this.#tables.size;
  }

  consumeInPlace(item: Item): Decision | undefined {
    const now = readClock(this.clock);
    const tables = this.#tables;
    const table = tables.find(item.series);
    if (table === undefined || now >= tables.sweepAt) return undefined;
    const row = table.find('', item.key);
    if (row < 0) return undefined;
    const decision = decideInPlace(item, table.cellsOf(row), table.offsetOf(row), now);
    if (decision.allowed) tables.touch(table, row, now + decision.resetAfterMs);
    return decision;
  }

  runSync(operation: Operation): Outcome {
    const now = readClock(this.clock);
    if (now >= this.#tables.sweepAt) this.#tables.sweep(now);
    const missing = this.#locate(operation);
    const admitted = readAll(operation, this.#cursors, now, this.#readings);
    if (operation.kind === 'reset') this.#forget(operation);
    else if (admitted && operation.kind !== 'peek') {
      if (missing > 0) this.#create(operation, missing, now);
      this.#write(operation);
    }
    const outcome = this.#outcome;
    outcome.now = now;
    outcome.admitted = admitted;
    return outcome;
  }

  /** Points a cursor at each item's state. Returns the weight of the rows that a charge would have to add. */
  #locate({ partition, items }: Operation): number {
    if (items.length > this.#cursors.length) this.#widen(items.length);
    let missing = 0;
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      const cursor = this.#cursors[index];
      const table = this.#tables.find(item.series);
      const row = table === undefined ? -1 : table.find(partition, item.key);
      cursor.table = table;
      cursor.row = row;
      if (row >= 0) table?.point(cursor, row);
      else {
        cursor.cells = BLANKS[algorithmOf(item.rule).width];
        cursor.at = 0;
        if (item.cost > 0) missing += weightOf(partition, item.key);
      }
    }
    return missing;
  }

  #widen(length: number): void {
    while (this.#cursors.length < length) {
      this.#cursors.push({ cells: BLANKS[0], at: 0, row: -1, table: undefined });
      this.#readings.push(blankReading());
    }
  }

  /** Adds all of the missing rows, or none. */
  #create(operation: Operation, weight: number, now: number): void {
    const { partition, items } = operation;
    if (!this.#hasRoom(operation, weight)) this.#makeRoom(operation, now);
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      const cursor = this.#cursors[index];
      if (cursor.row >= 0 || item.cost <= 0) continue;
      cursor.table ??= this.#tables.open(item);
      cursor.row = cursor.table.insert(partition, item.key);
      cursor.table.point(cursor, cursor.row);
      this.#tables.weight += weightOf(partition, item.key);
    }
  }

  #hasRoom({ items }: Operation, weight: number): boolean {
    for (let index = 0; index < items.length; index++) {
      if (this.#cursors[index].row < 0 && this.#cursors[index].table?.full) return false;
    }
    return this.#tables.weight + weight <= this.#maxKeys;
  }

  #makeRoom(operation: Operation, now: number): void {
    // A sweep moves rows, and may remove this operation's own dead ones.
    const enough = (): boolean => this.#hasRoom(operation, this.#locate(operation));
    this.#tables.reclaim(now, enough);
    if (enough()) return;
    throw new StoreError(new RangeError(`the memory store is full of live keys (maxKeys is ${this.#maxKeys})`));
  }

  #write({ items }: Operation): void {
    for (let index = 0; index < items.length; index++) {
      const cursor = this.#cursors[index];
      if (cursor.table === undefined || cursor.row < 0 || items[index].cost === 0) continue;
      this.#tables.touch(cursor.table, cursor.row, write(items[index], cursor, this.#readings[index]));
    }
  }

  #forget({ items }: Operation): void {
    // Each item is in a table of its own, so removing one row moves none of the others.
    for (const { table, row } of this.#cursors.slice(0, items.length)) {
      if (table !== undefined && row >= 0) this.#tables.remove(table, row);
    }
  }
}
