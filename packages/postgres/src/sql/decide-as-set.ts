import { ALGORITHM_CODES, ROLE_CODES } from '@sluicegate/core/internal';
import { byAlgorithm, fieldsIn, type RowAlgorithm } from './algorithm.js';
import {
  CHECK_DEADLINE,
  EXPIRY_SHIFT,
  type FunctionSource,
  howManyFit,
  MISTIMED,
  NEEDS_ORDER,
  READ_TIME,
  RETURN_NEEDS_ORDER,
  RULE_TERMS,
  reply,
  SET_ASYNC_COMMIT,
  SET_LOCK_TIMEOUT,
  TIMING_PARAMETERS,
  term,
} from './deciding.js';
import type { Names } from './names.js';
import { FORMAT, isReadable, requireKey } from './rows.js';

/** Flags that the locking statement sets if any row is so. Usually it sets none, and their steps are skipped. */
const [MISSING, MAY_LACK_ROOM, UNREADABLE] = [1, 2, 4];

/** The argument `algorithms` is this, or else the code of the batch's only algorithm. */
export const SEVERAL_ALGORITHMS = -1;

/** The batch's rows, as the relation `item`. Postgres drops the columns that a statement does not use. */
const items = (listed: string): string => `(
  SELECT listed.*,
    ${['algorithm', 'role', 'width', ...RULE_TERMS].map((name) => `${term('listed.terms_row', name)} AS ${name}`).join(',\n')}
  FROM (SELECT ${listed}, unnest(terms_rows) AS terms_row, unnest(amounts) AS amount) listed
) item`;

/** The relation `reading`, from the stored fields. OFFSET keeps Postgres from working a value out at each use. */
function reading({ fields, derived, used }: RowAlgorithm, field: (index: number) => string): string {
  const values = Object.entries(derived).map(([name, value]) => `${value} AS ${name}`);
  return `(
    SELECT *, ${used} AS used FROM (
      SELECT *, ${values.join(',\n')}
      FROM (SELECT ${fields.map((name, index) => `${field(index + 1)} AS ${name}`).join(',\n')}) stored OFFSET 0
    ) derived
  ) reading`;
}

/**
 * Decides runs that must fit, with a few statements over all of their rows. A run that shares no charged row is a group
 * of its own, and is admitted as often as it fits. If `has_shared`, group 1 is all the other runs, with their costs summed.
 * The reply is `NEEDS_ORDER` if that group does not fit whole, if a row has a hold, or if a refusal might give it one.
 *
 * `ids` are sorted. `groups`, `terms_rows` and `amounts` have an element for each id, and `repeats` for each group. An
 * amount is the cost of all the group's repeats, and is 0 for a row that is only watched.
 */
