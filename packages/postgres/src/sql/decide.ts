import { ALGORITHM, CLOCK_GRACE_MS, KIND, MAX_USED, STATUS } from '@sluicegate/core/internal';
import { CAPACITY, MAX_WIDTH, type SqlAlgorithm, wasRead } from './algorithm.js';
import { fixedWindow } from './fixed-window.js';
import { gcra } from './gcra.js';
import { FORMAT, type Names, quoteText, SERVER_TIME } from './names.js';
import { slidingLog } from './sliding-log.js';

/** From the deciding time to the server's, which is the one that rows expire by. */
const EXPIRY_SHIFT = `CASE WHEN clock IS NULL THEN 0 ELSE ${SERVER_TIME} - clock + ${CLOCK_GRACE_MS} END`;

/** The statements of whichever algorithm `rule` names. */
function byAlgorithm({ entries }: Names, statements: (algorithm: SqlAlgorithm) => string): string {
  return `
      IF rule[1] = ${ALGORITHM.gcra} THEN ${statements(gcra)}
      ELSIF rule[1] = ${ALGORITHM.fixedWindow} THEN ${statements(fixedWindow)}
      ELSE ${statements(slidingLog(entries))}
      END IF;`;
}

/** The first cells of the count at `place` in `states`. */
const stateSlice = (width: number | string): string =>
  `states[place * ${MAX_WIDTH} : place * ${MAX_WIDTH} + ${width} - 1]`;

/** One charge to one existing row that fits, with none of a batch's bookkeeping. Anything else goes on below. */
const chargeAlone = (names: Names): string => `
  IF cardinality(steps) = 6 AND steps[1:2] = '{${KIND.consume},1}' AND patient THEN
    count_id := ids[1];
    SELECT c.state INTO state FROM ${names.counts} c WHERE c.id = count_id AND c.format = ${FORMAT} FOR UPDATE;
    now_ms := coalesce(clock, ${SERVER_TIME});
    cost := steps[6];
    rule := rules;
    IF FOUND AND cost > 0 AND now_ms BETWEEN not_before AND deadline THEN ${byAlgorithm(
      names,
      ({ read, charge, expiresAt }) => `${read}
        IF ${wasRead(1)} + cost <= ${CAPACITY} THEN ${charge}
          amount := ${expiresAt} + ${EXPIRY_SHIFT};
          UPDATE ${names.counts} c SET state = state, expires_at = amount WHERE c.id = count_id;
          ${checkDeadline}
          RETURN now_ms || ',1,1,' || array_to_string(reading, ',') || ',0';
        END IF;`,
    )}
    END IF;
  END IF;`;

/** A write can wait for a lock on the table. */
const checkDeadline = `IF ${SERVER_TIME} > deadline THEN
            RAISE lock_not_available USING MESSAGE = 'the deadline passed while the batch was being written';
          END IF;`;

/** Locks the rows in the order given, which is the same in every process. A row to be charged is made if missing. */
const lock = ({ counts }: Names): string => `
  states := array_fill(0::bigint, ARRAY[(cardinality(ids) + 1) * ${MAX_WIDTH}]);
  FOREACH turn IN ARRAY lock_order LOOP
    place := abs(turn);
    count_id := ids[place];
    LOOP
      IF patient THEN
        SELECT c.ctid, c.format, c.state INTO address, stored_format, state FROM ${counts} c WHERE c.id = count_id FOR UPDATE;
      ELSE
        SELECT c.ctid, c.format, c.state INTO address, stored_format, state FROM ${counts} c WHERE c.id = count_id
          FOR UPDATE SKIP LOCKED;
        IF NOT FOUND AND EXISTS (SELECT FROM ${counts} c WHERE c.id = count_id) THEN
          faults[place] := ${STATUS.busy};
          EXIT;
        END IF;
      END IF;
      IF stored_format = ${FORMAT} AND cardinality(state) <= ${MAX_WIDTH} THEN
        ${stateSlice('cardinality(state)')} := state;
        EXIT;
      ELSIF FOUND THEN
        faults[place] := ${STATUS.unreadable};
        EXIT;
      END IF;
      EXIT WHEN turn < 0;
      INSERT INTO ${counts} VALUES (count_id, ${FORMAT}, '{0}', 0) ON CONFLICT DO NOTHING RETURNING ctid INTO address;
      IF FOUND THEN
        expiries[place] := 0;
        created := coalesce(created, 0) + 1;
        EXIT;
      END IF;
    END LOOP;
    addresses[place] := address;
  END LOOP;`;

const forEachItem = `FOR item_at IN step_at + 3 .. next_step_at - 1 BY item_width LOOP
      place := steps[item_at];
      count_id := ids[place];
      state := ${stateSlice(MAX_WIDTH)};
      rule := rules[steps[item_at + 1] : steps[item_at + 1] + 4];
      cost := steps[item_at + 2];`;

const write = ({ charge, refund, expiresAt, width, readingWidth }: SqlAlgorithm): string => `
        reading := readings[1 : ${readingWidth}];
        readings := readings[${readingWidth + 1} :];
        CONTINUE WHEN cost = 0;
        IF cost < 0 THEN ${refund}
        ELSE
          cost := least(cost * admitted, ${MAX_USED} - ${wasRead(1)});
          CONTINUE WHEN cost = 0; ${charge}
        END IF;
        ${stateSlice(width)} := state;
        expiries[place] := ${expiresAt};
        widths[place] := ${width};`;

