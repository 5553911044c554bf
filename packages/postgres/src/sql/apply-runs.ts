// The middle of the function that decides in order: what `apply` does in core, on the rows that it has locked.
import type { Role } from '@sluicegate/core';
import { ALGORITHM_CODES, MAX_USED, ROLE_CODES, STRIKES_KEPT_MS } from '@sluicegate/core/internal';
import { byAlgorithm, declarations, declare, type ListPieces, type SqlAlgorithm } from './algorithm.js';
import { howManyFit, LOCKOUT_TERMS, MARK_TERMS, TERMS, term } from './deciding.js';
import type { Names } from './names.js';
import { HOLD, requireKey } from './rows.js';

/** The array `states` has this many cells for each row. */
export const MAX_FIELDS = 6;

/** The wait of an item that is oversize, blocked or damaged. It rules out both a reservation and a lock-out. */
const NEVER = 2n ** 62n;

/** While a reservation is made, `now_ms` is the time that it is for, `delay_ms` from the present. */
const PRESENT = 'now_ms - delay_ms';

// Each number of a hold has an array, by `place`. NULL stands for 0, so a batch without holds never fills the arrays.
export const HOLD_END = 'greatest(blocked_until[place], booked_until[place], strikes_until[place])';
const CLOSED_UNTIL = 'greatest(blocked_until[place], booked_until[place], 0)';
const DROP_HOLD = HOLD.map((field) => `${field}[place] := NULL;`).join(' ');

/** What `runs` has for each run, before the places of its items. */
const RUN_HEADER = ['repeats', 'items', 'terms_row', 'first_lease'];
const runHeader = (name: string): string => `runs[first_item - ${RUN_HEADER.length - RUN_HEADER.indexOf(name)}]`;

const cell = (index: number): string => `states[state_at + ${index + 1}]`;

/** Assigns cell by cell, since assigning to a slice would copy the whole array. */
const setCells = (values: readonly (string | number)[]): string =>
  values.map((value, index) => `${cell(index)} := ${value};`).join('\n');

/** A condition and its THEN, with the roles' names in a comment. */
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

/** Few items need these, so they are loaded where they are used. */
const RARE_TERMS = [...MARK_TERMS, ...LOCKOUT_TERMS, 'block_ms'];

const loadItem = `
  place := runs[first_item + item];
  count_id := ids[place];
  state_at := place * ${MAX_FIELDS};
  IF loaded_terms IS DISTINCT FROM terms_row + item THEN
    loaded_terms := terms_row + item;
    ${loadTerms(TERMS.filter((name) => name !== 'width' && !RARE_TERMS.includes(name)))}
  END IF;`;

const pendingArrays = (algorithms: readonly SqlAlgorithm[]): string[] =>
  algorithms.flatMap(({ list }) => list?.pending ?? []);

/** A new entry is pending until its list is read again, or else until one statement inserts those of the whole batch. */
const addPendingEntry = ({ addEntry, pending }: ListPieces): string =>
  addEntry((...values) => values.map((value, index) => `${pending[index]}[place] := ${value};`).join('\n'));

const insertPendingEntry = ({ pending, insert }: ListPieces): string => `
  IF ${pending[0]}[place] IS NOT NULL THEN
    ${insert(`VALUES (count_id, ${pending.map((array) => `${array}[place]`).join(', ')})`)}
    ${pending[0]}[place] := NULL;
  END IF;`;

const insertAllPendingEntries = ({ pending, insert }: ListPieces): string => `
  IF ${pending[0]} IS NOT NULL THEN
    ${insert(`SELECT ids[number], ${pending.map((array) => `${array}[number]`).join(', ')}
      FROM (SELECT generate_subscripts(${pending[0]}, 1) AS number) pending WHERE ${pending[0]}[number] IS NOT NULL`)}
  END IF;`;

/** Deletes the entries or leases of the count `count_id`, whose algorithm's code is `code`. */
export const deleteEntries = (algorithms: readonly SqlAlgorithm[], code: string): string =>
  algorithms
    .flatMap(({ name, list }) =>
      list
        ? `IF ${code} = ${ALGORITHM_CODES[name]} THEN DELETE FROM ${list.table} e WHERE e.id = count_id; END IF;`
        : [],
    )
    .join('\n');

