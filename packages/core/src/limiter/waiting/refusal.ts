import { LONGEST_HINT_MS } from '../../algorithms/lease-list.js';
import { handedBackSince } from '../../layers/hand-backs.js';
import type { Item } from '../../model/request.js';
import type { Decision } from '../types.js';

type Limited = Extract<Decision, { reason: 'limited' }>;

/** A question as it was put. Times are the line's, and the store decided between the two. */
export interface Question {
  /** Those that had to fit. */
  readonly items: readonly Item[];
  /** For each, the room that it left to other waiters. */
  readonly kept: readonly number[];
  readonly askedAt: number;
  readonly heardAt: number;
  /** What `handBacksSoFar` gave when it was asked. */
  readonly handBacks: number;
}

/** A denial that a line sleeps on. */
export class Refusal {
  readonly question: Question;
  readonly denial: Limited;
  /** Whether the wait may end at any moment, since someone else can give up what is in the way. */
  readonly #isHint: boolean;

  constructor(denial: Limited, question: Question) {
    this.question = question;
    this.denial = denial;
    const isForSlot = denial.buckets[denial.bucket].rule.algorithm === 'concurrency';
    this.#isHint = (isForSlot || question.kept.some((units) => units > 0)) && denial.retryAfterMs <= LONGEST_HINT_MS;
  }

  /** Whether this process has handed units back to a count that refused. */
  get isOutdated(): boolean {
    const { items, handBacks } = this.question;
    return items.some((item) => item.retryAfterMs > 0 && handedBackSince(handBacks, item));
  }

  /** Whether a waiter with this deadline has no hope left. A hint takes none away before the time is up. */
  outlasts(deadline: number, now: number): boolean {
    const { askedAt, heardAt } = this.question;
    const { retryAfterMs } = this.denial;
    if (deadline <= heardAt) return true;
    // A store counts in whole milliseconds, and may have decided at once.
    const lastsPast = this.#isHint ? now : askedAt + retryAfterMs - 1;
    return deadline <= lastsPast && now < heardAt + retryAfterMs && !this.isOutdated;
  }
}
