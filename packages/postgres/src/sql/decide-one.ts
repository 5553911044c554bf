import { declarations, fieldsIn, type SqlAlgorithm } from './algorithm.js';
import {
  CHECK_DEADLINE,
  EXPIRY_SHIFT,
  type FunctionSource,
  howManyFit,
  MISTIMED,
  NEEDS_ORDER,
  READ_TIME,
  RETURN_NEEDS_ORDER,
  reply,
  SET_ASYNC_COMMIT,
  SET_LOCK_TIMEOUT,
  TIMING_PARAMETERS,
} from './deciding.js';
import type { Names } from './names.js';
import {
  EXTENDED_FORMAT,
  FORMAT,
  formatWith,
  holdIn,
  isReadable,
  LEASES_FORMAT,
  NO_HOLD,
  raisesIn,
  UNLESS_PRESENT,
} from './rows.js';

/**
 * Decides one run that must fit in one count. It replies `NEEDS_ORDER` if the count has a hold, or if a refusal might
 * give it one. It has few statements, because Postgres prepares each anew in every transaction.
 */
export function decideOne({ counts }: Names, algorithm: SqlAlgorithm): FunctionSource {
  const { name, fields, read, charged, list, invariant, expiresAt } = algorithm;
  const [isLog, isSlots] = [name === 'slidingLog', name === 'concurrency'];
  const format = isSlots ? LEASES_FORMAT : FORMAT;
  const stored = fieldsIn('c.state', algorithm);
  const hasOnlyRaises = isLog ? `${holdIn('c.state', fields.length)} = ${NO_HOLD}` : undefined;
  const readings = list ? 'readings' : "'{}'";
  const appendRaises = `
    IF stored_raises IS NOT NULL THEN
      ${list?.trimRaises}
      IF stored_raises IS NOT NULL THEN new_state := new_state || ${NO_HOLD} || stored_raises; END IF;
    END IF;`;
  return {
    parameters: `count_id text, repeats bigint, cost bigint,
      rule_limit bigint, rule_capacity bigint, rule_period bigint, rule_offset bigint, may_reserve_or_lock_out boolean,
      ${isSlots ? 'lease_id bigint, ' : ''}${TIMING_PARAMETERS}`,
    body: `
      DECLARE
        now_ms bigint; setting text; address tid; readable boolean; old_state bigint[]; readings bigint[];
        used bigint; amount bigint; new_state bigint[]; expiry bigint;
        ${declarations([algorithm])}
      BEGIN
        ${SET_LOCK_TIMEOUT}
        SELECT c.ctid, ${isReadable('c.format', 'c.state', fields.length, invariant(stored, 'rule_period'), hasOnlyRaises, [format, EXTENDED_FORMAT])},
          ${isLog ? `${raisesIn('c.state', fields.length)}, c.state[:${fields.length}]` : 'c.state'},
          ${stored.join(', ')}
        INTO address, readable, ${isLog ? 'stored_raises, ' : ''}old_state, ${fields.join(', ')}
        FROM ${counts} c WHERE c.id = count_id FOR UPDATE;
        ${READ_TIME}
        IF ${MISTIMED} OR readable IS NOT TRUE THEN
          IF ${MISTIMED} THEN RETURN now_ms; END IF;
          IF NOT readable THEN
            ${RETURN_NEEDS_ORDER}
          END IF;
          ${fields.map((field) => `${field} := 0;`).join(' ')}
        END IF;
        ${read}
        ${list ? `${list.findBlocker}\n${list.addReading('0')}` : ''}
        amount := cost * ${howManyFit('repeats')};
        ${list ? '-- When only some calls fit, the rest would need a reading of their own.' : ''}
        IF (may_reserve_or_lock_out${list ? ' OR amount > 0' : ''}) AND cost * repeats > rule_capacity - used THEN
          ${RETURN_NEEDS_ORDER}
        ELSIF amount = 0 THEN
          ${SET_ASYNC_COMMIT}
          RETURN ${reply('0', readings, "coalesce(old_state, '{}')")};
        END IF;

        new_state := ARRAY[${charged.join(',\n')}];
        ${isLog ? appendRaises : ''}
        expiry := ${expiresAt(charged)}
          + ${EXPIRY_SHIFT};
        IF readable THEN
          UPDATE ${counts} c SET ${isLog ? `format = ${formatWith('stored_raises')}, ` : ''}state = new_state, expires_at = expiry WHERE c.ctid = address;
        ELSE
          INSERT INTO ${counts} VALUES (count_id, ${format}, new_state, expiry) ${UNLESS_PRESENT};
          IF NOT FOUND THEN RETURN '${NEEDS_ORDER}'; END IF;
        END IF;
        ${list?.addEntry((...values) => list.insert(`VALUES (count_id, ${values.join(', ')})`)) ?? ''}
        ${CHECK_DEADLINE}
        RETURN ${reply('(address IS NULL)::int', readings, "coalesce(old_state, '{}')")};
      END`,
  };
}
