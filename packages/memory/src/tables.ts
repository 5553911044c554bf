import type { Terms } from '@sluicegate/core';
import { PAGE_ROWS, Table } from './table.js';

/** Sweeping starts over at most this often, so that a key in steady use is not dropped and added all the time. */
const PASS_INTERVAL_MS = 1000;
/** One call sweeps a page, and one more for each quiet millisecond before it, up to about 2 ms of work. */
const MAX_PAGES_A_CALL = 32;

/** Every table of a store. Calls sweep them a little at a time, so no timer is needed. */
export class Tables {
  /** The weight of all rows, to hold against `maxKeys`. */
  weight = 0;
  readonly maxKeys: number;
  /** A call from this time on has sweeping to do. */
  sweepAt: number = Infinity;
  readonly #tables = new Map<string, Table>();
  /** No row dies before this. */
  #soonest = Infinity;
  #pass: Generator<void, void, number> | undefined;
  #passStartedAt = -Infinity;
  #sweptAt = -Infinity;

  constructor(maxKeys: number) {
    this.maxKeys = maxKeys;
  }

  get size(): number {
    let size = 0;
    for (const table of this.#tables.values()) size += table.size;
    return size;
  }

  find({ series }: Terms): Table | undefined {
    return this.#tables.get(series);
  }

  open(terms: Terms): Table {
    let table = this.#tables.get(terms.series);
    if (table === undefined) {
      table = new Table(terms);
      this.#tables.set(terms.series, table);
    }
    return table;
  }

  hasRoomFor(weight: number): boolean {
    return this.weight + weight <= this.maxKeys;
  }

  insert(table: Table, hash: number, partition: string, key: string): void {
    this.weight -= table.weight;
    table.insert(hash, partition, key);
    this.weight += table.weight;
  }

  expectDeathAt(time: number): void {
    if (time >= this.#soonest) return;
    this.#soonest = time;
    this.#schedule();
  }

  remove(table: Table, row: number): void {
    this.weight -= table.weight;
    table.remove(row);
    this.weight += table.weight;
  }

  sweep(now: number): void {
    const pages = Math.min(1 + Math.max(now - this.#sweptAt, 0), MAX_PAGES_A_CALL);
    this.#sweptAt = now;
    for (let page = 0; page < pages && this.#step(now); page++);
  }

  /** Sweeps until `enough` holds or no dead row is left. */
  reclaim(now: number, enough: () => boolean): void {
    while (!enough() && (this.#pass !== undefined || this.#soonest <= now)) this.#step(now);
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
    for (const [series, table] of this.#tables) {
      // From the end, so that the rows that move into gaps have been swept already.
      for (let page = table.pages.length - 1; page >= 0 && table.latest > now; page--) {
        if (page >= table.pages.length) continue;
        const due = table.pages[page].soonest <= now;
        if (due) {
          this.weight -= table.weight;
          table.sweep(page, now);
          this.weight += table.weight;
        }
        this.#soonest = Math.min(this.#soonest, table.pages[page]?.soonest ?? Infinity);
        if (due || ++looks % PAGE_ROWS === 0) now = yield;
      }
      if (table.size === 0 || table.latest <= now) {
        this.weight -= table.weight;
        table.clear();
        this.#tables.delete(series);
      }
    }
  }
}
