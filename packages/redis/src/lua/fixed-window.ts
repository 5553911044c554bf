export const fixedWindow: string = `
local function load(value)
  local format, keptUntil, ends, used = FORMAT, 0, 0, 0
  if value then
    if #value ~= 25 then return nil end
    format, keptUntil, ends, used = unpackFrom('<Bddd', value)
  end
  return format == FORMAT and { keptUntil = keptUntil, ends = ends, used = used }
end

local function read(state, rule, cost, reading)
  local used, era = state.used, state.ends
  if now >= era then used, era = 0, now - (now - rule.offset) % rule.period + rule.period end
  reading.used, reading.era = used, era
  return pack('<dd', used, era), used
end

local function charge(state, rule, reading, cost)
  state.ends, state.used = reading.era, reading.used + cost
end

local function refund(state, rule, reading, amount, era)
  if reading.era == era then state.used = state.used - min(amount, reading.used) end
end

local function expiresAt(state)
  return state.ends
end

local function save(state, rule, key, expiry)
  local value = pack('<Bddd', FORMAT, clock and 0 or expiry, state.ends, state.used)
  put(key, value, (clock or expiry > state.keptUntil) and expiry)
end

return { load = load, read = read, charge = charge, refund = refund, expiresAt = expiresAt, save = save }
`;
