import { ALGORITHM, CLOCK_GRACE_MS, KIND, MAX_USED, STATUS } from '@sluicegate/core/kit';
import { CAPACITY, MAX_WIDTH, type SqlAlgorithm, wasRead } from './algorithm.js';
import { fixedWindow } from './fixed-window.js';
import { gcra } from './gcra.js';
import { FORMAT, type Names, quoteText, SERVER_TIME } from './names.js';
import { slidingLog } from './sliding-log.js';

/** Locks the rows in the order given, which is the same in every process. A row to be charged is made if missing. */
const lock = ({ counts }: Names): string => `
  FOREACH place IN ARRAY lock_order LOOP
    count_id := ids[abs(place)];
    LOOP
      IF patient THEN
        SELECT c.format, c.state INTO stored_format, stored FROM ${counts} c WHERE c.id = count_id FOR UPDATE;
      ELSE
        SELECT c.format, c.state INTO stored_format, stored FROM ${counts} c WHERE c.id = count_id FOR UPDATE SKIP LOCKED;
        IF NOT FOUND AND EXISTS (SELECT FROM ${counts} c WHERE c.id = count_id) THEN
          faults[abs(place)] := ${STATUS.busy};
          EXIT;
        END IF;
      END IF;
      IF FOUND THEN
        IF stored_format = ${FORMAT} AND cardinality(stored) <= ${MAX_WIDTH} THEN
          state_at := (abs(place) - 1) * ${MAX_WIDTH};
          states[state_at + 1 : state_at + cardinality(stored)] := stored;
        ELSE
          faults[abs(place)] := ${STATUS.unreadable};
        END IF;
        EXIT;
      END IF;
      EXIT WHEN place < 0;
      INSERT INTO ${counts} VALUES (count_id, ${FORMAT}, '{0}', 0) ON CONFLICT DO NOTHING;
      IF FOUND THEN
        expiries[place] := 0;
        created := created + 1;
        EXIT;
      END IF;
    END LOOP;
  END LOOP;`;

const focusOnItem = `
      item_at := first_item + item * item_width;
      place := steps[item_at];
      rule_at := steps[item_at + 1];
      cost := steps[item_at + 2];
      state_at := (place - 1) * ${MAX_WIDTH};`;

function operate(names: Names): string {
  const algorithms = { gcra, slidingLog: slidingLog(names.entries), fixedWindow };
  const byAlgorithm = (statements: (algorithm: SqlAlgorithm) => string): string => `
      IF rules[rule_at] = ${ALGORITHM.gcra} THEN ${statements(algorithms.gcra)}
      ELSIF rules[rule_at] = ${ALGORITHM.fixedWindow} THEN ${statements(algorithms.fixedWindow)}
      ELSE
        count_id := ids[place]; ${statements(algorithms.slidingLog)}
      END IF;`;

  const write = ({ charge, refund, expiresAt, width, readingWidth }: SqlAlgorithm): string => `
        IF cost <> 0 THEN
          IF cost < 0 THEN ${refund}
          ELSE
            cost := least(cost, ${MAX_USED} - ${wasRead(1)});
            IF cost > 0 THEN ${charge}
            END IF;
          END IF;
          expiries[place] := ${expiresAt};
          widths[place] := ${width};
        END IF;
        reading_at := reading_at + ${readingWidth};`;

  return `
  <<operations>>
  WHILE in_time AND step_at < cardinality(steps) LOOP
    kind := steps[step_at];
    last_item := steps[step_at + 1] - 1;
    first_item := step_at + 2;
    item_width := CASE kind WHEN ${KIND.settle} THEN 5 ELSE 3 END;
    step_at := first_item + (last_item + 1) * item_width;
    readings := '{${STATUS.admitted}}';

    FOR item IN 0 .. last_item LOOP ${focusOnItem}
      IF faults[place] IS NOT NULL THEN
        reply := reply || ARRAY[faults[place], item]::bigint[];
        CONTINUE operations;
      END IF; ${byAlgorithm(({ read }) => read)}
      readings := readings || reading;
      IF (reading[1] + cost > ${CAPACITY} OR ${CAPACITY} = 0) AND kind IN (${KIND.consume}, ${KIND.peek}) THEN
        readings[1] := ${STATUS.refused};
      END IF;
    END LOOP;
    reply := reply || readings;
    CONTINUE WHEN readings[1] = ${STATUS.refused} OR kind = ${KIND.peek};

    reading_at := 1;
    FOR item IN 0 .. last_item LOOP ${focusOnItem}
      IF kind = ${KIND.reset} THEN
        -- A row that was not there is not locked either, and someone else may be making it.
        CONTINUE WHEN states[state_at + 1 : state_at + ${MAX_WIDTH}] <@ '{0}';
        DELETE FROM ${names.entries} e WHERE e.id = ids[place];
        states[state_at + 1 : state_at + ${MAX_WIDTH}] := array_fill(0::bigint, ARRAY[${MAX_WIDTH}]);
        expiries[place] := 0;
      ELSE ${byAlgorithm(write)}
      END IF;
    END LOOP;
  END LOOP;`;
}

