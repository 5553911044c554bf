import type { CountingRule } from '@sluicegate/core';
import { type Algorithm, algorithmOf, blankCells, type Slot } from '@sluicegate/core/internal';

const PAGE_BITS = 8;
export const PAGE_ROWS: number = 1 << PAGE_BITS;
const IN_PAGE = PAGE_ROWS - 1;

/** V8 cannot grow a Map that has more than this many live entries and a few deleted ones. */
const MAX_ROWS = 2 ** 23;

/** A run of rows. Numbers side by side take a fraction of the room of an object for each key. */
interface Page {
  readonly keys: string[];
  /** Empty for rows without a partition. */
  readonly partitions: string[];
  readonly cells: number[];
  /** For an algorithm whose state grows, each row's own cells. */
  readonly logs: number[][];
  /** No row here dies before this. */
  soonest: number;
}

/** A count's state, and where it lives. */
export interface Cursor extends Slot {
  /** -1 when the count does not exist. */
  row: number;
  table: Table | undefined;
}

/** What a count weighs against `maxKeys`: 1 for each 64 characters. */
export function weightOf(partition: string, key: string): number {
  return Math.ceil((partition.length + key.length) / 64);
}

const names: Record<string, true> = Object.create(null);

/** A string cut from a longer one keeps all of that alive, until V8 copies it to use as a property name. */
function detach(text: string): string {
  if (text.length > 12) {
    names[text] = true;
    delete names[text];
  }
  return text;
}

/** The counts of one series, in dense rows: the last row moves into any gap, so that pages can be let go. */
export class Table {
  size = 0;
  weight = 0;
  /** Every row is dead from this time on. */
  latest = 0;
  readonly pages: Page[] = [];
  readonly #rule: CountingRule;
  readonly #algorithm: Algorithm;
  /** Cells from one row of a page to the next. 0 when rows have cells of their own. */
  readonly #stride: number;
  readonly #rows = new Map<string, number>();
  readonly #rowsByPartition = new Map<string, Map<string, number>>();

  /** Any rule of the series will do: when a state dies does not depend on the present limit. */
  constructor(rule: CountingRule) {
    this.#rule = rule;
    this.#algorithm = algorithmOf(rule);
    this.#stride = this.#algorithm.grows ? 0 : this.#algorithm.width;
  }

  get full(): boolean {
    return this.size >= MAX_ROWS;
  }

  /** The row of a count, or -1. */
  find(partition: string, key: string): number {
    return this.#index(partition)?.get(key) ?? -1;
  }

  cellsOf(row: number): number[] {
    const page = this.pages[row >> PAGE_BITS];
    return this.#stride === 0 ? page.logs[row & IN_PAGE] : page.cells;
  }

  offsetOf(row: number): number {
    return (row & IN_PAGE) * this.#stride;
  }

  point(slot: Slot, row: number): void {
    slot.cells = this.cellsOf(row);
    slot.at = this.offsetOf(row);
  }

  /** Lets go of every row, even while something still points at the table. */
  clear(): void {
    this.pages.length = 0;
    this.#rows.clear();
    this.#rowsByPartition.clear();
  }

  /** Adds a blank row. */
  insert(partition: string, key: string): number {
    const { grows, width } = this.#algorithm;
    const row = this.size++;
    const at = row & IN_PAGE;
    if (at === 0) {
      const cells = blankCells(grows ? 0 : PAGE_ROWS * width);
      this.pages.push({ keys: new Array<string>(PAGE_ROWS), partitions: [], cells, logs: [], soonest: Infinity });
    }
    const page = this.pages[row >> PAGE_BITS];
    page.keys[at] = detach(key);
    if (partition !== '') page.partitions[at] = detach(partition);
    if (grows) page.logs[at] = blankCells(width);
    else for (let cell = at * width; cell < (at + 1) * width; cell++) page.cells[cell] = 0;

    let index = this.#index(partition);
    if (index === undefined) {
      index = new Map();
      this.#rowsByPartition.set(partition, index);
    }
    index.set(key, row);
    this.weight += weightOf(partition, key);
    return row;
  }

  /** Records when a row that was just written will die. */
  touch(row: number, expiresAt: number): void {
    const page = this.pages[row >> PAGE_BITS];
    if (expiresAt < page.soonest) page.soonest = expiresAt;
    if (expiresAt > this.latest) this.latest = expiresAt;
  }

  remove(row: number): void {
    const page = this.pages[row >> PAGE_BITS];
    const at = row & IN_PAGE;
    const partition = page.partitions[at] ?? '';
    const index = this.#index(partition) as Map<string, number>;
    index.delete(page.keys[at]);
    if (index.size === 0) this.#rowsByPartition.delete(partition);
    this.weight -= weightOf(partition, page.keys[at]);

    const last = --this.size;
    const lastPage = this.pages[last >> PAGE_BITS];
    const lastAt = last & IN_PAGE;
    if (last !== row) this.#move(lastPage, lastAt, page, row);
    lastPage.keys[lastAt] = '';
    if (lastPage.partitions.length > lastAt) lastPage.partitions.length = lastAt;
    lastPage.logs.pop();
    if (lastAt === 0) this.pages.pop();
  }

  /** Removes a page's dead rows. Rows that move in from the end may be dead too, and wait for the next sweep. */
  sweep(pageNumber: number, now: number): void {
    const page = this.pages[pageNumber];
    const first = pageNumber * PAGE_ROWS;
    page.soonest = Infinity;
    for (let row = Math.min(first + PAGE_ROWS, this.size) - 1; row >= first; row--) {
      const expiresAt = this.#algorithm.expiresAt(this.cellsOf(row), this.offsetOf(row), this.#rule);
      if (expiresAt <= now) this.remove(row);
      else if (expiresAt < page.soonest) page.soonest = expiresAt;
    }
  }

  #index(partition: string): Map<string, number> | undefined {
    return partition === '' ? this.#rows : this.#rowsByPartition.get(partition);
  }

  #move(from: Page, fromAt: number, to: Page, row: number): void {
    const { grows, width } = this.#algorithm;
    const at = row & IN_PAGE;
    const partition = from.partitions[fromAt] ?? '';
    to.keys[at] = from.keys[fromAt];
    if (partition !== '' || at < to.partitions.length) to.partitions[at] = partition;
    if (grows) to.logs[at] = from.logs[fromAt];
    else for (let cell = 0; cell < width; cell++) to.cells[at * width + cell] = from.cells[fromAt * width + cell];
    to.soonest = Math.min(to.soonest, from.soonest);
    this.#index(partition)?.set(to.keys[at], row);
  }
}
