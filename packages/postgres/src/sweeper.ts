import { scheduler } from 'node:timers/promises';
import type { Batch } from '@sluicegate/core';
import { sleep } from './drivers/driver.js';
import type { FunctionCaller } from './function-caller.js';
import type { SqlFunction } from './sql/functions.js';
import { MOST_REMOVED } from './sql/sweep.js';

const STEP_PAGES = 64;
/** For the first step, since a process may not live to take a second, and for a sweep that has fallen behind. */
const LONG_STEP_PAGES = 512;
const FIRST_STEP_WAIT_MS = 100;
const IDLE_STEP_MS = 1000;
/** Steps that find little stop this soon after the last call, so that an idle pool can close its connections. */
const STEPS_AFTER_TRAFFIC = 5;
/** Scanning four rows for each row created keeps expired rows below about a quarter of the table. */
const SCANNED_PER_CREATED = 4;
/** Once this many rows are due to be scanned, the next step goes at once. */
const URGENT_ROWS = 2000;
/** The next step also goes at once if a quarter of the scanned rows had expired, and at least this many. */
const MIN_URGENT_REMOVED = 100;

/** Removes expired rows in the background, one small step at a time. Its timers never keep a process alive. */
export class Sweeper {
  /** Batches wait briefly for the first step, since reusing its connection is quicker than opening a second. */
  firstStep: Promise<unknown> | undefined;
  readonly #caller: FunctionCaller;
  readonly #sweep: SqlFunction;
  #nextPage: number | undefined;
  #idleStepsLeft = 0;
  #rowsToScan = 0;
  #timer: NodeJS.Timeout | undefined;
  #isStepping = false;

  constructor(caller: FunctionCaller, sweep: SqlFunction) {
    this.#caller = caller;
    this.#sweep = sweep;
  }

  /** Starts or schedules a step, and never waits for its answer. */
  async afterBatch(batch: Batch, rowsCreated: number): Promise<void> {
    this.#idleStepsLeft = STEPS_AFTER_TRAFFIC;
    this.#rowsToScan += rowsCreated * SCANNED_PER_CREATED;
    if (this.#isStepping) return;
    if (this.firstStep === undefined) await this.#start(batch);
    else if (this.#rowsToScan >= URGENT_ROWS) void this.#step();
    else if (this.#timer === undefined) this.#stepIn(IDLE_STEP_MS);
  }

  #start(batch: Batch): Promise<void> {
    // The calls are charged by now, and must not time out for this.
    batch.renew();
    const waitMs = Math.min(FIRST_STEP_WAIT_MS, batch.timeLeft() / 4);
    this.firstStep = Promise.race([this.#step(LONG_STEP_PAGES), sleep(waitMs)]);
    // A client takes a turn of the event loop to hand over a connection. Any sooner, the caller could end it first.
    return scheduler.yield();
  }

  #stepIn(ms: number): void {
    this.#timer = setTimeout(() => this.#step(), ms).unref();
  }

  async #step(pages = this.#rowsToScan > 2 * URGENT_ROWS ? LONG_STEP_PAGES : STEP_PAGES): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#isStepping = true;
    try {
      // Plain text never needs a second try, for which an ended pool would have no connection.
      const reply = await this.#caller.send(`SELECT ${this.#sweep.name}(${this.#nextPage ?? 'NULL'}, ${pages})`);
      const [seen, removed, nextPage, reachedEnd] = reply.split(',').map(Number);
      this.#nextPage = nextPage;
      this.#rowsToScan = reachedEnd === 1 ? 0 : Math.max(this.#rowsToScan - seen, 0);
      const manyHadExpired = removed >= MOST_REMOVED || removed >= Math.max(seen / 4, MIN_URGENT_REMOVED);
      if (manyHadExpired || this.#rowsToScan >= URGENT_ROWS) this.#stepIn(1);
      else if (--this.#idleStepsLeft > 0) this.#stepIn(IDLE_STEP_MS);
    } catch {
      // The pool has ended or the server is away. Decisions report that, and the next to succeed restarts the sweep.
      this.#rowsToScan = 0;
    }
    this.#isStepping = false;
  }
}
