// What the deciding functions have in common: admission, their arguments, the time, and the reply.
import { CLOCK_GRACE_MS } from '@sluicegate/core/internal';

/** A PL/pgSQL function that returns text, before it has a name. */
export interface FunctionSource {
  readonly parameters: string;
  readonly body: string;
}

/** Admission: how many of `repeats` an item has room for. A run is admitted as often as its fullest item allows. */
export const howManyFit = (repeats: string): string =>
  `CASE WHEN cost > rule_capacity - used THEN 0 ELSE least(${repeats}, (rule_capacity - used) / nullif(cost, 0)) END`;

export const RULE_TERMS: readonly string[] = ['rule_limit', 'rule_capacity', 'rule_period', 'rule_offset'];
/** Only a refund or a renewal has these. */
export const MARK_TERMS: readonly string[] = ['mark_id', 'mark_time', 'mark_cost', 'mark_total', 'mark_rate'];
/** Where the rule's durations are in the argument `lockouts`. Both are 0 if the item cannot start a lock-out. */
export const LOCKOUT_TERMS: readonly string[] = ['first_lockout', 'last_lockout'];

/** The columns of the argument `terms`, which has a row for each distinct item. */
export const TERMS: readonly string[] = [
  'algorithm',
  'width',
  'role',
  ...RULE_TERMS,
  'cost',
  ...MARK_TERMS,
  'block_ms',
  'max_delay',
  ...LOCKOUT_TERMS,
];

export const term = (row: string, name: string): string => `terms[${row}][${TERMS.indexOf(name) + 1}]`;

/** The last parameters of every deciding function. `clock` is NULL unless the store has a clock. */
export const TIMING_PARAMETERS = 'clock bigint, not_before bigint, deadline bigint, lock_timeout_ms text';

export const SET_LOCK_TIMEOUT = "setting := set_config('lock_timeout', lock_timeout_ms, true);";

/** The server's time in whole milliseconds, as it is now rather than at the start of the transaction. */
export const SERVER_TIME = "floor(date_part('epoch', clock_timestamp()) * 1000)::bigint";

export const READ_TIME: string = `
  -- Read after the locks, or time would run backwards for a call that had to wait.
  now_ms := coalesce(clock, ${SERVER_TIME});`;

export const MISTIMED = 'now_ms NOT BETWEEN not_before AND deadline';

/** Add this to a time on the store's clock to get the server's, by which rows expire. */
export const EXPIRY_SHIFT: string = `CASE WHEN clock IS NULL THEN 0 ELSE ${SERVER_TIME} - clock + ${CLOCK_GRACE_MS} END`;

export const CHECK_DEADLINE: string = `
  -- The writes may have waited for a lock on the table.
  IF coalesce(clock, ${SERVER_TIME}) > deadline THEN
    RAISE lock_not_available USING MESSAGE = 'the deadline passed while the batch was being written';
  END IF;`;

export const SET_ASYNC_COMMIT = `
  -- Only locks were taken, so the commit has nothing to wait for.
  setting := set_config('synchronous_commit', 'off', true);`;

/**
 * A reply is the time, the number of rows created, the readings of logs and slots, and each row's old state. An old state
 * is the fields, or a pair of the fields and the hold. The reply to a mistimed batch is the time alone.
 */
export const reply = (created: string, readings: string, oldStates: string): string =>
  `concat_ws(',', now_ms, ${created}, ${readings}, ${oldStates})`;

/** The reply of a function that has changed nothing, because the batch must be decided in order. */
export const NEEDS_ORDER = 'in order';

export const RETURN_NEEDS_ORDER: string = `${SET_ASYNC_COMMIT}\nRETURN '${NEEDS_ORDER}';`;
