// The middle of the function that decides in order: what `apply` does in core, on the rows that it has locked.
import type { Role } from '@sluicegate/core';
import { ALGORITHM_CODES, MAX_USED, ROLE_CODES } from '@sluicegate/core/internal';
import { byAlgorithm, declarations, fitting, requireKey, TERMS, term } from './admission.js';
import type { SqlAlgorithm } from './algorithm.js';
import { CLOSED_UNTIL, DROP_HOLD, HOLD_END, IS_COPY, lockOut, RESET, UNBLOCK, WAS_RESET } from './holds.js';
import type { Names } from './names.js';

/** `states` has this many cells for each row, since no state has more. */
export const STRIDE = 6;

/** The wait of an item that is oversize, blocked or damaged. It rules out both a booking and a lock-out. */
const NEVER = 2n ** 62n;

/** While a call is booked, `now_ms` is the time that it is booked for. */
const PRESENT = 'now_ms - delay_ms';

const cell = (index: number): string => `states[state_at + ${index + 1}]`;

/** One at a time, since assigning to a slice would copy the whole array. */
const setCells = (values: readonly (string | number)[]): string =>
  values.map((value, index) => `${cell(index)} := ${value};`).join('\n');

const isRole = (...roles: Role[]): string =>
  `role IN (${roles.map((role) => ROLE_CODES[role]).join(', ')}) THEN -- ${roles.join(', ')}`;

/** The statements of whichever algorithm the item has. */
function branches(algorithms: readonly SqlAlgorithm[], statements: (algorithm: SqlAlgorithm) => string): string {
  const all = algorithms.map(
    (one) => `algorithm = ${ALGORITHM_CODES[one.name]} THEN -- ${one.name}\n${statements(one)}`,
  );
  return `IF ${all.join('\nELSIF ')}\nELSE\nRAISE 'unknown algorithm %', algorithm;\nEND IF;`;
}

const loadTerms = (names: readonly string[]): string =>
  names.map((name) => `${name} := ${term('loaded_terms', name)};`).join('\n');

const MARKS = ['mark_era', 'mark_total'];
const LOCKOUTS = ['first_lockout', 'last_lockout'];

const loadItem = `
  place := runs[first_item + item];
  count_id := ids[place];
  state_at := place * ${STRIDE};
  IF loaded_terms IS DISTINCT FROM terms_row + item THEN
    loaded_terms := terms_row + item;
    ${loadTerms(TERMS.filter((name) => name !== 'width' && !MARKS.includes(name) && !LOCKOUTS.includes(name)))}
  END IF;`;

/** A log's new entry waits until the log is read again, or else until one statement stores those of the whole batch. */
const keepEntry = (time: string, start: string): string =>
  `entry_times[place] := ${time}; entry_starts[place] := ${start};`;

const storeKeptEntries = ({ log }: SqlAlgorithm): string =>
  log === undefined
    ? ''
    : `
  IF entry_times IS NOT NULL THEN
    ${log.insert(`SELECT ids[number], entry_times[number], entry_starts[number]
      FROM (SELECT generate_subscripts(entry_times, 1) AS number) kept WHERE entry_times[number] IS NOT NULL`)}
  END IF;`;

/** Reads the item's count. A log is reported only the first time in a round. */
function readItem({ fields, read, log }: SqlAlgorithm, reports: boolean): string {
  const load = fields.map((field, index) => `${field} := ${cell(index)};`).join('\n');
  if (log === undefined) return `${load}\n${read}`;
  return `${load}
    stored_tail := tails[place];
    IF entry_times[place] IS NOT NULL THEN
      ${log.insert('VALUES (count_id, entry_times[place], entry_starts[place])')}
      entry_times[place] := NULL;
    END IF;
    ${read}
    IF ${isRole('refund', 'renew')}
      ${loadTerms(MARKS)}
      ${log.weigh}
      IF ${WAS_RESET} THEN weight := 0; END IF;
      ${reports ? `${log.report('weight')}\nELSE\n${log.findBlocker}\n${log.report('blocker')}` : ''}
    END IF;`;
}

