import type { CountingRule, Slot, Terms } from '@sluicegate/core';
import { type Algorithm, blankCells } from '@sluicegate/core/internal';
import { hashOf } from './hash.js';
import { firstPair, nextPair, RowIndex } from './row-index.js';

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

function partitionAt({ partitions }: Page, at: number): string {
  return at < partitions.length ? partitions[at] : '';
}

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

  /** The row of a count, or -1. */
  find(hash: number, partition: string, key: string): number {
    const shard = this.#index.shardOf(hash);
    for (let at = firstPair(shard, hash); ; at = nextPair(shard, at)) {
      const row = shard[at + 1] - 1;
      if (row < 0) return -1;
      if (shard[at] !== hash) continue;
      const page = this.pages[row >> PAGE_BITS];
      if (page.keys[row & IN_PAGE] === key && partitionAt(page, row & IN_PAGE) === partition) return row;
    }
  }

  point(slot: Slot, row: number): void {
    slot.cells = this.#cellsOf(row);
    slot.at = (row & IN_PAGE) * this.#stride;
  }

  /** Lets go of every row, even while something still points at the table. */
  clear(): void {
    this.pages.length = 0;
    this.#index = new RowIndex();
    this.size = 0;
    this.weight = 0;
  }

  /** Adds a blank row. */
  insert(hash: number, partition: string, key: string): number {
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
