import { LONGEST_WAIT_MS } from '@sluicegate/core/kit';

export const gcra: string = `
local gcra = {}

function gcra.load(key)
  local value = key and fetch('GET', key)
  if not value then return { time = 0, used = 0, repaid = 0, rate = 0, era = 0, total = 0, expiresAt = false } end
  if #value ~= 49 or value:byte() ~= FORMAT then return nil end
  local time, used, repaid, rate, era, total = unpackFrom('<dddddd', value, 2)
  return { time = time, used = used, repaid = repaid, rate = rate, era = era, total = total, expiresAt = false }
end

function gcra.read(state, rule, cost, reading)
  local time, rate = state.time, state.rate
  if now > time then time = now end
  if rule.limit > rate then rate = rule.limit end
  local used, era, total, repaid = 0, time, 0, 0
  if state.used > 0 then
    local drained, remainder = divide(time - state.time, rate, state.repaid, rule.period)
    if drained < state.used then used, era, total, repaid = state.used - drained, state.era, state.total, remainder end
  end
  reading.used, reading.era, reading.time, reading.total, reading.repaid = used, era, time, total, repaid
  return pack('<dddddd', used, era, time, total, repaid, rate)
end

function gcra.charge(state, rule, reading, cost)
  state.time, state.used, state.repaid = reading.time, reading.used + cost, reading.repaid
  state.rate, state.era, state.total = rule.limit, reading.era, wrap(reading.total + cost)
end

function gcra.refund(state, rule, reading, amount, era, total)
  local left = reading.used - wrap(reading.total - total)
  if reading.era ~= era or left <= 0 then return end
  state.used = state.used - min(amount, left)
  if amount < left then return end
  state.repaid = state.repaid - reading.repaid
  if state.repaid < 0 then state.repaid, state.used = state.repaid + rule.period, state.used + 1 end
end

-- Only a TTL rests on this, so it may be a little late, but never early.
function gcra.expiresAt(state, rule)
  if state.used == 0 then return state.time end
  local debt = (state.used - 1) * rule.period + (rule.period - state.repaid)
  return state.time + min(floor(debt / state.rate * (1 + 2 ^ -48)) + 1, ${LONGEST_WAIT_MS})
end

function gcra.save(state, key, expiry)
  local value = pack('<Bdddddd', FORMAT, state.time, state.used, state.repaid, state.rate, state.era, state.total)
  call('SET', key, value, SET_EXPIRY, expiry)
end
`;
