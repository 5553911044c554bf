import { LONGEST_HINT_MS } from '../../algorithms/concurrency.js';
import { wasRefundedSince } from '../../layers/recent-refunds.js';
import type { Item } from '../../model/request.js';
import type { Decision } from '../types.js';

type Limited = Extract<Decision, { reason: 'limited' }>;

/** One request of a waiter. Times are by the line's clock. */
export interface Attempt {
  /** The items that had to fit. */
  readonly items: readonly Item[];
  /** For each item, the room that it left to other waiters. */
  readonly kept: readonly number[];
  readonly sentAt: number;
  readonly answeredAt: number;
  /** What `refundsSoFar` gave when it was sent. */
  readonly refunds: number;
}

/** The denial that a line is waiting out. */
export class Refusal {
  readonly attempt: Attempt;
  readonly denial: Limited;
  /** Whether the wait may end at any moment, as when a slot is released or a waiter ahead gives up. */
  readonly #isHint: boolean;

  constructor(denial: Limited, attempt: Attempt) {
    this.attempt = attempt;
    this.denial = denial;
    const isForSlot = denial.buckets[denial.bucket].rule.algorithm === 'concurrency';
    this.#isHint = (isForSlot || attempt.kept.some((units) => units > 0)) && denial.retryAfterMs <= LONGEST_HINT_MS;
  }

  /** Whether this process has since refunded a count that refused. */
  get isOutdated(): boolean {
    const { items, refunds } = this.attempt;
    return items.some((item) => item.retryAfterMs > 0 && wasRefundedSince(refunds, item));
  }

  /** Whether the wait is sure to pass this deadline. A wait that is only a hint is never sure before the deadline. */
  outlasts(deadline: number, now: number): boolean {
    const { sentAt, answeredAt } = this.attempt;
    const { retryAfterMs } = this.denial;
    if (deadline <= answeredAt) return true;
    // A store counts in whole milliseconds, and may have decided at once.
    const lastsPast = this.#isHint ? now : sentAt + retryAfterMs - 1;
    return deadline <= lastsPast && now < answeredAt + retryAfterMs && !this.isOutdated;
  }
}
