import { TOTAL_MODULUS } from '@sluicegate/core/kit';

/**
 * An algorithm as PL/pgSQL, pasted into the deciding function because calls cost more than the arithmetic.
 * It sees `now_ms`, `count_id`, `cost`, and the expressions below.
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

/** Each count has this many cells of `states`. */
export const MAX_WIDTH = 6;

/** A cell of the present count's state, from 1. */
export const cell = (index: number): string => `states[state_at + ${index}]`;
/** A number of the present item's reading, from 1, once all items are read. */
export const wasRead = (index: number): string => `readings[reading_at + ${index}]`;

export const LIMIT = 'rules[rule_at + 1]';
export const CAPACITY = 'rules[rule_at + 2]';
export const PERIOD = 'rules[rule_at + 3]';
export const OFFSET = 'rules[rule_at + 4]';
export const ITEM_ERA = 'steps[item_at + 3]';
export const ITEM_TOTAL = 'steps[item_at + 4]';

/** Reduces the sum or difference of two totals. */
export const wrap = (total: string): string => `((${total}) & ${TOTAL_MODULUS - 1})`;
