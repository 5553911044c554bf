import { ALGORITHM_CODES, HOLD_WIDTH } from '@sluicegate/core/internal';
import {
  AFTER_LOCKING_ONLY,
  AFTER_WRITING,
  BE_PATIENT,
  byAlgorithm,
  EXPIRY_SHIFT,
  type Formats,
  formatWith,
  isPossible,
  isReadable,
  MISTIMED,
  READ_TIME,
  reply,
  TIMING_ARGUMENTS,
  UNLESS_PRESENT,
} from './admission.js';
import type { SqlAlgorithm } from './algorithm.js';
import { applyRuns, deleteEntries, runDeclarations, STRIDE } from './apply-runs.js';
import { ANY_HOLD, HOLD_DECLARATIONS, HOLD_END, holdIn, loadHold, NO_HOLD, STORED_HOLD, tailIn } from './holds.js';
import { CONVERSION_DECLARATIONS, convertLog } from './lease-list.js';
import { EXTENDED_FORMAT, FORMAT, type FunctionSource, LEASES_FORMAT, type Names } from './names.js';

const WIDTH = 'widths[place]';
const ALGORITHM = 'algorithms[place]';

function formatsOf(algorithm: string): Formats {
  const unlessSlots = (format: number): string =>
    `(CASE ${algorithm} WHEN ${ALGORITHM_CODES.concurrency} THEN ${LEASES_FORMAT} ELSE ${format} END)`;
  return [unlessSlots(FORMAT), unlessSlots(EXTENDED_FORMAT)];
}

function isRowReadable(algorithms: readonly SqlAlgorithm[]): string {
  const possible = byAlgorithm(algorithms, (one) => `${isPossible(one, 'state', 'periods[place]')}\n`, ALGORITHM);
  // Only a log's row goes on after its hold.
  const mayBeExtended = `(${ALGORITHM} = ${ALGORITHM_CODES.slidingLog} OR cardinality(state) = ${WIDTH} + ${HOLD_WIDTH})`;
  return isReadable('stored_format', 'state', WIDTH, `(${possible})`, mayBeExtended, formatsOf(ALGORITHM));
}

/** Locks the rows in the order given, which is the same in every process. A row to be charged is made if missing. */
const lock = (names: Names, algorithms: readonly SqlAlgorithm[], { counts } = names): string => `
  states := array_fill(0::bigint, ARRAY[(cardinality(ids) + 1) * ${STRIDE}]);
  FOR place IN 1 .. cardinality(ids) LOOP
    count_id := ids[place];
    LOOP
      IF patient THEN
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
          ${loadHold('hold')}
          tails[place] := ${tailIn('state', WIDTH)};
          state := state[: ${WIDTH}];
          old_states[place] := CASE WHEN hold = ${NO_HOLD} THEN state::text ELSE format('{%s,%s}', state, hold) END;
        END IF;
        state_at := place * ${STRIDE};
        states[state_at + 1 : state_at + ${WIDTH}] := state;
        EXIT;
      ELSIF FOUND THEN
        IF ${ALGORITHM} = ${ALGORITHM_CODES.concurrency} THEN
          ${convertLog(names, 'CONTINUE;')}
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

/** Writes each changed row once. A row that is dead, or was made for a call that was refused, goes. */
const save = ({ counts }: Names, algorithms: readonly SqlAlgorithm[]): string => `
  IF now_ms < ANY (expiries) THEN
    expiry_shift := ${EXPIRY_SHIFT};
    -- From here on, a tail is all that follows a row's fields.
    IF tails IS NOT NULL OR ${ANY_HOLD} THEN
      FOR place IN 1 .. cardinality(ids) LOOP
        CONTINUE WHEN tails[place] IS NULL AND ${HOLD_END} IS NULL;
        tails[place] := ${STORED_HOLD} || tails[place]::bigint[];
      END LOOP;
    END IF;
    UPDATE ${counts} c SET
      format = ${formatWith('tails[changed.number]', formatsOf('algorithms[changed.number]'))},
      state = saved_states[changed.number * ${STRIDE} + 1 : changed.number * ${STRIDE} + widths[changed.number]]
        || tails[changed.number]::bigint[],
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
 * Decides any batch, one run after another. Unless `patient`, it leaves out the runs whose rows are locked.
 *
 * `ids` are sorted, and `algorithms`, `widths`, `periods` and `may_charge` go with them. `runs` holds for each run its
 * repeats, its number of items, its first row in `terms`, its first lease id, and each item's place in `ids`. `lockouts`
 * is NULL if no run can start one.
 */
export function decideInOrder(names: Names, algorithms: readonly SqlAlgorithm[]): FunctionSource {
  return {
    parameters: `ids text[], algorithms int[], widths int[], periods bigint[], may_charge boolean[], runs bigint[],
      terms bigint[], lockouts bigint[], patient boolean, ${TIMING_ARGUMENTS}`,
    body: `
      #variable_conflict use_variable
      DECLARE
        now_ms bigint; setting text; count_id text COLLATE "C"; place int; address tid; stored_format int; state bigint[];
        addresses tid[]; states bigint[]; tails text[]; old_states text[]; expiries bigint[]; left_out bigint[]; readings bigint[];
        state_at int; expiry_shift bigint; created int := 0;
        hold bigint[]; ${HOLD_DECLARATIONS}
        ${CONVERSION_DECLARATIONS}
        ${runDeclarations(algorithms)}
      BEGIN
        ${BE_PATIENT}
        ${lock(names, algorithms)}
        ${READ_TIME}
        IF ${MISTIMED} THEN
          -- The rows that were made go again.
          DELETE FROM ${names.counts} c WHERE created > 0 AND c.ctid = ANY (addresses) AND c.state = '{0}';
          RETURN now_ms;
        END IF;

        ${applyRuns(names, algorithms)}

        IF expiries IS NULL THEN
          ${AFTER_LOCKING_ONLY}
        ELSE
          ${save(names, algorithms)}
          ${AFTER_WRITING}
        END IF;
        RETURN ${reply('created', "coalesce(readings, '{}')", "array_to_string(old_states, ',')")};
      END`,
  };
}