/** Reads the item's count. Only the pass that admits adds a reading of a log or slots to the reply. */
function readItem({ name, fields, read, list }: SqlAlgorithm, addsReading: boolean): string {
  const load = fields.map((field, index) => `${field} := ${cell(index)};`).join('\n');
  if (list === undefined) return `${load}\n${read}`;
  const reading = `${load}
    ${name === 'slidingLog' ? 'stored_raises := raises[place];' : ''}
    ${insertPendingEntry(list)}
    ${read}`;
  const ifMarked = `IF ${isRole('refund', 'renew')}
    ${list.findLease ? loadTerms(['mark_id']) + list.findLease : ''}`;
  if (!addsReading) return list.findLease ? `${reading}\n${ifMarked}\nEND IF;` : reading;
  return `${reading}
    ${ifMarked}
      blocker := first_time;
      ${list.addReading('(weight IS NOT NULL)::int')}
    ELSE
      ${list.findBlocker}
      ${list.addReading('0')}
    END IF;`;
}

const room = (repeats: string): string => `CASE WHEN now_ms < ${CLOSED_UNTIL} THEN 0 ELSE\n${howManyFit(repeats)} END`;

/** Lowers `admitted` or `shadowed` to what the item allows, and notes the wait of one that refuses. */
const admit = (algorithms: readonly SqlAlgorithm[]): string => `
  IF delay_ms = 0 AND ${isRole('fit')}
    admitted := ${room('admitted')};
    IF admitted = 0 AND (max_delay > 0 OR lockouts IS NOT NULL) THEN
      waits[item] := CASE
        WHEN cost > rule_capacity OR now_ms < blocked_until[place] OR used > ${MAX_USED} THEN ${NEVER}
        WHEN cost <= rule_capacity - used THEN greatest(${CLOSED_UNTIL} - now_ms, 0)
        ELSE greatest(${CLOSED_UNTIL}, now_ms + 1,
        ${byAlgorithm(algorithms, ({ retryAt }) => `${retryAt}\n`)}) - now_ms END;
      longest_wait := greatest(longest_wait, waits[item]);
      IF now_ms < ${CLOSED_UNTIL} THEN met_hold := true; END IF;
    END IF;
  ELSIF delay_ms = 0 AND ${isRole('shadow')}
    shadowed := ${room('shadowed')};
  ELSIF ${isRole('renew')}
    IF weight IS NULL THEN admitted := 0; END IF;
  END IF;`;

/** Changes the item's hold, and sets `amount` to its charge, or to NULL if its row is written without a charge. */
const actOnRole = ({ counts }: Names, algorithms: readonly SqlAlgorithm[]): string => `
  IF admitted > 0 AND ${isRole('fit', 'force', 'shadow', 'restore')}
    amount := CASE role WHEN ${ROLE_CODES.restore} THEN cost - used WHEN ${ROLE_CODES.shadow} THEN cost * least(admitted, shadowed)
      ELSE least(cost * admitted, ${MAX_USED} - used) END;
    CONTINUE WHEN amount <= 0;
    IF delay_ms > 0 THEN booked_until[place] := now_ms; END IF;
  ELSE
    amount := NULL;
    IF admitted = 0 THEN
      ${loadTerms(LOCKOUT_TERMS)}
      CONTINUE WHEN first_lockout = 0 OR coalesce(waits[item], 0) = 0;
      -- Starts a lock-out, for the next of the rule's durations, or for the item's own wait if that is longer.
      strikes[place] := (CASE WHEN now_ms < strikes_until[place] THEN strikes[place] ELSE 0 END) + 1;
      blocked_until[place] := now_ms + greatest(lockouts[least(first_lockout + strikes[place] - 1, last_lockout)], waits[item]);
      strikes_until[place] := blocked_until[place] + ${STRIKES_KEPT_MS};
    ELSIF ${isRole('watch', 'clear')}
      -- A row that was not there is not locked either, and someone else may be making it.
      CONTINUE WHEN role = ${ROLE_CODES.watch} OR addresses[place] IS NULL;
      ${requireKey(counts)}
      ${deleteEntries(algorithms, 'algorithm')}
      ${setCells(new Array(MAX_FIELDS).fill(0))}
      raises[place] := NULL;
      ${DROP_HOLD}
      expiries[place] := 0;
      CONTINUE;
    ELSIF ${isRole('block')}
      ${loadTerms(['block_ms'])}
      blocked_until[place] := greatest(blocked_until[place], ${PRESENT} + block_ms);
    ELSIF ${isRole('unblock')}
      blocked_until[place] := NULL; strikes[place] := NULL; strikes_until[place] := NULL;
    ELSIF NOT ${isRole('refund', 'renew')}
      RAISE 'unknown role %', role;
    END IF;
  END IF;
  IF ${HOLD_END} <= ${PRESENT} THEN
    ${DROP_HOLD}
  END IF;`;

