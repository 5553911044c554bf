import { ALGORITHM_CODES, HOLD_WIDTH } from '@sluicegate/core/internal';
import { byAlgorithm, declare, fieldsIn, type SqlAlgorithm } from './algorithm.js';
import { applyRuns, deleteEntries, HOLD_END, MAX_FIELDS, runDeclarations } from './apply-runs.js';
import {
  CHECK_DEADLINE,
  EXPIRY_SHIFT,
  type FunctionSource,
  MISTIMED,
  READ_TIME,
  reply,
  SET_ASYNC_COMMIT,
  SET_LOCK_TIMEOUT,
  TIMING_PARAMETERS,
} from './deciding.js';
import { CONVERSION_DECLARATIONS, convertLog } from './lease-list.js';
import type { Names } from './names.js';
import {
  EXTENDED_FORMAT,
  FORMAT,
  type Formats,
  formatWith,
  HOLD,
  holdIn,
  isReadable,
  LEASES_FORMAT,
  NO_HOLD,
  raisesIn,
  UNLESS_PRESENT,
} from './rows.js';

const WIDTH = 'widths[place]';
const ALGORITHM = 'algorithms[place]';

function formatsOf(algorithm: string): Formats {
  const unlessSlots = (format: number): string =>
    `(CASE ${algorithm} WHEN ${ALGORITHM_CODES.concurrency} THEN ${LEASES_FORMAT} ELSE ${format} END)`;
  return [unlessSlots(FORMAT), unlessSlots(EXTENDED_FORMAT)];
}

function isRowReadable(algorithms: readonly SqlAlgorithm[]): string {
  const invariantOf = (one: SqlAlgorithm): string => `${one.invariant(fieldsIn('state', one), 'periods[place]')}\n`;
  const invariant = `(${byAlgorithm(algorithms, invariantOf, ALGORITHM)})`;
  // Only a log's row goes on after its hold.
  const mayBeExtended = `(${ALGORITHM} = ${ALGORITHM_CODES.slidingLog} OR cardinality(state) = ${WIDTH} + ${HOLD_WIDTH})`;
  return isReadable('stored_format', 'state', WIDTH, invariant, mayBeExtended, formatsOf(ALGORITHM));
}

/** Locks the rows in the order given, which is the same in every process. A row to be charged is made if missing. */
const lock = (names: Names, algorithms: readonly SqlAlgorithm[], { counts } = names): string => `
  states := array_fill(0::bigint, ARRAY[(cardinality(ids) + 1) * ${MAX_FIELDS}]);
  FOR place IN 1 .. cardinality(ids) LOOP
    count_id := ids[place];
    LOOP
      IF waits_for_locks THEN
        SELECT c.ctid, c.format, c.state INTO address, stored_format, state FROM ${counts} c WHERE c.id = count_id FOR UPDATE;
      ELSE
        SELECT c.ctid, c.format, c.state INTO address, stored_format, state FROM ${counts} c WHERE c.id = count_id
          FOR UPDATE SKIP LOCKED;
        IF NOT FOUND AND EXISTS (SELECT FROM ${counts} c WHERE c.id = count_id) THEN
          old_states[place] := '"busy"';
          left_out := left_out || place::bigint;
          EXIT;
        END IF;
      END IF;
      IF ${isRowReadable(algorithms)} THEN
        IF cardinality(state) = ${WIDTH} THEN
          old_states[place] := state;
        ELSE
          hold := ${holdIn('state', WIDTH)};
          ${HOLD.map((field, index) => `${field}[place] := hold[${index + 1}];`).join('\n')}
          raises[place] := ${raisesIn('state', WIDTH)};
          state := state[: ${WIDTH}];
          old_states[place] := CASE WHEN hold = ${NO_HOLD} THEN state::text ELSE format('{%s,%s}', state, hold) END;
        END IF;
        state_at := place * ${MAX_FIELDS};
        states[state_at + 1 : state_at + ${WIDTH}] := state;
        EXIT;
      ELSIF FOUND THEN
        IF ${ALGORITHM} = ${ALGORITHM_CODES.concurrency} THEN
          ${convertLog(names)}
        END IF;
        old_states[place] := '"unreadable"';
        left_out := left_out || place::bigint;
        EXIT;
      END IF;
      old_states[place] := '{}';
      EXIT WHEN NOT may_charge[place];
      INSERT INTO ${counts} VALUES (count_id, ${FORMAT}, '{0}', 0) ${UNLESS_PRESENT} RETURNING ctid INTO address;
      IF FOUND THEN
        expiries[place] := 0;
        created := created + 1;
        EXIT;
      END IF;
    END LOOP;
    addresses[place] := address;
  END LOOP;`;