const room = (repeats: string): string => `CASE WHEN now_ms < ${CLOSED_UNTIL} THEN 0 ELSE\n${fitting(repeats)} END`;

/** Lowers `admitted` or `shadowed` to what the item allows, and notes the wait of one that refuses. */
const admit = (algorithms: readonly SqlAlgorithm[]): string => `
  IF delay_ms = 0 AND ${isRole('fit')}
    admitted := ${room('admitted')};
    IF admitted = 0 AND (max_delay > 0 OR lockouts IS NOT NULL) THEN
      waits[item] := greatest(waits[item], CASE
        WHEN cost > rule_capacity OR now_ms < blocked_until[place] AND NOT ${IS_COPY} OR used > ${MAX_USED} THEN ${NEVER}
        WHEN cost <= rule_capacity - used THEN greatest(${CLOSED_UNTIL} - now_ms, 0)
        ELSE greatest(${CLOSED_UNTIL}, now_ms + 1,
        ${byAlgorithm(algorithms, ({ retryAt }) => `${retryAt}\n`)}) - now_ms END);
      IF ${IS_COPY} THEN waits[item + 1] := waits[item]; END IF;
      longest_wait := greatest(longest_wait, waits[item]);
      IF now_ms < ${CLOSED_UNTIL} THEN met_hold := true; END IF;
    END IF;
  ELSIF delay_ms = 0 AND ${isRole('shadow')}
    shadowed := ${room('shadowed')};
  ELSIF ${isRole('renew')}
    IF weight < cost THEN admitted := 0; END IF;
  END IF;`;

/** Changes the item's hold, and sets `amount` to what it is charged. That is NULL for one that is written uncharged. */
const actOnRole = ({ counts, entries }: Names): string => `
  IF admitted > 0 AND ${isRole('fit', 'force', 'shadow', 'renew')}
    amount := CASE role WHEN ${ROLE_CODES.renew} THEN cost WHEN ${ROLE_CODES.shadow} THEN cost * least(admitted, shadowed)
      ELSE least(cost * admitted, ${MAX_USED} - used) END;
    CONTINUE WHEN amount <= 0;
    IF delay_ms > 0 THEN booked_until[place] := now_ms; END IF;
  ELSE
    amount := NULL;
    IF admitted = 0 THEN
      ${loadTerms(LOCKOUTS)}
      CONTINUE WHEN first_lockout = 0 OR coalesce(waits[item], 0) = 0;
      ${lockOut('waits[item]')}
    ELSIF ${isRole('watch', 'clear')}
      -- A row that was not there is not locked either, and someone else may be making it.
      CONTINUE WHEN role = ${ROLE_CODES.watch} OR addresses[place] IS NULL;
      ${requireKey(counts)}
      DELETE FROM ${entries} e WHERE e.id = count_id;
      ${setCells(new Array(STRIDE).fill(0))}
      tails[place] := NULL;
      ${RESET}
      expiries[place] := coalesce(strikes_until[place], 0);
      CONTINUE;
    ELSIF ${isRole('block')}
      blocked_until[place] := ${PRESENT} + cost;
    ELSIF ${isRole('unblock')}
      ${UNBLOCK}
    ELSIF role <> ${ROLE_CODES.refund} THEN -- refund
      RAISE 'unknown role %', role;
    END IF;
  END IF;
  IF ${HOLD_END} <= ${PRESENT} THEN
    ${DROP_HOLD}
  END IF;`;

