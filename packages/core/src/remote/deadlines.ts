import { windowAt } from '../algorithms/fixed-window.js';
import { readClock } from '../clock.js';
import type { Count, Timing } from '../model/batch.js';
import type { Clock } from '../model/store.js';

const NO_DEADLINE = 2 ** 52;

/** With a `clock`, which may be frozen, a server keeps state this much longer than it needs to. */
export const CLOCK_GRACE_MS = 3_600_000;

/**
 * Gives each batch a deadline in one server's time, so that a batch that the limiter has given up on cannot run later.
 * The time is learned from replies. Each gives a lower bound, so a deadline errs on the early side.
 */
export class Deadlines {
  readonly #clock: Clock | undefined;
  /** The server's time less `performance.now()`. */
  #offset: number | undefined;

  constructor(clock: Clock | undefined) {
    this.#clock = clock;
  }

  /** `sentAt` is `performance.now()`. */
  timing(counts: readonly Count[], sentAt: number, timeLeft: number): Timing {
    const offset = this.#offset;
    const clock = this.#clock && readClock(this.#clock);
    const expected = clock ?? (offset === undefined ? Date.now() : Math.floor(sentAt + offset));
    // Until the first reply, this machine's time is used. A server whose clock is further off refuses, and gives its time.
    const skewMs = clock === undefined && offset === undefined ? Math.ceil(timeLeft / 4) : 0;
    let notBefore = skewMs > 0 ? Math.max(expected - skewMs, 0) : 0;
    let deadline = clock === undefined ? Math.floor(expected + timeLeft - skewMs) : NO_DEADLINE;
    // Servers have no time zone data, or their own. So they are given the present calendar window, and must run within it.
    for (const { terms } of counts) {
      if (terms.rule.algorithm !== 'fixedWindow' || typeof terms.rule.period === 'number') continue;
      const { start, end } = windowAt(terms.rule, expected);
      notBefore = Math.max(notBefore, start);
      deadline = Math.min(deadline, end - 1);
    }
    return { clock, expected, notBefore, deadline };
  }

  /** A reply that was read late gives a poor bound, so the old offset stays unless the reply rules it out. */
  learn(serverTime: number, sentAt: number, readAt: number): void {
    const least = serverTime - readAt;
    const known = this.#offset ?? least;
    this.#offset = known <= serverTime + 1 - sentAt ? Math.max(known, least) : least;
  }
}
