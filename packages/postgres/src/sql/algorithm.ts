import { TOTAL_MODULUS } from '@sluicegate/core/internal';

/**
 * An algorithm as PL/pgSQL, pasted into the deciding function because calls cost more than the arithmetic.
 * It sees `now_ms`, `count_id`, `cost`, and the arrays `state`, `rule` and `reading` through the names below.
 * Postgres prepares each statement anew in every transaction, so the fewer the better.
 */
export interface SqlAlgorithm {
  /** Cells in a stored state. */
  readonly width: number;
  /** Numbers in a reading. */
  readonly readingWidth: number;
  /** Statements that set `reading`. */
  readonly read: string;
  /** Statements that add `cost`. */
  readonly charge: string;
  /** Statements that hand back up to `-cost`. */
  readonly refund: string;
  /** An expression. */
  readonly expiresAt: string;
}

/** No state has more cells. */
export const MAX_WIDTH = 6;

export const cell = (index: number): string => `state[${index}]`;
export const wasRead = (index: number): string => `reading[${index}]`;

export const LIMIT = 'rule[2]';
export const CAPACITY = 'rule[3]';
export const PERIOD = 'rule[4]';
export const OFFSET = 'rule[5]';
export const ITEM_ERA = 'steps[item_at + 3]';
export const ITEM_TOTAL = 'steps[item_at + 4]';

/** Reduces the sum or difference of two totals. */
export const wrap = (total: string): string => `((${total}) & ${TOTAL_MODULUS - 1})`;
