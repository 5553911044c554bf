const LONGEST_TICK_MS = 100;

/**
 * Measures the time in which this process could have heard from a store, and calls back as it passes.
 * A paused event loop is not the store's silence, so one pause counts for a quarter of the timeout at most.
 */
export class SilenceTimer {
  readonly timeoutMs: number;
  readonly #longestStep: number;
  readonly #onTick: (now: number) => number;
  #time = 0;
  #readAt = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `onTick` returns the time at which it next needs calling, or `Infinity` to stop. */
  constructor(timeoutMs: number, onTick: (now: number) => number) {
    this.timeoutMs = timeoutMs;
    this.#longestStep = Math.max(timeoutMs / 4, 2);
    this.#onTick = onTick;
  }

  /** Never runs faster than real time, so a deadline promised to a server is never cut short. */
  now(real: number = performance.now()): number {
    return this.#time + this.#stepTo(real);
  }

  /** Returns the time. It runs on until the timer finds nothing to wait for, so that calls in a row need not each set it. */
  start(): number {
    const real = performance.now();
    // An overdue timer may be dead: a test tool drops its fake timers when it puts the real ones back.
    if (this.#timer === undefined || Math.abs(real - this.#readAt) >= this.#longestStep) {
      clearTimeout(this.#timer);
      this.#advance(real);
      this.#arm(Infinity);
    }
    return this.now(real);
  }

  /** A test tool's fake `performance` starts again from 0. */
  #stepTo(real: number): number {
    return Math.min(Math.max(real - this.#readAt, 0), this.#longestStep);
  }

  #advance(real: number): void {
    this.#time += this.#stepTo(real);
    this.#readAt = real;
  }

  #arm(delay: number): void {
    this.#timer = setTimeout(this.#onTimer, Math.ceil(Math.min(delay, this.#longestStep / 2, LONGEST_TICK_MS)));
  }

  readonly #onTimer = (): void => {
    this.#advance(performance.now());
    const due = this.#onTick(this.#time);
    this.#timer = undefined;
    if (due < Infinity) this.#arm(Math.max(due - this.#time, 1));
  };
}