/** Hands back, charges, and keeps the state. */
const actOnState = (counts: string, { fields, read, charged, refund, log, expiresAt }: SqlAlgorithm): string => `
  IF ${log ? isRole('refund', 'renew') : isRole('refund')}
    ${log ? `-- A restore may not have brought the entries yet.\n${requireKey(counts)}` : loadTerms(MARKS)}
    ${refund}
    ${log ? `IF ${isRole('renew')}\n${read}\nEND IF;` : ''}
  END IF;
  IF amount > 0 THEN
    ${log ? `${log.addEntry(keepEntry)}\n${log.trimTail}` : ''}
    ${setCells(charged)}
  ELSE
    ${setCells(fields)}
  END IF;
  ${log ? 'IF stored_tail IS NOT NULL OR tails IS NOT NULL THEN tails[place] := stored_tail; END IF;' : ''}
  expiries[place] := greatest(${HOLD_END},
    ${expiresAt(fields.map((_, index) => cell(index)))});`;

/** Returns to the present after a booking, and forgets the waits of the call that was refused. */
const backToPresent = `
  IF waits IS NOT NULL THEN
    now_ms := ${PRESENT};
    delay_ms := 0; waits := NULL; longest_wait := NULL; met_hold := NULL;
  END IF;`;

/** The variables that only {@link applyRuns} uses. */
export const runDeclarations = (algorithms: readonly SqlAlgorithm[]): string => `
  run_at int := 1; first_item int; last_item int; terms_row int; loaded_terms int;
  repeats bigint; admitted bigint; shadowed bigint; used bigint; amount bigint;
  entry_times bigint[]; entry_starts bigint[];
  waits bigint[]; longest_wait bigint; met_hold boolean; delay_ms bigint := 0;
  ${TERMS.map((name) => `${name} bigint;`).join(' ')}
  ${declarations(algorithms)}`;

/** Applies `runs` to `states`, `tails` and the holds. It sets `expiries` for each row that changes, and `readings`. */
export const applyRuns = (names: Names, algorithms: readonly SqlAlgorithm[]): string => `
  WHILE run_at < cardinality(runs) LOOP
    repeats := runs[run_at];
    last_item := runs[run_at + 1] - 1;
    terms_row := runs[run_at + 2];
    first_item := run_at + 3;
    run_at := first_item + last_item + 1;
    CONTINUE WHEN left_out IS NOT NULL AND runs[first_item : run_at - 1] && left_out;
    shadowed := repeats;
    -- When only some fit, the rest go round again, to find what refuses them. So does each booking, as of its time.
    LOOP
      admitted := CASE WHEN delay_ms > 0 THEN 1 ELSE repeats END;
      FOR item IN 0 .. last_item LOOP
        ${loadItem}
        ${branches(algorithms, (algorithm) => readItem(algorithm, true))}
        ${admit(algorithms)}
      END LOOP;
      IF admitted = 0 THEN
        IF longest_wait BETWEEN 1 AND max_delay AND delay_ms = 0 THEN
          delay_ms := longest_wait;
          now_ms := now_ms + delay_ms;
          CONTINUE;
        END IF;
        -- A call that a hold refuses starts no lock-out, so that a burst is one strike and retries do not lengthen it.
        EXIT WHEN longest_wait IS NULL OR longest_wait = ${NEVER} OR met_hold;
      END IF;
      -- Backwards, since the last item is loaded already. If none was admitted, this only starts the lock-outs.
      FOR item IN REVERSE last_item .. 0 LOOP
        IF item < last_item THEN
          ${loadItem}
          CONTINUE WHEN role = ${ROLE_CODES.watch}; -- watch
          ${branches(algorithms, (algorithm) => readItem(algorithm, false))}
        END IF;
        ${actOnRole(names)}
        ${branches(algorithms, (algorithm) => actOnState(names.counts, algorithm))}
      END LOOP;
      EXIT WHEN admitted IN (0, repeats);
      repeats := repeats - admitted;
      ${backToPresent}
    END LOOP;
    ${backToPresent}
  END LOOP;
  ${algorithms.map(storeKeptEntries).join('')}`;
