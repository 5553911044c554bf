import { TOTAL_MODULUS } from '@sluicegate/core/internal';

// A log is one string, a header and then 16 bytes an entry, so any entry can be reached without reading the rest.
export const slidingLog: string = `
local HEADER, ENTRY, CHUNK = 41, 16, 32
-- A string holds 512 MB, and failing to extend one would leave half a charge.
local MAX_ENTRIES = 2 ^ 24

-- Entries count from 0. Those before log.dead have expired, and those from log.changed on await saving.
local function load(head, key)
  head = head or ''
  local time, total, newest, dead, count = 0, 0, 0, 0, 0
  if head ~= '' then
    if #head < HEADER or head:byte() ~= FORMAT then return nil end
    time, total, newest, dead, count = unpackFrom('<ddddd', head, 2)
    if not (dead >= 0 and dead <= count and #head >= HEADER + min(count, CHUNK) * ENTRY) then return nil end
  end
  return {
    key = key, time = time, total = total, newest = newest, dead = dead, count = count, changed = count,
    chunk = head, chunkAt = 0, times = {}, starts = {}, 
  }
end

-- Brings the stored entries from index on into log.chunk, and returns where they start in it.
local function seek(log, index, entries)
  local from = HEADER + index * ENTRY
  if from < log.chunkAt or from + entries * ENTRY > log.chunkAt + #log.chunk then
    log.chunk = call('GETRANGE', log.key, digits(from), digits(from + max(entries, CHUNK) * ENTRY - 1))
    log.chunkAt = from
  end
  return from - log.chunkAt + 1
end

-- An entry's time, and the running total before it.
local function entry(log, index)
  if not log.times[index] then
    local at = seek(log, index, 1)
    log.times[index], log.starts[index] = unpackFrom('<dd', log.chunk, at)
  end
  return log.times[index], log.starts[index]
end

local function isBefore(log, index, base, target)
  local time, start = entry(log, index)
  return (base and (start - base) % ${TOTAL_MODULUS} or time) < target
end

-- The first entry whose time is at least target or, given a base, whose start is that far past it.
local function search(log, from, base, target)
  local low, high, step = from, from, 1
  while high < log.count and isBefore(log, high, base, target) do
    low, high, step = high + 1, min(high + step, log.count), step * 2
  end
  while low < high do
    local middle = floor((low + high) / 2)
    if isBefore(log, middle, base, target) then low = middle + 1 else high = middle end
  end
  return low
end

local function read(log, rule, cost, reading)
  local time, used, blocker = max(now, log.time), 0, 0
  local first = log.count
  if log.newest + rule.period > time then first = search(log, log.dead, nil, time - rule.period + 1) end
  if first < log.count then
    local _, base = entry(log, first)
    used = (log.total - base) % ${TOTAL_MODULUS}
    if used + cost > rule.limit then blocker = entry(log, search(log, first, base, used + cost - rule.limit) - 1) end
  end
  reading.used, reading.time, reading.first = used, time, first
  return pack('<dddd', used, time, log.newest, blocker), used
end

local function charge(log, rule, reading, cost)
  log.dead = reading.first
  if log.dead == log.count or log.newest ~= reading.time then
    if log.count >= MAX_ENTRIES then error('a sliding log has outgrown a Redis string; use gcra for so high a limit') end
    log.times[log.count], log.starts[log.count], log.count = reading.time, log.total, log.count + 1
  end
  log.time, log.newest, log.total = reading.time, reading.time, (log.total + cost) % ${TOTAL_MODULUS}
end

local function refund(log, rule, reading, amount, era)
  if era + rule.period <= reading.time then return end
  local index = search(log, reading.first, nil, era)
  if index == log.count or entry(log, index) ~= era then return end
  local nextStart = index + 1 < log.count and select(2, entry(log, index + 1)) or log.total
  local weight = (nextStart - log.starts[index]) % ${TOTAL_MODULUS}
  amount = min(amount, weight)
  local removed = amount == weight and 1 or 0
  for later = index + 1, log.count - 1 do
    local time, start = entry(log, later)
    log.times[later - removed], log.starts[later - removed] = time, (start - amount) % ${TOTAL_MODULUS}
  end
  log.count, log.changed, log.total = log.count - removed, min(log.changed, index), (log.total - amount) % ${TOTAL_MODULUS}
  log.newest = log.count > log.dead and entry(log, log.count - 1) or 0
end

local function expiresAt(log, rule)
  return log.count > log.dead and max(log.time, log.newest + rule.period) or log.time
end

local function save(log, rule, key, expiry)
  -- A short or half-dead log is written anew, and any other is patched in place.
  local patches = log.changed > CHUNK and log.dead * 2 < log.count
  local tail = {}
  for index = max(log.changed, log.dead), log.count - 1 do
    tail[#tail + 1] = pack('<dd', log.times[index], log.starts[index])
  end
  local dropped = patches and 0 or log.dead
  local header = pack('<Bddddd', FORMAT, log.time, log.total, log.newest, log.dead - dropped, log.count - dropped)
  if patches then
    if #tail > 0 then call('SETRANGE', key, digits(HEADER + (log.count - #tail) * ENTRY), table.concat(tail)) end
    call('SETRANGE', key, '0', header)
    call(EXPIRE, key, expiryText(expiry))
  else
    local kept, entries = '', log.changed - log.dead
    if entries > 0 then
      local at = seek(log, log.dead, entries)
      kept = log.chunk:sub(at, at + entries * ENTRY - 1)
    end
    put(key, header .. kept .. table.concat(tail), expiry)
  end
end

return {
  load = load, read = read, charge = charge, refund = refund, expiresAt = expiresAt, save = save,
  firstRead = digits(HEADER + CHUNK * ENTRY - 1),
}
`;