const operate = (names: Names): string => `
  step_at := 1;
  <<operations>>
  WHILE in_time AND step_at < cardinality(steps) LOOP
    kind := steps[step_at];
    admitted := steps[step_at + 1];
    item_width := CASE kind WHEN ${KIND.settle} THEN 5 ELSE 3 END;
    next_step_at := step_at + 3 + steps[step_at + 2] * item_width;
    readings := NULL;

    ${forEachItem}
      IF faults[place] IS NOT NULL THEN
        reply := reply || ARRAY[faults[place], (item_at - step_at - 3) / item_width]::bigint[];
        step_at := next_step_at;
        CONTINUE operations;
      END IF; ${byAlgorithm(names, ({ read }) => read)}
      readings := readings || reading;
      IF (cost * admitted > ${CAPACITY} - ${wasRead(1)} OR ${CAPACITY} = 0) AND kind <= ${KIND.peek} THEN
        admitted := CASE WHEN cost = 0 THEN 0 ELSE greatest(${CAPACITY} - ${wasRead(1)}, 0) / cost END;
      END IF;
    END LOOP;
    reply := reply || (admitted || readings);

    IF kind = ${KIND.reset} THEN
      ${forEachItem}
      -- A row that was not there is not locked either, and someone else may be making it.
      CONTINUE WHEN state <@ '{0}';
      DELETE FROM ${names.entries} e WHERE e.id = count_id;
      ${stateSlice(MAX_WIDTH)} := array_fill(0::bigint, ARRAY[${MAX_WIDTH}]);
      expiries[place] := 0;
      END LOOP;
    ELSIF admitted > 0 AND kind <> ${KIND.peek} THEN
      ${forEachItem} ${byAlgorithm(names, write)}
      END LOOP;
    END IF;

    IF admitted > 0 AND admitted < steps[step_at + 1] THEN
      steps[step_at + 1] := steps[step_at + 1] - admitted;
    ELSE
      step_at := next_step_at;
    END IF;
  END LOOP;`;

/** Writes each changed row once. A row that is dead, or was made for a call that was refused, goes. */
const save = ({ counts, entries }: Names): string => `
  IF now_ms < ANY (expiries) THEN
    UPDATE ${counts} c SET (state, expires_at) = (
      SELECT states[i * ${MAX_WIDTH} : i * ${MAX_WIDTH} + widths[i] - 1], expiries[i] + expiry_shift
      FROM (SELECT array_position(addresses, c.ctid) OFFSET 0) found(i)
    ) WHERE c.ctid = ANY (addresses) AND expiries[array_position(addresses, c.ctid)] > now_ms;
  END IF;
  IF now_ms >= ANY (expiries) THEN
    FOR place IN 1 .. cardinality(ids) LOOP
      CONTINUE WHEN (expiries[place] <= now_ms) IS NOT TRUE;
      DELETE FROM ${counts} c WHERE c.id = ids[place];
      DELETE FROM ${entries} e WHERE e.id = ids[place];
    END LOOP;
  END IF;`;

/**
 * The function that decides a batch. `lock_order` holds places in `ids`, negated for rows that will not be charged.
 * Unless `patient`, it skips locked rows and reports their operations busy. The reply ends with the rows created.
 */
export function decideFunction(names: Names): string {
  const body = `
#variable_conflict use_variable
DECLARE
  state bigint[]; rule bigint[]; reading bigint[]; count_id text COLLATE "C"; cost bigint; now_ms bigint;
  states bigint[]; expiries bigint[]; widths int[]; faults int[]; readings bigint[]; reply bigint[];
  stored_format int; setting text; in_time boolean; created int; expiry_shift bigint;
  address tid; addresses tid[];
  turn int; place int; step_at int; next_step_at int; kind int; admitted bigint; item_width int;
  time_ms bigint; rate bigint; paid numeric; amount bigint; base bigint; weight bigint; low bigint; high bigint;
  entry_time bigint; entry_start bigint;
BEGIN
  setting := set_config('lock_timeout', patience_ms, true); ${chargeAlone(names)}
  ${lock(names)}

  -- Read after the locks, or time would run backwards for a call that had to wait.
  now_ms := coalesce(clock, ${SERVER_TIME});
  expiry_shift := ${EXPIRY_SHIFT};
  in_time := now_ms BETWEEN not_before AND deadline;
  reply := ARRAY[now_ms, in_time::int]; ${operate(names)} ${save(names)}

  IF expiries IS NULL THEN
    -- Only locks were taken, so the commit has nothing to wait for.
    setting := set_config('synchronous_commit', 'off', true);
  ELSIF in_time THEN ${checkDeadline}
  END IF;
  RETURN array_to_string(reply || coalesce(created, 0)::bigint, ',');
END`;
  return `CREATE OR REPLACE FUNCTION ${names.decide}(
  ids text[], lock_order int[], rules bigint[], steps bigint[],
  clock bigint, not_before bigint, deadline bigint, patient boolean, patience_ms text
) RETURNS text LANGUAGE plpgsql
-- A plan made while the table was tiny would otherwise go on scanning it.
SET enable_seqscan = off SET plan_cache_mode = force_generic_plan
AS ${quoteText(body)};`;
}
