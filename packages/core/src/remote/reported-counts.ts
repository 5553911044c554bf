// A server keeps the entries of a log, and the leases of slots, to itself. It reports how it read them instead.
import { MAX_USED } from '../algorithms/arithmetic.js';
import { concurrencyAlgorithm, leaseMark } from '../algorithms/concurrency.js';
import { slidingLogAlgorithm } from '../algorithms/sliding-log.js';
import type { Algorithm, Mark, Reading } from '../model/algorithm.js';
import type { CountingRule } from '../model/rule.js';
import { isField } from './stored-states.js';

const [USED, TIME, NEWEST, BLOCKER, IS_HELD] = [0, 1, 2, 3, 4];

/** Stands in for an algorithm in a replay. Its cells are the server's reading, which each run gets anew. */
export class ReportedCount implements Algorithm {
  readonly width: number;
  readonly grows = true;
  readonly #actual: Algorithm;

  constructor(actual: Algorithm, width: number) {
    this.#actual = actual;
    this.width = width;
  }

  isDamaged(cells: number[]): boolean {
    return cells[USED] > MAX_USED || !cells.every(isField);
  }

  read(cells: number[], _at: number, _rule: CountingRule, _now: number, _target: number, reading: Reading): void {
    reading.used = cells[USED];
    reading.time = cells[TIME];
    reading.newest = cells[NEWEST];
    reading.blocker = cells[BLOCKER];
  }

  charge(cells: number[], _at: number, rule: CountingRule, { time }: Reading, amount: number, leaseId: number): Mark {
    cells[USED] += amount;
    cells[NEWEST] = time;
    return { id: rule.algorithm === 'concurrency' ? leaseId : time, time, cost: amount, total: 0, rate: 0 };
  }

  isHeld(cells: number[]): boolean {
    return cells[IS_HELD] === 1;
  }

  renew(_cells: number[], _rule: CountingRule, { time }: Reading, { id, cost }: Mark): Mark {
    return leaseMark(id, time, cost);
  }

  refund(): void {}

  expiresAt(): number {
    return 0;
  }

  resetAt(rule: CountingRule, reading: Reading, charged: number, now: number): number {
    return this.#actual.resetAt(rule, reading, charged, now);
  }

  /** A server neither books nor locks out on a count that is damaged. */
  retryAt(rule: CountingRule, reading: Reading, target: number): number {
    return reading.used > MAX_USED ? Infinity : this.#actual.retryAt(rule, reading, target);
  }
}

export const REPORTED: Partial<Record<CountingRule['algorithm'], ReportedCount>> = {
  slidingLog: /* @__PURE__ */ new ReportedCount(slidingLogAlgorithm, 4),
  concurrency: /* @__PURE__ */ new ReportedCount(concurrencyAlgorithm, 5),
};
