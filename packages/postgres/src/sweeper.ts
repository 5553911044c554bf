import { scheduler } from 'node:timers/promises';
import type { FunctionCaller } from './function-caller.js';
import type { SqlFunction } from './sql/functions.js';
import { MOST_REMOVED } from './sql/sweep.js';

/** For a first step, since a process may not live to take a second, and for catching up across emptied pages. */
const LONG_STEP_PAGES = 512;
const FIRST_STEP_WAIT_MS = 100;
const STEP_PAGES = 64;
const IDLE_STEP_MS = 1000;
/** Steps that find little stop this soon after the last call, so that an idle pool can close its connections. */
const STEPS_AFTER_TRAFFIC = 5;
/** Looking at four rows for each one created keeps dead rows below about a quarter of the table. */
const LOOKS_PER_ROW = 4;
/** Fewer looks than this are not worth a step of their own. */
const LOOKS_PER_STEP = 2000;
/** In a small table, a quarter of the rows may die between any two steps. */
const FEWEST_TO_HURRY = 100;

/** Removes expired rows in the background, one small step at a time. Its timer never keeps a process alive. */
export class Sweeper {
  /** Set for a moment while the first step is out. Waiting for its connection is quicker than opening a second one. */
  firstStep: Promise<void> | undefined;
  readonly #caller: FunctionCaller;
  readonly #sweep: SqlFunction;
  #hasStarted = false;
  #nextPage: number | undefined;
  #stepsLeft = STEPS_AFTER_TRAFFIC;
  #looksOwed = 0;
  #timer: NodeJS.Timeout | undefined;
  #stepping = false;

  constructor(caller: FunctionCaller, sweep: SqlFunction) {
    this.#caller = caller;
    this.#sweep = sweep;
  }

  get hasStarted(): boolean {
    return this.#hasStarted;
  }

  /**
   * Sends the first step, and does not wait for its answer. A client takes a turn of the event loop to hand over an idle
   * connection, and a caller who went on sooner could end the client first.
   */
  start(timeLeft: number): Promise<void> {
    this.#hasStarted = true;
    this.firstStep = new Promise((resolve) => {
      const endWait = (): void => {
        clearTimeout(timer);
        this.firstStep = undefined;
        resolve();
      };
      const timer = setTimeout(endWait, Math.min(FIRST_STEP_WAIT_MS, timeLeft / 4)).unref();
      void this.#step(LONG_STEP_PAGES).then(endWait);
    });
    return scheduler.yield();
  }

  /** Hears that a batch ran. */
  notice(rowsCreated: number): void {
    this.#stepsLeft = STEPS_AFTER_TRAFFIC;
    this.#looksOwed += rowsCreated * LOOKS_PER_ROW;
    if (this.#stepping) return;
    if (this.#looksOwed >= LOOKS_PER_STEP) void this.#step();
    else if (this.#timer === undefined) this.#stepIn(IDLE_STEP_MS);
  }

  #stepIn(ms: number): void {
    this.#timer = setTimeout(() => this.#step(), ms).unref();
  }

  async #step(pages = this.#looksOwed > 2 * LOOKS_PER_STEP ? LONG_STEP_PAGES : STEP_PAGES): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#stepping = true;
    try {
      // Plain text never needs a second try, for which an ended pool would have no connection.
      const step = `SELECT ${this.#sweep.name}(${this.#nextPage ?? 'NULL'}, ${pages})`;
      const reply = await this.#caller.sendInBackground(step);
      const [seen, removed, nextPage, reachedEnd] = reply.split(',').map(Number);
      this.#nextPage = nextPage;
      this.#looksOwed = reachedEnd === 1 ? 0 : Math.max(this.#looksOwed - seen, 0);
      const manyAreDead = removed >= MOST_REMOVED || removed >= Math.max(seen / 4, FEWEST_TO_HURRY);
      if (manyAreDead || this.#looksOwed >= LOOKS_PER_STEP) this.#stepIn(1);
      else if (--this.#stepsLeft > 0) this.#stepIn(IDLE_STEP_MS);
    } catch {
      // The pool has ended or the server is away. Decisions report that, and the next to succeed restarts the sweep.
      this.#looksOwed = 0;
    }
    this.#stepping = false;
  }
}
