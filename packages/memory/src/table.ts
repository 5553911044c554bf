import type { CountingRule, Hold, Terms } from '@sluicegate/core';
import { type Algorithm, blankCells, type Cursor, detach, endOf } from '@sluicegate/core/internal';
import { hashOf, saltOf } from './places.js';
import { RowIndex } from './row-index.js';
import { CELL_BYTES, HOLD_BYTES, LOG_BYTES, rowBytes, weightOf } from './sizes.js';

const PAGE_BITS = 8;
const PAGE_ROWS = 1 << PAGE_BITS;
const IN_PAGE = PAGE_ROWS - 1;

/** Consecutive rows. Numbers side by side take a fraction of the room of an object for each key. */
interface Page {
  readonly keys: string[];
  /** Empty for rows without a partition. */
  readonly partitions: string[];
  readonly cells: number[];
  /** For an algorithm whose state grows, each row's own cells. */
  readonly logs: number[][];
  /** By row. Made with the first, since most pages never have one. */
  holds: Map<number, Hold> | undefined;
  /** No row here expires before this. */
  soonest: number;
}

/** With room for this many rows. Writing past that makes it grow, by more than it needs. */
function newPage(rows: number, stride: number): Page {
  const keys = new Array<string>(rows).fill('');
  return {
    keys,
    partitions: [],
    cells: blankCells(Math.max(rows * stride, 1)),
    logs: [],
    holds: undefined,
    soonest: Infinity,
  };
}

const partitionAt = ({ partitions }: Page, at: number): string => (at < partitions.length ? partitions[at] : '');

function setPartition({ partitions }: Page, at: number, partition: string): void {
  if (partition === '' && at >= partitions.length) return;
  while (partitions.length < at) partitions.push('');
  partitions[at] = partition;
}

/** A cursor that says which count to find. */
export interface SearchCursor extends Cursor {
  /** That of the partition and key, plus the offset's salt. */
  hash: number;
  offset: number;
}

/** What a store holds. */
export interface Usage {
  weight: number;
  bytes: number;
}

/** The counts of one bucket and period, in dense rows: the last row moves into any gap, so that pages can be let go. */
export class Table {
  size = 0;
  /** Every row has expired from this time on. */
  latest = 0;
  readonly pages: Page[] = [];
  readonly #rule: CountingRule;
  readonly #algorithm: Algorithm;
  /** Cells from one row of a page to the next. 0 when rows have cells of their own. */
  readonly #stride: number;
  /** Which of a row's cells is its offset. 0 for an algorithm that has none. */
  readonly #offsetCell: number;
  readonly #own: Usage = { weight: 0, bytes: 0 };
  readonly #storeUsage: Usage;
  #index = new RowIndex();

  /** Any of the table's terms will do: when a state expires does not depend on the present limit, offset or zone. */
  constructor(terms: Terms, storeUsage: Usage) {
    const { rule, algorithm } = terms;
    this.#rule = rule;
    this.#algorithm = algorithm;
    this.#offsetCell = rule.algorithm === 'fixedWindow' ? algorithm.width : 0;
    this.#stride = algorithm.grows ? 0 : algorithm.width + Math.sign(this.#offsetCell);
    this.#storeUsage = storeUsage;
  }

  /** Points the cursor at a count's state, and returns its row. Without such a count, it returns -1. */
  seek(cursor: SearchCursor, partition: string, key: string): number {
    const { hash } = cursor;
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
      const first = at * this.#stride;
      if (this.#offsetCell > 0 && page.cells[first + this.#offsetCell] !== cursor.offset) continue;
      cursor.cells = this.#stride === 0 ? page.logs[at] : page.cells;
      cursor.at = first;
      cursor.hold = page.holds?.get(at);
      return row;
    }
  }

  /** Lets go of every row, even while something still points at the table. */
  clear(): void {
    this.pages.length = 0;
    this.#index = new RowIndex();
    this.size = 0;
    this.#addWeight(-this.#own.weight);
    this.addBytes(-this.#own.bytes);
  }

  addBytes(bytes: number): void {
    this.#own.bytes += bytes;
    this.#storeUsage.bytes += bytes;
  }

  #addWeight(weight: number): void {
    this.#own.weight += weight;
    this.#storeUsage.weight += weight;
  }

