import { LONGEST_WAIT_MS, TOTAL_MODULUS } from '@sluicegate/core/internal';

export const gcra: string = `
-- The quotient and remainder of (a * b + c) / divisor, for c < divisor < 2^36. A quotient past 2^53 is rounded.
local function divide(a, b, c, divisor)
  local product = a * b
  if product < ${TOTAL_MODULUS} then
    local remainder = (product + c) % divisor
    return (product + c - remainder) / divisor, remainder
  end
  -- Long division, 16 bits of a at a time, keeps every intermediate value below 2^53.
  local whole = floor(b / divisor)
  local part, quotient, remainder = b - whole * divisor, 0, 0
  for shift = 48, 0, -16 do
    local sum = remainder * 65536 + floor(a / 2 ^ shift) % 65536 * part
    local digit = floor(sum / divisor)
    quotient, remainder = quotient * 65536 + digit, sum - digit * divisor
  end
  local carry = floor((remainder + c) / divisor)
  return a * whole + quotient + carry, remainder + c - carry * divisor
end

local function load(value)
  local format, keptUntil, time, used, repaid, rate, era, total = FORMAT, 0, 0, 0, 0, 0, 0, 0
  if value then
    if #value ~= 57 then return nil end
    format, keptUntil, time, used, repaid, rate, era, total = unpackFrom('<Bddddddd', value)
  end
  return format == FORMAT
    and { keptUntil = keptUntil, time = time, used = used, repaid = repaid, rate = rate, era = era, total = total }
end

local function read(state, rule, cost, reading)
  local last, rate, owed = state.time, state.rate, state.used
  local time = now > last and now or last
  if rule.limit > rate then rate = rule.limit end
  local used, era, total, repaid = 0, time, 0, 0
  if owed > 0 then
    local drained, remainder = divide(time - last, rate, state.repaid, rule.period)
    if drained < owed then used, era, total, repaid = owed - drained, state.era, state.total, remainder end
  end
  reading.used, reading.era, reading.time, reading.total, reading.repaid = used, era, time, total, repaid
  return pack('<dddddd', used, era, time, total, repaid, rate), used
end

local function charge(state, rule, reading, cost)
  state.time, state.used, state.repaid = reading.time, reading.used + cost, reading.repaid
  state.rate, state.era, state.total = rule.limit, reading.era, (reading.total + cost) % ${TOTAL_MODULUS}
end

local function refund(state, rule, reading, amount, era, total)
  local left = reading.used - (reading.total - total) % ${TOTAL_MODULUS}
  if reading.era ~= era or left <= 0 then return end
  state.used = state.used - min(amount, left)
  if amount < left then return end
  state.repaid = state.repaid - reading.repaid
  if state.repaid < 0 then state.repaid, state.used = state.repaid + rule.period, state.used + 1 end
end

-- Only a TTL rests on this, so it may be a little late, but never early.
local function expiresAt(state, rule)
  if state.used == 0 then return state.time end
  local wait = ((state.used - 1) * rule.period + (rule.period - state.repaid)) / state.rate * (1 + 2 ^ -48)
  return state.time + (wait < ${LONGEST_WAIT_MS} and wait - wait % 1 + 1 or ${LONGEST_WAIT_MS})
end

local function save(state, rule, key, expiry)
  local keptUntil, renewal = state.keptUntil, false
  if clock then
    keptUntil, renewal = 0, expiry
  elseif expiry > keptUntil then
    -- A key in use gets twice the time it needs, up to a full refill, so that most charges leave its TTL alone.
    local roomy = min(2 * expiry - now, now + floor(rule.capacity * rule.period / rule.limit))
    renewal = keptUntil > 0 and max(expiry, roomy) or expiry
    keptUntil = renewal
  end
  local value = pack('<Bddddddd', FORMAT, keptUntil, state.time, state.used, state.repaid, state.rate, state.era, state.total)
  put(key, value, renewal)
end

return { load = load, read = read, charge = charge, refund = refund, expiresAt = expiresAt, save = save }
`;
