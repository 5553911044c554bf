import { ALGORITHM, CLOCK_GRACE_MS, KIND, MAX_USED, STATUS } from '@sluicegate/core/internal';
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
`;

const helpers = `
local floor, max, min, pack, unpackFrom = math.floor, math.max, math.min, struct.pack, struct.unpack

-- Redis would write some round numbers with an exponent, and then refuse them.
local function digits(number)
  return string.format('%.0f', number)
end

local lastExpiry, lastText
local function expiryText(expiry)
  if expiry ~= lastExpiry then
    lastExpiry, lastText = expiry, digits(clock and expiry - now + ${CLOCK_GRACE_MS} or expiry)
  end
  return lastText
end

-- Without an expiry, it overwrites a value of the same length and keeps its TTL, at a third of the cost.
local function put(key, value, expiry)
  if expiry then call('SET', key, value, SET_EXPIRY, expiryText(expiry)) else call('SETRANGE', key, '0', value) end
end
`;

// Redis runs the whole script on every call, so an algorithm's functions are made only if a rule needs them.
const rules = `
local function make(algorithm)
  if algorithm == ${ALGORITHM.gcra} then ${gcra}
  elseif algorithm == ${ALGORITHM.slidingLog} then ${slidingLog}
  else ${fixedWindow}
  end
end

local algorithms, ruleAt = {}, {}
for at = 1, #rules, 5 do
  local algorithm = algorithms[rules[at]] or make(rules[at])
  algorithms[rules[at]] = algorithm
  ruleAt[at] = {
    algorithm = algorithm, limit = rules[at + 1], capacity = rules[at + 2], period = rules[at + 3], offset = rules[at + 4],
  }
end
`;

// Works on Lua tables alone, so that an error here leaves nothing behind.
const decide = `
local ONE, tryCall = pack('<d', 1), redis.pcall
local states, changedUnder, readings = {}, {}, {}
local reply, length = { pack('<dd', now, 1) }, 1
local at = 1
while steps[at] do
  local kind, repeats, items = steps[at], steps[at + 1], steps[at + 2]
  local width, status = kind == ${KIND.settle} and 5 or 3, length + 1
  local first, last = at + 3, at + 3 + (items - 1) * width
  local admitted, item = repeats, 0

  for step = first, last, width do
    local count, rule, cost = steps[step], ruleAt[steps[step + 1]], steps[step + 2]
    local algorithm, state = rule.algorithm, states[count]
    if not state then
      local key, value = KEYS[count], nil
      if algorithm.firstRead then value = tryCall('GETRANGE', key, '0', algorithm.firstRead) else value = tryCall('GET', key) end
      if value and value.err then
        if not value.err:find('WRONGTYPE') then return value end
        value = 'a key of another type is of an unknown format'
      end
      state = algorithm.load(value, key)
      if not state then
        admitted = ${STATUS.unreadable}
        break
      end
      states[count] = state
    end
    item = item + 1
    local reading = readings[item] or { used = 0, era = 0, time = 0, total = 0, repaid = 0, first = 0 }
    local packed, used = algorithm.read(state, rule, cost, reading)
    readings[item], reply[status + item] = reading, packed
    local room = rule.capacity - used
    if (cost * admitted > room or rule.capacity == 0) and kind <= ${KIND.peek} then
      admitted = (room < cost or rule.capacity == 0) and ${STATUS.refused} or floor(room / cost)
    end
  end

  if admitted < 0 then
    reply[status], length = pack('<dd', admitted, item), status
  else
    reply[status], length = admitted == 1 and ONE or pack('<d', admitted), status + items
  end

  if admitted > 0 and kind ~= ${KIND.peek} then
    item = 0
    for step = first, last, width do
      item = item + 1
      local count, rule, cost, reading = steps[step], ruleAt[steps[step + 1]], steps[step + 2] * admitted, readings[item]
      if cost > 0 and reading.used < ${MAX_USED} then
        if reading.used + cost > ${MAX_USED} then cost = ${MAX_USED} - reading.used end
        rule.algorithm.charge(states[count], rule, reading, cost)
        changedUnder[count] = rule
      elseif cost < 0 then
        rule.algorithm.refund(states[count], rule, reading, -cost, steps[step + 3], steps[step + 4])
        changedUnder[count] = rule
      elseif kind == ${KIND.reset} then
        states[count], changedUnder[count] = rule.algorithm.load(), rule
      end
    end
  end
  if admitted > 0 and admitted < repeats then steps[at + 1] = repeats - admitted else at = last + width end
end
reply = table.concat(reply, '', 1, length)
`;

// Redis has no rollback. It refuses a write over maxmemory only while the script has written nothing, and a forbidden
// command at any time. So every command that the writes need is tried on the memo first, and then none can fail.
// The memo must outlive those tries: in a slot that is migrating, a command on a missing key is an error.
const commit = `
if not next(changedUnder) then return reply end
local expiries, deletes = {}, false
for count = 1, #KEYS - 1 do
  local rule = changedUnder[count]
  local expiry = rule and rule.algorithm.expiresAt(states[count], rule) or false
  expiries[count], deletes = expiry, deletes or (expiry and expiry <= now)
end
call('SETRANGE', memoKey, '0', '')
if deletes or algorithms[${ALGORITHM.slidingLog}] then call(EXPIRE, memoKey, expiryText(now + memoTtl)) end
call('SET', memoKey, pack('<d', serial) .. reply, 'PX', memoTtl)

for count = 1, #expiries do
  local rule, expiry = changedUnder[count], expiries[count]
  if expiry and expiry > now then
    rule.algorithm.save(states[count], rule, KEYS[count], expiry)
  elseif expiry then
    call(EXPIRE, KEYS[count], '0')
  end
end
return reply
`;

/**
 * KEYS are a batch's counts and then its memo. ARGV is JSON of [clock or false, notBefore, deadline, serial, rules,
 * steps], and the memo's TTL. The reply is little-endian doubles, which no client setting alters.
 */
export const script: string = [admit, helpers, rules, decide, commit].join('');
