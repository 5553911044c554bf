import type { Terms } from '@sluicegate/core';
import { type KeptReceipt, KeptReceipts } from '@sluicegate/core/internal';
import { receiptBytes, storeIsFull, TABLE_BYTES } from './sizes.js';
import { Table, type Usage } from './table.js';

/** Sweeping starts over at most this often, so that a key in steady use is not dropped and added all the time. */
const PASS_INTERVAL_MS = 1000;
/** One call sweeps a page, and one more for each quiet millisecond before it, up to about 2 ms of work. */
const MAX_PAGES_A_CALL = 32;
/** A call that finds the store full sweeps up to this many more. The next such call goes on from there. */
const MAX_PAGES_WHEN_FULL = 128;
/** Looking at this many pages, or letting go of this many tables, is about as much work as sweeping a page. */
const LOOKS_A_STEP = 256;

/** Every table of a store, and its receipts. Calls sweep them a little at a time, so no timer is needed. */
export class Tables {
  readonly usage: Usage = { weight: 0, bytes: 0 };
  readonly receipts: BoundedReceipts;
  /** A call from this time on has sweeping to do. */
  sweepAt: number = Infinity;
  readonly #tables = new Map<string, Table>();
  /** No row expires before this. */
  #soonest = Infinity;
  #pass: Generator<void, void, number> | undefined;
  #passStartedAt = -Infinity;
  #sweptAt = -Infinity;

  constructor(maxBytes: number) {
    this.receipts = new BoundedReceipts(this, maxBytes);
  }

  get size(): number {
    let size = 0;
    for (const table of this.#tables.values()) size += table.size;
    return size;
  }

  find(name: string): Table | undefined {
    return this.#tables.get(name);
  }

  add(name: string, terms: Terms): Table {
    const table = new Table(terms, this.usage);
    table.addBytes(TABLE_BYTES);
    this.#tables.set(name, table);
    return table;
  }

  clear(): void {
    for (const table of this.#tables.values()) table.clear();
    this.#tables.clear();
    this.receipts.clear();
    this.#pass = undefined;
    this.#soonest = Infinity;
    this.#schedule();
  }

  noteExpiry(time: number): void {
    if (time >= this.#soonest) return;
    this.#soonest = time;
    this.#schedule();
  }

  sweep(now: number): void {
    const pages = Math.min(1 + Math.max(now - this.#sweptAt, 0), MAX_PAGES_A_CALL);
    this.#sweptAt = now;
    for (let page = 0; page < pages && this.#step(now); page++);
  }

  /** Sweeps until `enough` holds, no expired row is left, or one call has done its share. */
  reclaim(now: number, enough: () => boolean): void {
    const mayFindMore = (): boolean => this.#pass !== undefined || this.#soonest <= now;
    for (let page = 0; !enough() && page < MAX_PAGES_WHEN_FULL && mayFindMore(); page++) this.#step(now);
  }

  /** Returns whether the pass goes on. */
  #step(now: number): boolean {
    if (this.#pass === undefined) {
      this.#pass = this.#sweepAll(now);
      this.#passStartedAt = now;
    }
    if (this.#pass.next(now).done) this.#pass = undefined;
    this.#schedule();
    return this.#pass !== undefined;
  }

  #schedule(): void {
    this.sweepAt = this.#pass ? 0 : Math.max(this.#soonest, this.#passStartedAt + PASS_INTERVAL_MS);
  }

  /** One pass, which pauses after each page's worth of work and is resumed with the time. */
  *#sweepAll(startedAt: number): Generator<void, void, number> {
    let now = startedAt;
    let looks = 0;
    this.#soonest = Infinity;
    while (this.receipts.nextExpiry <= now) {
      this.receipts.sweep(now);
      now = yield;
    }
    this.#soonest = Math.min(this.#soonest, this.receipts.nextExpiry);
    for (const [name, table] of this.#tables) {
      // From the end, so that the rows that move into gaps have been swept already.
      for (let page = table.pages.length - 1; page >= 0 && table.latest > now; page--) {
        if (page >= table.pages.length) continue;
        const due = table.pages[page].soonest <= now;
        if (due) table.sweep(page, now);
        this.#soonest = Math.min(this.#soonest, table.pages[page]?.soonest ?? Infinity);
        if (due || ++looks % LOOKS_A_STEP === 0) now = yield;
      }
      if (table.size === 0 || table.latest <= now) {
        table.clear();
        this.#tables.delete(name);
        if (++looks % LOOKS_A_STEP === 0) now = yield;
      }
    }
  }
}

/** Receipts that count towards a store's `maxBytes`. */
class BoundedReceipts extends KeptReceipts {
  readonly #tables: Tables;
  readonly #maxBytes: number;

  constructor(tables: Tables, maxBytes: number) {
    super();
    this.#tables = tables;
    this.#maxBytes = maxBytes;
  }

  override add(receipt: KeptReceipt, now: number): void {
    const tables = this.#tables;
    const bytes = receiptBytes(receipt);
    const fits = (): boolean => tables.usage.bytes + bytes <= this.#maxBytes;
    tables.reclaim(now, fits);
    if (!fits()) throw storeIsFull('maxBytes', this.#maxBytes);
    super.add(receipt, now);
    tables.usage.bytes += bytes;
    tables.noteExpiry(receipt.expiresAt);
  }

  override delete(receipt: KeptReceipt): void {
    super.delete(receipt);
    this.#tables.usage.bytes -= receiptBytes(receipt);
  }
}