/** Refunds the charge that the item marks. A renewal goes on to take its lease again, at the end of the list. */
function actOnMark(counts: string, { name, read, refund, list }: SqlAlgorithm): string {
  if (name !== 'concurrency') {
    return `IF ${isRole('refund')}
      ${list ? `-- A restore may not have brought the entries yet.\n${requireKey(counts)}` : ''}
      ${loadTerms(MARK_TERMS)}
      ${refund}
    END IF;`;
  }
  return `IF ${isRole('refund', 'renew')}
      ${refund}
      IF ${isRole('renew')}
        lease_id := mark_id; cost := weight; amount := weight;
        loaded_terms := NULL; -- The cost is no longer the item's.
        ${read}
      END IF;
    ELSE
      lease_id := ${runHeader('first_lease')} + ${runHeader('repeats')} - repeats;
    END IF;`;
}

/** Charges `amount`, if there is one, and writes the fields back to `states`. */
const charge = ({ name, fields, charged, list, expiresAt }: SqlAlgorithm): string => `
  IF amount > 0 THEN
    ${list ? addPendingEntry(list) + (list.trimRaises ?? '') : ''}
    ${setCells(charged)}
  ELSE
    ${setCells(fields)}
  END IF;
  ${name === 'slidingLog' ? 'IF stored_raises IS NOT NULL OR raises IS NOT NULL THEN raises[place] := stored_raises; END IF;' : ''}
  expiries[place] := greatest(${HOLD_END},
    ${expiresAt(fields.map((_, index) => cell(index)))});`;

/** Returns `now_ms` to the present after a reservation, and forgets the waits of the call that was refused. */
const backToPresent = `
  IF waits IS NOT NULL THEN
    now_ms := ${PRESENT};
    delay_ms := 0; waits := NULL; longest_wait := NULL; met_hold := NULL;
  END IF;`;

/** The variables that only {@link applyRuns} uses. */
export const runDeclarations = (algorithms: readonly SqlAlgorithm[]): string => `
  run_at int := 1; first_item int; last_item int; terms_row int; loaded_terms int;
  repeats bigint; admitted bigint; shadowed bigint; used bigint; amount bigint; lease_id bigint;
  ${declare(pendingArrays(algorithms), 'bigint[]')}
  waits bigint[]; longest_wait bigint; met_hold boolean; delay_ms bigint := 0;
  ${declare(TERMS, 'bigint')}
  ${declarations(algorithms)}`;

/** Applies `runs` to `states`, `raises` and the holds. It sets `expiries` for each row that changes, and `readings`. */
export const applyRuns = (names: Names, algorithms: readonly SqlAlgorithm[]): string => `
  WHILE run_at < cardinality(runs) LOOP
    first_item := run_at + ${RUN_HEADER.length};
    repeats := ${runHeader('repeats')};
    last_item := ${runHeader('items')} - 1;
    terms_row := ${runHeader('terms_row')};
    run_at := first_item + last_item + 1;
    CONTINUE WHEN left_out IS NOT NULL AND runs[first_item : run_at - 1] && left_out;
    shadowed := repeats;
    -- When only some repeats fit, the rest go round again, to find what refuses them.
    LOOP
      admitted := CASE WHEN delay_ms > 0 THEN 1 ELSE repeats END;
      FOR item IN 0 .. last_item LOOP
        ${loadItem}
        ${branches(algorithms, (algorithm) => readItem(algorithm, true))}
        ${admit(algorithms)}
      END LOOP;
      IF admitted = 0 THEN
        -- Tries to reserve: one call goes round again, as of the time when it fits.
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
        ${actOnRole(names, algorithms)}
        ${branches(algorithms, (algorithm) => actOnMark(names.counts, algorithm) + charge(algorithm))}
      END LOOP;
      EXIT WHEN admitted IN (0, repeats);
      repeats := repeats - admitted;
      ${backToPresent}
    END LOOP;
    ${backToPresent}
  END LOOP;
  ${algorithms.map(({ list }) => (list ? insertAllPendingEntries(list) : '')).join('')}`;
