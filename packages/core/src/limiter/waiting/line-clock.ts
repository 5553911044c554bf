import { readClock, startTimer, TIMER_SLACK_MS } from '../../clock.js';
import type { Clock } from '../../model/store.js';

/**
 * The store's clock, or else a real time that never goes back. The real time also keeps up with a test tool that fakes
 * `Date` or timers but not `performance`.
 */
export class LineClock {
  readonly custom: Clock | undefined;
  #ahead = Date.now() - performance.now();

  constructor(clock: Clock | undefined) {
    this.custom = clock;
  }

  now(): number {
    return this.custom ? readClock(this.custom) : this.#reach(Date.now() - TIMER_SLACK_MS);
  }

  /** Calls `fire` at `time`, or with the error of a broken clock. Returns a function that cancels the timer. */
  setTimer(time: number, now: number, fire: (error?: Error) => void): () => void {
    const onTime = (): void => {
      this.#reach(time);
      fire();
    };
    return startTimer(this.custom, time - now, onTime, fire);
  }

  /** Moves forward to a time that is known to have passed, and returns the present. */
  #reach(time: number): number {
    const real = performance.now();
    if (time > real + this.#ahead) this.#ahead = time - real;
    return Math.max(real + this.#ahead, time);
  }
}
