import { LONGEST_HINT_MS } from '../../algorithms/lease-list.js';
import type { Decision } from '../types.js';

export type Limited = Extract<Decision, { reason: 'limited' }>;

/** A denial that a line sleeps on. Times are on the line's clock. */
export class Refusal {
  readonly denial: Limited;
  /** When its wait ends. */
  readonly until: number;
  /** Whether the longest wait is for a slot. */
  readonly isForSlot: boolean;
  /** Whether the wait may end at any moment, since someone else can give up what is in the way. */
  readonly isHint: boolean;
  /** The wait is sure to last past this. A store counts in whole milliseconds, and may have decided at once. */
  readonly #lastsPast: number;

  /** The store decided between `askedAt` and `heardAt`. */
  constructor(denial: Limited, askedAt: number, heardAt: number, isBehindClaim: boolean) {
    this.denial = denial;
    this.until = heardAt + denial.retryAfterMs;
    this.#lastsPast = askedAt + denial.retryAfterMs - 1;
    const isShort = denial.retryAfterMs <= LONGEST_HINT_MS;
    this.isForSlot = denial.buckets[denial.bucket].rule.algorithm === 'concurrency' && isShort;
    this.isHint = this.isForSlot || (isBehindClaim && isShort);
  }

  /** Whether a waiter with this deadline has no hope left. A hint takes none away before the time is up. */
  outlasts(deadline: number, now: number): boolean {
    return deadline <= (this.isHint ? now : this.#lastsPast);
  }

  /** The denial, brought up to date. */
  asOf(now: number): Limited {
    const { denial } = this;
    const ms = denial.retryAfterMs - Math.max(Math.ceil(this.until - now), 1);
    const age = <Timed extends { resetAfterMs: number }>(timed: Timed): Timed => ({
      ...timed,
      resetAfterMs: Math.max(timed.resetAfterMs - ms, 0),
    });
    const buckets = Object.fromEntries(Object.entries(denial.buckets).map(([name, status]) => [name, age(status)]));
    return { ...age(denial), buckets, at: denial.at + ms, retryAfterMs: denial.retryAfterMs - ms };
  }
}
