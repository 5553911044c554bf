// What every script does before and after its runs.
import { CLOCK_GRACE_MS } from '@sluicegate/core/internal';
import { HEADER, MISTIMED, REPLY_HEADER } from '../protocol.js';
import { ALGORITHMS, type AlgorithmName } from './admission.js';
import { EXTENDED_FORMAT, FORMAT, formatExpiry, MISSING, UNREADABLE } from './stored-values.js';

/** A reply's key is given this much more time than it needs, so that most batches leave its TTL alone. */
const REPLY_SLACK_MS = 5000;

/** With more counts than this, copying a whole reply into Lua costs more than a command does. */
const LONG_BATCH = 16;

const begin = `
  -- KEYS are the key that remembers the reply, then the counts, with logs and slots last. ARGV[1] is the packed batch.
  local KEYS, payload, call, pack, unpackFrom, sprintf = KEYS, ARGV[1], redis.call, struct.pack, struct.unpack, string.format
  local FORMAT, EXTENDED_FORMAT, MISSING, UNREADABLE = ${FORMAT}, ${EXTENDED_FORMAT}, '\\${MISSING}', '\\${UNREADABLE}'
  local serial, now, notBefore, deadline, replyTtl, lastPacked, segmentsEnd, at = unpackFrom('${HEADER}', payload)
  local old
  if lastPacked > ${LONG_BATCH} then
    -- The remembered reply is probably long too, so only its start is read. A count keeps its place in the list.
    old = call('MGET', KEYS[2], unpack(KEYS, 2, lastPacked))
    old[1] = call('GETRANGE', KEYS[1], '0', '15')
    if old[1] == '' then old[1] = false end
  else
    old = call('MGET', unpack(KEYS, 1, lastPacked))
  end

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
    for count = 2, lastPacked do
      if not old[count] then old[count], found = MISSING, found - 1 end
    end
    -- MGET takes a key of another type for a missing one.
    if found < lastPacked - 1 and call('EXISTS', unpack(KEYS, 2, lastPacked)) > found then
      for count = 2, lastPacked do
        if old[count] == MISSING and call('EXISTS', KEYS[count]) == 1 then old[count] = UNREADABLE end
      end
    end
  end
  for count = lastPacked + 1, #KEYS do old[count] = MISSING end

  -- Nothing is written until the end, so that an error leaves nothing behind. usesSet and usesExpire say which commands
  -- the writes will need.
  local values, expiries, writes, usesSet, usesExpire = { unpack(old) }, {}, false, false, false`;

const answer = (hasReadings: boolean): string => `
  local renewsReply = clock or replyKeptUntil < now + replyTtl
  if renewsReply then replyKeptUntil = now + replyTtl + ${REPLY_SLACK_MS} end
  local reported = ${hasReadings ? "table.concat(readings, '', 1, readingCount)" : "''"}
  old[1] = pack('${REPLY_HEADER}', serial, replyKeptUntil, now, #reported)
  local reply = table.concat(old)${hasReadings ? ' .. reported' : ''}`;

const write = `
  if not writes then return reply end
  local lastExpiry, expiryText

  -- Redis has no rollback. It refuses a write over maxmemory only while the script has written nothing, and a forbidden
  -- command at any time. So every command that the writes need is tried on the reply's key first, and then none can fail.
  -- The reply's key must exist throughout: in a slot that is migrating, a command on a missing key is an error.
  if renewsReply or usesExpire then
    call('SETRANGE', KEYS[1], '0', '')
    ${formatExpiry('replyKeptUntil')}
    if usesExpire then call(EXPIRE, KEYS[1], expiryText) end
    call('SET', KEYS[1], reply, SET_EXPIRY, expiryText)
  elseif usesSet then
    -- A lone count that gets a new TTL needs only SET.
    if #KEYS > 2 or not expiries[2] then call('SETRANGE', KEYS[1], '0', '') end
    call('SET', KEYS[1], reply, 'KEEPTTL')
  else
    call('SETRANGE', KEYS[1], '0', reply)
  end

  for count = 2, lastPacked do
    local value = values[count]
    if value == MISSING then
      if old[count] ~= MISSING then call(EXPIRE, KEYS[count], '0') end
    elseif expiries[count] then
      ${formatExpiry('expiries[count]')}
      call('SET', KEYS[count], value, SET_EXPIRY, expiryText)
    elseif value ~= old[count] then
      -- Overwriting a value of the same length keeps its TTL, at a third of the cost.
      call('SETRANGE', KEYS[count], '0', value)
    end
  end`;

/** A whole script for these algorithms. `runs` applies the batch to `values` and `expiries`. */
export function renderScript(names: readonly AlgorithmName[], runs: string): string {
  const algorithms = [...new Set(names)].map((name) => ALGORITHMS[name]);
  const hasReadings = algorithms.some(({ report }) => report !== '');
  return [
    begin,
    hasReadings ? 'local readings, readingCount = {}, 0' : 'local readingCount = 0',
    ...algorithms.map(({ prelude }) => prelude),
    runs,
    answer(hasReadings),
    write,
    ...algorithms.map((algorithm) => algorithm.write ?? ''),
    'return reply',
  ].join('\n');
}
