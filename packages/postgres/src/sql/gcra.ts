import { LONGEST_WAIT_MS } from '@sluicegate/core/internal';
import { type RowAlgorithm, rowAlgorithm, wrap } from './algorithm.js';

/** In `bigint`, a product past 2^63 is an error. `numeric` is exact at any size, but slow. */
export function gcra(type: 'bigint' | 'numeric'): RowAlgorithm {
  const times = (a: string, b: string): string => `${a}${type === 'numeric' ? '::numeric' : ''} * ${b}`;
  const divide = (a: string, b: string): string => (type === 'numeric' ? `div(${a}, ${b})` : `(${a}) / ${b}`);
  const repaid = `(${times('used', 'rule_period')} - debt)`;
  const fasterRate = 'greatest(rule_limit, stored_rate)';
  const drainTime = (debt: string, rate: string): string =>
    `least(${LONGEST_WAIT_MS},\n${divide(`${debt} + ${rate} - 1`, `greatest(${rate}, 1)`)})`;

  return rowAlgorithm({
    name: 'gcra',
    fields: ['stored_time', 'stored_used', 'stored_repaid', 'stored_rate', 'stored_era', 'stored_total'],
    variables: { time_ms: 'bigint', debt: type, debt_left: 'bigint' },

    // The debt is in 1/period of a unit, and drains at the faster of the two rates.
    derived: {
      time_ms: 'greatest(now_ms, stored_time)',
      debt: `greatest(0, ${times('stored_used', 'rule_period')} - stored_repaid
        - ${times('greatest(now_ms - stored_time, 0)', fasterRate)})`,
    },
    used: divide('debt + rule_period - 1', 'rule_period'),

    retryAt: `time_ms + ${drainTime(`debt - ${times('(rule_capacity - cost)', 'rule_period')}`, fasterRate)}`,

    charged: [
      'time_ms',
      'used + amount',
      repaid,
      'rule_limit',
      'CASE WHEN debt > 0 THEN stored_era ELSE time_ms END',
      `CASE WHEN debt > 0 THEN ${wrap('stored_total + amount')} ELSE amount END`,
    ],

    refund: `
      debt_left := used - ${wrap('stored_total - mark_total')};
      IF debt > 0 AND stored_era = mark_era AND debt_left > 0 THEN
        IF cost * admitted >= debt_left THEN stored_repaid := stored_repaid - ${repaid}; END IF;
        stored_used := stored_used - least(cost * admitted, debt_left);
        IF stored_repaid < 0 THEN
          stored_repaid := stored_repaid + rule_period;
          stored_used := stored_used + 1;
        END IF;
      END IF;`,

    invariant: ([, , repaidPart], period) => `${repaidPart} < ${period}`,

    expiresAt: ([time, used, repaidPart, rate]) =>
      `${time} + ${drainTime(`${times(`(${used})`, 'rule_period')} - ${repaidPart}`, rate)}`,
  });
}
