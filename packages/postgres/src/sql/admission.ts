// What the deciding functions have in common: admission, the time, and the reply.
import { ALGORITHM_CODES, CLOCK_GRACE_MS, HOLD_WIDTH } from '@sluicegate/core/internal';
import type { SqlAlgorithm } from './algorithm.js';
import { EXTENDED_FORMAT, FORMAT, SERVER_TIME } from './names.js';

/** Admission: how many of `repeats` an item has room for, given `used`. A run gets the least of its items'. */
export const fitting = (repeats: string, used = 'used'): string =>
  `CASE WHEN cost > rule_capacity - ${used} THEN 0 ELSE least(${repeats}, (rule_capacity - ${used}) / nullif(cost, 0)) END`;

/** The algorithm's invariant, of the array `state`. */
export function isPossible({ fields, invariant }: SqlAlgorithm, state: string, period = 'rule_period'): string {
  const stored = fields.map((_, index) => `${state}[${index + 1}]`);
  return invariant?.(stored, period) ?? 'true';
}

/** The format of a row that has only its fields, and of one that has more. */
export type Formats = readonly [plain: number | string, extended: number | string];

const RATE_FORMATS: Formats = [FORMAT, EXTENDED_FORMAT];

/**
 * Whether a row can be read as a state of `width` fields, and is `possible`. More may follow the fields where
 * `mayBeExtended` holds.
 */
export function isReadable(
  format: string,
  state: string,
  width: number | string,
  possible: string,
  mayBeExtended?: string,
  formats: Formats = RATE_FORMATS,
): string {
  const plain = `${format} = ${formats[0]} AND cardinality(${state}) = ${width}`;
  const extended = `${format} = ${formats[1]} AND ${mayBeExtended}
    AND cardinality(${state}) >= ${width} + ${HOLD_WIDTH} AND (cardinality(${state}) - ${width}) % 2 = 0`;
  return `((${mayBeExtended ? `${plain}\nOR ${extended}` : plain})
    AND array_lower(${state}, 1) = 1 AND ${state}[1] IS NOT NULL AND 0 <= ALL (${state}) AND ${2 ** 53} > ALL (${state})
    AND ${possible}) IS TRUE`;
}

export const formatWith = (tail: string, [plain, extended]: Formats = RATE_FORMATS): string =>
  `CASE WHEN ${tail} IS NULL THEN ${plain} ELSE ${extended} END`;

/** An expression that depends on the algorithm whose code is `code`. */
export function byAlgorithm<A extends SqlAlgorithm>(
  algorithms: readonly A[],
  value: (one: A) => string | number,
  code = 'algorithm',
): string {
  const last = value(algorithms[algorithms.length - 1]);
  // Postgres prepares each comparison anew in every transaction, so none is made that changes nothing.
  const cases = algorithms.filter((one) => value(one) !== last);
  if (cases.length === 0) return `${last}`;
  return `CASE ${code} ${cases.map((one) => `WHEN ${ALGORITHM_CODES[one.name]} THEN ${value(one)}`).join(' ')} ELSE ${last} END`;
}

/** The columns of `terms` that only a refund or a renewal has. */
export const MARKS: readonly string[] = ['mark_id', 'mark_time', 'mark_cost', 'mark_total', 'mark_rate'];

/**
 * The columns of a row of the argument `terms`. The last two say where the rule's durations are in the argument
 * `lockouts`, and are 0 if the call starts none.
 */
export const TERMS: readonly string[] = [
  'algorithm',
  'width',
  'role',
  'rule_limit',
  'rule_capacity',
  'rule_period',
  'rule_offset',
  'cost',
  ...MARKS,
  'block_ms',
  'max_delay',
  'first_lockout',
  'last_lockout',
];

export const term = (row: string, name: string): string => `terms[${row}][${TERMS.indexOf(name) + 1}]`;

/** The last arguments of every deciding function. `clock` is NULL unless the store has one. */
export const TIMING_ARGUMENTS = 'clock bigint, not_before bigint, deadline bigint, patience_ms text';

export const BE_PATIENT = "setting := set_config('lock_timeout', patience_ms, true);";

export const READ_TIME: string = `
  -- Read after the locks, or time would run backwards for a call that had to wait.
  now_ms := coalesce(clock, ${SERVER_TIME});`;

export const MISTIMED = 'now_ms NOT BETWEEN not_before AND deadline';

/** From the deciding time to the server's, which is the one that rows expire by. */
export const EXPIRY_SHIFT: string = `CASE WHEN clock IS NULL THEN 0 ELSE ${SERVER_TIME} - clock + ${CLOCK_GRACE_MS} END`;

export const AFTER_WRITING: string = `
  -- A write can wait for a lock on the table.
  IF coalesce(clock, ${SERVER_TIME}) > deadline THEN
    RAISE lock_not_available USING MESSAGE = 'the deadline passed while the batch was being written';
  END IF;`;

export const AFTER_LOCKING_ONLY = `
  -- Only locks were taken, so the commit has nothing to wait for.
  setting := set_config('synchronous_commit', 'off', true);`;

/**
 * A reply is the time, the rows created, the readings of logs and slots, and each row's old state: its fields, or a pair of its
 * fields and its hold. Alone, the time is mistimed.
 */
export const reply = (created: string, readings: string, oldStates: string): string =>
  `concat_ws(',', now_ms, ${created}, ${readings}, ${oldStates})`;

/** The reply of a function that has changed nothing, because only deciding in order will do. */
export const NEEDS_ORDER = 'in order';

export const LEAVE_TO_ORDER: string = `${AFTER_LOCKING_ONLY}\nRETURN '${NEEDS_ORDER}';`;

/**
 * Naming the key makes Postgres refuse a table that lacks it, as one does until a restore has filled it. A row made
 * before then would take the place of the one that is coming.
 */
export const UNLESS_PRESENT = 'ON CONFLICT (id) DO NOTHING';

/** Adds no row, and fails on such a table. */
export const requireKey = (table: string, key = 'id'): string =>
  `INSERT INTO ${table} (id) SELECT NULL WHERE false ON CONFLICT (${key}) DO NOTHING;`;

/** Declares every variable that these algorithms use. */
export function declarations(algorithms: readonly SqlAlgorithm[]): string {
  const fields = new Set(algorithms.flatMap(({ fields }) => fields));
  const others = Object.entries(Object.assign({}, ...algorithms.map(({ variables }) => variables)));
  return [
    [...fields].map((field) => `${field} bigint;`).join(' '),
    others.map(([name, type]) => `${name} ${type};`).join(' '),
  ].join('\n');
}
