import type { CountingRule } from '@sluicegate/core';
import { TOTAL_MODULUS } from '@sluicegate/core/internal';

/**
 * An algorithm as pieces of SQL, which the functions paste in, because a call costs more than the arithmetic.
 *
 * Every piece sees `now_ms`, `count_id`, the item's `cost`, its rule as `rule_limit`, `rule_capacity`, `rule_period`
 * and `rule_offset`, and the stored `fields`. In a function they are variables, and in a statement over many rows
 * they are columns.
 */
export interface SqlAlgorithm {
  readonly name: CountingRule['algorithm'];
  /** In the order stored. A count that does not exist has them all 0. */
  readonly fields: readonly string[];
  /** The further variables that its statements set, with their types. */
  readonly variables: Readonly<Record<string, string>>;
  /** Statements that set `used`, and whatever else the other pieces need. They change no state. */
  readonly read: string;
  /** Statements that follow `read`, for an algorithm whose old state is too long for the reply. */
  readonly report: string;
  /** Expressions for the fields once `amount`, which is above 0, is charged. */
  readonly charged: readonly string[];
  /** Statements that a charge needs beside writing the fields. They see the old ones. */
  readonly alsoCharge: string;
  /** Statements that hand back up to `cost` of the charge that `mark_era` and `mark_total` name, in the fields. */
  readonly refund: string;
  /**
   * For an algorithm whose rows may be in format 2: statements that drop from `stored_tail`, the numbers after the
   * fields, what a charge makes needless. It is NULL in format 1, and `refund` may change it.
   */
  readonly trimTail?: string;
  /** An expression for when a state with these fields counts for nothing. */
  expiresAt(fields: readonly string[]): string;
}

/** An algorithm that reads by expressions alone, and so can decide many rows in one statement. */
export interface RowAlgorithm extends SqlAlgorithm {
  /** Named expressions, which do not see each other. */
  readonly derived: Readonly<Record<string, string>>;
  /** An expression, which sees `derived`. It is never more than the field `stored_used`. */
  readonly used: string;
}

export function rowAlgorithm(parts: Omit<RowAlgorithm, 'read' | 'report' | 'alsoCharge'>): RowAlgorithm {
  const steps = [...Object.entries(parts.derived), ['used', parts.used]];
  return {
    ...parts,
    read: steps.map(([name, value]) => `${name} := ${value};`).join('\n'),
    report: '',
    alsoCharge: '',
  };
}

/** Reduces the sum or difference of two totals. */
export const wrap = (total: string): string => `((${total}) & ${TOTAL_MODULUS - 1})`;
