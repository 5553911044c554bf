import type { Role } from '@sluicegate/core';
import { ALGORITHM_CODES, MAX_USED, ROLE_CODES } from '@sluicegate/core/internal';
import {
  AFTER_LOCKING_ONLY,
  AFTER_WRITING,
  BE_PATIENT,
  declarations,
  EXPIRY_SHIFT,
  fitting,
  formatWith,
  isReadable,
  MISTIMED,
  READ_TIME,
  reply,
  requireKey,
  TERMS,
  TIMING_ARGUMENTS,
  UNLESS_PRESENT,
} from './admission.js';
import type { SqlAlgorithm } from './algorithm.js';
import { FORMAT, type FunctionSource, type Names } from './names.js';

/** `states` has this many cells for each row, since no state has more. */
const STRIDE = 6;

const cells = (width: number | string): string => `states[state_at + 1 : state_at + ${width}]`;
const isRole = (...roles: Role[]): string =>
  `role IN (${roles.map((role) => ROLE_CODES[role]).join(', ')}) THEN -- ${roles.join(', ')}`;

/** Locks the rows in the order given, which is the same in every process. A row to be charged is made if missing. */
const lock = ({ counts }: Names, tailedWidth: number): string => `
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
      IF ${isReadable('stored_format', 'state', 'widths[place]', `widths[place] = ${tailedWidth}`)} THEN
        IF stored_format <> ${FORMAT} THEN
          tails[place] := nullif(state[widths[place] + 1 :], '{}');
          state := state[: widths[place]];
        END IF;
        state_at := place * ${STRIDE};
        ${cells('widths[place]')} := state;
        old_states[place] := state;
        EXIT;
      ELSIF FOUND THEN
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

/** The statements of whichever algorithm the item has. */
function byAlgorithm(algorithms: readonly SqlAlgorithm[], statements: (algorithm: SqlAlgorithm) => string): string {
  const branches = algorithms.map(
    (one) => `algorithm = ${ALGORITHM_CODES[one.name]} THEN -- ${one.name}\n${statements(one)}`,
  );
  return `IF ${branches.join('\nELSIF ')}\nELSE\nRAISE 'unknown algorithm %', algorithm;\nEND IF;`;
}

const loadItem = `
  place := runs[first_item + item];
  count_id := ids[place];
  state_at := place * ${STRIDE};
  IF loaded_terms IS DISTINCT FROM terms_row + item THEN
    loaded_terms := terms_row + item;
    ${TERMS.filter((name) => !name.startsWith('mark_'))
      .map((name) => `${name} := terms[loaded_terms][${TERMS.indexOf(name) + 1}];`)
      .join('\n')}
  END IF;`;

const loadAndRead = ({ fields, read, trimTail }: SqlAlgorithm): string =>
  `${fields.map((field, index) => `${field} := states[state_at + ${index + 1}];`).join('\n')}
  ${trimTail ? 'stored_tail := tails[place];' : ''}
  ${read}`;

const act = (counts: string, { fields, charged, alsoCharge, refund, trimTail, expiresAt }: SqlAlgorithm): string => `
  IF ${isRole('fit', 'force')}
    amount := least(cost * admitted, ${MAX_USED} - used);
    CONTINUE WHEN amount <= 0;
    ${alsoCharge}
    ${trimTail ?? ''}
    state := ARRAY[${charged.join(',\n')}];
  ELSIF ${isRole('refund')}
    ${['mark_era', 'mark_total'].map((name) => `${name} := terms[loaded_terms][${TERMS.indexOf(name) + 1}];`).join('\n')}
    ${trimTail ? `-- A restore may not have brought the entries yet.\n${requireKey(counts)}` : ''}
    ${refund}
    state := ARRAY[${fields.join(', ')}];
  ELSE
    RAISE 'unknown role %', role;
  END IF;
  ${cells(fields.length)} := state;
  ${trimTail ? 'IF stored_tail IS NOT NULL OR tails IS NOT NULL THEN tails[place] := stored_tail; END IF;' : ''}
  expiries[place] := ${expiresAt(fields.map((_, index) => `state[${index + 1}]`))};`;

const applyRuns = ({ counts, entries }: Names, algorithms: readonly SqlAlgorithm[]): string => `
  WHILE run_at < cardinality(runs) LOOP
    repeats := runs[run_at];
    last_item := runs[run_at + 1] - 1;
    terms_row := runs[run_at + 2];
    first_item := run_at + 3;
    run_at := first_item + last_item + 1;
    CONTINUE WHEN left_out IS NOT NULL AND runs[first_item : run_at - 1] && left_out;
    -- When only some fit, the rest go round again, so that a log reports what refused them.
    LOOP
      admitted := repeats;
      FOR item IN 0 .. last_item LOOP
        ${loadItem}
        ${byAlgorithm(algorithms, (algorithm) => `${loadAndRead(algorithm)}\n${algorithm.report}`)}
        IF ${isRole('fit')}
          admitted := ${fitting('admitted')};
        END IF;
      END LOOP;
      EXIT WHEN admitted = 0;
      -- Backwards, since the last item is loaded already.
      FOR item IN REVERSE last_item .. 0 LOOP
        IF item < last_item THEN
          ${loadItem}
          CONTINUE WHEN role = ${ROLE_CODES.watch}; -- watch
          ${byAlgorithm(algorithms, loadAndRead)}
        END IF;
        IF ${isRole('watch', 'clear')}
          -- A row that was not there is not locked either, and someone else may be making it.
          CONTINUE WHEN role = ${ROLE_CODES.watch} OR addresses[place] IS NULL;
          ${requireKey(counts)}
          DELETE FROM ${entries} e WHERE e.id = count_id;
          ${cells(STRIDE)} := array_fill(0::bigint, ARRAY[${STRIDE}]);
          tails[place] := NULL;
          expiries[place] := 0;
        ELSE
          ${byAlgorithm(algorithms, (algorithm) => act(counts, algorithm))}
        END IF;
      END LOOP;
      repeats := repeats - admitted;
      EXIT WHEN repeats = 0;
    END LOOP;
  END LOOP;`;

/** Writes each changed row once. A row that is dead, or was made for a call that was refused, goes. */
const save = ({ counts, entries }: Names): string => `
  IF now_ms < ANY (expiries) THEN
    expiry_shift := ${EXPIRY_SHIFT};
    UPDATE ${counts} c SET
      format = ${formatWith('tails[changed.number]')},
      state = states[changed.number * ${STRIDE} + 1 : changed.number * ${STRIDE} + widths[changed.number]]
        || tails[changed.number]::bigint[],
      expires_at = expiries[changed.number] + expiry_shift
    FROM (SELECT unnest(addresses) AS row_address, generate_series(1, cardinality(ids)) AS number) changed
    WHERE c.ctid = changed.row_address AND expiries[changed.number] > now_ms;
  END IF;
  IF now_ms >= ANY (expiries) THEN
    FOR place IN 1 .. cardinality(ids) LOOP
      CONTINUE WHEN (expiries[place] <= now_ms) IS NOT TRUE OR addresses[place] IS NULL;
      DELETE FROM ${counts} c WHERE c.id = ids[place];
      DELETE FROM ${entries} e WHERE e.id = ids[place];
    END LOOP;
  END IF;`;

/**
 * Decides any batch, one run after another. Unless `patient`, it leaves out the runs whose rows are locked.
 *
 * `ids` are sorted, and `widths` and `may_charge` go with them. `runs` holds for each run its repeats, its number of
 * items, its first row in `terms`, and each item's place in `ids`.
 */
export function decideInOrder(names: Names, algorithms: readonly SqlAlgorithm[]): FunctionSource {
  return {
    parameters: `ids text[], widths int[], may_charge boolean[], runs bigint[], terms bigint[], patient boolean,
      ${TIMING_ARGUMENTS}`,
    body: `
      #variable_conflict use_variable
      DECLARE
        now_ms bigint; setting text; count_id text COLLATE "C"; place int; address tid; stored_format int; state bigint[];
        addresses tid[]; states bigint[]; tails text[]; old_states text[]; expiries bigint[]; left_out bigint[]; readings bigint[];
        run_at int := 1; first_item int; last_item int; terms_row int; loaded_terms int; state_at int;
        repeats bigint; admitted bigint; used bigint; amount bigint; expiry_shift bigint; created int := 0;
        ${TERMS.map((name) => `${name} bigint;`).join(' ')}
        ${declarations(algorithms)}
      BEGIN
        ${BE_PATIENT}
        ${lock(names, algorithms.find(({ trimTail }) => trimTail)?.fields.length ?? 0)}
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
          ${save(names)}
          ${AFTER_WRITING}
        END IF;
        RETURN ${reply('created', "coalesce(readings, '{}')", "array_to_string(old_states, ',')")};
      END`,
  };
}
