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
local count1, readable1, changed1, limit1, capacity1, period1, offset1, cost1
local hold1, keptUntil1, storedTime1, storedUsed1, storedRepaid1, storedRate1, storedDebtStart1, storedTotal1
local count2, readable2, changed2, limit2, capacity2, period2, offset2, cost2
local hold2, keptUntil2, storedEnd2, storedUsed2
local count3, readable3, changed3, limit3, capacity3, period3, offset3, cost3
local hold3, log3
local loadedTermsAt
while at < segmentsEnd do
  local runs, eachRepeats, _, termsAt, intentAt, leaseIdsAt, next1, step1, next2, step2, next3, step3, nextSegment = unpackFrom('<HI4BI4I4I4HhHhHh', payload, at)
  at = nextSegment
  for run = 0, runs - 1 do
    if next1 ~= count1 then
      if changed1 then
        local expiresAt = storedTime1
        if storedUsed1 > 0 then
          local wait = ((storedUsed1 - 1) * period1 + (period1 - storedRepaid1)) / storedRate1 * (1 + 2 ^ -48)
          expiresAt = expiresAt + (wait < 4503599627370496 and wait - wait % 1 + 1 or 4503599627370496)
        end
        if hold1 then
          local holdEnd = math.max(hold1.blockedUntil, hold1.bookedUntil, hold1.strikesUntil)
          if holdEnd > now then expiresAt = math.max(expiresAt, holdEnd) else hold1 = false end
          -- A hold comes and goes with a change of length, which takes a whole write and so a new TTL.
          keptUntil1 = 0
        end
        if expiresAt <= now then
          values[count1], usesExpire = MISSING, true
        else
          if clock then
            keptUntil1, expiries[count1], usesSet = 0, expiresAt, true
          elseif expiresAt > keptUntil1 then
            -- A key in use gets twice the time it needs, up to a full refill, so that most charges leave its TTL alone.
            if keptUntil1 > 0 then
              local refill = math.floor(capacity1 * period1 / limit1)
              expiresAt = math.max(expiresAt, math.min(2 * expiresAt - now, now + refill))
            end
            keptUntil1, expiries[count1], usesSet = expiresAt, expiresAt, true
          end
          if hold1 then
            values[count1] = pack('<Bddddddd', EXTENDED_FORMAT, keptUntil1, storedTime1, storedUsed1, storedRepaid1, storedRate1, storedDebtStart1, storedTotal1) .. pack('<dddd', hold1.blockedUntil, hold1.bookedUntil, hold1.strikes, hold1.strikesUntil)
          else
            values[count1] = pack('<Bddddddd', FORMAT, keptUntil1, storedTime1, storedUsed1, storedRepaid1, storedRate1, storedDebtStart1, storedTotal1)
          end
        end
        changed1, writes = false, true
      end
    end
    if next2 ~= count2 then
      if changed2 then
        local expiresAt = storedEnd2
        if hold2 then
          local holdEnd = math.max(hold2.blockedUntil, hold2.bookedUntil, hold2.strikesUntil)
          if holdEnd > now then expiresAt = math.max(expiresAt, holdEnd) else hold2 = false end
          -- A hold comes and goes with a change of length, which takes a whole write and so a new TTL.
          keptUntil2 = 0
        end
        if expiresAt <= now then
          values[count2], usesExpire = MISSING, true
        else
          if clock then
            keptUntil2, expiries[count2], usesSet = 0, expiresAt, true
          elseif expiresAt > keptUntil2 then
            keptUntil2, expiries[count2], usesSet = expiresAt, expiresAt, true
          end
          if hold2 then
            values[count2] = pack('<Bddd', EXTENDED_FORMAT, keptUntil2, storedEnd2, storedUsed2) .. pack('<dddd', hold2.blockedUntil, hold2.bookedUntil, hold2.strikes, hold2.strikesUntil)
          else
            values[count2] = pack('<Bddd', FORMAT, keptUntil2, storedEnd2, storedUsed2)
          end
        end
        changed2, writes = false, true
      end
    end
    if next3 ~= count3 then
      if changed3 then
        local log = log3
        local expiresAt = log.count > log.dead and log.newest + period3 > log.time and log.newest + period3 or log.time
        -- The end of a hold can move either way, and a clock can stand still, so with those every write sets the TTL.
        if hold3 or clock then log.keptUntil = 0 end
        if hold3 then
          local holdEnd = math.max(hold3.blockedUntil, hold3.bookedUntil, hold3.strikesUntil)
          if holdEnd > now then expiresAt = math.max(expiresAt, holdEnd) else hold3 = false end
          log.hold = hold3
        end
        -- A key in use gets more time than it needs, so that most charges leave its TTL alone.
        if log.keptUntil > 0 and expiresAt > log.keptUntil and expiresAt > now then expiresAt = expiresAt + math.floor(period3 / 4) end
        log.expiresAt = expiresAt
        if log.size > 2 * ENTRY * (log.count - log.dead) + (log.raises and #log.raises or 0) + 128 then log.size = 0 end
        if log.size == 0 then usesSet = true end
        if expiresAt <= now or log.size > 0 and expiresAt > log.keptUntil then usesExpire = true end
        changed3, writes = false, true
      end
    end
    if termsAt ~= loadedTermsAt then
      loadedTermsAt = termsAt
      local from = termsAt
      _, _, limit1, capacity1, period1, offset1, cost1, _, from = unpackFrom('<BBdddddI4', payload, from)
      _, _, limit2, capacity2, period2, offset2, cost2, _, from = unpackFrom('<BBdddddI4', payload, from)
      _, _, limit3, capacity3, period3, offset3, cost3, _, from = unpackFrom('<BBdddddI4', payload, from)
    end
    if next1 ~= count1 then
      count1 = next1
      local value = values[count1]
      hold1, readable1 = false, true
      if value == MISSING then
        keptUntil1, storedTime1, storedUsed1, storedRepaid1, storedRate1, storedDebtStart1, storedTotal1 = 0, 0, 0, 0, 0, 0, 0
      else
        local format, expected
        if #value == 57 then
          expected = FORMAT
        elseif #value == 89 then
          local blockedUntil, bookedUntil, strikes, strikesUntil = unpackFrom('<dddd', value, 58)
          hold1 = blockedUntil >= 0 and bookedUntil >= 0 and strikes >= 0 and strikesUntil >= 0
            and blockedUntil % 1 + bookedUntil % 1 + strikes % 1 + strikesUntil % 1 == 0
            and blockedUntil + bookedUntil + strikes + strikesUntil < 2 ^ 55
            and { blockedUntil = blockedUntil, bookedUntil = bookedUntil, strikes = strikes, strikesUntil = strikesUntil }
          expected = hold1 and EXTENDED_FORMAT
        end
        if expected then format, keptUntil1, storedTime1, storedUsed1, storedRepaid1, storedRate1, storedDebtStart1, storedTotal1 = unpackFrom('<Bddddddd', value) end
        if not (expected and format == expected and keptUntil1 >= 0 and storedTime1 >= 0 and storedUsed1 >= 0 and storedRepaid1 >= 0 and storedRate1 >= 0 and storedDebtStart1 >= 0 and storedTotal1 >= 0
          and keptUntil1 % 1 + storedTime1 % 1 + storedUsed1 % 1 + storedRepaid1 % 1 + storedRate1 % 1 + storedDebtStart1 % 1 + storedTotal1 % 1 == 0
          and keptUntil1 + storedTime1 + storedUsed1 + storedRepaid1 + storedRate1 + storedDebtStart1 + storedTotal1 < 2 ^ 55 and storedRepaid1 < period1) then
          readable1, old[count1], values[count1] = false, UNREADABLE, UNREADABLE
        end
      end
    end
    if next2 ~= count2 then
      count2 = next2
      local value = values[count2]
      hold2, readable2 = false, true
      if value == MISSING then
        keptUntil2, storedEnd2, storedUsed2 = 0, 0, 0
      else
        local format, expected
        if #value == 25 then
          expected = FORMAT
        elseif #value == 57 then
          local blockedUntil, bookedUntil, strikes, strikesUntil = unpackFrom('<dddd', value, 26)
          hold2 = blockedUntil >= 0 and bookedUntil >= 0 and strikes >= 0 and strikesUntil >= 0
            and blockedUntil % 1 + bookedUntil % 1 + strikes % 1 + strikesUntil % 1 == 0
            and blockedUntil + bookedUntil + strikes + strikesUntil < 2 ^ 55
            and { blockedUntil = blockedUntil, bookedUntil = bookedUntil, strikes = strikes, strikesUntil = strikesUntil }
          expected = hold2 and EXTENDED_FORMAT
        end
        if expected then format, keptUntil2, storedEnd2, storedUsed2 = unpackFrom('<Bddd', value) end
        if not (expected and format == expected and keptUntil2 >= 0 and storedEnd2 >= 0 and storedUsed2 >= 0
          and keptUntil2 % 1 + storedEnd2 % 1 + storedUsed2 % 1 == 0
          and keptUntil2 + storedEnd2 + storedUsed2 < 2 ^ 55) then
          readable2, old[count2], values[count2] = false, UNREADABLE, UNREADABLE
        end
      end
    end
    if next3 ~= count3 then
      count3 = next3
      log3 = logs[count3]
      if not log3 then
        local bytes = redis.pcall('GETRANGE', KEYS[count3], '-198', '-1')
        if type(bytes) == 'string' then
          -- GETRANGE reads a missing key as it does one that was emptied.
          if bytes ~= '' or call('EXISTS', KEYS[count3]) == 0 then log3 = openLog(KEYS[count3], bytes) end
        elseif not bytes.err:find('WRONGTYPE') then
          return bytes
        end
        logs[count3] = log3
        local stored = log3 and log3.hold
        if stored then old[count3] = string.char(EXTENDED_FORMAT) .. pack('<dddd', stored.blockedUntil, stored.bookedUntil, stored.strikes, stored.strikesUntil) end
      end
      readable3, hold3 = log3 ~= nil, log3 and log3.hold
      if not readable3 then old[count3], values[count3] = UNREADABLE, UNREADABLE end
    end
    if readable1 and readable2 and readable3 then
      local repeats = eachRepeats
      -- When only some repeats fit, the loop runs again for the rest, so that a log reports what refused them.
      -- It also runs again for each reserved call, which is read and charged as of the reserved time.
      local asOf, shadowed = now, repeats
      repeat
        local admitted = repeats
        local time1 = asOf > storedTime1 and asOf or storedTime1
        local used1, repaid1, debtStart1, total1 = 0, 0, time1, 0
        if storedUsed1 > 0 then
          local elapsed, rate = time1 - storedTime1, limit1 > storedRate1 and limit1 or storedRate1
          local paid = elapsed * rate + storedRepaid1
          local remainder = paid % period1
          local drained = (paid - remainder) / period1
          if paid >= 4503599627370496 then
            local quotient, rest = 0, 0
            local whole = math.floor(rate / period1)
            for shift = 52, 0, -4 do
              rest = rest * 16 + math.floor(elapsed / 2 ^ shift) % 16 * (rate - whole * period1)
              local digit = math.floor(rest / period1)
              quotient, rest = quotient * 16 + digit, rest - digit * period1
            end
            local carry = math.floor((rest + storedRepaid1) / period1)
            quotient, rest = elapsed * whole + quotient + carry, rest + storedRepaid1 - carry * period1
            drained, remainder = quotient, rest
          end
          if drained < storedUsed1 then used1, repaid1, debtStart1, total1 = storedUsed1 - drained, remainder, storedDebtStart1, storedTotal1 end
        end
        do
          local room = capacity1 - used1
          if cost1 * admitted > room then admitted = cost1 > room and 0 or math.floor(room / cost1) end
          if hold1 and (hold1.blockedUntil > now or hold1.bookedUntil > now) then admitted = 0 end
        end
        local used2, windowEnd2 = storedUsed2, storedEnd2
        if asOf >= windowEnd2 then used2, windowEnd2 = 0, asOf - (asOf - offset2) % period2 + period2 end
        do
          local room = capacity2 - used2
          if cost2 * admitted > room then admitted = cost2 > room and 0 or math.floor(room / cost2) end
          if hold2 and (hold2.blockedUntil > now or hold2.bookedUntil > now) then admitted = 0 end
        end
        local time3, used3, first3 = asOf > log3.time and asOf or log3.time, 0, log3.count
        local oldest3 = time3
        if log3.newest + period3 > time3 and log3.dead < log3.count then
          local base = log3.base
          first3, oldest3 = log3.dead, log3.oldest
          if oldest3 + period3 <= time3 then
            first3 = search(log3, first3 + 1, time3 - period3 + 1)
            oldest3, base = entry(log3, first3)
          end
          used3 = (log3.total - base) % 4503599627370496
          -- The newest entry is live, so something must be.
          if not (oldest3 <= log3.newest and used3 > 0 and used3 % 1 == 0) then used3 = 4503599627370496 end
        end
        do
          local blocker, excess = oldest3, used3 + cost3 - capacity3
          -- Only under a raise can the oldest entry weigh less than 1.
          if excess > (log3.raises and 0 or 1) and used3 > 0 and used3 < 4503599627370496 then
            blocker = entry(log3, search(log3, first3, excess, (log3.total - used3) % 4503599627370496) - 1)
          end
          readingCount = readingCount + 1
          readings[readingCount] = pack('<dddd', used3, time3, log3.newest, blocker)
          local room = capacity3 - used3
          if cost3 * admitted > room then admitted = cost3 > room and 0 or math.floor(room / cost3) end
          if hold3 and (hold3.blockedUntil > now or hold3.bookedUntil > now) then admitted = 0 end
        end
        if asOf > now then admitted = 1 end
        if admitted > 0 then
          do
            local amount = cost1 * admitted
            if amount > 0 then
              if used1 <= capacity1 or used1 == 0 or limit1 > storedRate1 then storedRate1 = limit1 end
              storedTime1, storedUsed1, storedRepaid1 = time1, used1 + amount, repaid1
              storedDebtStart1, storedTotal1 = debtStart1, (total1 + amount) % 4503599627370496
              changed1 = true
              if asOf > now then
                hold1 = hold1 or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                hold1.bookedUntil = asOf
              end
            end
          end
          do
            local amount = cost2 * admitted
            if amount > 0 then
              storedEnd2, storedUsed2 = windowEnd2, used2 + amount
              changed2 = true
              if asOf > now then
                hold2 = hold2 or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                hold2.bookedUntil = asOf
              end
            end
          end
          do
            local amount = cost3 * admitted
            if amount > 0 then
              local log = log3
              log.dead, log.oldest, log.base = first3, oldest3, (log.total - used3) % 4503599627370496
              if log.raises then
                log.raises = log.raises:sub(raiseFor(log.raises, first3 < log.count and oldest3 or math.huge) + 1)
                if log.raises == '' then log.raises = false end
              end
              if log.dead == log.count or log.newest ~= time3 then
                -- A string holds 512 MB, and failing to extend one would leave half a charge.
                if log.count >= 2 ^ 24 then error('a sliding log has outgrown a Redis string; use gcra for so high a limit') end
                log[2 * log.count + 1], log[2 * log.count + 2], log.count = time3, log.total, log.count + 1
              end
              log.time, log.newest, log.total = time3, time3, (log.total + amount) % 4503599627370496
              changed3 = true
              if asOf > now then
                hold3 = hold3 or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                hold3.bookedUntil = asOf
              end
            end
          end
          repeats, asOf = repeats - admitted, now
        else
          if intentAt == 0 then break end
          local maxDelay, _, lockoutsAt = unpackFrom('<dd', payload, intentAt)
          local waits, longestWait, anyClosed, anyBlocked = {}, 0, false, false
          do
            local wait = 0
            if cost1 > capacity1 or used1 == 4503599627370496 then
              wait = math.huge
            elseif used1 + cost1 > capacity1 then
              local rate = limit1 > storedRate1 and limit1 or storedRate1
              local quotient, rest = 0, 0
              local whole = math.floor(period1 / rate)
              for shift = 52, 0, -4 do
                rest = rest * 16 + math.floor((used1 + cost1 - capacity1) / 2 ^ shift) % 16 * (period1 - whole * rate)
                local digit = math.floor(rest / rate)
                quotient, rest = quotient * 16 + digit, rest - digit * rate
              end
              local carry = math.floor((rest + (rate - 1 - repaid1)) / rate)
              quotient, rest = (used1 + cost1 - capacity1) * whole + quotient + carry, rest + (rate - 1 - repaid1) - carry * rate
              local retryAt = time1 + math.min(quotient, 4503599627370496)
              wait = math.max(retryAt - now, 1)
            end
            if hold1 and (hold1.blockedUntil > now or hold1.bookedUntil > now) then
              wait = math.max(wait, hold1.blockedUntil - now, hold1.bookedUntil - now)
              anyClosed, anyBlocked = true, anyBlocked or hold1.blockedUntil > now
            end
            waits[count1], longestWait = wait, math.max(longestWait, wait)
          end
          do
            local wait = 0
            if cost2 > capacity2 or used2 == 4503599627370496 then
              wait = math.huge
            elseif used2 + cost2 > capacity2 then
              local retryAt = windowEnd2
              wait = math.max(retryAt - now, 1)
            end
            if hold2 and (hold2.blockedUntil > now or hold2.bookedUntil > now) then
              wait = math.max(wait, hold2.blockedUntil - now, hold2.bookedUntil - now)
              anyClosed, anyBlocked = true, anyBlocked or hold2.blockedUntil > now
            end
            waits[count2], longestWait = wait, math.max(longestWait, wait)
          end
          do
            local wait = 0
            if cost3 > capacity3 or used3 == 4503599627370496 then
              wait = math.huge
            elseif used3 + cost3 > capacity3 then
              local blocker, excess = oldest3, used3 + cost3 - capacity3
              -- Only under a raise can the oldest entry weigh less than 1.
              if excess > (log3.raises and 0 or 1) and used3 > 0 and used3 < 4503599627370496 then
                blocker = entry(log3, search(log3, first3, excess, (log3.total - used3) % 4503599627370496) - 1)
              end
              local retryAt = blocker + period3
              wait = math.max(retryAt - now, 1)
            end
            if hold3 and (hold3.blockedUntil > now or hold3.bookedUntil > now) then
              wait = math.max(wait, hold3.blockedUntil - now, hold3.bookedUntil - now)
              anyClosed, anyBlocked = true, anyBlocked or hold3.blockedUntil > now
            end
            waits[count3], longestWait = wait, math.max(longestWait, wait)
          end
          if longestWait <= maxDelay and not anyBlocked then
            -- Reserve the time at which the call fits.
            asOf = now + longestWait
          elseif longestWait < math.huge and not anyClosed then
            -- Start the lock-outs.
            do
              local wait, durationCount, durationsAt = waits[count1], unpackFrom('B', payload, lockoutsAt)
              lockoutsAt = durationsAt + 8 * durationCount
              if wait > 0 and durationCount > 0 then
                hold1 = hold1 or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                local strikes = now < hold1.strikesUntil and hold1.strikes or 0
                local duration = unpackFrom('<d', payload, durationsAt + 8 * math.min(strikes, durationCount - 1))
                hold1.blockedUntil = now + math.max(duration, wait)
                hold1.strikes, hold1.strikesUntil = strikes + 1, hold1.blockedUntil + 86400000
                changed1 = true
              end
            end
            do
              local wait, durationCount, durationsAt = waits[count2], unpackFrom('B', payload, lockoutsAt)
              lockoutsAt = durationsAt + 8 * durationCount
              if wait > 0 and durationCount > 0 then
                hold2 = hold2 or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                local strikes = now < hold2.strikesUntil and hold2.strikes or 0
                local duration = unpackFrom('<d', payload, durationsAt + 8 * math.min(strikes, durationCount - 1))
                hold2.blockedUntil = now + math.max(duration, wait)
                hold2.strikes, hold2.strikesUntil = strikes + 1, hold2.blockedUntil + 86400000
                changed2 = true
              end
            end
            do
              local wait, durationCount, durationsAt = waits[count3], unpackFrom('B', payload, lockoutsAt)
              lockoutsAt = durationsAt + 8 * durationCount
              if wait > 0 and durationCount > 0 then
                hold3 = hold3 or { blockedUntil = 0, bookedUntil = 0, strikes = 0, strikesUntil = 0 }
                local strikes = now < hold3.strikesUntil and hold3.strikes or 0
                local duration = unpackFrom('<d', payload, durationsAt + 8 * math.min(strikes, durationCount - 1))
                hold3.blockedUntil = now + math.max(duration, wait)
                hold3.strikes, hold3.strikesUntil = strikes + 1, hold3.blockedUntil + 86400000
                changed3 = true
              end
            end
          end
          if asOf == now then break end
        end
      until repeats == 0
    end
    next1 = next1 + step1
    next2 = next2 + step2
    next3 = next3 + step3
  end
end
if changed1 then
  local expiresAt = storedTime1
  if storedUsed1 > 0 then
    local wait = ((storedUsed1 - 1) * period1 + (period1 - storedRepaid1)) / storedRate1 * (1 + 2 ^ -48)
    expiresAt = expiresAt + (wait < 4503599627370496 and wait - wait % 1 + 1 or 4503599627370496)
  end
  if hold1 then
    local holdEnd = math.max(hold1.blockedUntil, hold1.bookedUntil, hold1.strikesUntil)
    if holdEnd > now then expiresAt = math.max(expiresAt, holdEnd) else hold1 = false end
    -- A hold comes and goes with a change of length, which takes a whole write and so a new TTL.
    keptUntil1 = 0
  end
  if expiresAt <= now then
    values[count1], usesExpire = MISSING, true
  else
    if clock then
      keptUntil1, expiries[count1], usesSet = 0, expiresAt, true
    elseif expiresAt > keptUntil1 then
      -- A key in use gets twice the time it needs, up to a full refill, so that most charges leave its TTL alone.
      if keptUntil1 > 0 then
        local refill = math.floor(capacity1 * period1 / limit1)
        expiresAt = math.max(expiresAt, math.min(2 * expiresAt - now, now + refill))
      end
      keptUntil1, expiries[count1], usesSet = expiresAt, expiresAt, true
    end
    if hold1 then
      values[count1] = pack('<Bddddddd', EXTENDED_FORMAT, keptUntil1, storedTime1, storedUsed1, storedRepaid1, storedRate1, storedDebtStart1, storedTotal1) .. pack('<dddd', hold1.blockedUntil, hold1.bookedUntil, hold1.strikes, hold1.strikesUntil)
    else
      values[count1] = pack('<Bddddddd', FORMAT, keptUntil1, storedTime1, storedUsed1, storedRepaid1, storedRate1, storedDebtStart1, storedTotal1)
    end
  end
  changed1, writes = false, true
end
if changed2 then
  local expiresAt = storedEnd2
  if hold2 then
    local holdEnd = math.max(hold2.blockedUntil, hold2.bookedUntil, hold2.strikesUntil)
    if holdEnd > now then expiresAt = math.max(expiresAt, holdEnd) else hold2 = false end
    -- A hold comes and goes with a change of length, which takes a whole write and so a new TTL.
    keptUntil2 = 0
  end
  if expiresAt <= now then
    values[count2], usesExpire = MISSING, true
  else
    if clock then
      keptUntil2, expiries[count2], usesSet = 0, expiresAt, true
    elseif expiresAt > keptUntil2 then
      keptUntil2, expiries[count2], usesSet = expiresAt, expiresAt, true
    end
    if hold2 then
      values[count2] = pack('<Bddd', EXTENDED_FORMAT, keptUntil2, storedEnd2, storedUsed2) .. pack('<dddd', hold2.blockedUntil, hold2.bookedUntil, hold2.strikes, hold2.strikesUntil)
    else
      values[count2] = pack('<Bddd', FORMAT, keptUntil2, storedEnd2, storedUsed2)
    end
  end
  changed2, writes = false, true
end
if changed3 then
  local log = log3
  local expiresAt = log.count > log.dead and log.newest + period3 > log.time and log.newest + period3 or log.time
  -- The end of a hold can move either way, and a clock can stand still, so with those every write sets the TTL.
  if hold3 or clock then log.keptUntil = 0 end
  if hold3 then
    local holdEnd = math.max(hold3.blockedUntil, hold3.bookedUntil, hold3.strikesUntil)
    if holdEnd > now then expiresAt = math.max(expiresAt, holdEnd) else hold3 = false end
    log.hold = hold3
  end
  -- A key in use gets more time than it needs, so that most charges leave its TTL alone.
  if log.keptUntil > 0 and expiresAt > log.keptUntil and expiresAt > now then expiresAt = expiresAt + math.floor(period3 / 4) end
  log.expiresAt = expiresAt
  if log.size > 2 * ENTRY * (log.count - log.dead) + (log.raises and #log.raises or 0) + 128 then log.size = 0 end
  if log.size == 0 then usesSet = true end
  if expiresAt <= now or log.size > 0 and expiresAt > log.keptUntil then usesExpire = true end
  changed3, writes = false, true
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
return reply
