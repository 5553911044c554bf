import { type RowAlgorithm, rowAlgorithm } from './algorithm.js';

export const fixedWindow: RowAlgorithm = rowAlgorithm({
  name: 'fixedWindow',
  fields: ['stored_end', 'stored_used'],
  variables: 'window_end bigint;',

  // The remainder of a negative number is negative in SQL, and the window may lie before the one at rule_offset.
  derived: {
    window_end: `CASE WHEN now_ms < stored_end THEN stored_end
      ELSE now_ms + rule_period - ((now_ms - rule_offset) % rule_period + rule_period) % rule_period END`,
  },
  used: 'CASE WHEN window_end = stored_end THEN stored_used ELSE 0 END',

  retryAt: 'window_end',

  charged: ['window_end', 'used + amount'],

  refund: 'IF window_end = mark_id THEN stored_used := stored_used - least(cost * admitted, used); END IF;',

  invariant: () => 'true',

  expiresAt: ([end]) => end,
});
