import { ALGORITHM, CLOCK_GRACE_MS, KIND, MAX_USED, STATUS } from '@sluicegate/core/kit';
import { arithmetic } from './arithmetic.js';
import { fixedWindow } from './fixed-window.js';
import { gcra } from './gcra.js';
import { slidingLog } from './sliding-log.js';

const admit = `
local FORMAT = 1
local call = redis.call
local clock, notBefore, deadline, serial, rules, steps = unpack(cjson.decode(ARGV[1]))
local memoKey, memoTtl = KEYS[#KEYS], ARGV[2]

-- A driver resends a command whose reply was lost. It gets the same reply, and charges nothing more.
local memo = call('GET', memoKey)
if memo then
  local lastSerial = struct.unpack('<d', memo)
  if lastSerial == serial then return memo:sub(9) end
  if lastSerial > serial then return redis.error_reply('ERR this batch was given up, and a later one has run') end
end

local now, SET_EXPIRY, EXPIRE = clock, 'PX', 'PEXPIRE'
if not clock then
  local time = redis.pcall('TIME')
  if time.err then
    return redis.error_reply('ERR Redis refused TIME (' .. time.err ..
      '). Allow that command, or give redisStore the clock option: { clock: systemClock }')
  end
  now, SET_EXPIRY, EXPIRE = time[1] * 1000 + math.floor(time[2] / 1000), 'PXAT', 'PEXPIREAT'
end
if now < notBefore or now > deadline then return struct.pack('<dd', now, 0) end

-- Redis would write some round numbers with an exponent, and then refuse them.
local function digits(number)
  return string.format('%.0f', number)
end

-- A key of another type reads as a value of an unknown format.
local function fetch(...)
  local value = redis.pcall(...)
  if type(value) ~= 'table' then return value end
  if not value.err:find('WRONGTYPE') then error(value) end
  return '?'
end
`;

// Works on Lua tables alone, so that an error here leaves nothing behind.
const decide = `
local algorithms = { [${ALGORITHM.gcra}] = gcra, [${ALGORITHM.slidingLog}] = slidingLog, [${ALGORITHM.fixedWindow}] = fixedWindow }
local ruleAt = {}
for at = 1, #rules, 5 do
  ruleAt[at] = {
    algorithm = algorithms[rules[at]], limit = rules[at + 1], capacity = rules[at + 2],
    period = rules[at + 3], offset = rules[at + 4],
  }
end

local ADMITTED, REFUSED = pack('<d', ${STATUS.admitted}), pack('<d', ${STATUS.refused})
local states, changedUnder, readings = {}, {}, {}
local reply, length = { pack('<dd', now, 1) }, 1
local at = 1
while steps[at] do
  local kind, items = steps[at], steps[at + 1]
  local first, width, status = at + 2, kind == ${KIND.settle} and 5 or 3, length + 1
  local fits, unreadable = true, nil
  for item = 1, items do
    local step = first + (item - 1) * width
    local count, rule, cost = steps[step], ruleAt[steps[step + 1]], steps[step + 2]
    local state = states[count] or rule.algorithm.load(KEYS[count])
    if not state then
      unreadable = item - 1
      break
    end
    local reading = readings[item] or {}
    states[count], readings[item] = state, reading
    reply[status + item] = rule.algorithm.read(state, rule, cost, reading)
    if reading.used + cost > rule.capacity or rule.capacity == 0 then fits = false end
  end
  local admitted = fits or kind == ${KIND.settle} or kind == ${KIND.reset}

  if unreadable then
    reply[status], length = pack('<dd', ${STATUS.unreadable}, unreadable), status
  else
    reply[status], length = admitted and ADMITTED or REFUSED, status + items
    for item = 1, (admitted and kind ~= ${KIND.peek}) and items or 0 do
      local step = first + (item - 1) * width
      local count, rule, cost, reading = steps[step], ruleAt[steps[step + 1]], steps[step + 2], readings[item]
      if kind == ${KIND.reset} then
        states[count], changedUnder[count] = rule.algorithm.load(nil), rule
      elseif cost < 0 then
        rule.algorithm.refund(states[count], rule, reading, -cost, steps[step + 3], steps[step + 4])
        changedUnder[count] = rule
      elseif cost > 0 and reading.used < ${MAX_USED} then
        if reading.used + cost > ${MAX_USED} then cost = ${MAX_USED} - reading.used end
        rule.algorithm.charge(states[count], rule, reading, cost)
        changedUnder[count] = rule
      end
    end
  end
  at = first + items * width
end
reply = table.concat(reply, '', 1, length)
`;

// Redis has no rollback. It refuses a write over maxmemory only while the script has written nothing, and a forbidden
// command at any time. So every command that the writes need is tried on the memo first, and then none can fail.
const commit = `
if not next(changedUnder) then return reply end
local deletes, patches = false, false
for count, rule in pairs(changedUnder) do
  local state = states[count]
  state.expiresAt = rule.algorithm.expiresAt(state, rule)
  if state.expiresAt <= now then deletes = true elseif state.patches then patches = true end
end
if patches then
  call('SETRANGE', memoKey, '0', '')
  call(EXPIRE, memoKey, '0')
end
if deletes then call('DEL', memoKey) end
call('SET', memoKey, pack('<d', serial) .. reply, 'PX', memoTtl)

local lastExpiresAt, expiry
for count, rule in pairs(changedUnder) do
  local state = states[count]
  if state.expiresAt <= now then
    call('DEL', KEYS[count])
  else
    if state.expiresAt ~= lastExpiresAt then
      lastExpiresAt = state.expiresAt
      expiry = digits(clock and lastExpiresAt - now + ${CLOCK_GRACE_MS} or lastExpiresAt)
    end
    rule.algorithm.save(state, KEYS[count], expiry)
  end
end
return reply
`;

/**
 * KEYS are a batch's counts and then its memo. ARGV is JSON of [clock or false, notBefore, deadline, serial, rules,
 * steps], and the memo's TTL. The reply is little-endian doubles, which no client setting alters.
 */
export const script: string = [admit, arithmetic, gcra, slidingLog, fixedWindow, decide, commit].join('');
