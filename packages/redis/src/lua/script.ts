// What every script does before and after its runs.
import { CLOCK_GRACE_MS } from '@sluicegate/core/internal';
import { MISTIMED, REPLY_HEADER } from '../protocol.js';
import { ALGORITHMS, type AlgorithmName } from './admission.js';
import { addReadings, writeLogs } from './log-storage.js';
import { EXTENDED_FORMAT, FORMAT, MISSING, spellExpiry, UNREADABLE } from './stored-values.js';

/** A reply's key is given this much more time than it needs, so that most batches leave its TTL alone. */
const REPLY_SLACK_MS = 5000;

/** How a script gets at its batch. */
export interface Form {
  /** Declares the header's fields, and `old`: the start of the remembered reply, and each count that is not a log. */
  readonly fetch: string;
  /** Runs statements for each of those counts, whose place in KEYS is `count`. */
  eachPacked(statements: string): string;
  /** Declares `values` and `expiries`, and applies the runs to them. */
  readonly runs: string;
  /** An expression that joins `old`. */
  readonly joined: string;
}

const begin = ({ fetch, eachPacked }: Form): string => `
  -- KEYS are the key that remembers the reply, then the counts, with logs last. ARGV[1] is the packed batch.
  local KEYS, program, call, pack, unpackFrom, digits = KEYS, ARGV[1], redis.call, struct.pack, struct.unpack, string.format
  local FORMAT, EXTENDED_FORMAT, MISSING, UNREADABLE = ${FORMAT}, ${EXTENDED_FORMAT}, '\\${MISSING}', '\\${UNREADABLE}'
  ${fetch}

  -- A driver resends a command whose reply was lost. It gets the same reply, and charges nothing more.
  local replyKeptUntil = 0
  if old[1] then
    local lastSerial
    lastSerial, replyKeptUntil = unpackFrom('<dd', old[1])
    if lastSerial == serial then return call('MGET', KEYS[1])[1] end
    if lastSerial > serial then return redis.error_reply('ERR this batch was given up, and a later one has run') end
  end

  local clock, SET_EXPIRY, EXPIRE, expiryShift = now >= 0, 'PX', 'PEXPIRE', ${CLOCK_GRACE_MS} - now
  if not clock then
    local time = redis.pcall('TIME')
    if time.err then
      return redis.error_reply('ERR Redis refused TIME (' .. time.err .. '). Allow that command, or give redisStore the clock option: { clock: systemClock }')
    end
    local milliseconds = time[2] / 1000
    now, SET_EXPIRY, EXPIRE, expiryShift = time[1] * 1000 + (milliseconds - milliseconds % 1), 'PXAT', 'PEXPIREAT', 0
  end
  if now < notBefore or now > deadline then return pack('${REPLY_HEADER}', 0, 0, now, ${MISTIMED}) end

  do
    local found = lastPacked - 1
    ${eachPacked('if not old[count] then old[count], found = MISSING, found - 1 end')}
    -- MGET takes a key of another type for a missing one.
    if found < lastPacked - 1 and call('EXISTS', unpack(KEYS, 2, lastPacked)) > found then
      ${eachPacked("if old[count] == MISSING and call('EXISTS', KEYS[count]) == 1 then old[count] = UNREADABLE end")}
    end
  end

  -- Until the writes, all happens in variables, so that an error leaves nothing behind.
  local writes, renews, deletes, readingCount = false, false, false, 0`;

const answer = ({ joined }: Form): string => `
  local renewsReply = clock or replyKeptUntil < now + replyTtl
  if renewsReply then replyKeptUntil = now + replyTtl + ${REPLY_SLACK_MS} end
  old[1] = pack('${REPLY_HEADER}', serial, replyKeptUntil, now, readingCount)
  local reply = ${joined}`;

const write = ({ eachPacked }: Form): string => `
  if not writes then return reply end
  local lastExpiry, expiryText

  -- Redis has no rollback. It refuses a write over maxmemory only while the script has written nothing, and a forbidden
  -- command at any time. So every command that the writes need is tried on the reply's key first, and then none can fail.
  -- That key must outlive the tries: in a slot that is migrating, a command on a missing key is an error.
  if renewsReply or deletes then
    call('SETRANGE', KEYS[1], '0', '')
    ${spellExpiry('replyKeptUntil')}
    if deletes then call(EXPIRE, KEYS[1], expiryText) end
    call('SET', KEYS[1], reply, SET_EXPIRY, expiryText)
  elseif renews then
    -- A lone count that gets a new TTL needs only SET.
    if #KEYS > 2 or not expiries[2] then call('SETRANGE', KEYS[1], '0', '') end
    call('SET', KEYS[1], reply, 'KEEPTTL')
  else
    call('SETRANGE', KEYS[1], '0', reply)
  end

  ${eachPacked(`
    local value = values[count]
    if value == MISSING then
      if old[count] ~= MISSING then call(EXPIRE, KEYS[count], '0') end
    elseif expiries[count] then
      ${spellExpiry('expiries[count]')}
      call('SET', KEYS[count], value, SET_EXPIRY, expiryText)
    elseif value ~= old[count] then
      -- Overwriting a value of the same length keeps its TTL, at a third of the cost.
      call('SETRANGE', KEYS[count], '0', value)
    end`)}`;

/** A whole script around one of the forms, for these algorithms. */
export function renderScript(names: readonly AlgorithmName[], form: Form): string {
  const preludes = [...new Set(names)].map((name) => ALGORITHMS[name].prelude);
  const ending = names.includes('slidingLog')
    ? [answer(form), addReadings, write(form), writeLogs]
    : [answer(form), write(form)];
  return indent([begin(form), ...preludes, withoutBlankLines(form.runs), ...ending, 'return reply'].join('\n'));
}

const withoutBlankLines = (text: string): string => `\n${text.replace(/^\s*\n/gm, '')}`;

/** Indents by Lua's own blocks, however the pieces were nested here. */
function indent(text: string): string {
  let depth = 0;
  const lines = text.split('\n').map((raw) => {
    const line = raw.trim();
    const code = line.replace(/--.*/, '').trimEnd();
    if (/^(end|else|elseif|until)\b|^\}/.test(code)) depth--;
    const indented = line && '  '.repeat(depth + Number(line.startsWith('and '))) + line;
    if (/\b(then|do|else|repeat)$|\{$|^local function\b/.test(code)) depth++;
    return indented;
  });
  return `${lines
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim()}\n`;
}