export function decideAsSet({ counts }: Names, algorithms: readonly RowAlgorithm[]): FunctionSource {
  const forEach = (statement: (algorithm: RowAlgorithm, isIt: string) => string): string =>
    algorithms
      .map((algorithm) => {
        const code = ALGORITHM_CODES[algorithm.name];
        return `IF algorithms IN (${code}, ${SEVERAL_ALGORITHMS}) THEN -- ${algorithm.name}\n${statement(algorithm, `algorithm = ${code}`)}\nEND IF;`;
      })
      .join('\n');
  const invariant = byAlgorithm(algorithms, (one) => one.invariant(fieldsIn('c.state', one), 'rule_period'));
  const storedUsed = byAlgorithm(algorithms, ({ fields }) => `c.state[${fields.indexOf('stored_used') + 1}]`);
  const newRow = ({ charged, expiresAt }: RowAlgorithm): string =>
    `ARRAY[${charged.join(',\n')}],\n${expiresAt(charged)} + expiry_shift`;

  return {
    parameters: `ids text[], groups int[], terms_rows int[], amounts bigint[], repeats bigint[], has_shared boolean,
      terms bigint[], algorithms int, ${TIMING_PARAMETERS}`,
    body: `
      DECLARE
        now_ms bigint; setting text; addresses tid[]; old_states text; flags int; admitted bigint[];
        short_group int; room int; may_reserve_or_lock_out boolean; expiry_shift bigint; inserted int; created int;
      BEGIN
        ${SET_LOCK_TIMEOUT}
        -- Locks in the order given. Usage only falls with time, so what fits in the stored usage fits now.
        SELECT array_agg(c.address), string_agg(coalesce(c.state::text, '{}'), ','),
          bit_or(CASE WHEN c.address IS NULL THEN (CASE WHEN amount > rule_capacity THEN ${MISSING | MAY_LACK_ROOM} ELSE ${MISSING} END)
          WHEN NOT ${isReadable('c.format', 'c.state', 'width', invariant)} THEN ${UNREADABLE}
          WHEN ${storedUsed} + amount > rule_capacity THEN ${MAY_LACK_ROOM} END)
        INTO addresses, old_states, flags
        FROM ${items('unnest(ids) AS id')}
        LEFT JOIN LATERAL (
          -- array_cat unpacks the stored array once. Postgres would otherwise copy it at each use.
          SELECT t.ctid AS address, t.format, array_cat(t.state, NULL) AS state FROM ${counts} t WHERE t.id = item.id FOR UPDATE
        ) c ON true;
        ${READ_TIME}
        IF ${MISTIMED} THEN RETURN now_ms; END IF;
        expiry_shift := ${EXPIRY_SHIFT};

        IF flags IS NOT NULL THEN
          IF flags & ${UNREADABLE} > 0 THEN -- A row cannot be read.
            ${RETURN_NEEDS_ORDER}
          END IF;
          IF flags & ${MAY_LACK_ROOM} > 0 THEN -- An item may lack room.
            admitted := repeats;
            ${forEach(
              (algorithm, isIt) => `
                FOR short_group, room, may_reserve_or_lock_out IN
                  SELECT group_number, ${howManyFit('admitted[group_number]')},
                    cost <= rule_capacity AND ${term('terms_row', 'max_delay')} + ${term('terms_row', 'first_lockout')} > 0
                  FROM ${items('unnest(addresses) AS address, unnest(groups) AS group_number')}
                  CROSS JOIN LATERAL (SELECT amount / repeats[group_number] AS cost) each_repeat
                  LEFT JOIN ${counts} c ON c.ctid = item.address
                  CROSS JOIN LATERAL ${reading(algorithm, (index) => `coalesce(c.state[${index}], 0)`)}
                  WHERE ${isIt} AND role = ${ROLE_CODES.fit} AND used + amount > rule_capacity
                LOOP
                  IF (has_shared AND short_group = 1) OR may_reserve_or_lock_out THEN
                    ${RETURN_NEEDS_ORDER}
                  END IF;
                  admitted[short_group] := least(admitted[short_group], room);
                END LOOP;`,
            )}
            IF 0 = ALL (admitted) THEN
              ${SET_ASYNC_COMMIT}
              RETURN ${reply('0', "'{}'", 'old_states')};
            END IF;
            IF admitted <> repeats THEN
              amounts := ARRAY(SELECT amount / repeats[number] * admitted[number] FROM (SELECT unnest(amounts) AS amount, unnest(groups) AS number) asked);
            END IF;
          END IF;

          IF flags & ${MISSING} > 0 THEN -- A row is not there.
            -- One check of the key is cheaper than ON CONFLICT on every new row.
            ${requireKey(counts)}
            -- Inserts do not follow the order of locks, so waiting for another transaction could deadlock.
            BEGIN
              setting := set_config('lock_timeout', '2', true);
              ${forEach(
                (algorithm, isIt) => `
                  INSERT INTO ${counts} SELECT item.id, ${FORMAT}, ${newRow(algorithm)}
                  FROM ${items('unnest(ids) AS id, unnest(addresses) AS address')}
                  CROSS JOIN LATERAL ${reading(algorithm, () => '0::bigint')}
                  WHERE ${isIt} AND item.address IS NULL AND amount > 0;
                  GET DIAGNOSTICS inserted = ROW_COUNT;
                  created := coalesce(created, 0) + inserted;`,
              )}
              ${SET_LOCK_TIMEOUT}
            EXCEPTION WHEN unique_violation OR lock_not_available THEN
              RETURN '${NEEDS_ORDER}';
            END;
            IF array_remove(addresses, NULL) = '{}' THEN algorithms := 0; END IF; -- No row is left to update.
          END IF;
        END IF;

        ${forEach(
          (algorithm, isIt) => `
            UPDATE ${counts} c SET (state, expires_at) = (
              SELECT ${newRow(algorithm)}
              FROM ${reading(algorithm, (index) => `c.state[${index}]`)}
            ) FROM ${items('unnest(addresses) AS address')}
            WHERE ${isIt} AND c.ctid = item.address AND amount > 0;`,
        )}
        ${CHECK_DEADLINE}
        RETURN ${reply('coalesce(created, 0)', "'{}'", 'old_states')};
      END`,
  };
}