/** Writes each changed row once. A row that is dead, or was made for a call that was refused, goes. */
const save = ({ counts, entries }: Names): string => `
  FOR place IN 1 .. cardinality(ids) LOOP
    CONTINUE WHEN expiries[place] IS NULL;
    count_id := ids[place];
    IF expiries[place] > now_ms THEN
      UPDATE ${counts} c
        SET state = states[(place - 1) * ${MAX_WIDTH} + 1 : (place - 1) * ${MAX_WIDTH} + widths[place]],
          expires_at = expiries[place] + expiry_shift
        WHERE c.id = count_id;
    ELSE
      DELETE FROM ${counts} c WHERE c.id = count_id;
      DELETE FROM ${entries} e WHERE e.id = count_id;
    END IF;
    changed := true;
  END LOOP;`;

/**
 * The function that decides a batch. `lock_order` holds places in `ids`, negated for rows that will not be charged.
 * Unless `patient`, it skips locked rows and reports their operations busy. The reply ends with the rows created.
 */
export function decideFunction(names: Names): string {
  const body = `
#variable_conflict use_variable
DECLARE
  states bigint[] := array_fill(0::bigint, ARRAY[cardinality(ids) * ${MAX_WIDTH}]);
  expiries bigint[]; widths int[]; faults int[];
  stored bigint[]; reading bigint[]; readings bigint[]; reply bigint[];
  count_id text COLLATE "C"; stored_format int; setting text; in_time boolean; changed boolean; created int := 0;
  step_at int := 1; kind int; first_item int; last_item int; item_width int;
  item_at int; place int; rule_at int; state_at int; reading_at int;
  now_ms bigint; expiry_shift bigint := 0; cost bigint; time_ms bigint; rate bigint; paid numeric; amount bigint;
  base bigint; weight bigint; low bigint; high bigint; entry_time bigint; entry_start bigint;
BEGIN
  setting := set_config('lock_timeout', patience_ms, true); ${lock(names)}

  -- Read after the locks, or time would run backwards for a call that had to wait.
  now_ms := ${SERVER_TIME};
  IF clock IS NOT NULL THEN
    expiry_shift := now_ms - clock + ${CLOCK_GRACE_MS};
    now_ms := clock;
  END IF;
  in_time := now_ms BETWEEN not_before AND deadline;
  reply := ARRAY[now_ms, in_time::int]; ${operate(names)} ${save(names)}

  IF changed IS NULL THEN
    -- Only locks were taken, so the commit has nothing to wait for.
    setting := set_config('synchronous_commit', 'off', true);
  ELSIF in_time AND clock IS NULL AND ${SERVER_TIME} > deadline THEN
    RAISE lock_not_available USING MESSAGE = 'the deadline passed while the batch was being written';
  END IF;
  RETURN array_to_string(reply || created::bigint, ',');
END`;
  return `CREATE OR REPLACE FUNCTION ${names.decide}(
  ids text[], lock_order int[], rules bigint[], steps bigint[],
  clock bigint, not_before bigint, deadline bigint, patient boolean, patience_ms text
) RETURNS text LANGUAGE plpgsql
-- A plan made while the table was tiny would otherwise go on scanning it.
SET enable_seqscan = off SET plan_cache_mode = force_generic_plan
AS ${quoteText(body)};`;
}
