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
  /** An expression for when `cost` fits, given that it does not now and is within the capacity. */
  readonly retryAt: string;
  /** Expressions for the fields once `amount`, which is above 0, is charged. */
  readonly charged: readonly string[];
  /** Hands back, in the fields, up to `cost * admitted` of the charge that the `mark_` variables describe. */
  readonly refund: string;
  readonly log?: LogPieces;
  readonly leases?: LeasePieces;
  /** What else is true of every state that can be written, beyond that its fields are whole numbers. */
  invariant?(fields: readonly string[], period: string): string;
  /** An expression for when a state with these fields counts for nothing. */
  expiresAt(fields: readonly string[]): string;
}

/** The further statements of an algorithm whose entries are in a table of their own. They follow `read`. */
export interface ListPieces {
  readonly table: string;
  /** Sets `blocker`, for `retryAt`. */
  readonly findBlocker: string;
  /** Adds to `readings`, since the old state is too long for the reply. Only slots report `isHeld`. */
  report(isHeld: string): string;
  /**
   * What a charge needs beside writing the fields. It sees the old ones, and the first new lease's id as `lease_id`.
   * `add` gives the statements that store the newest entry, now or before the list is next read.
   */
  addEntry(add: (...values: string[]) => string): string;
  /** For each of those values, the name of an array in which it can wait. */
  readonly waiting: readonly string[];
  /** Stores the entries that `rows` gives, each a count's id and those values. */
  insert(rows: string): string;
}

export interface LeasePieces extends ListPieces {
  /** Sets `weight` to that of the lease `mark_id`, or to NULL if it is not held. `refund` needs this first. */
  readonly findMarked: string;
}

/** A log's row may end in `stored_tail`, which is NULL if it does not, and which `refund` may change. */
export interface LogPieces extends ListPieces {
  /** Drops from the tail what a charge makes needless. */
  readonly trimTail: string;
}

/** An algorithm that reads by expressions alone, and so can decide many rows in one statement. */
export interface RowAlgorithm extends SqlAlgorithm {
  /** Named expressions, which do not see each other. */
  readonly derived: Readonly<Record<string, string>>;
  /** An expression, which sees `derived`. It is never more than the field `stored_used`. */
  readonly used: string;
}

export function rowAlgorithm(parts: Omit<RowAlgorithm, 'read'>): RowAlgorithm {
  const steps = [...Object.entries(parts.derived), ['used', parts.used]];
  return { ...parts, read: steps.map(([name, value]) => `${name} := ${value};`).join('\n') };
}

/** Reduces the sum or difference of two totals. */
export const wrap = (total: string): string => `((${total}) & ${TOTAL_MODULUS - 1})`;
