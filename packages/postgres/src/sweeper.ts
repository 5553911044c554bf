import type { Cancellable } from './drivers/driver.js';
import type { FunctionCaller } from './function-caller.js';
import type { SqlFunction } from './sql/functions.js';
import { SWEEP_ROWS } from './sql/sweep.js';

const IDLE_STEP_MS = 1000;
/** Steps that find little stop this soon after the last call, so that an idle pool can close its connections. */
const STEPS_AFTER_TRAFFIC = 5;
/** Looking at four rows for each one created keeps dead rows below about a quarter of the table. */
const LOOKS_PER_ROW = 4;
const STEP_TIMEOUT_MS = 30_000;

/** Removes expired rows in the background, one small step at a time. Its timer never keeps a process alive. */
export class Sweeper {
  readonly #caller: FunctionCaller;
  readonly #sweep: SqlFunction;
  #cursor = '';
  #stepsLeft = 0;
  #looksOwed = 0;
  #timer: NodeJS.Timeout | undefined;
  #stepping = false;

  constructor(caller: FunctionCaller, sweep: SqlFunction) {
    this.#caller = caller;
    this.#sweep = sweep;
  }

  /** Hears that a batch ran. */
  notice(rowsCreated: number): void {
    this.#stepsLeft = STEPS_AFTER_TRAFFIC;
    this.#looksOwed += rowsCreated * LOOKS_PER_ROW;
    if (this.#stepping) return;
    if (this.#looksOwed >= SWEEP_ROWS) void this.#step();
    else if (this.#timer === undefined) this.#stepIn(IDLE_STEP_MS);
  }

  #stepIn(ms: number): void {
    this.#timer = setTimeout(() => this.#step(), ms).unref();
  }

  async #step(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#stepping = true;
    this.#looksOwed = Math.max(this.#looksOwed - SWEEP_ROWS, 0);
    const step = { abandoned: false, onAbandon: undefined as Cancellable['onAbandon'] };
    const timeout = setTimeout(() => {
      step.abandoned = true;
      step.onAbandon?.();
    }, STEP_TIMEOUT_MS).unref();
    try {
      const reply = await this.#caller.call(this.#sweep, [this.#cursor], step);
      this.#cursor = reply.slice(reply.indexOf(' ') + 1);
      if (this.#cursor === '') this.#looksOwed = 0;
      if (Number.parseInt(reply, 10) >= SWEEP_ROWS / 4 || this.#looksOwed >= SWEEP_ROWS) this.#stepIn(1);
      else if (--this.#stepsLeft > 0) this.#stepIn(IDLE_STEP_MS);
    } catch {
      // The pool has ended or the server is away. Decisions report that, and the next to succeed restarts the sweep.
      this.#looksOwed = 0;
    }
    clearTimeout(timeout);
    this.#stepping = false;
  }
}
