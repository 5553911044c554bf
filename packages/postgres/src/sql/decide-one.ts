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
  NEEDS_ORDER,
  READ_TIME,
  reply,
  TIMING_ARGUMENTS,
  UNLESS_PRESENT,
} from './admission.js';
import type { SqlAlgorithm } from './algorithm.js';
import { FORMAT, type FunctionSource, type Names } from './names.js';

/** Decides one run that must fit in one count. Postgres prepares each statement anew in every transaction. */
export function decideOne({ counts }: Names, algorithm: SqlAlgorithm): FunctionSource {
  const { fields, read, report, charged, alsoCharge, trimTail, expiresAt } = algorithm;
  const state = `ARRAY[${charged.join(',\n')}]`;
  const expiry = `${expiresAt(charged)}\n+ ${EXPIRY_SHIFT}`;
  const readings = report ? 'readings' : "'{}'";
  return {
    parameters: `count_id text, repeats bigint, cost bigint,
      rule_limit bigint, rule_capacity bigint, rule_period bigint, rule_offset bigint, ${TIMING_ARGUMENTS}`,
    body: `
      DECLARE
        now_ms bigint; setting text; address tid; readable boolean; old_state bigint[]; readings bigint[];
        used bigint; amount bigint; new_state bigint[]; expiry bigint;
        ${declarations([algorithm])}
      BEGIN
        ${BE_PATIENT}
        SELECT c.ctid, ${isReadable('c.format', 'c.state', fields.length, trimTail && 'true')},
          ${trimTail ? `nullif(c.state[${fields.length + 1}:], '{}'), c.state[:${fields.length}]` : 'c.state'},
          ${fields.map((_, index) => `c.state[${index + 1}]`).join(', ')}
        INTO address, readable, ${trimTail ? 'stored_tail, ' : ''}old_state, ${fields.join(', ')}
        FROM ${counts} c WHERE c.id = count_id FOR UPDATE;
        ${READ_TIME}
        IF ${MISTIMED} OR readable IS NOT TRUE THEN
          IF ${MISTIMED} THEN RETURN now_ms; END IF;
          IF NOT readable THEN RETURN '${NEEDS_ORDER}'; END IF;
          ${fields.map((field) => `${field} := 0;`).join(' ')}
        END IF;
        ${read}
        ${report}
        amount := cost * ${fitting('repeats')};
        IF amount = 0 THEN
          ${AFTER_LOCKING_ONLY}
          RETURN ${reply('0', readings, "coalesce(old_state, '{}')")};
        END IF;
        ${report && `-- The calls that are left would need a reading of their own.\nIF amount < cost * repeats THEN RETURN '${NEEDS_ORDER}'; END IF;`}

        ${trimTail ?? ''}
        new_state := ${state}${trimTail ? ' || stored_tail' : ''};
        expiry := ${expiry};
        IF readable THEN
          UPDATE ${counts} c SET ${trimTail ? `format = ${formatWith('stored_tail')}, ` : ''}state = new_state, expires_at = expiry WHERE c.ctid = address;
        ELSE
          INSERT INTO ${counts} VALUES (count_id, ${FORMAT}, new_state, expiry) ${UNLESS_PRESENT};
          IF NOT FOUND THEN RETURN '${NEEDS_ORDER}'; END IF;
        END IF;
        ${alsoCharge}
        ${AFTER_WRITING}
        RETURN ${reply('(address IS NULL)::int', readings, "coalesce(old_state, '{}')")};
      END`,
  };
}
