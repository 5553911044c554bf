-- KEYS are the key that remembers the reply, then the counts, with logs and slots last. ARGV[1] is the packed batch.
local KEYS, payload, call, pack, unpackFrom, sprintf = KEYS, ARGV[1], redis.call, struct.pack, struct.unpack, string.format
local FORMAT, EXTENDED_FORMAT, MISSING, UNREADABLE = 1, 2, '\0', '\255'
local serial, now, notBefore, deadline, replyTtl, lastPacked, segmentsEnd, at = unpackFrom('<dddddHI4', payload)
local old
if lastPacked > 16 then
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
local clock, SET_EXPIRY, EXPIRE, expiryShift = now >= 0, 'PX', 'PEXPIRE', 3600000 - now
if not clock then
  local time = redis.pcall('TIME')
  if time.err then
    return redis.error_reply('ERR Redis refused TIME (' .. time.err .. '). Allow that command, or give redisStore the clock option: { clock: systemClock }')
  end
  local milliseconds = time[2] / 1000
  now, SET_EXPIRY, EXPIRE, expiryShift = time[1] * 1000 + (milliseconds - milliseconds % 1), 'PXAT', 'PEXPIREAT', 0
end
if now < notBefore or now > deadline then return pack('<dddd', 0, 0, now, -1) end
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
local values, expiries, writes, usesSet, usesExpire = { unpack(old) }, {}, false, false, false
local readings, readingCount = {}, 0
local logs = {}
local ENTRY = 16

local function readBytes(key, from, length)
  return call('GETRANGE', key, sprintf('%d', from), sprintf('%d', from + length - 1))
end

-- Brings the stored entries from index on into log.chunk, and returns where they start in it.
local function seek(log, index, entries)
  local from, length = (log.entriesAt or 1) + index * ENTRY, entries * ENTRY
  if from < log.chunkAt or from + length > log.chunkAt + #log.chunk then
    log.chunk, log.chunkAt = readBytes(log.key, from, math.max(length, 512)), from
    -- Entries that a damaged value lacks read as NaN.
    if #log.chunk < length then log.chunk = string.rep('\255', length) end
  end
  return from - log.chunkAt + 1
end

-- The byte offset and the amount of the first raise at or after this time.
local function raiseFor(raises, time)
  local low, high = 0, #raises / ENTRY
  while low < high do
    local middle = math.floor((low + high) / 2)
    if unpackFrom('<d', raises, middle * ENTRY + 1) < time then low = middle + 1 else high = middle end
  end
  return low * ENTRY, low * ENTRY < #raises and unpackFrom('<d', raises, low * ENTRY + 9) or 0
end

-- An entry's time, and the running total before it. Past the last entry, that is the log's total.
-- Entries count from 0, and those before log.dead have expired. The table has each new or changed entry: its time at
-- 2 * index + 1, then its start. Those are the entries from log.changed on, and the ranges in log.patches.
local function entry(log, index)
  if index == log.count then return math.huge, log.total end
  local time, start = log[2 * index + 1], log[2 * index + 2]
  if not time then
    local from = seek(log, index, 1)
    time, start = unpackFrom('<dd', log.chunk, from)
  end
  if not log.raises then return time, start end
  return time, (start + select(2, raiseFor(log.raises, time))) % 4503599627370496
end

-- Formats 1 and 2 have a header and then the entries. In format 2 there follow the hold, or zeros, then how many
-- raises there are, and a time and an amount for each.
local function openOldLog(key, head)
  if #head < 41 then return nil end
  local format, time, total, newest, dead, count = unpackFrom('<Bddddd', head)
  local isSound = time >= 0 and total >= 0 and newest >= 0 and dead >= 0 and count >= 0
    and time % 1 + total % 1 + newest % 1 + dead % 1 + count % 1 == 0
    and time + total + newest + dead + count < 2 ^ 55
    and time < 4504699138998272 and newest < 4504699138998272
  if not isSound or dead > count or count > 2 ^ 24 or format ~= FORMAT and format ~= EXTENDED_FORMAT then return nil end
  local size, raises, hold = 41 + count * ENTRY, false, false
  if #head < size and readBytes(key, size - 1, 1) == '' then return nil end
  if format == EXTENDED_FORMAT then
    local extension = readBytes(key, size, 40)
    if #extension < 40 then return nil end
    local blockedUntil, bookedUntil, strikes, strikesUntil = unpackFrom('<dddd', extension, 1)
    hold = blockedUntil >= 0 and bookedUntil >= 0 and strikes >= 0 and strikesUntil >= 0
      and blockedUntil % 1 + bookedUntil % 1 + strikes % 1 + strikesUntil % 1 == 0
      and blockedUntil + bookedUntil + strikes + strikesUntil < 2 ^ 55
      and { blockedUntil = blockedUntil, bookedUntil = bookedUntil, strikes = strikes, strikesUntil = strikesUntil }
    if not hold then return nil end
    if math.max(hold.blockedUntil, hold.bookedUntil, hold.strikesUntil) == 0 then hold = false end
    local length = unpackFrom('<d', extension, 33) * ENTRY
    if length ~= 0 or not hold then
      raises = length > 0 and length < 2 ^ 24 and length % ENTRY == 0 and readBytes(key, size + 40, length)
      if not raises or #raises ~= length then return nil end
    end
  end
  return {
    key = key, time = time, total = total, newest = newest, dead = dead, count = count, raises = raises, hold = hold,
    keptUntil = 0, size = 0, changed = count, chunk = head, chunkAt = 0, entriesAt = 41,
  }
end

-- A log whose size is 0 will be written anew. Any other is patched in place.
local function newLog(key)
  return {
    key = key, keptUntil = 0, time = 0, total = 0, newest = 0, oldest = 0, base = 0,
    dead = 0, count = 0, size = 0, changed = 0, chunk = '', chunkAt = 0,
  }
end

local function openLog(key, tail)
  local length = #tail
  if length == 0 then return newLog(key) end
  -- An older value ends with the top byte of a whole double, which is 0 or at least 63.
  if tail:byte(-1) ~= 3 then
    local log = openOldLog(key, readBytes(key, 0, 41))
    if log then log.oldest, log.base = entry(log, log.dead) end
    return log
  end
  if length <= 69 then return nil end
  local keptUntil, time, total, newest, oldest, base, dead, count, spare, extra, size = unpackFrom('<ddddddI4I4I4I4I4B', tail, length - 68)
  local isSound = keptUntil >= 0 and time >= 0 and total >= 0 and newest >= 0 and oldest >= 0 and base >= 0
    and keptUntil % 1 + time % 1 + total % 1 + newest % 1 + oldest % 1 + base % 1 == 0
    and keptUntil + time + total + newest + oldest + base < 2 ^ 55
    and time < 4504699138998272 and newest < 4504699138998272 and dead <= count and count <= 2 ^ 24
    and size == count * ENTRY + spare + extra + 70 and size < 2 ^ 29
    and (size > length and length == 198 or size == length and tail:byte() == 3)
  if not isSound then return nil end
  -- The fields that most logs lack are left out, so that a charge does not make Lua resize the table.
  local log = {
    key = key, keptUntil = keptUntil, time = time, total = total, newest = newest, oldest = oldest, base = base,
    dead = dead, count = count, size = size, changed = count, chunk = tail, chunkAt = size - length,
  }
  if extra > 0 then
    local from = -69 - extra
    local bytes = -from <= length and tail:sub(from, -70) or readBytes(key, size + from, extra)
    if #bytes ~= extra or extra < 32 or extra % ENTRY ~= 0 then return nil end
    local blockedUntil, bookedUntil, strikes, strikesUntil = unpackFrom('<dddd', bytes, 1)
    log.hold = blockedUntil >= 0 and bookedUntil >= 0 and strikes >= 0 and strikesUntil >= 0
      and blockedUntil % 1 + bookedUntil % 1 + strikes % 1 + strikesUntil % 1 == 0
      and blockedUntil + bookedUntil + strikes + strikesUntil < 2 ^ 55
      and { blockedUntil = blockedUntil, bookedUntil = bookedUntil, strikes = strikes, strikesUntil = strikesUntil }
    if not log.hold then return nil end
    if math.max(log.hold.blockedUntil, log.hold.bookedUntil, log.hold.strikesUntil) == 0 then log.hold = false end
    log.raises = extra > 32 and bytes:sub(33)
    if not (log.hold or log.raises) then return nil end
  end
  return log
end

local function packEntries(log, from, to)
  if to == from + 1 then return pack('<dd', log[2 * from + 1], log[2 * from + 2]) end
  local packed = {}
  for index = from, to - 1 do packed[index - from + 1] = pack('<dd', log[2 * index + 1], log[2 * index + 2]) end
  return table.concat(packed)
end

-- The first entry whose time is at least target or, given a base, whose start is that far past it.
-- An exponential search, since the entry is mostly near low.
local function search(log, low, target, base)
  local high, step = log.count, 0
  while low < high do
    local probe = (low + high - (low + high) % 2) / 2
    if low + step < probe then probe = low + step end
    local time, start = entry(log, probe)
    if (base and (start - base) % 4503599627370496 or time) < target then low, step = probe + 1, step * 2 + 1 else high = probe end
  end
  return low
end
local lists = {}
local NO_HOLD = '\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0'

-- Leases count from 0. A list that was stored with several pages notes its changed pages in list.dirty. Any other
-- list has all its pages, and is written anew.
local function newList(key, time, hold)
  return {
    '', key = key, time = time, sum = 0, held = 0, first = 0, count = 0, hold = hold,
    endedBy = math.huge, live = 0, liveHeld = 0, used = 0, oldest = 0, newest = 0,
  }
end

-- The page that has a lease, how many of its bytes lie before the lease, and its number.
local function pageOf(list, index)
  local before = index % 16
  local page = (index - before) / 16 + 1
  if not list[page] then
    local from = 73 + (index - before) * 24
    list[page] = call('GETRANGE', list.key, sprintf('%d', from), sprintf('%d', from + 383))
  end
  return list[page], before * 24, page
end

local function leaseAt(list, index)
  local bytes, at = list[1], index * 24
  if index >= 16 then bytes, at = pageOf(list, index) end
  local time, id, weight = unpackFrom('<ddd', bytes, at + 1)
  if not (time >= 0 and time <= list.time and weight >= 0 and weight <= 2251799813685248 and time % 1 + weight % 1 == 0) then list.isDamaged = true end
  return time, id, weight
end