  /** Adds a blank row. */
  insert({ hash, offset }: SearchCursor, partition: string, key: string): void {
    const stride = this.#stride;
    const row = this.size++;
    const at = row & IN_PAGE;
    // The first page grows as it fills, since a table may never have a second row.
    if (at === 0) this.pages.push(newPage(row === 0 ? 1 : PAGE_ROWS, stride));
    const page = this.pages[row >> PAGE_BITS];
    page.keys[at] = detach(key);
    setPartition(page, at, detach(partition));
    if (stride === 0) page.logs[at] = blankCells(this.#algorithm.width);
    for (let cell = at * stride; cell < (at + 1) * stride; cell++) page.cells[cell] = 0;
    if (this.#offsetCell > 0) page.cells[at * stride + this.#offsetCell] = offset;
    this.#index.add(hash, row);
    this.#count(1, page, at);
  }

  /** Records the hold and the expiry of a row that was just written. Returns whether it is the first of its page to expire. */
  touch(row: number, hold: Hold | undefined, expiresAt: number): boolean {
    const page = this.pages[row >> PAGE_BITS];
    if (hold !== undefined || page.holds !== undefined) this.#setHold(row, hold);
    if (expiresAt > this.latest) this.latest = expiresAt;
    if (expiresAt >= page.soonest) return false;
    page.soonest = expiresAt;
    return true;
  }

  /** Gives a row this hold, or none. Returns the one that it had. */
  #setHold(row: number, hold: Hold | undefined): Hold | undefined {
    const page = this.pages[row >> PAGE_BITS];
    const old = page.holds?.get(row & IN_PAGE);
    if (hold === old) return old;
    page.holds ??= new Map();
    if (hold === undefined) page.holds.delete(row & IN_PAGE);
    else page.holds.set(row & IN_PAGE, hold);
    if (page.holds.size === 0) page.holds = undefined;
    this.addBytes((hold ? HOLD_BYTES : 0) - (old ? HOLD_BYTES : 0));
    return old;
  }

  remove(row: number): void {
    const page = this.pages[row >> PAGE_BITS];
    this.#setHold(row, undefined);
    this.#index.remove(this.#hashAt(page, row & IN_PAGE), row);
    this.#count(-1, page, row & IN_PAGE);

    const last = --this.size;
    const lastPage = this.pages[last >> PAGE_BITS];
    const lastAt = last & IN_PAGE;
    if (last !== row) this.#move(last, row);
    lastPage.keys[lastAt] = '';
    if (lastPage.partitions.length > lastAt) lastPage.partitions.pop();
    lastPage.logs.pop();
    if (lastAt === 0) this.pages.pop();
  }

  /** Removes a page's expired rows. Rows that move in from the end may have expired too, and wait for the next sweep. */
  sweep(pageNumber: number, now: number): void {
    const page = this.pages[pageNumber];
    const first = pageNumber * PAGE_ROWS;
    page.soonest = Infinity;
    for (let at = Math.min(PAGE_ROWS, this.size - first) - 1; at >= 0; at--) {
      const cells = this.#stride === 0 ? page.logs[at] : page.cells;
      const hold = page.holds?.get(at);
      const expiresAt = Math.max(
        this.#algorithm.expiresAt(cells, at * this.#stride, this.#rule),
        hold ? endOf(hold) : 0,
      );
      if (expiresAt <= now) this.remove(first + at);
      else if (expiresAt < page.soonest) page.soonest = expiresAt;
    }
  }

  #count(sign: 1 | -1, page: Page, at: number): void {
    const [partition, key] = [partitionAt(page, at), page.keys[at]];
    const logBytes = this.#stride === 0 ? LOG_BYTES + CELL_BYTES * page.logs[at].length : 0;
    this.#addWeight(sign * weightOf(partition, key));
    this.addBytes(sign * (rowBytes(partition, key) + logBytes));
  }

  #hashAt(page: Page, at: number): number {
    const offset = this.#offsetCell > 0 ? page.cells[at * this.#stride + this.#offsetCell] : 0;
    return (hashOf(partitionAt(page, at), page.keys[at]) + saltOf(offset)) | 0;
  }

  #move(fromRow: number, toRow: number): void {
    const stride = this.#stride;
    const [from, to] = [this.pages[fromRow >> PAGE_BITS], this.pages[toRow >> PAGE_BITS]];
    const [fromAt, at] = [fromRow & IN_PAGE, toRow & IN_PAGE];
    to.keys[at] = from.keys[fromAt];
    setPartition(to, at, partitionAt(from, fromAt));
    if (stride === 0) to.logs[at] = from.logs[fromAt];
    for (let cell = 0; cell < stride; cell++) to.cells[at * stride + cell] = from.cells[fromAt * stride + cell];
    this.#setHold(toRow, this.#setHold(fromRow, undefined));
    to.soonest = Math.min(to.soonest, from.soonest);
    this.#index.renumber(this.#hashAt(to, at), fromRow, toRow);
  }
}