/** Writes each changed row once. Deletes those that have expired, or were made for a call that was refused. */
const save = ({ counts }: Names, algorithms: readonly SqlAlgorithm[]): string => `
  IF now_ms < ANY (expiries) THEN
    expiry_shift := ${EXPIRY_SHIFT};
    -- A suffix is all that follows a row's fields.
    IF raises IS NOT NULL OR blocked_until IS NOT NULL OR booked_until IS NOT NULL THEN
      FOR place IN 1 .. cardinality(ids) LOOP
        CONTINUE WHEN raises[place] IS NULL AND ${HOLD_END} IS NULL;
        suffixes[place] := ARRAY[${HOLD.map((field) => `coalesce(${field}[place], 0)`).join(',\n')}] || raises[place]::bigint[];
      END LOOP;
    END IF;
    UPDATE ${counts} c SET
      format = ${formatWith('suffixes[changed.number]', formatsOf('algorithms[changed.number]'))},
      state = saved_states[changed.number * ${MAX_FIELDS} + 1 : changed.number * ${MAX_FIELDS} + widths[changed.number]]
        || suffixes[changed.number]::bigint[],
      expires_at = expiries[changed.number] + expiry_shift
    FROM (SELECT unnest(addresses) AS row_address, generate_series(1, cardinality(ids)) AS number) changed,
      (SELECT states[:] AS saved_states OFFSET 0) flattened_once
    WHERE c.ctid = changed.row_address AND expiries[changed.number] > now_ms;
  END IF;
  IF now_ms >= ANY (expiries) THEN
    FOR place IN 1 .. cardinality(ids) LOOP
      CONTINUE WHEN (expiries[place] <= now_ms) IS NOT TRUE OR addresses[place] IS NULL;
      count_id := ids[place];
      DELETE FROM ${counts} c WHERE c.id = count_id;
      ${deleteEntries(algorithms, ALGORITHM)}
    END LOOP;
  END IF;`;

/**
 * Decides any batch, one run after another. Unless `waits_for_locks`, it leaves out the runs whose rows are locked.
 *
 * `ids` are sorted. `algorithms`, `widths`, `periods` and `may_charge` have an element for each id. `runs` has for each
 * run its repeats, its number of items, its first row in `terms`, its first lease id, and each item's place in `ids`.
 * `lockouts` is NULL if no run can start a lock-out.
 */
export function decideInOrder(names: Names, algorithms: readonly SqlAlgorithm[]): FunctionSource {
  return {
    parameters: `ids text[], algorithms int[], widths int[], periods bigint[], may_charge boolean[], runs bigint[],
      terms bigint[], lockouts bigint[], waits_for_locks boolean, ${TIMING_PARAMETERS}`,
    body: `
      #variable_conflict use_variable
      DECLARE
        now_ms bigint; setting text; count_id text COLLATE "C"; place int; address tid; stored_format int; state bigint[];
        addresses tid[]; states bigint[]; raises text[]; old_states text[]; expiries bigint[]; left_out bigint[]; readings bigint[];
        suffixes text[]; state_at int; expiry_shift bigint; created int := 0;
        hold bigint[]; ${declare(HOLD, 'bigint[]')}
        ${CONVERSION_DECLARATIONS}
        ${runDeclarations(algorithms)}
      BEGIN
        ${SET_LOCK_TIMEOUT}
        ${lock(names, algorithms)}
        ${READ_TIME}
        IF ${MISTIMED} THEN
          -- Deletes the empty rows that were made above.
          DELETE FROM ${names.counts} c WHERE created > 0 AND c.ctid = ANY (addresses) AND c.state = '{0}';
          RETURN now_ms;
        END IF;

        ${applyRuns(names, algorithms)}

        IF expiries IS NULL THEN
          ${SET_ASYNC_COMMIT}
        ELSE
          ${save(names, algorithms)}
          ${CHECK_DEADLINE}
        END IF;
        RETURN ${reply('created', "coalesce(readings, '{}')", "array_to_string(old_states, ',')")};
      END`,
  };
}