local function append(list, time, id, weight)
  -- A string holds 512 MB, and failing to extend one would leave half a charge.
  if list.count >= 2 ^ 24 then error('a count of slots has outgrown a Redis string') end
  local lease, page = pack('<ddd', time, id, weight), list.count / 16 + 1
  if page % 1 == 0 then
    list[page] = lease
  else
    local bytes, at
    bytes, at, page = pageOf(list, list.count)
    list[page] = (#bytes > at and bytes:sub(1, at) or bytes) .. lease
  end
  if list.dirty then list.dirty[page] = true end
  list.count, list.held, list.sum, list.newest = list.count + 1, list.held + 1, list.sum + weight, time
end

-- Formats 1 and 2 keep slots as a sliding log. Each entry becomes a lease with the id 0, which nobody owns.
local function listFromLog(key, head)
  local ENTRY = 16
  local function readBytes(key, from, length)
    return call('GETRANGE', key, sprintf('%d', from), sprintf('%d', from + length - 1))
  end
  -- Brings the stored entries from index on into log.chunk, and returns where they start in it.
  local function seek(log, index, entries)
    local from, length = (log.entriesAt or 1) + index * ENTRY, entries * ENTRY
    if from < log.chunkAt or from + length > log.chunkAt + #log.chunk then
      log.chunk, log.chunkAt = readBytes(log.key, from, math.max(length, 512)), from
      -- Entries that a damaged value lacks read as NaN.
      if #log.chunk < length then log.chunk = string.rep('\255', length) end
    end
    return from - log.chunkAt + 1
  end
  -- The byte offset and the amount of the first raise at or after this time.
  local function raiseFor(raises, time)
    local low, high = 0, #raises / ENTRY
    while low < high do
      local middle = math.floor((low + high) / 2)
      if unpackFrom('<d', raises, middle * ENTRY + 1) < time then low = middle + 1 else high = middle end
    end
    return low * ENTRY, low * ENTRY < #raises and unpackFrom('<d', raises, low * ENTRY + 9) or 0
  end
  -- An entry's time, and the running total before it. Past the last entry, that is the log's total.
  -- Entries count from 0, and those before log.dead have expired. The table has each new or changed entry: its time at
  -- 2 * index + 1, then its start. Those are the entries from log.changed on, and the ranges in log.patches.
  local function entry(log, index)
    if index == log.count then return math.huge, log.total end
    local time, start = log[2 * index + 1], log[2 * index + 2]
    if not time then
      local from = seek(log, index, 1)
      time, start = unpackFrom('<dd', log.chunk, from)
    end
    if not log.raises then return time, start end
    return time, (start + select(2, raiseFor(log.raises, time))) % 4503599627370496
  end
  -- Formats 1 and 2 have a header and then the entries. In format 2 there follow the hold, or zeros, then how many
  -- raises there are, and a time and an amount for each.
  local function openOldLog(key, head)
    if #head < 41 then return nil end
    local format, time, total, newest, dead, count = unpackFrom('<Bddddd', head)
    local isSound = time >= 0 and total >= 0 and newest >= 0 and dead >= 0 and count >= 0
      and time % 1 + total % 1 + newest % 1 + dead % 1 + count % 1 == 0
      and time + total + newest + dead + count < 2 ^ 55
      and time < 4504699138998272 and newest < 4504699138998272
    if not isSound or dead > count or count > 2 ^ 24 or format ~= FORMAT and format ~= EXTENDED_FORMAT then return nil end
    local size, raises, hold = 41 + count * ENTRY, false, false
    if #head < size and readBytes(key, size - 1, 1) == '' then return nil end
    if format == EXTENDED_FORMAT then
      local extension = readBytes(key, size, 40)
      if #extension < 40 then return nil end
      local blockedUntil, bookedUntil, strikes, strikesUntil = unpackFrom('<dddd', extension, 1)
      hold = blockedUntil >= 0 and bookedUntil >= 0 and strikes >= 0 and strikesUntil >= 0
        and blockedUntil % 1 + bookedUntil % 1 + strikes % 1 + strikesUntil % 1 == 0
        and blockedUntil + bookedUntil + strikes + strikesUntil < 2 ^ 55
        and { blockedUntil = blockedUntil, bookedUntil = bookedUntil, strikes = strikes, strikesUntil = strikesUntil }
      if not hold then return nil end
      if math.max(hold.blockedUntil, hold.bookedUntil, hold.strikesUntil) == 0 then hold = false end
      local length = unpackFrom('<d', extension, 33) * ENTRY
      if length ~= 0 or not hold then
        raises = length > 0 and length < 2 ^ 24 and length % ENTRY == 0 and readBytes(key, size + 40, length)
        if not raises or #raises ~= length then return nil end
      end
    end
    return {
      key = key, time = time, total = total, newest = newest, dead = dead, count = count, raises = raises, hold = hold,
      keptUntil = 0, size = 0, changed = count, chunk = head, chunkAt = 0, entriesAt = 41,
    }
  end
  local log = openOldLog(key, head)
  if not log then return nil end
  local list = newList(key, log.time, log.hold)
  for index = log.dead, log.count - 1 do
    local time, start = entry(log, index)
    local weight = (select(2, entry(log, index + 1)) - start) % 4503599627370496
    if not (time >= 0 and time <= list.time and weight >= 0 and weight <= 2251799813685248 and time % 1 + weight % 1 == 0 and time >= list.newest) then return nil end
    if weight > 0 then append(list, time, 0, weight) end
  end
  return list.sum <= 2251799813685248 and list or nil
end

local function openList(key, head)
  if head == '' then return newList(key, 0, false) end
  if #head < 73 or head:byte() ~= 3 then return listFromLog(key, head) end
  local _, time, sum, held, first, count, hold = unpackFrom('<Bdddddc32', head)
  local isSound = time >= 0 and sum >= 0 and held >= 0 and first >= 0 and count >= 0
    and time % 1 + sum % 1 + held % 1 + first % 1 + count % 1 == 0
    and time + sum + held + first + count < 2 ^ 55
    and time < 4504699138998272 and sum <= 2251799813685248 and (held > 0 or sum == 0) and first + held <= count and count <= 2 ^ 24
  if not isSound or count > 2 * held + 8 then return nil end
  local list = newList(key, time, false)
  list[1], list.sum, list.held, list.first, list.count = head:sub(74), sum, held, first, count
  -- Only a list that is patched in place may have bytes left over past its end.
  if count <= 16 then
    if #list[1] ~= count * 24 then return nil end
  else
    local bytes, at = pageOf(list, count - 1)
    if #bytes < at + 24 then return nil end
    list.dirty = {}
  end
  if hold ~= NO_HOLD then
    local blockedUntil, bookedUntil, strikes, strikesUntil = unpackFrom('<dddd', hold, 1)
    list.hold = blockedUntil >= 0 and bookedUntil >= 0 and strikes >= 0 and strikesUntil >= 0
      and blockedUntil % 1 + bookedUntil % 1 + strikes % 1 + strikesUntil % 1 == 0
      and blockedUntil + bookedUntil + strikes + strikesUntil < 2 ^ 55
      and { blockedUntil = blockedUntil, bookedUntil = bookedUntil, strikes = strikes, strikesUntil = strikesUntil }
    if not list.hold then return nil end
  end
  return list
end

-- Skips the gaps at both ends, and the leases taken at endedBy or before, which stay in the list. From list.live on
-- there are then list.liveHeld leases, which weigh list.used, and whose times go from list.oldest to list.newest.
local function findLive(list, endedBy)
  if endedBy < list.endedBy then list.live, list.liveHeld, list.used = list.first, list.held, list.sum end
  local live, held, used, count, oldest, _, weight = list.live, list.liveHeld, list.used, list.count, 0
  while live < count do
    oldest, _, weight = leaseAt(list, live)
    if weight ~= 0 then
      if oldest > endedBy then break end
      held, used = held - 1, used - weight
    end
    live = live + 1
  end
  list.oldest, list.newest = oldest, oldest
  while count > list.first and count - 1 ~= live do
    local time, _, lastWeight = leaseAt(list, count - 1)
    if lastWeight ~= 0 then
      list.newest = time
      break
    end
    count = count - 1
  end
  local isSound
  if live >= count then
    live, isSound = count, held == 0 and used == 0
  elseif live == count - 1 then
    isSound = held == 1 and used == weight
  else
    isSound = held > 1 and used - weight >= held - 1 and list.oldest <= list.newest
  end
  if not isSound then list.isDamaged = true elseif held == list.held then list.first = live end
  list.endedBy, list.live, list.liveHeld, list.used, list.count = endedBy, live, held, used, count
end

-- The place and weight of a lease that has not ended, or nil. It lies at the time since, or later if it was renewed.
local function findLease(list, since, id)
  -- The ids of one millisecond are in no order, but those of equal calls rise, and only such calls can be very many.
  local from, low, high, step = list.live, list.live, list.count, 0
  while low < high do
    local probe = (low + high - (low + high) % 2) / 2
    if low + step < probe then probe = low + step end
    local time, itsId, weight = leaseAt(list, probe)
    if itsId == id and weight ~= 0 then return probe, weight end
    if time < since then from = probe + 1 end
    if time < since or time == since and itsId < id then low, step = probe + 1, step * 2 + 1 else high = probe end
  end
  local wanted = pack('<d', id)
  while from < list.count do
    local bytes, at, page = pageOf(list, from)
    local found = bytes:find(wanted, at + 9, true)
    from = found and (page - 1) * 16 + math.floor((found - 1) / 24) or page * 16
    if found and from < list.count then
      local _, itsId, weight = leaseAt(list, from)
      if itsId == id and weight ~= 0 then return from, weight end
      from = from + 1
    end
  end
  return nil
end

-- The same leases without their gaps. A damaged list stays as it is, and no later script will open it.
local function compacted(list)
  local copy = newList(list.key, list.time, list.hold)
  for index = list.first, list.count - 1 do
    local time, id, weight = leaseAt(list, index)
    if time < copy.newest then list.isDamaged = true end
    if weight > 0 then append(copy, time, id, weight) end
  end
  if copy.sum ~= list.sum or copy.held ~= list.held then list.isDamaged = true end
  return list.isDamaged and list or copy
end
while at < segmentsEnd do
  local runs, eachRepeats, itemCount, termsAt, intentAt, leaseIdsAt, rangesAt = unpackFrom('<HI4BI4I4I4', payload, at)
  at = rangesAt + 4 * itemCount
  for run = 0, runs - 1 do
    local repeats = eachRepeats
    -- When only some repeats fit, the loop runs again for the rest, so that a log reports what refused them.
    -- It also runs again for each reserved call, which is read and charged as of the reserved time.
    local asOf, shadowed = now, repeats
    repeat
      local admitted = repeats
      local readingsBefore, allReadable = readingCount, true
      for item = 0, itemCount - 1 do
        local firstCount, step = unpackFrom('<Hh', payload, rangesAt + 4 * item)
        local count, readable, changed, hold = firstCount + step * run, false, false, false
        local algorithm, role, limit, capacity, period, offset, cost, markAt = unpackFrom('<BBdddddI4', payload, termsAt + 46 * item)
        if algorithm == 1 then -- gcra
          local keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedDebtStart, storedTotal
          local value = values[count]
          hold, readable = false, true
          if value == MISSING then
            keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedDebtStart, storedTotal = 0, 0, 0, 0, 0, 0, 0
          else
            local format, expected
            if #value == 57 then
              expected = FORMAT
            elseif #value == 89 then
              local blockedUntil, bookedUntil, strikes, strikesUntil = unpackFrom('<dddd', value, 58)
              hold = blockedUntil >= 0 and bookedUntil >= 0 and strikes >= 0 and strikesUntil >= 0
                and blockedUntil % 1 + bookedUntil % 1 + strikes % 1 + strikesUntil % 1 == 0
                and blockedUntil + bookedUntil + strikes + strikesUntil < 2 ^ 55
                and { blockedUntil = blockedUntil, bookedUntil = bookedUntil, strikes = strikes, strikesUntil = strikesUntil }
              expected = hold and EXTENDED_FORMAT
            end
            if expected then format, keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedDebtStart, storedTotal = unpackFrom('<Bddddddd', value) end
            if not (expected and format == expected and keptUntil >= 0 and storedTime >= 0 and storedUsed >= 0 and storedRepaid >= 0 and storedRate >= 0 and storedDebtStart >= 0 and storedTotal >= 0
              and keptUntil % 1 + storedTime % 1 + storedUsed % 1 + storedRepaid % 1 + storedRate % 1 + storedDebtStart % 1 + storedTotal % 1 == 0
              and keptUntil + storedTime + storedUsed + storedRepaid + storedRate + storedDebtStart + storedTotal < 2 ^ 55 and storedRepaid < period) then
              readable, old[count], values[count] = false, UNREADABLE, UNREADABLE
            end
          end
          if readable then
            local time = asOf > storedTime and asOf or storedTime
            local used, repaid, debtStart, total = 0, 0, time, 0
            if storedUsed > 0 then
              local elapsed, rate = time - storedTime, limit > storedRate and limit or storedRate
              local paid = elapsed * rate + storedRepaid
              local remainder = paid % period
              local drained = (paid - remainder) / period
              if paid >= 4503599627370496 then
                local quotient, rest = 0, 0
                local whole = math.floor(rate / period)
                for shift = 52, 0, -4 do
                  rest = rest * 16 + math.floor(elapsed / 2 ^ shift) % 16 * (rate - whole * period)
                  local digit = math.floor(rest / period)
                  quotient, rest = quotient * 16 + digit, rest - digit * period
                end
                local carry = math.floor((rest + storedRepaid) / period)
                quotient, rest = elapsed * whole + quotient + carry, rest + storedRepaid - carry * period
                drained, remainder = quotient, rest
              end
              if drained < storedUsed then used, repaid, debtStart, total = storedUsed - drained, remainder, storedDebtStart, storedTotal end
            end
            if role == 1 then -- fit
              local room = capacity - used
              if cost * admitted > room then admitted = cost > room and 0 or math.floor(room / cost) end
              if hold and (hold.blockedUntil > now or hold.bookedUntil > now) then admitted = 0 end
            elseif role == 2 or role == 3 or role == 4 or role == 5 or role == 8 or role == 9 or role == 10 then -- force, refund, watch, report, clear, block, unblock, restore
            elseif role == 6 then -- shadow
              local room = capacity - used
              if cost * shadowed > room then shadowed = cost > room and 0 or math.floor(room / cost) end
              if hold and (hold.blockedUntil > now or hold.bookedUntil > now) then shadowed = 0 end
            elseif role == 7 then -- renew
              if not false then admitted = 0 end
            else
              error('unknown role ' .. role)
            end
          else
            allReadable = false
          end
        elseif algorithm == 3 then -- fixedWindow
          local keptUntil, storedEnd, storedUsed
          local value = values[count]
          hold, readable = false, true
          if value == MISSING then
            keptUntil, storedEnd, storedUsed = 0, 0, 0
          else
            local format, expected
            if #value == 25 then
              expected = FORMAT
            elseif #value == 57 then
              local blockedUntil, bookedUntil, strikes, strikesUntil = unpackFrom('<dddd', value, 26)
              hold = blockedUntil >= 0 and bookedUntil >= 0 and strikes >= 0 and strikesUntil >= 0
                and blockedUntil % 1 + bookedUntil % 1 + strikes % 1 + strikesUntil % 1 == 0
                and blockedUntil + bookedUntil + strikes + strikesUntil < 2 ^ 55
                and { blockedUntil = blockedUntil, bookedUntil = bookedUntil, strikes = strikes, strikesUntil = strikesUntil }
              expected = hold and EXTENDED_FORMAT
            end
            if expected then format, keptUntil, storedEnd, storedUsed = unpackFrom('<Bddd', value) end
            if not (expected and format == expected and keptUntil >= 0 and storedEnd >= 0 and storedUsed >= 0
              and keptUntil % 1 + storedEnd % 1 + storedUsed % 1 == 0
              and keptUntil + storedEnd + storedUsed < 2 ^ 55) then
              readable, old[count], values[count] = false, UNREADABLE, UNREADABLE
            end
          end
          if readable then
            local used, windowEnd = storedUsed, storedEnd
            if asOf >= windowEnd then used, windowEnd = 0, asOf - (asOf - offset) % period + period end
            if role == 1 then -- fit
              local room = capacity - used
              if cost * admitted > room then admitted = cost > room and 0 or math.floor(room / cost) end
              if hold and (hold.blockedUntil > now or hold.bookedUntil > now) then admitted = 0 end
            elseif role == 2 or role == 3 or role == 4 or role == 5 or role == 8 or role == 9 or role == 10 then -- force, refund, watch, report, clear, block, unblock, restore
            elseif role == 6 then -- shadow
              local room = capacity - used
              if cost * shadowed > room then shadowed = cost > room and 0 or math.floor(room / cost) end
              if hold and (hold.blockedUntil > now or hold.bookedUntil > now) then shadowed = 0 end
            elseif role == 7 then -- renew
              if not false then admitted = 0 end
            else
              error('unknown role ' .. role)
            end
          else
            allReadable = false
          end
        elseif algorithm == 2 then -- slidingLog
          local log
          log = logs[count]
          if not log then
            local bytes = redis.pcall('GETRANGE', KEYS[count], '-198', '-1')
            if type(bytes) == 'string' then
              -- GETRANGE reads a missing key as it does one that was emptied.
              if bytes ~= '' or call('EXISTS', KEYS[count]) == 0 then log = openLog(KEYS[count], bytes) end
            elseif not bytes.err:find('WRONGTYPE') then
              return bytes
            end
            logs[count] = log
            local stored = log and log.hold
            if stored then old[count] = string.char(EXTENDED_FORMAT) .. pack('<dddd', stored.blockedUntil, stored.bookedUntil, stored.strikes, stored.strikesUntil) end
          end
          readable, hold = log ~= nil, log and log.hold
          if not readable then old[count], values[count] = UNREADABLE, UNREADABLE end
          if readable then
            local time, used, first = asOf > log.time and asOf or log.time, 0, log.count
            local oldest = time
            if log.newest + period > time and log.dead < log.count then
              local base = log.base
              first, oldest = log.dead, log.oldest
              if oldest + period <= time then
                first = search(log, first + 1, time - period + 1)
                oldest, base = entry(log, first)
              end
              used = (log.total - base) % 4503599627370496
              -- The newest entry is live, so something must be.
              if not (oldest <= log.newest and used > 0 and used % 1 == 0) then used = 4503599627370496 end
            end
            if role == 1 then -- fit
              local blocker, excess = oldest, used + cost - capacity
              -- Only under a raise can the oldest entry weigh less than 1.
              if excess > (log.raises and 0 or 1) and used > 0 and used < 4503599627370496 then
                blocker = entry(log, search(log, first, excess, (log.total - used) % 4503599627370496) - 1)
              end
              readingCount = readingCount + 1
              readings[readingCount] = pack('<dddd', used, time, log.newest, blocker)
              local room = capacity - used
              if cost * admitted > room then admitted = cost > room and 0 or math.floor(room / cost) end
              if hold and (hold.blockedUntil > now or hold.bookedUntil > now) then admitted = 0 end
            elseif role == 2 or role == 4 or role == 5 or role == 8 or role == 9 or role == 10 then -- force, watch, report, clear, block, unblock, restore
              local blocker, excess = oldest, used + cost - capacity
              -- Only under a raise can the oldest entry weigh less than 1.
              if excess > (log.raises and 0 or 1) and used > 0 and used < 4503599627370496 then
                blocker = entry(log, search(log, first, excess, (log.total - used) % 4503599627370496) - 1)
              end
              readingCount = readingCount + 1
              readings[readingCount] = pack('<dddd', used, time, log.newest, blocker)
            elseif role == 3 then -- refund
              readingCount = readingCount + 1
              readings[readingCount] = pack('<dddd', used, time, log.newest, oldest)
            elseif role == 6 then -- shadow
              local blocker, excess = oldest, used + cost - capacity
              -- Only under a raise can the oldest entry weigh less than 1.
              if excess > (log.raises and 0 or 1) and used > 0 and used < 4503599627370496 then
                blocker = entry(log, search(log, first, excess, (log.total - used) % 4503599627370496) - 1)
              end
              readingCount = readingCount + 1
              readings[readingCount] = pack('<dddd', used, time, log.newest, blocker)
              local room = capacity - used
              if cost * shadowed > room then shadowed = cost > room and 0 or math.floor(room / cost) end
              if hold and (hold.blockedUntil > now or hold.bookedUntil > now) then shadowed = 0 end
            elseif role == 7 then -- renew
              readingCount = readingCount + 1
              readings[readingCount] = pack('<dddd', used, time, log.newest, oldest)
              if not false then admitted = 0 end
            else
              error('unknown role ' .. role)
            end
          else
            allReadable = false
          end
        elseif algorithm == 4 then -- concurrency
          local list
          list = lists[count]
          if not list then
            -- An item without a cost is mostly a waiter's check for a claim, and most counts have none.
            if cost == 0 and call('EXISTS', KEYS[count]) == 0 then
              list = newList(KEYS[count], 0, false)
            else
              local bytes = redis.pcall('GETRANGE', KEYS[count], '0', '456')
              if type(bytes) == 'string' then
                -- GETRANGE reads a missing key as it does one that was emptied.
                if bytes ~= '' or call('EXISTS', KEYS[count]) == 0 then list = openList(KEYS[count], bytes) end
              elseif not bytes.err:find('WRONGTYPE') then
                return bytes
              end
            end
            if list and list.count > 0 then
              findLive(list, (now > list.time and now or list.time) - period)
              if list.isDamaged then list = nil end
            end
            lists[count] = list
            local stored = list and list.hold
            if stored then old[count] = string.char(EXTENDED_FORMAT) .. pack('<dddd', stored.blockedUntil, stored.bookedUntil, stored.strikes, stored.strikesUntil) end
          end
          readable, hold = list ~= nil, list and list.hold
          if not readable then old[count], values[count] = UNREADABLE, UNREADABLE end
          if readable then
            local time = asOf > list.time and asOf or list.time
            if list.count > 0 and list.endedBy ~= time - period then findLive(list, time - period) end
            local used = list.isDamaged and 4503599627370496 or list.used
            if role == 1 then -- fit
              local blocker, excess, index = used > 0 and list.oldest or time, used + cost - capacity, list.live
              while excess > 0 and blocker + period < now + 1000 and index < list.count do
                local time, _, weight = leaseAt(list, index)
                blocker, excess, index = time, excess - weight, index + 1
              end
              if list.isDamaged then used = 4503599627370496 end
              readingCount = readingCount + 1
              readings[readingCount] = pack('<ddddd', used, time, list.newest, blocker, 0)
              local room = capacity - used
              if cost * admitted > room then admitted = cost > room and 0 or math.floor(room / cost) end
              if hold and (hold.blockedUntil > now or hold.bookedUntil > now) then admitted = 0 end
            elseif role == 2 or role == 4 or role == 5 or role == 8 or role == 9 or role == 10 then -- force, watch, report, clear, block, unblock, restore
              local blocker, excess, index = used > 0 and list.oldest or time, used + cost - capacity, list.live
              while excess > 0 and blocker + period < now + 1000 and index < list.count do
                local time, _, weight = leaseAt(list, index)
                blocker, excess, index = time, excess - weight, index + 1
              end
              if list.isDamaged then used = 4503599627370496 end
              readingCount = readingCount + 1
              readings[readingCount] = pack('<ddddd', used, time, list.newest, blocker, 0)
            elseif role == 3 then -- refund
              local markId, markTime, markCost, markTotal, markRate = unpackFrom('<ddddd', payload, markAt)
              list.marked, list.markedWeight = findLease(list, markTime, markId)
              if list.isDamaged then list.marked = nil end
              if list.isDamaged then used = 4503599627370496 end
              readingCount = readingCount + 1
              readings[readingCount] = pack('<ddddd', used, time, list.newest, time, list.marked and 1 or 0)
            elseif role == 6 then -- shadow
              local blocker, excess, index = used > 0 and list.oldest or time, used + cost - capacity, list.live
              while excess > 0 and blocker + period < now + 1000 and index < list.count do
                local time, _, weight = leaseAt(list, index)
                blocker, excess, index = time, excess - weight, index + 1
              end
              if list.isDamaged then used = 4503599627370496 end
              readingCount = readingCount + 1
              readings[readingCount] = pack('<ddddd', used, time, list.newest, blocker, 0)
              local room = capacity - used
              if cost * shadowed > room then shadowed = cost > room and 0 or math.floor(room / cost) end
              if hold and (hold.blockedUntil > now or hold.bookedUntil > now) then shadowed = 0 end
            elseif role == 7 then -- renew
              local markId, markTime, markCost, markTotal, markRate = unpackFrom('<ddddd', payload, markAt)
              list.marked, list.markedWeight = findLease(list, markTime, markId)
              if list.isDamaged then list.marked = nil end
              if list.isDamaged then used = 4503599627370496 end
              readingCount = readingCount + 1
              readings[readingCount] = pack('<ddddd', used, time, list.newest, time, list.marked and 1 or 0)
              if not list.marked then admitted = 0 end
            else
              error('unknown role ' .. role)
            end
          else
            allReadable = false
          end
        else
          error('unknown algorithm ' .. algorithm)
        end
      end
      if not allReadable then
        readingCount = readingsBefore
        break
      end
      if asOf > now then admitted = 1 end
      if admitted > 0 then
        for item = 0, itemCount - 1 do
          local firstCount, step = unpackFrom('<Hh', payload, rangesAt + 4 * item)
          local count, readable, changed, hold = firstCount + step * run, false, false, false
          local algorithm, role, limit, capacity, period, offset, cost, markAt = unpackFrom('<BBdddddI4', payload, termsAt + 46 * item)
          if algorithm == 1 then -- gcra
            local keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedDebtStart, storedTotal
            local value = values[count]
            hold, readable = false, true
            if value == MISSING then
              keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedDebtStart, storedTotal = 0, 0, 0, 0, 0, 0, 0
            else
              local format, expected
              if #value == 57 then
                expected = FORMAT
              elseif #value == 89 then
                local blockedUntil, bookedUntil, strikes, strikesUntil = unpackFrom('<dddd', value, 58)
                hold = blockedUntil >= 0 and bookedUntil >= 0 and strikes >= 0 and strikesUntil >= 0
                  and blockedUntil % 1 + bookedUntil % 1 + strikes % 1 + strikesUntil % 1 == 0
                  and blockedUntil + bookedUntil + strikes + strikesUntil < 2 ^ 55
                  and { blockedUntil = blockedUntil, bookedUntil = bookedUntil, strikes = strikes, strikesUntil = strikesUntil }
                expected = hold and EXTENDED_FORMAT
              end
              if expected then format, keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedDebtStart, storedTotal = unpackFrom('<Bddddddd', value) end
              if not (expected and format == expected and keptUntil >= 0 and storedTime >= 0 and storedUsed >= 0 and storedRepaid >= 0 and storedRate >= 0 and storedDebtStart >= 0 and storedTotal >= 0
                and keptUntil % 1 + storedTime % 1 + storedUsed % 1 + storedRepaid % 1 + storedRate % 1 + storedDebtStart % 1 + storedTotal % 1 == 0
                and keptUntil + storedTime + storedUsed + storedRepaid + storedRate + storedDebtStart + storedTotal < 2 ^ 55 and storedRepaid < period) then
                readable, old[count], values[count] = false, UNREADABLE, UNREADABLE
              end
            end
            local time = asOf > storedTime and asOf or storedTime
            local used, repaid, debtStart, total = 0, 0, time, 0
            if storedUsed > 0 then
              local elapsed, rate = time - storedTime, limit > storedRate and limit or storedRate
              local paid = elapsed * rate + storedRepaid
              local remainder = paid % period
              local drained = (paid - remainder) / period
              if paid >= 4503599627370496 then
                local quotient, rest = 0, 0
                local whole = math.floor(rate / period)
                for shift = 52, 0, -4 do
                  rest = rest * 16 + math.floor(elapsed / 2 ^ shift) % 16 * (rate - whole * period)
                  local digit = math.floor(rest / period)
                  quotient, rest = quotient * 16 + digit, rest - digit * period
                end
                local carry = math.floor((rest + storedRepaid) / period)
                quotient, rest = elapsed * whole + quotient + carry, rest + storedRepaid - carry * period
                drained, remainder = quotient, rest
              end
              if drained < storedUsed then used, repaid, debtStart, total = storedUsed - drained, remainder, storedDebtStart, storedTotal end
            end
            if role == 1 then -- fit
              local amount = cost * admitted
              if amount > 0 then
                if used <= capacity or used == 0 or limit > storedRate then storedRate = limit end
                storedTime, storedUsed, storedRepaid = time, used + amount, repaid
                storedDebtStart, storedTotal = debtStart, (total + amount) % 4503599627370496
                changed = true
                if asOf > now then
                  hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                  hold.bookedUntil = asOf
                end
              end
            elseif role == 2 then -- force
              local amount = math.min(cost * admitted, 2251799813685248 - used)
              if amount > 0 then
                if used <= capacity or used == 0 or limit > storedRate then storedRate = limit end
                storedTime, storedUsed, storedRepaid = time, used + amount, repaid
                storedDebtStart, storedTotal = debtStart, (total + amount) % 4503599627370496
                changed = true
                if asOf > now then
                  hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                  hold.bookedUntil = asOf
                end
              end
            elseif role == 3 then -- refund
              if used < 4503599627370496 then
                local markId, markTime, markCost, markTotal, markRate = unpackFrom('<ddddd', payload, markAt)
                if debtStart == markId then
                  -- Like the debt, what is left of the charge is whole units less a part of one, in 1/period.
                  local units, part = used - (total - markTotal) % 4503599627370496, repaid
                  local elapsed, rate = math.max(time - markTime, 0), math.max(markRate, limit, storedRate)
                  local quotient, rest = 0, 0
                  local whole = math.floor(rate / period)
                  for shift = 52, 0, -4 do
                    rest = rest * 16 + math.floor(elapsed / 2 ^ shift) % 16 * (rate - whole * period)
                    local digit = math.floor(rest / period)
                    quotient, rest = quotient * 16 + digit, rest - digit * period
                  end
                  local carry = math.floor((rest + 0) / period)
                  quotient, rest = elapsed * whole + quotient + carry, rest + 0 - carry * period
                  local own = markCost - quotient
                  if own > units or own == units and rest < part then units, part = own, rest end
                  if units > used or units == used and part < repaid then units, part = used, repaid end
                  if units > cost then units, part = cost, 0 end
                  if units > 0 then storedUsed, storedRepaid = storedUsed - units, storedRepaid - part end
                  if storedRepaid < 0 then storedRepaid, storedUsed = storedRepaid + period, storedUsed + 1 end
                end
                changed = true
              end
            elseif role == 4 or role == 7 then -- watch, report, renew
            elseif role == 5 then -- clear
              keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedDebtStart, storedTotal = 0, 0, 0, 0, 0, 0, 0
              hold = false
              changed = true
            elseif role == 6 then -- shadow
              local amount = cost * math.min(admitted, shadowed)
              if amount > 0 then
                if used <= capacity or used == 0 or limit > storedRate then storedRate = limit end
                storedTime, storedUsed, storedRepaid = time, used + amount, repaid
                storedDebtStart, storedTotal = debtStart, (total + amount) % 4503599627370496
                changed = true
                if asOf > now then
                  hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                  hold.bookedUntil = asOf
                end
              end
            elseif role == 8 then -- block
              hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
              local blockMs = intentAt > 0 and select(2, unpackFrom('<dd', payload, intentAt)) or 0
              hold.blockedUntil = math.max(hold.blockedUntil, now + blockMs)
              changed = true
            elseif role == 9 then -- unblock
              if hold then
                hold.blockedUntil, hold.strikes, hold.strikesUntil = 0, 0, 0
                changed = true
              end
            elseif role == 10 then -- restore
              local amount = cost - used
              if amount > 0 then
                if used <= capacity or used == 0 or limit > storedRate then storedRate = limit end
                storedTime, storedUsed, storedRepaid = time, used + amount, repaid
                storedDebtStart, storedTotal = debtStart, (total + amount) % 4503599627370496
                changed = true
                if asOf > now then
                  hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                  hold.bookedUntil = asOf
                end
              end
            else
              error('unknown role ' .. role)
            end
            if changed then
              local expiresAt = storedTime
              if storedUsed > 0 then
                local wait = ((storedUsed - 1) * period + (period - storedRepaid)) / storedRate * (1 + 2 ^ -48)
                expiresAt = expiresAt + (wait < 4503599627370496 and wait - wait % 1 + 1 or 4503599627370496)
              end
              if hold then
                local holdEnd = math.max(hold.blockedUntil, hold.bookedUntil, hold.strikesUntil)
                if holdEnd > now then expiresAt = math.max(expiresAt, holdEnd) else hold = false end
                -- A hold comes and goes with a change of length, which takes a whole write and so a new TTL.
                keptUntil = 0
              end
              if expiresAt <= now then
                values[count], usesExpire = MISSING, true
              else
                if clock then
                  keptUntil, expiries[count], usesSet = 0, expiresAt, true
                elseif expiresAt > keptUntil then
                  -- A key in use gets twice the time it needs, up to a full refill, so that most charges leave its TTL alone.
                  if keptUntil > 0 then
                    local refill = math.floor(capacity * period / limit)
                    expiresAt = math.max(expiresAt, math.min(2 * expiresAt - now, now + refill))
                  end
                  keptUntil, expiries[count], usesSet = expiresAt, expiresAt, true
                end
                if hold then
                  values[count] = pack('<Bddddddd', EXTENDED_FORMAT, keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedDebtStart, storedTotal) .. pack('<dddd', hold.blockedUntil, hold.bookedUntil, hold.strikes, hold.strikesUntil)
                else
                  values[count] = pack('<Bddddddd', FORMAT, keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedDebtStart, storedTotal)
                end
              end
              changed, writes = false, true
            end
          elseif algorithm == 3 then -- fixedWindow
            local keptUntil, storedEnd, storedUsed
            local value = values[count]
            hold, readable = false, true
            if value == MISSING then
              keptUntil, storedEnd, storedUsed = 0, 0, 0
            else
              local format, expected
              if #value == 25 then
                expected = FORMAT
              elseif #value == 57 then
                local blockedUntil, bookedUntil, strikes, strikesUntil = unpackFrom('<dddd', value, 26)
                hold = blockedUntil >= 0 and bookedUntil >= 0 and strikes >= 0 and strikesUntil >= 0
                  and blockedUntil % 1 + bookedUntil % 1 + strikes % 1 + strikesUntil % 1 == 0
                  and blockedUntil + bookedUntil + strikes + strikesUntil < 2 ^ 55
                  and { blockedUntil = blockedUntil, bookedUntil = bookedUntil, strikes = strikes, strikesUntil = strikesUntil }
                expected = hold and EXTENDED_FORMAT
              end
              if expected then format, keptUntil, storedEnd, storedUsed = unpackFrom('<Bddd', value) end
              if not (expected and format == expected and keptUntil >= 0 and storedEnd >= 0 and storedUsed >= 0
                and keptUntil % 1 + storedEnd % 1 + storedUsed % 1 == 0
                and keptUntil + storedEnd + storedUsed < 2 ^ 55) then
                readable, old[count], values[count] = false, UNREADABLE, UNREADABLE
              end
            end
            local used, windowEnd = storedUsed, storedEnd
            if asOf >= windowEnd then used, windowEnd = 0, asOf - (asOf - offset) % period + period end
            if role == 1 then -- fit
              local amount = cost * admitted
              if amount > 0 then
                storedEnd, storedUsed = windowEnd, used + amount
                changed = true
                if asOf > now then
                  hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                  hold.bookedUntil = asOf
                end
              end
            elseif role == 2 then -- force
              local amount = math.min(cost * admitted, 2251799813685248 - used)
              if amount > 0 then
                storedEnd, storedUsed = windowEnd, used + amount
                changed = true
                if asOf > now then
                  hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                  hold.bookedUntil = asOf
                end
              end
            elseif role == 3 then -- refund
              if used < 4503599627370496 then
                local markId, markTime, markCost, markTotal, markRate = unpackFrom('<ddddd', payload, markAt)
                if windowEnd == markId then storedUsed = storedUsed - math.min(cost * admitted, used) end
                changed = true
              end
            elseif role == 4 or role == 7 then -- watch, report, renew
            elseif role == 5 then -- clear
              keptUntil, storedEnd, storedUsed = 0, 0, 0
              hold = false
              changed = true
            elseif role == 6 then -- shadow
              local amount = cost * math.min(admitted, shadowed)
              if amount > 0 then
                storedEnd, storedUsed = windowEnd, used + amount
                changed = true
                if asOf > now then
                  hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                  hold.bookedUntil = asOf
                end
              end
            elseif role == 8 then -- block
              hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
              local blockMs = intentAt > 0 and select(2, unpackFrom('<dd', payload, intentAt)) or 0
              hold.blockedUntil = math.max(hold.blockedUntil, now + blockMs)
              changed = true
            elseif role == 9 then -- unblock
              if hold then
                hold.blockedUntil, hold.strikes, hold.strikesUntil = 0, 0, 0
                changed = true
              end
            elseif role == 10 then -- restore
              local amount = cost - used
              if amount > 0 then
                storedEnd, storedUsed = windowEnd, used + amount
                changed = true
                if asOf > now then
                  hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                  hold.bookedUntil = asOf
                end
              end
            else
              error('unknown role ' .. role)
            end
            if changed then
              local expiresAt = storedEnd
              if hold then
                local holdEnd = math.max(hold.blockedUntil, hold.bookedUntil, hold.strikesUntil)
                if holdEnd > now then expiresAt = math.max(expiresAt, holdEnd) else hold = false end
                -- A hold comes and goes with a change of length, which takes a whole write and so a new TTL.
                keptUntil = 0
              end
              if expiresAt <= now then
                values[count], usesExpire = MISSING, true
              else
                if clock then
                  keptUntil, expiries[count], usesSet = 0, expiresAt, true
                elseif expiresAt > keptUntil then
                  keptUntil, expiries[count], usesSet = expiresAt, expiresAt, true
                end
                if hold then
                  values[count] = pack('<Bddd', EXTENDED_FORMAT, keptUntil, storedEnd, storedUsed) .. pack('<dddd', hold.blockedUntil, hold.bookedUntil, hold.strikes, hold.strikesUntil)
                else
                  values[count] = pack('<Bddd', FORMAT, keptUntil, storedEnd, storedUsed)
                end
              end
              changed, writes = false, true
            end
          elseif algorithm == 2 then -- slidingLog
            local log
            log = logs[count]
            if not log then
              local bytes = redis.pcall('GETRANGE', KEYS[count], '-198', '-1')
              if type(bytes) == 'string' then
                -- GETRANGE reads a missing key as it does one that was emptied.
                if bytes ~= '' or call('EXISTS', KEYS[count]) == 0 then log = openLog(KEYS[count], bytes) end
              elseif not bytes.err:find('WRONGTYPE') then
                return bytes
              end
              logs[count] = log
              local stored = log and log.hold
              if stored then old[count] = string.char(EXTENDED_FORMAT) .. pack('<dddd', stored.blockedUntil, stored.bookedUntil, stored.strikes, stored.strikesUntil) end
            end
            readable, hold = log ~= nil, log and log.hold
            if not readable then old[count], values[count] = UNREADABLE, UNREADABLE end
            local time, used, first = asOf > log.time and asOf or log.time, 0, log.count
            local oldest = time
            if log.newest + period > time and log.dead < log.count then
              local base = log.base
              first, oldest = log.dead, log.oldest
              if oldest + period <= time then
                first = search(log, first + 1, time - period + 1)
                oldest, base = entry(log, first)
              end
              used = (log.total - base) % 4503599627370496
              -- The newest entry is live, so something must be.
              if not (oldest <= log.newest and used > 0 and used % 1 == 0) then used = 4503599627370496 end
            end
            if role == 1 then -- fit
              local amount = cost * admitted
              if amount > 0 then
                local log = log
                log.dead, log.oldest, log.base = first, oldest, (log.total - used) % 4503599627370496
                if log.raises then
                  log.raises = log.raises:sub(raiseFor(log.raises, first < log.count and oldest or math.huge) + 1)
                  if log.raises == '' then log.raises = false end
                end
                if log.dead == log.count or log.newest ~= time then
                  -- A string holds 512 MB, and failing to extend one would leave half a charge.
                  if log.count >= 2 ^ 24 then error('a sliding log has outgrown a Redis string; use gcra for so high a limit') end
                  log[2 * log.count + 1], log[2 * log.count + 2], log.count = time, log.total, log.count + 1
                end
                log.time, log.newest, log.total = time, time, (log.total + amount) % 4503599627370496
                changed = true
                if asOf > now then
                  hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                  hold.bookedUntil = asOf
                end
              end
            elseif role == 2 then -- force
              local amount = math.min(cost * admitted, 2251799813685248 - used)
              if amount > 0 then
                local log = log
                log.dead, log.oldest, log.base = first, oldest, (log.total - used) % 4503599627370496
                if log.raises then
                  log.raises = log.raises:sub(raiseFor(log.raises, first < log.count and oldest or math.huge) + 1)
                  if log.raises == '' then log.raises = false end
                end
                if log.dead == log.count or log.newest ~= time then
                  -- A string holds 512 MB, and failing to extend one would leave half a charge.
                  if log.count >= 2 ^ 24 then error('a sliding log has outgrown a Redis string; use gcra for so high a limit') end
                  log[2 * log.count + 1], log[2 * log.count + 2], log.count = time, log.total, log.count + 1
                end
                log.time, log.newest, log.total = time, time, (log.total + amount) % 4503599627370496
                changed = true
                if asOf > now then
                  hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                  hold.bookedUntil = asOf
                end
              end
            elseif role == 3 then -- refund
              if used < 4503599627370496 then
                local log = log
                local markId, markTime, markCost, markTotal, markRate = unpackFrom('<ddddd', payload, markAt)
                -- No two entries share a millisecond, so that of a recent charge is near the end.
                local index = search(log, math.max(first, log.count - 1 - math.max(log.newest - markId, 0)), markId)
                local entryTime, start = entry(log, index)
                local weight = entryTime == markId and (select(2, entry(log, index + 1)) - start) % 4503599627370496 or 0
                if weight > 0 then
                  local amount, raises = math.min(cost * admitted, weight), log.raises or ''
                  local at, raised = raiseFor(raises, entryTime)
                  local untilTime = at < #raises and unpackFrom('<d', raises, at + 1) or math.huge
                  if index + 1001 < log.count and untilTime > entry(log, index + 1000) then
                    untilTime = entry(log, index + 500)
                    raises = raises:sub(1, at) .. pack('<dd', untilTime, raised) .. raises:sub(at + 1)
                  end
                  local removed = untilTime == math.huge and amount == weight and 1 or 0
                  local later = index + 1
                  -- The stored starts are wanted here, without their raises.
                  log.raises = false
                  while later < log.count do
                    entryTime, start = entry(log, later)
                    if entryTime > untilTime then break end
                    log[2 * (later - removed) + 1], log[2 * (later - removed) + 2] = entryTime, (start - amount) % 4503599627370496
                    later = later + 1
                  end
                  if untilTime == math.huge then
                    log.count, log.changed, log.total = log.count - removed, math.min(log.changed, index + 1 - removed), (log.total - amount) % 4503599627370496
                  else
                    log.patches = log.patches or {}
                    table.insert(log.patches, index + 1)
                    table.insert(log.patches, later)
                    local higher = {}
                    for from = 1, at + 1, ENTRY do
                      entryTime, raised = unpackFrom('<dd', raises, from)
                      higher[#higher + 1] = pack('<dd', entryTime, (raised + amount) % 4503599627370496)
                    end
                    raises = table.concat(higher) .. raises:sub(at + ENTRY + 1)
                  end
                  if raises ~= '' then
                    -- Under a raise an emptied entry stays where it is, but the newest entry must be one that counts.
                    log.raises = raises
                    local _, base = entry(log, log.dead)
                    log.count = search(log, log.dead, (log.total - base) % 4503599627370496, base)
                    log.changed = math.min(log.changed, log.count)
                  end
                  if index == log.dead or log.raises then log.oldest, log.base = entry(log, log.dead) end
                  log.newest = log.count > log.dead and entry(log, log.count - 1) or 0
                end
                changed = true
              end
            elseif role == 4 or role == 7 then -- watch, report, renew
            elseif role == 5 then -- clear
              log, hold = newLog(log.key), false
              logs[count] = log
              changed = true
            elseif role == 6 then -- shadow
              local amount = cost * math.min(admitted, shadowed)
              if amount > 0 then
                local log = log
                log.dead, log.oldest, log.base = first, oldest, (log.total - used) % 4503599627370496
                if log.raises then
                  log.raises = log.raises:sub(raiseFor(log.raises, first < log.count and oldest or math.huge) + 1)
                  if log.raises == '' then log.raises = false end
                end
                if log.dead == log.count or log.newest ~= time then
                  -- A string holds 512 MB, and failing to extend one would leave half a charge.
                  if log.count >= 2 ^ 24 then error('a sliding log has outgrown a Redis string; use gcra for so high a limit') end
                  log[2 * log.count + 1], log[2 * log.count + 2], log.count = time, log.total, log.count + 1
                end
                log.time, log.newest, log.total = time, time, (log.total + amount) % 4503599627370496
                changed = true
                if asOf > now then
                  hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                  hold.bookedUntil = asOf
                end
              end
            elseif role == 8 then -- block
              hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
              local blockMs = intentAt > 0 and select(2, unpackFrom('<dd', payload, intentAt)) or 0
              hold.blockedUntil = math.max(hold.blockedUntil, now + blockMs)
              changed = true
            elseif role == 9 then -- unblock
              if hold then
                hold.blockedUntil, hold.strikes, hold.strikesUntil = 0, 0, 0
                changed = true
              end
            elseif role == 10 then -- restore
              local amount = cost - used
              if amount > 0 then
                local log = log
                log.dead, log.oldest, log.base = first, oldest, (log.total - used) % 4503599627370496
                if log.raises then
                  log.raises = log.raises:sub(raiseFor(log.raises, first < log.count and oldest or math.huge) + 1)
                  if log.raises == '' then log.raises = false end
                end
                if log.dead == log.count or log.newest ~= time then
                  -- A string holds 512 MB, and failing to extend one would leave half a charge.
                  if log.count >= 2 ^ 24 then error('a sliding log has outgrown a Redis string; use gcra for so high a limit') end
                  log[2 * log.count + 1], log[2 * log.count + 2], log.count = time, log.total, log.count + 1
                end
                log.time, log.newest, log.total = time, time, (log.total + amount) % 4503599627370496
                changed = true
                if asOf > now then
                  hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                  hold.bookedUntil = asOf
                end
              end
            else
              error('unknown role ' .. role)
            end
            if changed then
              local log = log
              local expiresAt = log.count > log.dead and log.newest + period > log.time and log.newest + period or log.time
              -- The end of a hold can move either way, and a clock can stand still, so with those every write sets the TTL.
              if hold or clock then log.keptUntil = 0 end
              if hold then
                local holdEnd = math.max(hold.blockedUntil, hold.bookedUntil, hold.strikesUntil)
                if holdEnd > now then expiresAt = math.max(expiresAt, holdEnd) else hold = false end
                log.hold = hold
              end
              -- A key in use gets more time than it needs, so that most charges leave its TTL alone.
              if log.keptUntil > 0 and expiresAt > log.keptUntil and expiresAt > now then expiresAt = expiresAt + math.floor(period / 4) end
              log.expiresAt = expiresAt
              if log.size > 2 * ENTRY * (log.count - log.dead) + (log.raises and #log.raises or 0) + 128 then log.size = 0 end
              if log.size == 0 then usesSet = true end
              if expiresAt <= now or log.size > 0 and expiresAt > log.keptUntil then usesExpire = true end
              changed, writes = false, true
            end
          elseif algorithm == 4 then -- concurrency
            local list
            list = lists[count]
            if not list then
              -- An item without a cost is mostly a waiter's check for a claim, and most counts have none.
              if cost == 0 and call('EXISTS', KEYS[count]) == 0 then
                list = newList(KEYS[count], 0, false)
              else
                local bytes = redis.pcall('GETRANGE', KEYS[count], '0', '456')
                if type(bytes) == 'string' then
                  -- GETRANGE reads a missing key as it does one that was emptied.
                  if bytes ~= '' or call('EXISTS', KEYS[count]) == 0 then list = openList(KEYS[count], bytes) end
                elseif not bytes.err:find('WRONGTYPE') then
                  return bytes
                end
              end
              if list and list.count > 0 then
                findLive(list, (now > list.time and now or list.time) - period)
                if list.isDamaged then list = nil end
              end
              lists[count] = list
              local stored = list and list.hold
              if stored then old[count] = string.char(EXTENDED_FORMAT) .. pack('<dddd', stored.blockedUntil, stored.bookedUntil, stored.strikes, stored.strikesUntil) end
            end
            readable, hold = list ~= nil, list and list.hold
            if not readable then old[count], values[count] = UNREADABLE, UNREADABLE end
            local time = asOf > list.time and asOf or list.time
            if list.count > 0 and list.endedBy ~= time - period then findLive(list, time - period) end
            local used = list.isDamaged and 4503599627370496 or list.used
            if role == 1 then -- fit
              local amount = cost * admitted
              if amount > 0 then
                local list = list
                local firstId = unpackFrom('<d', payload, leaseIdsAt + 8 * run) + (eachRepeats - repeats)
                list.time, list.first, list.held, list.sum = time, list.live, list.liveHeld, list.used
                for id = firstId, firstId + amount / cost - 1 do append(list, time, id, cost) end
                list.liveHeld, list.used = list.held, list.sum
                if used == 0 then list.oldest = time end
                changed = true
                if asOf > now then
                  hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                  hold.bookedUntil = asOf
                end
              end
            elseif role == 2 then -- force
              local amount = math.min(cost * admitted, 2251799813685248 - used)
              if amount > 0 then
                local list = list
                local firstId = unpackFrom('<d', payload, leaseIdsAt + 8 * run) + (eachRepeats - repeats)
                list.time, list.first, list.held, list.sum = time, list.live, list.liveHeld, list.used
                for id = firstId, firstId + amount / cost - 1 do append(list, time, id, cost) end
                list.liveHeld, list.used = list.held, list.sum
                if used == 0 then list.oldest = time end
                changed = true
                if asOf > now then
                  hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                  hold.bookedUntil = asOf
                end
              end
            elseif role == 3 then -- refund
              if used < 4503599627370496 then
                local list = list
                if list.marked then
                  local weight = list.markedWeight
                  if list.marked == list.count - 1 then
                    list.count = list.marked
                  elseif list.marked == list.first then
                    list.first, list.live = list.marked + 1, list.marked + 1
                  else
                    local bytes, at, page = pageOf(list, list.marked)
                    list[page] = bytes:sub(1, at + 16) .. '\0\0\0\0\0\0\0\0' .. bytes:sub(at + 25)
                    if list.dirty then list.dirty[page] = true end
                  end
                  list.sum, list.held, list.used, list.liveHeld = list.sum - weight, list.held - 1, list.used - weight, list.liveHeld - 1
                  findLive(list, list.endedBy)
                end
                changed = true
              end
            elseif role == 4 then -- watch, report
            elseif role == 5 then -- clear
              list, hold = newList(list.key, 0, false), false
              lists[count] = list
              changed = true
            elseif role == 6 then -- shadow
              local amount = cost * math.min(admitted, shadowed)
              if amount > 0 then
                local list = list
                local firstId = unpackFrom('<d', payload, leaseIdsAt + 8 * run) + (eachRepeats - repeats)
                list.time, list.first, list.held, list.sum = time, list.live, list.liveHeld, list.used
                for id = firstId, firstId + amount / cost - 1 do append(list, time, id, cost) end
                list.liveHeld, list.used = list.held, list.sum
                if used == 0 then list.oldest = time end
                changed = true
                if asOf > now then
                  hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                  hold.bookedUntil = asOf
                end
              end
            elseif role == 7 then -- renew
              local list = list
              local markId, markTime, markCost, markTotal, markRate = unpackFrom('<ddddd', payload, markAt)
              local weight = list.markedWeight
              if list.marked == list.count - 1 then
                list.count = list.marked
              elseif list.marked == list.first then
                list.first, list.live = list.marked + 1, list.marked + 1
              else
                local bytes, at, page = pageOf(list, list.marked)
                list[page] = bytes:sub(1, at + 16) .. '\0\0\0\0\0\0\0\0' .. bytes:sub(at + 25)
                if list.dirty then list.dirty[page] = true end
              end
              list.sum, list.held, list.used, list.liveHeld = list.sum - weight, list.held - 1, list.used - weight, list.liveHeld - 1
              list.time, list.first, list.held, list.sum = time, list.live, list.liveHeld, list.used
              append(list, time, markId, markCost)
              list.liveHeld, list.used = list.held, list.sum
              findLive(list, list.endedBy)
              changed = true
            elseif role == 8 then -- block
              hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
              local blockMs = intentAt > 0 and select(2, unpackFrom('<dd', payload, intentAt)) or 0
              hold.blockedUntil = math.max(hold.blockedUntil, now + blockMs)
              changed = true
            elseif role == 9 then -- unblock
              if hold then
                hold.blockedUntil, hold.strikes, hold.strikesUntil = 0, 0, 0
                changed = true
              end
            elseif role == 10 then -- restore
              local amount = cost - used
              if amount > 0 then
                local list = list
                local firstId = unpackFrom('<d', payload, leaseIdsAt + 8 * run) + (eachRepeats - repeats)
                list.time, list.first, list.held, list.sum = time, list.live, list.liveHeld, list.used
                for id = firstId, firstId + amount / cost - 1 do append(list, time, id, cost) end
                list.liveHeld, list.used = list.held, list.sum
                if used == 0 then list.oldest = time end
                changed = true
                if asOf > now then
                  hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                  hold.bookedUntil = asOf
                end
              end
            else
              error('unknown role ' .. role)
            end
            if changed then
              if list.count > 2 * list.held + 8 then
                list = compacted(list)
                lists[count] = list
              end
              local list = list
              local expiresAt = list.held > 0 and list.newest + period > list.time and list.newest + period or list.time
              if list.isDamaged then expiresAt = list.time + period end
              if hold then
                local holdEnd = math.max(hold.blockedUntil, hold.bookedUntil, hold.strikesUntil)
                if holdEnd > now then expiresAt = math.max(expiresAt, holdEnd) else hold = false end
                list.hold = hold
              end
              list.expiresAt, usesSet = expiresAt, true
              if expiresAt <= now or list.dirty and list.count > 16 then usesExpire = true end
              changed, writes = false, true
            end
          else
            error('unknown algorithm ' .. algorithm)
          end
        end
        repeats, asOf = repeats - admitted, now
      else
        if intentAt == 0 then break end
        local maxDelay, _, lockoutsAt = unpackFrom('<dd', payload, intentAt)
        local waits, longestWait, anyClosed, anyBlocked = {}, 0, false, false
        for item = 0, itemCount - 1 do
          local firstCount, step = unpackFrom('<Hh', payload, rangesAt + 4 * item)
          local count, readable, changed, hold = firstCount + step * run, false, false, false
          local algorithm, role, limit, capacity, period, offset, cost, markAt = unpackFrom('<BBdddddI4', payload, termsAt + 46 * item)
          if algorithm == 1 then -- gcra
            local keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedDebtStart, storedTotal
            local value = values[count]
            hold, readable = false, true
            if value == MISSING then
              keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedDebtStart, storedTotal = 0, 0, 0, 0, 0, 0, 0
            else
              local format, expected
              if #value == 57 then
                expected = FORMAT
              elseif #value == 89 then
                local blockedUntil, bookedUntil, strikes, strikesUntil = unpackFrom('<dddd', value, 58)
                hold = blockedUntil >= 0 and bookedUntil >= 0 and strikes >= 0 and strikesUntil >= 0
                  and blockedUntil % 1 + bookedUntil % 1 + strikes % 1 + strikesUntil % 1 == 0
                  and blockedUntil + bookedUntil + strikes + strikesUntil < 2 ^ 55
                  and { blockedUntil = blockedUntil, bookedUntil = bookedUntil, strikes = strikes, strikesUntil = strikesUntil }
                expected = hold and EXTENDED_FORMAT
              end
              if expected then format, keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedDebtStart, storedTotal = unpackFrom('<Bddddddd', value) end
              if not (expected and format == expected and keptUntil >= 0 and storedTime >= 0 and storedUsed >= 0 and storedRepaid >= 0 and storedRate >= 0 and storedDebtStart >= 0 and storedTotal >= 0
                and keptUntil % 1 + storedTime % 1 + storedUsed % 1 + storedRepaid % 1 + storedRate % 1 + storedDebtStart % 1 + storedTotal % 1 == 0
                and keptUntil + storedTime + storedUsed + storedRepaid + storedRate + storedDebtStart + storedTotal < 2 ^ 55 and storedRepaid < period) then
                readable, old[count], values[count] = false, UNREADABLE, UNREADABLE
              end
            end
            local time = asOf > storedTime and asOf or storedTime
            local used, repaid, debtStart, total = 0, 0, time, 0
            if storedUsed > 0 then
              local elapsed, rate = time - storedTime, limit > storedRate and limit or storedRate
              local paid = elapsed * rate + storedRepaid
              local remainder = paid % period
              local drained = (paid - remainder) / period
              if paid >= 4503599627370496 then
                local quotient, rest = 0, 0
                local whole = math.floor(rate / period)
                for shift = 52, 0, -4 do
                  rest = rest * 16 + math.floor(elapsed / 2 ^ shift) % 16 * (rate - whole * period)
                  local digit = math.floor(rest / period)
                  quotient, rest = quotient * 16 + digit, rest - digit * period
                end
                local carry = math.floor((rest + storedRepaid) / period)
                quotient, rest = elapsed * whole + quotient + carry, rest + storedRepaid - carry * period
                drained, remainder = quotient, rest
              end
              if drained < storedUsed then used, repaid, debtStart, total = storedUsed - drained, remainder, storedDebtStart, storedTotal end
            end
            if role == 1 then -- fit
              local wait = 0
              if cost > capacity or used == 4503599627370496 then
                wait = math.huge
              elseif used + cost > capacity then
                local rate = limit > storedRate and limit or storedRate
                local quotient, rest = 0, 0
                local whole = math.floor(period / rate)
                for shift = 52, 0, -4 do
                  rest = rest * 16 + math.floor((used + cost - capacity) / 2 ^ shift) % 16 * (period - whole * rate)
                  local digit = math.floor(rest / rate)
                  quotient, rest = quotient * 16 + digit, rest - digit * rate
                end
                local carry = math.floor((rest + (rate - 1 - repaid)) / rate)
                quotient, rest = (used + cost - capacity) * whole + quotient + carry, rest + (rate - 1 - repaid) - carry * rate
                local retryAt = time + math.min(quotient, 4503599627370496)
                wait = math.max(retryAt - now, 1)
              end
              if hold and (hold.blockedUntil > now or hold.bookedUntil > now) then
                wait = math.max(wait, hold.blockedUntil - now, hold.bookedUntil - now)
                anyClosed, anyBlocked = true, anyBlocked or hold.blockedUntil > now
              end
              waits[count], longestWait = wait, math.max(longestWait, wait)
            elseif role == 2 or role == 3 or role == 4 or role == 5 or role == 6 or role == 7 or role == 8 or role == 9 or role == 10 then -- force, refund, watch, report, clear, shadow, renew, block, unblock, restore
            else
              error('unknown role ' .. role)
            end
            if changed then
              local expiresAt = storedTime
              if storedUsed > 0 then
                local wait = ((storedUsed - 1) * period + (period - storedRepaid)) / storedRate * (1 + 2 ^ -48)
                expiresAt = expiresAt + (wait < 4503599627370496 and wait - wait % 1 + 1 or 4503599627370496)
              end
              if hold then
                local holdEnd = math.max(hold.blockedUntil, hold.bookedUntil, hold.strikesUntil)
                if holdEnd > now then expiresAt = math.max(expiresAt, holdEnd) else hold = false end
                -- A hold comes and goes with a change of length, which takes a whole write and so a new TTL.
                keptUntil = 0
              end
              if expiresAt <= now then
                values[count], usesExpire = MISSING, true
              else
                if clock then
                  keptUntil, expiries[count], usesSet = 0, expiresAt, true
                elseif expiresAt > keptUntil then
                  -- A key in use gets twice the time it needs, up to a full refill, so that most charges leave its TTL alone.
                  if keptUntil > 0 then
                    local refill = math.floor(capacity * period / limit)
                    expiresAt = math.max(expiresAt, math.min(2 * expiresAt - now, now + refill))
                  end
                  keptUntil, expiries[count], usesSet = expiresAt, expiresAt, true
                end
                if hold then
                  values[count] = pack('<Bddddddd', EXTENDED_FORMAT, keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedDebtStart, storedTotal) .. pack('<dddd', hold.blockedUntil, hold.bookedUntil, hold.strikes, hold.strikesUntil)
                else
                  values[count] = pack('<Bddddddd', FORMAT, keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedDebtStart, storedTotal)
                end
              end
              changed, writes = false, true
            end
          elseif algorithm == 3 then -- fixedWindow
            local keptUntil, storedEnd, storedUsed
            local value = values[count]
            hold, readable = false, true
            if value == MISSING then
              keptUntil, storedEnd, storedUsed = 0, 0, 0
            else
              local format, expected
              if #value == 25 then
                expected = FORMAT
              elseif #value == 57 then
                local blockedUntil, bookedUntil, strikes, strikesUntil = unpackFrom('<dddd', value, 26)
                hold = blockedUntil >= 0 and bookedUntil >= 0 and strikes >= 0 and strikesUntil >= 0
                  and blockedUntil % 1 + bookedUntil % 1 + strikes % 1 + strikesUntil % 1 == 0
                  and blockedUntil + bookedUntil + strikes + strikesUntil < 2 ^ 55
                  and { blockedUntil = blockedUntil, bookedUntil = bookedUntil, strikes = strikes, strikesUntil = strikesUntil }
                expected = hold and EXTENDED_FORMAT
              end
              if expected then format, keptUntil, storedEnd, storedUsed = unpackFrom('<Bddd', value) end
              if not (expected and format == expected and keptUntil >= 0 and storedEnd >= 0 and storedUsed >= 0
                and keptUntil % 1 + storedEnd % 1 + storedUsed % 1 == 0
                and keptUntil + storedEnd + storedUsed < 2 ^ 55) then
                readable, old[count], values[count] = false, UNREADABLE, UNREADABLE
              end
            end
            local used, windowEnd = storedUsed, storedEnd
            if asOf >= windowEnd then used, windowEnd = 0, asOf - (asOf - offset) % period + period end
            if role == 1 then -- fit
              local wait = 0
              if cost > capacity or used == 4503599627370496 then
                wait = math.huge
              elseif used + cost > capacity then
                local retryAt = windowEnd
                wait = math.max(retryAt - now, 1)
              end
              if hold and (hold.blockedUntil > now or hold.bookedUntil > now) then
                wait = math.max(wait, hold.blockedUntil - now, hold.bookedUntil - now)
                anyClosed, anyBlocked = true, anyBlocked or hold.blockedUntil > now
              end
              waits[count], longestWait = wait, math.max(longestWait, wait)
            elseif role == 2 or role == 3 or role == 4 or role == 5 or role == 6 or role == 7 or role == 8 or role == 9 or role == 10 then -- force, refund, watch, report, clear, shadow, renew, block, unblock, restore
            else
              error('unknown role ' .. role)
            end
            if changed then
              local expiresAt = storedEnd
              if hold then
                local holdEnd = math.max(hold.blockedUntil, hold.bookedUntil, hold.strikesUntil)
                if holdEnd > now then expiresAt = math.max(expiresAt, holdEnd) else hold = false end
                -- A hold comes and goes with a change of length, which takes a whole write and so a new TTL.
                keptUntil = 0
              end
              if expiresAt <= now then
                values[count], usesExpire = MISSING, true
              else
                if clock then
                  keptUntil, expiries[count], usesSet = 0, expiresAt, true
                elseif expiresAt > keptUntil then
                  keptUntil, expiries[count], usesSet = expiresAt, expiresAt, true
                end
                if hold then
                  values[count] = pack('<Bddd', EXTENDED_FORMAT, keptUntil, storedEnd, storedUsed) .. pack('<dddd', hold.blockedUntil, hold.bookedUntil, hold.strikes, hold.strikesUntil)
                else
                  values[count] = pack('<Bddd', FORMAT, keptUntil, storedEnd, storedUsed)
                end
              end
              changed, writes = false, true
            end
          elseif algorithm == 2 then -- slidingLog
            local log
            log = logs[count]
            if not log then
              local bytes = redis.pcall('GETRANGE', KEYS[count], '-198', '-1')
              if type(bytes) == 'string' then
                -- GETRANGE reads a missing key as it does one that was emptied.
                if bytes ~= '' or call('EXISTS', KEYS[count]) == 0 then log = openLog(KEYS[count], bytes) end
              elseif not bytes.err:find('WRONGTYPE') then
                return bytes
              end
              logs[count] = log
              local stored = log and log.hold
              if stored then old[count] = string.char(EXTENDED_FORMAT) .. pack('<dddd', stored.blockedUntil, stored.bookedUntil, stored.strikes, stored.strikesUntil) end
            end
            readable, hold = log ~= nil, log and log.hold
            if not readable then old[count], values[count] = UNREADABLE, UNREADABLE end
            local time, used, first = asOf > log.time and asOf or log.time, 0, log.count
            local oldest = time
            if log.newest + period > time and log.dead < log.count then
              local base = log.base
              first, oldest = log.dead, log.oldest
              if oldest + period <= time then
                first = search(log, first + 1, time - period + 1)
                oldest, base = entry(log, first)
              end
              used = (log.total - base) % 4503599627370496
              -- The newest entry is live, so something must be.
              if not (oldest <= log.newest and used > 0 and used % 1 == 0) then used = 4503599627370496 end
            end
            if role == 1 then -- fit
              local wait = 0
              if cost > capacity or used == 4503599627370496 then
                wait = math.huge
              elseif used + cost > capacity then
                local blocker, excess = oldest, used + cost - capacity
                -- Only under a raise can the oldest entry weigh less than 1.
                if excess > (log.raises and 0 or 1) and used > 0 and used < 4503599627370496 then
                  blocker = entry(log, search(log, first, excess, (log.total - used) % 4503599627370496) - 1)
                end
                local retryAt = blocker + period
                wait = math.max(retryAt - now, 1)
              end
              if hold and (hold.blockedUntil > now or hold.bookedUntil > now) then
                wait = math.max(wait, hold.blockedUntil - now, hold.bookedUntil - now)
                anyClosed, anyBlocked = true, anyBlocked or hold.blockedUntil > now
              end
              waits[count], longestWait = wait, math.max(longestWait, wait)
            elseif role == 2 or role == 3 or role == 4 or role == 5 or role == 6 or role == 7 or role == 8 or role == 9 or role == 10 then -- force, refund, watch, report, clear, shadow, renew, block, unblock, restore
            else
              error('unknown role ' .. role)
            end
            if changed then
              local log = log
              local expiresAt = log.count > log.dead and log.newest + period > log.time and log.newest + period or log.time
              -- The end of a hold can move either way, and a clock can stand still, so with those every write sets the TTL.
              if hold or clock then log.keptUntil = 0 end
              if hold then
                local holdEnd = math.max(hold.blockedUntil, hold.bookedUntil, hold.strikesUntil)
                if holdEnd > now then expiresAt = math.max(expiresAt, holdEnd) else hold = false end
                log.hold = hold
              end
              -- A key in use gets more time than it needs, so that most charges leave its TTL alone.
              if log.keptUntil > 0 and expiresAt > log.keptUntil and expiresAt > now then expiresAt = expiresAt + math.floor(period / 4) end
              log.expiresAt = expiresAt
              if log.size > 2 * ENTRY * (log.count - log.dead) + (log.raises and #log.raises or 0) + 128 then log.size = 0 end
              if log.size == 0 then usesSet = true end
              if expiresAt <= now or log.size > 0 and expiresAt > log.keptUntil then usesExpire = true end
              changed, writes = false, true
            end
          elseif algorithm == 4 then -- concurrency
            local list
            list = lists[count]
            if not list then
              -- An item without a cost is mostly a waiter's check for a claim, and most counts have none.
              if cost == 0 and call('EXISTS', KEYS[count]) == 0 then
                list = newList(KEYS[count], 0, false)
              else
                local bytes = redis.pcall('GETRANGE', KEYS[count], '0', '456')
                if type(bytes) == 'string' then
                  -- GETRANGE reads a missing key as it does one that was emptied.
                  if bytes ~= '' or call('EXISTS', KEYS[count]) == 0 then list = openList(KEYS[count], bytes) end
                elseif not bytes.err:find('WRONGTYPE') then
                  return bytes
                end
              end
              if list and list.count > 0 then
                findLive(list, (now > list.time and now or list.time) - period)
                if list.isDamaged then list = nil end
              end
              lists[count] = list
              local stored = list and list.hold
              if stored then old[count] = string.char(EXTENDED_FORMAT) .. pack('<dddd', stored.blockedUntil, stored.bookedUntil, stored.strikes, stored.strikesUntil) end
            end
            readable, hold = list ~= nil, list and list.hold
            if not readable then old[count], values[count] = UNREADABLE, UNREADABLE end
            local time = asOf > list.time and asOf or list.time
            if list.count > 0 and list.endedBy ~= time - period then findLive(list, time - period) end
            local used = list.isDamaged and 4503599627370496 or list.used
            if role == 1 then -- fit
              local wait = 0
              if cost > capacity or used == 4503599627370496 then
                wait = math.huge
              elseif used + cost > capacity then
                local blocker, excess, index = used > 0 and list.oldest or time, used + cost - capacity, list.live
                while excess > 0 and blocker + period < now + 1000 and index < list.count do
                  local time, _, weight = leaseAt(list, index)
                  blocker, excess, index = time, excess - weight, index + 1
                end
                local retryAt = math.min(blocker + period, now + 1000)
                wait = math.max(retryAt - now, 1)
              end
              if hold and (hold.blockedUntil > now or hold.bookedUntil > now) then
                wait = math.max(wait, hold.blockedUntil - now, hold.bookedUntil - now)
                anyClosed, anyBlocked = true, anyBlocked or hold.blockedUntil > now
              end
              waits[count], longestWait = wait, math.max(longestWait, wait)
            elseif role == 2 or role == 3 or role == 4 or role == 5 or role == 6 or role == 7 or role == 8 or role == 9 or role == 10 then -- force, refund, watch, report, clear, shadow, renew, block, unblock, restore
            else
              error('unknown role ' .. role)
            end
            if changed then
              if list.count > 2 * list.held + 8 then
                list = compacted(list)
                lists[count] = list
              end
              local list = list
              local expiresAt = list.held > 0 and list.newest + period > list.time and list.newest + period or list.time
              if list.isDamaged then expiresAt = list.time + period end
              if hold then
                local holdEnd = math.max(hold.blockedUntil, hold.bookedUntil, hold.strikesUntil)
                if holdEnd > now then expiresAt = math.max(expiresAt, holdEnd) else hold = false end
                list.hold = hold
              end
              list.expiresAt, usesSet = expiresAt, true
              if expiresAt <= now or list.dirty and list.count > 16 then usesExpire = true end
              changed, writes = false, true
            end
          else
            error('unknown algorithm ' .. algorithm)
          end
        end
        if longestWait <= maxDelay and not anyBlocked then
          -- Reserve the time at which the call fits.
          asOf = now + longestWait
        elseif longestWait < math.huge and not anyClosed then
          -- Start the lock-outs.
          for item = 0, itemCount - 1 do
            local firstCount, step = unpackFrom('<Hh', payload, rangesAt + 4 * item)
            local count, readable, changed, hold = firstCount + step * run, false, false, false
            local algorithm, role, limit, capacity, period, offset, cost, markAt = unpackFrom('<BBdddddI4', payload, termsAt + 46 * item)
            if algorithm == 1 then -- gcra
              local keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedDebtStart, storedTotal
              local value = values[count]
              hold, readable = false, true
              if value == MISSING then
                keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedDebtStart, storedTotal = 0, 0, 0, 0, 0, 0, 0
              else
                local format, expected
                if #value == 57 then
                  expected = FORMAT
                elseif #value == 89 then
                  local blockedUntil, bookedUntil, strikes, strikesUntil = unpackFrom('<dddd', value, 58)
                  hold = blockedUntil >= 0 and bookedUntil >= 0 and strikes >= 0 and strikesUntil >= 0
                    and blockedUntil % 1 + bookedUntil % 1 + strikes % 1 + strikesUntil % 1 == 0
                    and blockedUntil + bookedUntil + strikes + strikesUntil < 2 ^ 55
                    and { blockedUntil = blockedUntil, bookedUntil = bookedUntil, strikes = strikes, strikesUntil = strikesUntil }
                  expected = hold and EXTENDED_FORMAT
                end
                if expected then format, keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedDebtStart, storedTotal = unpackFrom('<Bddddddd', value) end
                if not (expected and format == expected and keptUntil >= 0 and storedTime >= 0 and storedUsed >= 0 and storedRepaid >= 0 and storedRate >= 0 and storedDebtStart >= 0 and storedTotal >= 0
                  and keptUntil % 1 + storedTime % 1 + storedUsed % 1 + storedRepaid % 1 + storedRate % 1 + storedDebtStart % 1 + storedTotal % 1 == 0
                  and keptUntil + storedTime + storedUsed + storedRepaid + storedRate + storedDebtStart + storedTotal < 2 ^ 55 and storedRepaid < period) then
                  readable, old[count], values[count] = false, UNREADABLE, UNREADABLE
                end
              end
              local time = asOf > storedTime and asOf or storedTime
              local used, repaid, debtStart, total = 0, 0, time, 0
              if storedUsed > 0 then
                local elapsed, rate = time - storedTime, limit > storedRate and limit or storedRate
                local paid = elapsed * rate + storedRepaid
                local remainder = paid % period
                local drained = (paid - remainder) / period
                if paid >= 4503599627370496 then
                  local quotient, rest = 0, 0
                  local whole = math.floor(rate / period)
                  for shift = 52, 0, -4 do
                    rest = rest * 16 + math.floor(elapsed / 2 ^ shift) % 16 * (rate - whole * period)
                    local digit = math.floor(rest / period)
                    quotient, rest = quotient * 16 + digit, rest - digit * period
                  end
                  local carry = math.floor((rest + storedRepaid) / period)
                  quotient, rest = elapsed * whole + quotient + carry, rest + storedRepaid - carry * period
                  drained, remainder = quotient, rest
                end
                if drained < storedUsed then used, repaid, debtStart, total = storedUsed - drained, remainder, storedDebtStart, storedTotal end
              end
              if role == 1 then -- fit
                local wait, durationCount, durationsAt = waits[count], unpackFrom('B', payload, lockoutsAt)
                lockoutsAt = durationsAt + 8 * durationCount
                if wait > 0 and durationCount > 0 then
                  hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                  local strikes = now < hold.strikesUntil and hold.strikes or 0
                  local duration = unpackFrom('<d', payload, durationsAt + 8 * math.min(strikes, durationCount - 1))
                  hold.blockedUntil = now + math.max(duration, wait)
                  hold.strikes, hold.strikesUntil = strikes + 1, hold.blockedUntil + 86400000
                  changed = true
                end
              elseif role == 2 or role == 3 or role == 4 or role == 5 or role == 6 or role == 7 or role == 8 or role == 9 or role == 10 then -- force, refund, watch, report, clear, shadow, renew, block, unblock, restore
              else
                error('unknown role ' .. role)
              end
              if changed then
                local expiresAt = storedTime
                if storedUsed > 0 then
                  local wait = ((storedUsed - 1) * period + (period - storedRepaid)) / storedRate * (1 + 2 ^ -48)
                  expiresAt = expiresAt + (wait < 4503599627370496 and wait - wait % 1 + 1 or 4503599627370496)
                end
                if hold then
                  local holdEnd = math.max(hold.blockedUntil, hold.bookedUntil, hold.strikesUntil)
                  if holdEnd > now then expiresAt = math.max(expiresAt, holdEnd) else hold = false end
                  -- A hold comes and goes with a change of length, which takes a whole write and so a new TTL.
                  keptUntil = 0
                end
                if expiresAt <= now then
                  values[count], usesExpire = MISSING, true
                else
                  if clock then
                    keptUntil, expiries[count], usesSet = 0, expiresAt, true
                  elseif expiresAt > keptUntil then
                    -- A key in use gets twice the time it needs, up to a full refill, so that most charges leave its TTL alone.
                    if keptUntil > 0 then
                      local refill = math.floor(capacity * period / limit)
                      expiresAt = math.max(expiresAt, math.min(2 * expiresAt - now, now + refill))
                    end
                    keptUntil, expiries[count], usesSet = expiresAt, expiresAt, true
                  end
                  if hold then
                    values[count] = pack('<Bddddddd', EXTENDED_FORMAT, keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedDebtStart, storedTotal) .. pack('<dddd', hold.blockedUntil, hold.bookedUntil, hold.strikes, hold.strikesUntil)
                  else
                    values[count] = pack('<Bddddddd', FORMAT, keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedDebtStart, storedTotal)
                  end
                end
                changed, writes = false, true
              end
            elseif algorithm == 3 then -- fixedWindow
              local keptUntil, storedEnd, storedUsed
              local value = values[count]
              hold, readable = false, true
              if value == MISSING then
                keptUntil, storedEnd, storedUsed = 0, 0, 0
              else
                local format, expected
                if #value == 25 then
                  expected = FORMAT
                elseif #value == 57 then
                  local blockedUntil, bookedUntil, strikes, strikesUntil = unpackFrom('<dddd', value, 26)
                  hold = blockedUntil >= 0 and bookedUntil >= 0 and strikes >= 0 and strikesUntil >= 0
                    and blockedUntil % 1 + bookedUntil % 1 + strikes % 1 + strikesUntil % 1 == 0
                    and blockedUntil + bookedUntil + strikes + strikesUntil < 2 ^ 55
                    and { blockedUntil = blockedUntil, bookedUntil = bookedUntil, strikes = strikes, strikesUntil = strikesUntil }
                  expected = hold and EXTENDED_FORMAT
                end
                if expected then format, keptUntil, storedEnd, storedUsed = unpackFrom('<Bddd', value) end
                if not (expected and format == expected and keptUntil >= 0 and storedEnd >= 0 and storedUsed >= 0
                  and keptUntil % 1 + storedEnd % 1 + storedUsed % 1 == 0
                  and keptUntil + storedEnd + storedUsed < 2 ^ 55) then
                  readable, old[count], values[count] = false, UNREADABLE, UNREADABLE
                end
              end
              local used, windowEnd = storedUsed, storedEnd
              if asOf >= windowEnd then used, windowEnd = 0, asOf - (asOf - offset) % period + period end
              if role == 1 then -- fit
                local wait, durationCount, durationsAt = waits[count], unpackFrom('B', payload, lockoutsAt)
                lockoutsAt = durationsAt + 8 * durationCount
                if wait > 0 and durationCount > 0 then
                  hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                  local strikes = now < hold.strikesUntil and hold.strikes or 0
                  local duration = unpackFrom('<d', payload, durationsAt + 8 * math.min(strikes, durationCount - 1))
                  hold.blockedUntil = now + math.max(duration, wait)
                  hold.strikes, hold.strikesUntil = strikes + 1, hold.blockedUntil + 86400000
                  changed = true
                end
              elseif role == 2 or role == 3 or role == 4 or role == 5 or role == 6 or role == 7 or role == 8 or role == 9 or role == 10 then -- force, refund, watch, report, clear, shadow, renew, block, unblock, restore
              else
                error('unknown role ' .. role)
              end
              if changed then
                local expiresAt = storedEnd
                if hold then
                  local holdEnd = math.max(hold.blockedUntil, hold.bookedUntil, hold.strikesUntil)
                  if holdEnd > now then expiresAt = math.max(expiresAt, holdEnd) else hold = false end
                  -- A hold comes and goes with a change of length, which takes a whole write and so a new TTL.
                  keptUntil = 0
                end
                if expiresAt <= now then
                  values[count], usesExpire = MISSING, true
                else
                  if clock then
                    keptUntil, expiries[count], usesSet = 0, expiresAt, true
                  elseif expiresAt > keptUntil then
                    keptUntil, expiries[count], usesSet = expiresAt, expiresAt, true
                  end
                  if hold then
                    values[count] = pack('<Bddd', EXTENDED_FORMAT, keptUntil, storedEnd, storedUsed) .. pack('<dddd', hold.blockedUntil, hold.bookedUntil, hold.strikes, hold.strikesUntil)
                  else
                    values[count] = pack('<Bddd', FORMAT, keptUntil, storedEnd, storedUsed)
                  end
                end
                changed, writes = false, true
              end
            elseif algorithm == 2 then -- slidingLog
              local log
              log = logs[count]
              if not log then
                local bytes = redis.pcall('GETRANGE', KEYS[count], '-198', '-1')
                if type(bytes) == 'string' then
                  -- GETRANGE reads a missing key as it does one that was emptied.
                  if bytes ~= '' or call('EXISTS', KEYS[count]) == 0 then log = openLog(KEYS[count], bytes) end
                elseif not bytes.err:find('WRONGTYPE') then
                  return bytes
                end
                logs[count] = log
                local stored = log and log.hold
                if stored then old[count] = string.char(EXTENDED_FORMAT) .. pack('<dddd', stored.blockedUntil, stored.bookedUntil, stored.strikes, stored.strikesUntil) end
              end
              readable, hold = log ~= nil, log and log.hold
              if not readable then old[count], values[count] = UNREADABLE, UNREADABLE end
              local time, used, first = asOf > log.time and asOf or log.time, 0, log.count
              local oldest = time
              if log.newest + period > time and log.dead < log.count then
                local base = log.base
                first, oldest = log.dead, log.oldest
                if oldest + period <= time then
                  first = search(log, first + 1, time - period + 1)
                  oldest, base = entry(log, first)
                end
                used = (log.total - base) % 4503599627370496
                -- The newest entry is live, so something must be.
                if not (oldest <= log.newest and used > 0 and used % 1 == 0) then used = 4503599627370496 end
              end
              if role == 1 then -- fit
                local wait, durationCount, durationsAt = waits[count], unpackFrom('B', payload, lockoutsAt)
                lockoutsAt = durationsAt + 8 * durationCount
                if wait > 0 and durationCount > 0 then
                  hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                  local strikes = now < hold.strikesUntil and hold.strikes or 0
                  local duration = unpackFrom('<d', payload, durationsAt + 8 * math.min(strikes, durationCount - 1))
                  hold.blockedUntil = now + math.max(duration, wait)
                  hold.strikes, hold.strikesUntil = strikes + 1, hold.blockedUntil + 86400000
                  changed = true
                end
              elseif role == 2 or role == 3 or role == 4 or role == 5 or role == 6 or role == 7 or role == 8 or role == 9 or role == 10 then -- force, refund, watch, report, clear, shadow, renew, block, unblock, restore
              else
                error('unknown role ' .. role)
              end
              if changed then
                local log = log
                local expiresAt = log.count > log.dead and log.newest + period > log.time and log.newest + period or log.time
                -- The end of a hold can move either way, and a clock can stand still, so with those every write sets the TTL.
                if hold or clock then log.keptUntil = 0 end
                if hold then
                  local holdEnd = math.max(hold.blockedUntil, hold.bookedUntil, hold.strikesUntil)
                  if holdEnd > now then expiresAt = math.max(expiresAt, holdEnd) else hold = false end
                  log.hold = hold
                end
                -- A key in use gets more time than it needs, so that most charges leave its TTL alone.
                if log.keptUntil > 0 and expiresAt > log.keptUntil and expiresAt > now then expiresAt = expiresAt + math.floor(period / 4) end
                log.expiresAt = expiresAt
                if log.size > 2 * ENTRY * (log.count - log.dead) + (log.raises and #log.raises or 0) + 128 then log.size = 0 end
                if log.size == 0 then usesSet = true end
                if expiresAt <= now or log.size > 0 and expiresAt > log.keptUntil then usesExpire = true end
                changed, writes = false, true
              end
            elseif algorithm == 4 then -- concurrency
              local list
              list = lists[count]
              if not list then
                -- An item without a cost is mostly a waiter's check for a claim, and most counts have none.
                if cost == 0 and call('EXISTS', KEYS[count]) == 0 then
                  list = newList(KEYS[count], 0, false)
                else
                  local bytes = redis.pcall('GETRANGE', KEYS[count], '0', '456')
                  if type(bytes) == 'string' then
                    -- GETRANGE reads a missing key as it does one that was emptied.
                    if bytes ~= '' or call('EXISTS', KEYS[count]) == 0 then list = openList(KEYS[count], bytes) end
                  elseif not bytes.err:find('WRONGTYPE') then
                    return bytes
                  end
                end
                if list and list.count > 0 then
                  findLive(list, (now > list.time and now or list.time) - period)
                  if list.isDamaged then list = nil end
                end
                lists[count] = list
                local stored = list and list.hold
                if stored then old[count] = string.char(EXTENDED_FORMAT) .. pack('<dddd', stored.blockedUntil, stored.bookedUntil, stored.strikes, stored.strikesUntil) end
              end
              readable, hold = list ~= nil, list and list.hold
              if not readable then old[count], values[count] = UNREADABLE, UNREADABLE end
              local time = asOf > list.time and asOf or list.time
              if list.count > 0 and list.endedBy ~= time - period then findLive(list, time - period) end
              local used = list.isDamaged and 4503599627370496 or list.used
              if role == 1 then -- fit
                local wait, durationCount, durationsAt = waits[count], unpackFrom('B', payload, lockoutsAt)
                lockoutsAt = durationsAt + 8 * durationCount
                if wait > 0 and durationCount > 0 then
                  hold = hold or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                  local strikes = now < hold.strikesUntil and hold.strikes or 0
                  local duration = unpackFrom('<d', payload, durationsAt + 8 * math.min(strikes, durationCount - 1))
                  hold.blockedUntil = now + math.max(duration, wait)
                  hold.strikes, hold.strikesUntil = strikes + 1, hold.blockedUntil + 86400000
                  changed = true
                end
              elseif role == 2 or role == 3 or role == 4 or role == 5 or role == 6 or role == 7 or role == 8 or role == 9 or role == 10 then -- force, refund, watch, report, clear, shadow, renew, block, unblock, restore
              else
                error('unknown role ' .. role)
              end
              if changed then
                if list.count > 2 * list.held + 8 then
                  list = compacted(list)
                  lists[count] = list
                end
                local list = list
                local expiresAt = list.held > 0 and list.newest + period > list.time and list.newest + period or list.time
                if list.isDamaged then expiresAt = list.time + period end
                if hold then
                  local holdEnd = math.max(hold.blockedUntil, hold.bookedUntil, hold.strikesUntil)
                  if holdEnd > now then expiresAt = math.max(expiresAt, holdEnd) else hold = false end
                  list.hold = hold
                end
                list.expiresAt, usesSet = expiresAt, true
                if expiresAt <= now or list.dirty and list.count > 16 then usesExpire = true end
                changed, writes = false, true
              end
            else
              error('unknown algorithm ' .. algorithm)
            end
          end
        end
        if asOf == now then break end
      end
    until repeats == 0
  end
end
local renewsReply = clock or replyKeptUntil < now + replyTtl
if renewsReply then replyKeptUntil = now + replyTtl + 5000 end
local reported = table.concat(readings, '', 1, readingCount)
old[1] = pack('<dddd', serial, replyKeptUntil, now, #reported)
local reply = table.concat(old) .. reported
if not writes then return reply end
local lastExpiry, expiryText

-- Redis has no rollback. It refuses a write over maxmemory only while the script has written nothing, and a forbidden
-- command at any time. So every command that the writes need is tried on the reply's key first, and then none can fail.
-- The reply's key must exist throughout: in a slot that is migrating, a command on a missing key is an error.
if renewsReply or usesExpire then
  call('SETRANGE', KEYS[1], '0', '')
  if replyKeptUntil ~= lastExpiry then lastExpiry, expiryText = replyKeptUntil, sprintf('%.0f', replyKeptUntil + expiryShift) end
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
    if expiries[count] ~= lastExpiry then lastExpiry, expiryText = expiries[count], sprintf('%.0f', expiries[count] + expiryShift) end
    call('SET', KEYS[count], value, SET_EXPIRY, expiryText)
  elseif value ~= old[count] then
    -- Overwriting a value of the same length keeps its TTL, at a third of the cost.
    call('SETRANGE', KEYS[count], '0', value)
  end
end
for _, log in pairs(logs) do
  local key, expiresAt = log.key, log.expiresAt
  if expiresAt and expiresAt > now then
    for at = 1, log.patches and #log.patches or 0, 2 do
      local from, to = log.patches[at], math.min(log.patches[at + 1], log.changed)
      if from < to then call('SETRANGE', key, sprintf('%d', (log.entriesAt or 1) + from * ENTRY), packEntries(log, from, to)) end
      log.chunk = ''
    end
    local dead, count, changed, size, extra = log.dead, log.count, log.changed, log.size, ''
    if log.hold or log.raises then
      local hold = log.hold
      extra = (hold and pack('<dddd', hold.blockedUntil, hold.bookedUntil, hold.strikes, hold.strikesUntil) or string.rep('\0', 32)) .. (log.raises or '')
    end
    local dropped = size == 0 and dead or 0
    local needed = (count - dropped) * ENTRY + #extra + 70
    local spare = size > needed and size - needed or 0
    local keptUntil = expiresAt > log.keptUntil and expiresAt or log.keptUntil
    local oldest = dead < count and log.oldest or 0
    local trailer = pack('<ddddddI4I4I4I4I4B', clock and 0 or keptUntil, log.time, log.total, log.newest, oldest, log.base, dead - dropped, count - dropped, spare, #extra, needed + spare, 3)
    local entries = packEntries(log, changed > dropped and changed or dropped, count)
    if size == 0 then
      local kept = ''
      if changed > dead then
        local at = seek(log, dead, changed - dead)
        kept = log.chunk:sub(at, at + (changed - dead) * ENTRY - 1)
      end
      if keptUntil ~= lastExpiry then lastExpiry, expiryText = keptUntil, sprintf('%.0f', keptUntil + expiryShift) end
      call('SET', key, '\3' .. kept .. entries .. extra .. trailer, SET_EXPIRY, expiryText)
    else
      if spare == 0 then
        call('SETRANGE', key, sprintf('%d', 1 + changed * ENTRY), entries .. extra .. trailer)
      else
        if entries ~= '' then call('SETRANGE', key, sprintf('%d', 1 + changed * ENTRY), entries) end
        call('SETRANGE', key, sprintf('%d', 1 + count * ENTRY + spare), extra .. trailer)
      end
      if keptUntil > log.keptUntil then
        if keptUntil ~= lastExpiry then lastExpiry, expiryText = keptUntil, sprintf('%.0f', keptUntil + expiryShift) end
        call(EXPIRE, key, expiryText)
      end
    end
  elseif expiresAt then
    call(EXPIRE, key, '0')
  end
end
for _, list in pairs(lists) do
  if list.expiresAt and list.expiresAt > now then
    if list.expiresAt ~= lastExpiry then lastExpiry, expiryText = list.expiresAt, sprintf('%.0f', list.expiresAt + expiryShift) end
    local hold = list.hold
    local header = pack('<Bdddddc32', 3, list.time, list.sum, list.held, list.first, list.count, hold and pack('<dddd', hold.blockedUntil, hold.bookedUntil, hold.strikes, hold.strikesUntil) or NO_HOLD)
    if list.dirty and list.count > 16 then
      for page in pairs(list.dirty) do
        call('SETRANGE', list.key, sprintf('%d', 73 + (page - 1) * 384), list[page])
      end
      call('SETRANGE', list.key, '0', header)
      call(EXPIRE, list.key, expiryText)
    else
      local leases = list.count > 16 and table.concat(list, '', 1, math.ceil(list.count / 16)) or list[1]
      if #leases > list.count * 24 then leases = leases:sub(1, list.count * 24) end
      call('SET', list.key, header .. leases, SET_EXPIRY, expiryText)
    end
  elseif list.expiresAt then
    call(EXPIRE, list.key, '0')
  end
end
return reply
