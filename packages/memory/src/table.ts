import type { CountingRule, Terms } from '@sluicegate/core';
import { type Algorithm, blankCells, type Cursor } from '@sluicegate/core/internal';
import { hashOf } from './hash.js';
import { RowIndex } from './row-index.js';

const PAGE_BITS = 8;
export const PAGE_ROWS: number = 1 << PAGE_BITS;
const IN_PAGE = (1 << PAGE_BITS) - 1;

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

/** What a count weighs against `maxKeys`: 1 for each 64 characters. */
export function weightOf(partition: string, key: string): number {
  return (partition.length + key.length + 63) >> 6;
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

const partitionAt = ({ partitions }: Page, at: number): string => (at < partitions.length ? partitions[at] : '');

function setPartition({ partitions }: Page, at: number, partition: string): void {
  if (partition === '' && at >= partitions.length) return;
  while (partitions.length < at) partitions.push('');
  partitions[at] = partition;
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
  #index = new RowIndex();

  /** Any terms of the series will do: when a state dies does not depend on the present limit. */
  constructor({ rule, algorithm }: Terms) {
    this.#rule = rule;
    this.#algorithm = algorithm;
    this.#stride = algorithm.grows ? 0 : algorithm.width;
  }

  /** Points the cursor at a count's state, and returns its row. Without such a count, it returns -1. */
  seek(cursor: Cursor, hash: number, partition: string, key: string): number {
    const shard = this.#index.shardOf(hash);
    const mask = shard.length - 2;
    for (let pair = (hash << 1) & mask; ; pair = (pair + 2) & mask) {
      const row = shard[pair + 1] - 1;
      if (row < 0) return -1;
      if (shard[pair] !== hash) continue;
      const page = this.pages[row >> PAGE_BITS];
      const at = row & IN_PAGE;
      if (page.keys[at] !== key) continue;
      if (partition.length + page.partitions.length > 0 && partitionAt(page, at) !== partition) continue;
      cursor.cells = this.#stride === 0 ? page.logs[at] : page.cells;
      cursor.at = at * this.#stride;
      return row;
    }
  }

  /** Lets go of every row, even while something still points at the table. */
  clear(): void {
    this.pages.length = 0;
    this.#index = new RowIndex();
    this.size = 0;
    this.weight = 0;
  }

  /** Adds a blank row. */
  insert(hash: number, partition: string, key: string): void {
    const { grows, width } = this.#algorithm;
    const row = this.size++;
    const at = row & IN_PAGE;
    if (at === 0) {
      const cells = blankCells(grows ? 1 : PAGE_ROWS * width);
      this.pages.push({
        keys: new Array<string>(PAGE_ROWS).fill(''),
        partitions: [],
        cells,
        logs: [],
        soonest: Infinity,
      });
    }
    const page = this.pages[row >> PAGE_BITS];
    page.keys[at] = detach(key);
    setPartition(page, at, detach(partition));
    if (grows) page.logs[at] = blankCells(width);
    else for (let cell = at * width; cell < (at + 1) * width; cell++) page.cells[cell] = 0;
    this.#index.add(hash, row);
    this.weight += weightOf(partition, key);
  }

  /** Records when a row that was just written will die. Returns whether that is sooner than any other of its page. */
  touch(row: number, expiresAt: number): boolean {
    const page = this.pages[row >> PAGE_BITS];
    if (expiresAt > this.latest) this.latest = expiresAt;
    if (expiresAt >= page.soonest) return false;
    page.soonest = expiresAt;
    return true;
  }

  remove(row: number): void {
    const page = this.pages[row >> PAGE_BITS];
    const partition = partitionAt(page, row & IN_PAGE);
    const key = page.keys[row & IN_PAGE];
    this.#index.remove(hashOf(partition, key), row);
    this.weight -= weightOf(partition, key);

    const last = --this.size;
    const lastPage = this.pages[last >> PAGE_BITS];
    const lastAt = last & IN_PAGE;
    if (last !== row) this.#move(last, row);
    lastPage.keys[lastAt] = '';
    if (lastPage.partitions.length > lastAt) lastPage.partitions.pop();
    lastPage.logs.pop();
    if (lastAt === 0) this.pages.pop();
  }

  /** Removes a page's dead rows. Rows that move in from the end may be dead too, and wait for the next sweep. */
  sweep(pageNumber: number, now: number): void {
    const page = this.pages[pageNumber];
    const first = pageNumber * PAGE_ROWS;
    page.soonest = Infinity;
    for (let row = Math.min(first + PAGE_ROWS, this.size) - 1; row >= first; row--) {
      const expiresAt = this.#algorithm.expiresAt(this.#cellsOf(row), (row & IN_PAGE) * this.#stride, this.#rule);
      if (expiresAt <= now) this.remove(row);
      else if (expiresAt < page.soonest) page.soonest = expiresAt;
    }
  }

  #cellsOf(row: number): number[] {
    const page = this.pages[row >> PAGE_BITS];
    return this.#stride === 0 ? page.logs[row & IN_PAGE] : page.cells;
  }

  #move(fromRow: number, toRow: number): void {
    const { grows, width } = this.#algorithm;
    const [from, to] = [this.pages[fromRow >> PAGE_BITS], this.pages[toRow >> PAGE_BITS]];
    const [fromAt, at] = [fromRow & IN_PAGE, toRow & IN_PAGE];
    const partition = partitionAt(from, fromAt);
    to.keys[at] = from.keys[fromAt];
    setPartition(to, at, partition);
    if (grows) to.logs[at] = from.logs[fromAt];
    else for (let cell = 0; cell < width; cell++) to.cells[at * width + cell] = from.cells[fromAt * width + cell];
    to.soonest = Math.min(to.soonest, from.soonest);
    this.#index.renumber(hashOf(partition, to.keys[at]), fromRow, toRow);
  }
}
