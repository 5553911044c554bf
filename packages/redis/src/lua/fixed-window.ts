export const fixedWindow: string = `
local fixedWindow = {}

function fixedWindow.load(key)
  local value = key and fetch('GET', key)
  if not value then return { ends = 0, used = 0, expiresAt = false } end
  if #value ~= 17 or value:byte() ~= FORMAT then return nil end
  local ends, used = unpackFrom('<dd', value, 2)
  return { ends = ends, used = used, expiresAt = false }
end

function fixedWindow.read(state, rule, cost, reading)
  local used, era = state.used, state.ends
  if now >= era then used, era = 0, now - (now - rule.offset) % rule.period + rule.period end
  reading.used, reading.era = used, era
  return pack('<dd', used, era)
end

function fixedWindow.charge(state, rule, reading, cost)
  state.ends, state.used = reading.era, reading.used + cost
end

function fixedWindow.refund(state, rule, reading, amount, era)
  if reading.era == era then state.used = state.used - min(amount, reading.used) end
end

function fixedWindow.expiresAt(state)
  return state.ends
end

function fixedWindow.save(state, key, expiry)
  call('SET', key, pack('<Bdd', FORMAT, state.ends, state.used), SET_EXPIRY, expiry)
end
`;
