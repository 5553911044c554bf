import {
  AFTER_LOCKING_ONLY,
  AFTER_WRITING,
  BE_PATIENT,
  declarations,
  EXPIRY_SHIFT,
  fitting,
  formatWith,
  isPossible,
  isReadable,
  LEAVE_TO_ORDER,
  MISTIMED,
  NEEDS_ORDER,
  READ_TIME,
  reply,
  TIMING_ARGUMENTS,
  UNLESS_PRESENT,
} from './admission.js';
import type { SqlAlgorithm } from './algorithm.js';
import { holdIn, NO_HOLD, tailIn } from './holds.js';
import { EXTENDED_FORMAT, FORMAT, type FunctionSource, LEASES_FORMAT, type Names } from './names.js';

/**
 * Decides one run that must fit in one count, unless that has a hold, or `reconsiders` says that a refusal might give it
 * one. Postgres prepares each statement anew in every transaction.
 */
export function decideOne({ counts }: Names, algorithm: SqlAlgorithm): FunctionSource {
  const { fields, read, charged, log, leases, expiresAt } = algorithm;
  const list = log ?? leases;
  const format = leases ? LEASES_FORMAT : FORMAT;
  const lacksHold = log && `${holdIn('c.state', fields.length)} = ${NO_HOLD}`;
  const state = `ARRAY[${charged.join(',\n')}]`;
  const expiry = `${expiresAt(charged)}\n+ ${EXPIRY_SHIFT}`;
  const readings = list ? 'readings' : "'{}'";
  const keepTail = `IF stored_tail IS NOT NULL THEN new_state := new_state || ${NO_HOLD} || stored_tail; END IF;`;
  return {
    parameters: `count_id text, repeats bigint, cost bigint,
      rule_limit bigint, rule_capacity bigint, rule_period bigint, rule_offset bigint, reconsiders boolean,
      ${leases ? 'lease_id bigint, ' : ''}${TIMING_ARGUMENTS}`,
    body: `
      DECLARE
        now_ms bigint; setting text; address tid; readable boolean; old_state bigint[]; readings bigint[];
        used bigint; amount bigint; new_state bigint[]; expiry bigint;
        ${declarations([algorithm])}
      BEGIN
        ${BE_PATIENT}
        SELECT c.ctid, ${isReadable('c.format', 'c.state', fields.length, isPossible(algorithm, 'c.state'), lacksHold, [format, EXTENDED_FORMAT])},
          ${log ? `${tailIn('c.state', fields.length)}, c.state[:${fields.length}]` : 'c.state'},
          ${fields.map((_, index) => `c.state[${index + 1}]`).join(', ')}
        INTO address, readable, ${log ? 'stored_tail, ' : ''}old_state, ${fields.join(', ')}
        FROM ${counts} c WHERE c.id = count_id FOR UPDATE;
        ${READ_TIME}
        IF ${MISTIMED} OR readable IS NOT TRUE THEN
          IF ${MISTIMED} THEN RETURN now_ms; END IF;
          IF NOT readable THEN
            ${LEAVE_TO_ORDER}
          END IF;
          ${fields.map((field) => `${field} := 0;`).join(' ')}
        END IF;
        ${read}
        ${list ? `${list.findBlocker}\n${list.report('0')}` : ''}
        amount := cost * ${fitting('repeats')};
        ${list ? '-- When only some calls fit, the rest would need a reading of their own.' : ''}
        IF (reconsiders${list ? ' OR amount > 0' : ''}) AND cost * repeats > rule_capacity - used THEN
          ${LEAVE_TO_ORDER}
        ELSIF amount = 0 THEN
          ${AFTER_LOCKING_ONLY}
          RETURN ${reply('0', readings, "coalesce(old_state, '{}')")};
        END IF;

        new_state := ${state};
        ${log ? `IF stored_tail IS NOT NULL THEN${log.trimTail}\n${keepTail}\nEND IF;` : ''}
        expiry := ${expiry};
        IF readable THEN
          UPDATE ${counts} c SET ${log ? `format = ${formatWith('stored_tail')}, ` : ''}state = new_state, expires_at = expiry WHERE c.ctid = address;
        ELSE
          INSERT INTO ${counts} VALUES (count_id, ${format}, new_state, expiry) ${UNLESS_PRESENT};
          IF NOT FOUND THEN RETURN '${NEEDS_ORDER}'; END IF;
        END IF;
        ${list?.addEntry((...values) => list.insert(`VALUES (count_id, ${values.join(', ')})`)) ?? ''}
        ${AFTER_WRITING}
        RETURN ${reply('(address IS NULL)::int', readings, "coalesce(old_state, '{}')")};
      END`,
  };
}
