import type { CountingRule } from '@sluicegate/core';
import { ALGORITHM_CODES, TOTAL_MODULUS } from '@sluicegate/core/internal';

/**
 * An algorithm as pieces of SQL, which the functions paste in, because a call costs more than the arithmetic.
 *
 * Every piece sees `now_ms`, `count_id`, the item's `cost`, its rule as `rule_limit`, `rule_capacity`, `rule_period`
 * and `rule_offset`, and the stored `fields`. In a function they are variables, and in a statement over many rows
 * they are columns.
 */
export interface SqlAlgorithm {
  readonly name: CountingRule['algorithm'];
  /** In the order stored. They are all 0 for a count that does not exist. */
  readonly fields: readonly string[];
  /** Declarations of the other variables that its statements set. */
  readonly variables: string;
  /** Statements that set `used`, and whatever else the other pieces need. They change no state. */
  readonly read: string;
  /** An expression for when `cost` fits, given that it does not now and is within the capacity. */
  readonly retryAt: string;
  /** Expressions for the fields once `amount`, which is above 0, is charged. */
  readonly charged: readonly string[];
  /** Statements that refund up to `cost * admitted` of the charge that the `mark_` variables describe. */
  readonly refund: string;
  readonly list?: ListPieces;
  /** A condition that every stored state meets, besides that its fields are whole numbers. */
  invariant(fields: readonly string[], period: string): string;
  /** An expression for when a state with these fields expires. */
  expiresAt(fields: readonly string[]): string;
}

/** The further statements of a log or of slots, whose entries are in a table of their own. They follow `read`. */
export interface ListPieces {
  readonly table: string;
  /** Sets `blocker`, for `retryAt`: the time of the entry that must expire before `cost` fits. */
  readonly findBlocker: string;
  /** Only for slots, before `refund`. Sets `weight` to that of the lease `mark_id`, or to NULL if it is not held. */
  readonly findLease?: string;
  /** Only for a log, at a charge. Drops the expired raises from `stored_raises`, which is NULL if there are none. */
  readonly trimRaises?: string;
  /** Appends to `readings`, since the entries are too many for the reply. Only slots use `isHeld`. */
  addReading(isHeld: string): string;
  /**
   * Changes the entries for a charge. It sees the old fields, and the first new lease's id as `lease_id`. `add` takes
   * the values of the newest entry, and gives statements that insert it, now or before the list is next read.
   */
  addEntry(add: (...values: string[]) => string): string;
  /** For each of those values, the name of an array that can keep it until it is inserted. */
  readonly pending: readonly string[];
  /** Inserts the entries that the query `rows` gives, each a count's id and those values. */
  insert(rows: string): string;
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

/** Reduces the sum or difference of two running totals, which wrap around. */
export const wrap = (total: string): string => `((${total}) & ${TOTAL_MODULUS - 1})`;

/** The algorithm's fields, as elements of the array `state`. */
export const fieldsIn = (state: string, { fields }: SqlAlgorithm): string[] =>
  fields.map((_, index) => `${state}[${index + 1}]`);

/** An expression that depends on the algorithm whose code is `code`. */
export function byAlgorithm<A extends SqlAlgorithm>(
  algorithms: readonly A[],
  value: (one: A) => string,
  code = 'algorithm',
): string {
  const last = value(algorithms[algorithms.length - 1]);
  // Postgres prepares each comparison anew in every transaction, so cases that equal the last are left out.
  const cases = algorithms.filter((one) => value(one) !== last);
  if (cases.length === 0) return last;
  return `CASE ${code} ${cases.map((one) => `WHEN ${ALGORITHM_CODES[one.name]} THEN ${value(one)}`).join(' ')} ELSE ${last} END`;
}

export const declare = (names: readonly string[], type: string): string =>
  names.map((name) => `${name} ${type};`).join(' ');

/** Declares the variables of these algorithms. Those that several algorithms use are declared once. */
export function declarations(algorithms: readonly SqlAlgorithm[]): string {
  const fields = new Set(algorithms.flatMap(({ fields }) => fields));
  const others = new Set(algorithms.flatMap(({ variables }) => variables.match(/\w[^;]*;/g)));
  return `${declare([...fields], 'bigint')}\n${[...others].join(' ')}`;
}
