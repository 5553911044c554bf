import { TOTAL_MODULUS } from '@sluicegate/core/internal';
import type { LuaAlgorithm } from './algorithm.js';

const [HEADER, ENTRY, CHUNK] = [41, 16, 32];

// A log is one string, a header and then 16 bytes an entry, so any entry can be reached without reading the rest.
// Its state is a table, which stays in `logs` until the script writes.
const prelude = `
  local HEADER, ENTRY, CHUNK = ${HEADER}, ${ENTRY}, ${CHUNK}
  -- A string holds 512 MB, and failing to extend one would leave half a charge.
  local MAX_ENTRIES = 2 ^ 24
  local logs, readings = {}, {}

  -- Entries count from 0. Those before log.dead have expired, and those from log.changed on await saving.
  -- The table also holds the entries that were read or made: a time at 2 * index + 1, and its start after it.
  local function openLog(key, head)
    local time, total, newest, dead, count = 0, 0, 0, 0, 0
    if head ~= '' then
      if #head < HEADER or head:byte() ~= FORMAT then return nil end
      time, total, newest, dead, count = unpackFrom('<ddddd', head, 2)
      if not (dead >= 0 and dead <= count and #head >= HEADER + (count < CHUNK and count or CHUNK) * ENTRY) then return nil end
    end
    return {
      key = key, time = time, total = total, newest = newest, dead = dead, count = count, changed = count,
      chunk = head, chunkAt = 0, expiresAt = false,
    }
  end

  -- Brings the stored entries from index on into log.chunk, and returns where they start in it.
  local function seek(log, index, entries)
    local from = HEADER + index * ENTRY
    if from < log.chunkAt or from + entries * ENTRY > log.chunkAt + #log.chunk then
      log.chunk = call('GETRANGE', log.key, digits('%d', from), digits('%d', from + math.max(entries, CHUNK) * ENTRY - 1))
      log.chunkAt = from
    end
    return from - log.chunkAt + 1
  end

  -- An entry's time, and the running total before it.
  local function entry(log, index)
    local at = 2 * index + 1
    if not log[at] then
      local from = seek(log, index, 1)
      log[at], log[at + 1] = unpackFrom('<dd', log.chunk, from)
    end
    return log[at], log[at + 1]
  end

  -- The first entry whose time is at least target or, given a base, whose start is that far past it.
  -- It gallops, as that entry is mostly near, and then bisects.
  local function search(log, low, base, target)
    local high, step = log.count, 0
    while low < high do
      local probe = (low + high - (low + high) % 2) / 2
      if low + step < probe then probe = low + step end
      local time, start = entry(log, probe)
      if (base and (start - base) % ${TOTAL_MODULUS} or time) < target then low, step = probe + 1, step * 2 + 1 else high = probe end
    end
    return low
  end

  -- A short or half-dead log is written anew, and any other is patched in place.
  local function writeLog(log)
    local patches = log.changed > CHUNK and log.dead * 2 < log.count
    local from, tail = log.changed > log.dead and log.changed or log.dead, {}
    for index = from, log.count - 1 do tail[index - from + 1] = pack('<dd', log[2 * index + 1], log[2 * index + 2]) end
    local dropped = patches and 0 or log.dead
    local header = pack('<Bddddd', FORMAT, log.time, log.total, log.newest, log.dead - dropped, log.count - dropped)
    if patches then
      if #tail > 0 then call('SETRANGE', log.key, digits('%d', HEADER + from * ENTRY), table.concat(tail)) end
      call('SETRANGE', log.key, '0', header)
      call(EXPIRE, log.key, expiryText(log.expiresAt))
    else
      local kept, entries = '', log.changed - log.dead
      if entries > 0 then
        local at = seek(log, log.dead, entries)
        kept = log.chunk:sub(at, at + entries * ENTRY - 1)
      end
      call('SET', log.key, header .. kept .. table.concat(tail), SET_EXPIRY, expiryText(log.expiresAt))
    end
  end`;

export const slidingLog: LuaAlgorithm = {
  prelude,
  state: ['log@'],

  load: `
    log@ = logs[count@]
    if not log@ then
      local head = redis.pcall('GETRANGE', KEYS[count@], '0', '${HEADER + CHUNK * ENTRY - 1}')
      if type(head) == 'string' then
        log@ = openLog(KEYS[count@], head)
      elseif not head.err:find('WRONGTYPE') then
        return head
      end
      logs[count@] = log@
    end
    readable@ = log@ ~= nil
    if not readable@ then old[count@], values[count@] = UNREADABLE, UNREADABLE end`,

  read: `
    local time@, used@, first@ = now > log@.time and now or log@.time, 0, log@.count
    if log@.newest + period@ > time@ then first@ = search(log@, log@.dead, nil, time@ - period@ + 1) end
    if first@ < log@.count then
      local _, base = entry(log@, first@)
      used@ = (log@.total - base) % ${TOTAL_MODULUS}
    end`,

  report: `
    local blocker, excess = 0, used@ + cost@ - limit@
    if used@ > 0 and excess > 0 then blocker = entry(log@, search(log@, first@, (log@.total - used@) % ${TOTAL_MODULUS}, excess) - 1) end
    readingCount = readingCount + 1
    readings[readingCount] = pack('<dddd', used@, time@, log@.newest, blocker)`,

  charge: `
    local log = log@
    log.dead = first@
    if log.dead == log.count or log.newest ~= time@ then
      if log.count >= MAX_ENTRIES then error('a sliding log has outgrown a Redis string; use gcra for so high a limit') end
      log[2 * log.count + 1], log[2 * log.count + 2], log.count = time@, log.total, log.count + 1
    end
    log.time, log.newest, log.total = time@, time@, (log.total + amount) % ${TOTAL_MODULUS}`,

  refund: `
    local log = log@
    local index = search(log, first@, nil, markEra@)
    if index < log.count and entry(log, index) == markEra@ then
      local nextStart = index + 1 < log.count and select(2, entry(log, index + 1)) or log.total
      local weight = (nextStart - log[2 * index + 2]) % ${TOTAL_MODULUS}
      local amount = math.min(cost@, weight)
      local removed = amount == weight and 1 or 0
      for later = index + 1, log.count - 1 do
        local time, start = entry(log, later)
        log[2 * (later - removed) + 1], log[2 * (later - removed) + 2] = time, (start - amount) % ${TOTAL_MODULUS}
      end
      log.count, log.changed, log.total = log.count - removed, math.min(log.changed, index), (log.total - amount) % ${TOTAL_MODULUS}
      log.newest = log.count > log.dead and entry(log, log.count - 1) or 0
    end`,

  clear: `
    log@ = openLog(log@.key, '')
    logs[count@] = log@`,

  save: `
    local log = log@
    log.expiresAt = log.count > log.dead and log.newest + period@ > log.time and log.newest + period@ or log.time
    renews, deletes = true, true`,
};

export const addReadings = `reply = reply .. table.concat(readings, '', 1, readingCount)`;

/** Writes the logs that changed. */
export const writeLogs = `
  for _, log in pairs(logs) do
    if log.expiresAt and log.expiresAt > now then
      writeLog(log)
    elseif log.expiresAt then
      call(EXPIRE, log.key, '0')
    end
  end`;
