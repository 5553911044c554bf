import { windowAt } from '../algorithms/fixed-window.js';
import type { Timing } from '../model/batch.js';
import { hasMark, type Item, type Role, type Terms } from '../model/request.js';
import type { CountingRule } from '../model/rule.js';

/** The numbers by which the Lua and the SQL know the algorithms. */
export const ALGORITHM_CODES: Record<CountingRule['algorithm'], number> = {
  gcra: 1,
  slidingLog: 2,
  fixedWindow: 3,
  concurrency: 4,
};

/** The numbers by which the Lua and the SQL know the roles. Reporting and watching differ only in the answer. */
export const ROLE_CODES: Record<Role, number> = {
  fit: 1,
  force: 2,
  refund: 3,
  watch: 4,
  report: 4,
  clear: 5,
  shadow: 6,
  renew: 7,
  block: 8,
  unblock: 9,
  restore: 10,
};

/** A rule as plain numbers, for a server that knows no calendar. */
export interface ServerTerms {
  readonly limit: number;
  /** A cost fits if `used + cost` is at most this. It is -1 for a rule that refuses everything. */
  readonly capacity: number;
  /** For slots, the lease. */
  readonly period: number;
  /** Fixed windows start at this time, and every `period` before and after it. */
  readonly offset: number;
}

/**
 * The numbers that a server needs to decide under these terms, for a batch with this timing.
 *
 * @example
 * const { limit, capacity, period, offset } = serverTerms(item.terms, timing);
 */
export function serverTerms({ rule, capacity }: Terms, { expected }: Timing): ServerTerms {
  let period = rule.algorithm === 'concurrency' ? rule.lease : (rule.period as number);
  let offset = 0;
  if (rule.algorithm === 'fixedWindow') {
    const { start, end } = windowAt(rule, expected);
    period = end - start;
    offset = start;
  }
  return { limit: rule.limit, capacity: capacity === 0 ? -1 : capacity, period, offset };
}

/** Whether two runs differ only in their keys, so that a server needs the rest only once. */
export function haveSameTerms(one: readonly Item[], other: readonly Item[]): boolean {
  if (one.length !== other.length) return false;
  for (let index = 0; index < one.length; index++) {
    const { terms, role, cost } = one[index];
    const item = other[index];
    if (item.terms.rule !== terms.rule || item.terms.capacity !== terms.capacity) return false;
    if (item.cost !== cost || item.role !== role || hasMark(role)) return false;
  }
  return true;
}
