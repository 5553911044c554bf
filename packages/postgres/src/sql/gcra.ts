import { LONGEST_WAIT_MS } from '@sluicegate/core/internal';
import { type RowAlgorithm, rowAlgorithm, wrap } from './algorithm.js';

/** The most debt that is worked out in `bigint`, where a product past 2^63 is an error. */
const MAX_BIGINT_DEBT = 2n ** 61n;

/**
 * `numeric` is exact at any size, but slow. The `bigint` form only charges what fits. It treats a state with a larger
 * debt as unreadable, which sends the batch to the function that decides in order.
 */
export function gcra(type: 'bigint' | 'numeric'): RowAlgorithm {
  const isNumeric = type === 'numeric';
  const times = (a: string, b: string): string => `${a}${isNumeric ? '::numeric' : ''} * ${b}`;
  const divide = (a: string, b: string): string => (isNumeric ? `div(${a}, ${b})` : `(${a}) / ${b}`);
  const repaid = `(${times('used', 'rule_period')} - debt)`;
  const fasterRate = 'greatest(rule_limit, stored_rate)';
  const elapsed = 'greatest(now_ms - stored_time, 0)';
  // A new key has been idle since 1970, which would overflow. The bound is long enough to repay any debt in `bigint`.
  const boundedElapsed = `least(${elapsed}, ${2n * MAX_BIGINT_DEBT} / greatest(rule_limit, stored_rate, 1))`;
  const drainTime = (debt: string, rate: string): string =>
    `least(${LONGEST_WAIT_MS},\n${divide(`${debt} + ${rate} - 1`, `greatest(${rate}, 1)`)})`;

  return rowAlgorithm({
    name: 'gcra',
    fields: ['stored_time', 'stored_used', 'stored_repaid', 'stored_rate', 'stored_debt_start', 'stored_total'],
    variables: `time_ms bigint; debt ${type}; debt_returned ${type};`,

    // The debt is in 1/period of a unit, and drains at the faster of the two rates.
    derived: {
      time_ms: 'greatest(now_ms, stored_time)',
      debt: `greatest(0, ${times('stored_used', 'rule_period')} - stored_repaid
        - ${times(isNumeric ? elapsed : boundedElapsed, fasterRate)})`,
    },
    used: divide('debt + rule_period - 1', 'rule_period'),

    retryAt: `time_ms + ${drainTime(`debt - ${times('(rule_capacity - cost)', 'rule_period')}`, fasterRate)}`,

    charged: [
      'time_ms',
      'used + amount',
      repaid,
      // A count that a downgrade left over its limit keeps its faster rate.
      isNumeric ? `CASE WHEN used > rule_capacity THEN ${fasterRate} ELSE rule_limit END` : 'rule_limit',
      'CASE WHEN debt > 0 THEN stored_debt_start ELSE time_ms END',
      `CASE WHEN debt > 0 THEN ${wrap('stored_total + amount')} ELSE amount END`,
    ],

    refund: `
      -- There are two lower bounds on how much of the charge has not drained yet. The larger is refunded.
      debt_returned := least(${times('cost', 'rule_period')}, debt, greatest(
        debt - ${times(wrap('stored_total - mark_total'), 'rule_period')},
        ${times('mark_cost', 'rule_period')} - ${times('greatest(time_ms - mark_time, 0)', `greatest(mark_rate, ${fasterRate})`)}
      ));
      IF stored_debt_start = mark_id AND debt_returned > 0 THEN
        debt := ${times('stored_used', 'rule_period')} - stored_repaid - debt_returned;
        stored_used := ${divide('debt + rule_period - 1', 'rule_period')};
        stored_repaid := ${times('stored_used', 'rule_period')} - debt;
      END IF;`,

    invariant: ([, used, repaidPart], period) =>
      `${repaidPart} < ${period}${isNumeric ? '' : ` AND ${used} < ${MAX_BIGINT_DEBT} / ${period}`}`,

    expiresAt: ([time, used, repaidPart, rate]) =>
      `${time} + ${drainTime(`${times(`(${used})`, 'rule_period')} - ${repaidPart}`, rate)}`,
  });
}
