-- KEYS are the key that remembers the reply, then the counts, with logs last. ARGV[1] is the packed batch.
local KEYS, program, call, pack, unpackFrom, digits = KEYS, ARGV[1], redis.call, struct.pack, struct.unpack, string.format
local FORMAT, MISSING, UNREADABLE = 1, '\0', '\255'
local serial, now, notBefore, deadline, replyTtl, lastPacked, runsEnd, at = unpackFrom('<dddddHI4', program)
local old = call('MGET', unpack(KEYS, 1, lastPacked))

-- A driver resends a command whose reply was lost. It gets the same reply, and charges nothing more.
local replyKeptUntil = 0
if old[1] then
  local lastSerial
  lastSerial, replyKeptUntil = unpackFrom('<dd', old[1])
  if lastSerial == serial then return old[1] end
  if lastSerial > serial then return redis.error_reply('ERR this batch was given up, and a later one has run') end
end

local clock, SET_EXPIRY, EXPIRE = now >= 0, 'PX', 'PEXPIRE'
if not clock then
  local time = redis.pcall('TIME')
  if time.err then
    return redis.error_reply('ERR Redis refused TIME (' .. time.err .. '). Allow that command, or give redisStore the clock option: { clock: systemClock }')
  end
  local milliseconds = time[2] / 1000
  now, SET_EXPIRY, EXPIRE = time[1] * 1000 + (milliseconds - milliseconds % 1), 'PXAT', 'PEXPIREAT'
end
if now < notBefore or now > deadline then return pack('<dddd', 0, 0, now, -1) end

local found = 0
for count = 2, #KEYS do
  if old[count] then found = found + 1 else old[count] = MISSING end
end
-- MGET takes a key of another type for a missing one.
if found < lastPacked - 1 and call('EXISTS', unpack(KEYS, 2, lastPacked)) > found then
  for count = 2, lastPacked do
    if old[count] == MISSING and call('EXISTS', KEYS[count]) == 1 then old[count] = UNREADABLE end
  end
end

-- Redis would write some round numbers with an exponent, and then refuse them.
local lastExpiry, lastText
local function expiryText(expiry)
  if expiry ~= lastExpiry then lastExpiry, lastText = expiry, digits('%.0f', clock and expiry - now + 3600000 or expiry) end
  return lastText
end

-- Until the writes, all happens in these variables, so that an error leaves nothing behind.
local values, expiries, readingCount = { unpack(old) }, {}, 0
local writes, renews, deletes = false, false, false

-- The quotient and remainder of (a * b + c) / divisor, for c < divisor < 2^36. A quotient past 2^53 is rounded.
-- Long division, 16 bits of a at a time, keeps every intermediate value below 2^53.
local function divideLarge(a, b, c, divisor)
  local whole = math.floor(b / divisor)
  local part, quotient, remainder = b - whole * divisor, 0, 0
  for shift = 48, 0, -16 do
    local sum = remainder * 65536 + math.floor(a / 2 ^ shift) % 65536 * part
    local digit = math.floor(sum / divisor)
    quotient, remainder = quotient * 65536 + digit, sum - digit * divisor
  end
  local carry = math.floor((remainder + c) / divisor)
  return a * whole + quotient + carry, remainder + c - carry * divisor
end

local HEADER, ENTRY, CHUNK, RAISED_FORMAT = 41, 16, 32, 2
local logs, readings = {}, {}

local function readBytes(key, from, length)
  return call('GETRANGE', key, digits('%d', from), digits('%d', from + length - 1))
end

-- Entries count from 0. Those before log.dead have expired. Those from log.changed on await saving, as do the
-- ranges in log.patches. An entry that was read or made is in the table too: its time at 2 * index + 1, then its start.
local function openLog(key, head)
  local format, time, total, newest, dead, count, raises = FORMAT, 0, 0, 0, 0, 0, false
  if head ~= '' then
    if #head < HEADER then return nil end
    format, time, total, newest, dead, count = unpackFrom('<Bddddd', head)
    local isSound = time >= 0 and total >= 0 and newest >= 0 and dead >= 0 and count >= 0
      and time % 1 + total % 1 + newest % 1 + dead % 1 + count % 1 == 0
      and time + total + newest + dead + count < 2 ^ 55
    if not isSound or dead > count or count > 2 ^ 24 or format ~= FORMAT and format ~= RAISED_FORMAT then return nil end
    local size = HEADER + count * ENTRY
    if #head < size and readBytes(key, size - 1, 1) == '' then return nil end
    if format == RAISED_FORMAT then
      local length = readBytes(key, size, 8)
      length = #length == 8 and unpackFrom('<d', length) * ENTRY or 0
      raises = length > 0 and length < 2 ^ 24 and length % ENTRY == 0 and readBytes(key, size + 8, length)
      if not raises or #raises ~= length then return nil end
    end
  end
  return {
    key = key, time = time, total = total, newest = newest, dead = dead, count = count, changed = count,
    raises = raises, patches = false, chunk = head, chunkAt = 0, expiresAt = false,
  }
end

-- Brings the stored entries from index on into log.chunk, and returns where they start in it.
local function seek(log, index, entries)
  local from = HEADER + index * ENTRY
  if from < log.chunkAt or from + entries * ENTRY > log.chunkAt + #log.chunk then
    log.chunk, log.chunkAt = readBytes(log.key, from, math.max(entries, CHUNK) * ENTRY), from
  end
  return from - log.chunkAt + 1
end

-- How many bytes of raises lie before the first that reaches a time, and that one's amount.
local function raiseFor(raises, time)
  local low, high = 0, #raises / ENTRY
  while low < high do
    local middle = math.floor((low + high) / 2)
    if unpackFrom('<d', raises, middle * ENTRY + 1) < time then low = middle + 1 else high = middle end
  end
  return low * ENTRY, low * ENTRY < #raises and unpackFrom('<d', raises, low * ENTRY + 9) or 0
end

-- An entry's time, and the running total before it. Past the last entry, that is the log's total.
local function entry(log, index)
  if index == log.count then return math.huge, log.total end
  local at = 2 * index + 1
  if not log[at] then
    local from = seek(log, index, 1)
    log[at], log[at + 1] = unpackFrom('<dd', log.chunk, from)
  end
  if not log.raises then return log[at], log[at + 1] end
  return log[at], (log[at + 1] + select(2, raiseFor(log.raises, log[at]))) % 4503599627370496
end

local function packEntries(log, from, to)
  local packed = {}
  for index = from, to - 1 do packed[index - from + 1] = pack('<dd', log[2 * index + 1], log[2 * index + 2]) end
  return table.concat(packed)
end

-- A short or half-dead log is written anew, and any other is patched in place.
local function writeLog(log)
  for at = 1, log.patches and #log.patches or 0, 2 do
    local from, to = log.patches[at], math.min(log.patches[at + 1], log.changed)
    if from < to then call('SETRANGE', log.key, digits('%d', HEADER + from * ENTRY), packEntries(log, from, to)) end
    log.chunk = ''
  end
  local inPlace = log.changed > CHUNK and log.dead * 2 < log.count
  local from, dropped = log.changed > log.dead and log.changed or log.dead, inPlace and 0 or log.dead
  local tail = packEntries(log, from, log.count)
  if log.raises then tail = tail .. pack('<d', #log.raises / ENTRY) .. log.raises end
  local format = log.raises and RAISED_FORMAT or FORMAT
  local header = pack('<Bddddd', format, log.time, log.total, log.newest, log.dead - dropped, log.count - dropped)
  if inPlace then
    if tail ~= '' then call('SETRANGE', log.key, digits('%d', HEADER + from * ENTRY), tail) end
    call('SETRANGE', log.key, '0', header)
    call(EXPIRE, log.key, expiryText(log.expiresAt))
  else
    local kept, entries = '', log.changed - log.dead
    if entries > 0 then
      local at = seek(log, log.dead, entries)
      kept = log.chunk:sub(at, at + entries * ENTRY - 1)
    end
    call('SET', log.key, header .. kept .. tail, SET_EXPIRY, expiryText(log.expiresAt))
  end
end

-- The first entry whose time is at least target or, given a base, whose start is that far past it.
-- It gallops, as that entry is mostly near, and then bisects.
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

while at < runsEnd do
  local repeats, itemCount, termsAt, countsAt = unpackFrom('<I4BI4', program, at)
  at = countsAt + 2 * itemCount
  -- When only some fit, the rest go round again, so that a log reports what refused them.
  repeat
    local admitted = repeats
    local readingsBefore, allReadable = readingCount, true
    for item = 0, itemCount - 1 do
      local count, readable, changed = unpackFrom('<H', program, countsAt + 2 * item), false, false
      local algorithm, role, limit, capacity, period, offset, cost, markEra, markTotal = unpackFrom('<BBddddddd', program, termsAt + 58 * item)
      if algorithm == 1 then -- gcra
        local keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedEra, storedTotal
        local value, format = values[count], nil
        if #value == 57 then
          format, keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedEra, storedTotal = unpackFrom('<Bddddddd', value)
        elseif value == MISSING then
          format, keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedEra, storedTotal = FORMAT, 0, 0, 0, 0, 0, 0, 0
        end
        readable = format == FORMAT and keptUntil >= 0 and storedTime >= 0 and storedUsed >= 0 and storedRepaid >= 0 and storedRate >= 0 and storedEra >= 0 and storedTotal >= 0
          and keptUntil % 1 + storedTime % 1 + storedUsed % 1 + storedRepaid % 1 + storedRate % 1 + storedEra % 1 + storedTotal % 1 == 0
          and keptUntil + storedTime + storedUsed + storedRepaid + storedRate + storedEra + storedTotal < 2 ^ 55
        if not readable then old[count], values[count] = UNREADABLE, UNREADABLE end
        if readable then
          local time = now > storedTime and now or storedTime
          local used, repaid, era, total = 0, 0, time, 0
          if storedUsed > 0 then
            local elapsed, rate = time - storedTime, limit > storedRate and limit or storedRate
            local paid = elapsed * rate + storedRepaid
            local remainder = paid % period
            local drained = (paid - remainder) / period
            if paid >= 4503599627370496 then drained, remainder = divideLarge(elapsed, rate, storedRepaid, period) end
            if drained < storedUsed then used, repaid, era, total = storedUsed - drained, remainder, storedEra, storedTotal end
          end
          if role == 1 then -- fit
            local room = capacity - used
            if cost * admitted > room then admitted = cost > room and 0 or math.floor(room / cost) end
          end
        else
          allReadable = false
        end
      elseif algorithm == 3 then -- fixedWindow
        local keptUntil, storedEnd, storedUsed
        local value, format = values[count], nil
        if #value == 25 then
          format, keptUntil, storedEnd, storedUsed = unpackFrom('<Bddd', value)
        elseif value == MISSING then
          format, keptUntil, storedEnd, storedUsed = FORMAT, 0, 0, 0
        end
        readable = format == FORMAT and keptUntil >= 0 and storedEnd >= 0 and storedUsed >= 0
          and keptUntil % 1 + storedEnd % 1 + storedUsed % 1 == 0
          and keptUntil + storedEnd + storedUsed < 2 ^ 55
        if not readable then old[count], values[count] = UNREADABLE, UNREADABLE end
        if readable then
          local used, era = storedUsed, storedEnd
          if now >= era then used, era = 0, now - (now - offset) % period + period end
          if role == 1 then -- fit
            local room = capacity - used
            if cost * admitted > room then admitted = cost > room and 0 or math.floor(room / cost) end
          end
        else
          allReadable = false
        end
      elseif algorithm == 2 then -- slidingLog
        local log
        log = logs[count]
        if not log then
          local head = redis.pcall('GETRANGE', KEYS[count], '0', '552')
          if type(head) == 'string' then
            log = openLog(KEYS[count], head)
          elseif not head.err:find('WRONGTYPE') then
            return head
          end
          logs[count] = log
        end
        readable = log ~= nil
        if not readable then old[count], values[count] = UNREADABLE, UNREADABLE end
        if readable then
          local time, used, first = now > log.time and now or log.time, 0, log.count
          if log.newest + period > time and log.dead < log.count then
            first = search(log, log.dead, time - period + 1)
            local oldest, base = entry(log, first)
            used = (log.total - base) % 4503599627370496
            -- The newest entry is live, so something must be.
            if not (oldest <= log.newest and used > 0 and used % 1 == 0) then used = 4503599627370496 end
          end
          local blocker, excess = 0, used + cost - limit
          if excess > 0 and used > 0 and used < 4503599627370496 then
            blocker = entry(log, search(log, first, excess, (log.total - used) % 4503599627370496) - 1)
          end
          readingCount = readingCount + 1
          readings[readingCount] = pack('<dddd', used, time, log.newest, blocker)
          if role == 1 then -- fit
            local room = capacity - used
            if cost * admitted > room then admitted = cost > room and 0 or math.floor(room / cost) end
          end
        else
          allReadable = false
        end
      else
        error('unknown algorithm ' .. algorithm)
      end
    end
    if not allReadable then admitted, readingCount = 0, readingsBefore end
    if admitted == 0 then break end
    for item = 0, itemCount - 1 do
      local count, readable, changed = unpackFrom('<H', program, countsAt + 2 * item), false, false
      local algorithm, role, limit, capacity, period, offset, cost, markEra, markTotal = unpackFrom('<BBddddddd', program, termsAt + 58 * item)
      if algorithm == 1 then -- gcra
        local keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedEra, storedTotal
        local value, format = values[count], nil
        if #value == 57 then
          format, keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedEra, storedTotal = unpackFrom('<Bddddddd', value)
        elseif value == MISSING then
          format, keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedEra, storedTotal = FORMAT, 0, 0, 0, 0, 0, 0, 0
        end
        readable = format == FORMAT and keptUntil >= 0 and storedTime >= 0 and storedUsed >= 0 and storedRepaid >= 0 and storedRate >= 0 and storedEra >= 0 and storedTotal >= 0
          and keptUntil % 1 + storedTime % 1 + storedUsed % 1 + storedRepaid % 1 + storedRate % 1 + storedEra % 1 + storedTotal % 1 == 0
          and keptUntil + storedTime + storedUsed + storedRepaid + storedRate + storedEra + storedTotal < 2 ^ 55
        if not readable then old[count], values[count] = UNREADABLE, UNREADABLE end
        local time = now > storedTime and now or storedTime
        local used, repaid, era, total = 0, 0, time, 0
        if storedUsed > 0 then
          local elapsed, rate = time - storedTime, limit > storedRate and limit or storedRate
          local paid = elapsed * rate + storedRepaid
          local remainder = paid % period
          local drained = (paid - remainder) / period
          if paid >= 4503599627370496 then drained, remainder = divideLarge(elapsed, rate, storedRepaid, period) end
          if drained < storedUsed then used, repaid, era, total = storedUsed - drained, remainder, storedEra, storedTotal end
        end
        if role == 1 then -- fit
          local amount = cost * admitted
          if amount > 0 then
            storedTime, storedUsed, storedRepaid, storedRate = time, used + amount, repaid, limit
            storedEra, storedTotal = era, (total + amount) % 4503599627370496
            changed = true
          end
        elseif role == 2 then -- force
          local amount = math.min(cost, 2251799813685248 - used)
          if amount > 0 then
            storedTime, storedUsed, storedRepaid, storedRate = time, used + amount, repaid, limit
            storedEra, storedTotal = era, (total + amount) % 4503599627370496
            changed = true
          end
        elseif role == 3 then -- refund
          local left = used - (total - markTotal) % 4503599627370496
          if era == markEra and left > 0 then
            storedUsed = storedUsed - math.min(cost, left)
            if cost >= left then storedRepaid = storedRepaid - repaid end
            if storedRepaid < 0 then storedRepaid, storedUsed = storedRepaid + period, storedUsed + 1 end
          end
          changed = true
        elseif role == 4 then -- watch
        elseif role == 5 then -- clear
          keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedEra, storedTotal = 0, 0, 0, 0, 0, 0, 0
          changed = true
        else
          error('unknown role ' .. role)
        end
        if changed then
          local expiresAt = storedTime
          if storedUsed > 0 then
            local wait = ((storedUsed - 1) * period + (period - storedRepaid)) / storedRate * (1 + 2 ^ -48)
            expiresAt = expiresAt + (wait < 4503599627370496 and wait - wait % 1 + 1 or 4503599627370496)
          end
          if expiresAt <= now then
            values[count], deletes = MISSING, true
          else
            if clock then
              keptUntil, expiries[count], renews = 0, expiresAt, true
            elseif expiresAt > keptUntil then
              -- A key in use gets twice the time it needs, up to a full refill, so that most charges leave its TTL alone.
              if keptUntil > 0 then
                local refill = math.floor(capacity * period / limit)
                expiresAt = math.max(expiresAt, math.min(2 * expiresAt - now, now + refill))
              end
              keptUntil, expiries[count], renews = expiresAt, expiresAt, true
            end
            values[count] = pack('<Bddddddd', FORMAT, keptUntil, storedTime, storedUsed, storedRepaid, storedRate, storedEra, storedTotal)
          end
          changed, writes = false, true
        end
      elseif algorithm == 3 then -- fixedWindow
        local keptUntil, storedEnd, storedUsed
        local value, format = values[count], nil
        if #value == 25 then
          format, keptUntil, storedEnd, storedUsed = unpackFrom('<Bddd', value)
        elseif value == MISSING then
          format, keptUntil, storedEnd, storedUsed = FORMAT, 0, 0, 0
        end
        readable = format == FORMAT and keptUntil >= 0 and storedEnd >= 0 and storedUsed >= 0
          and keptUntil % 1 + storedEnd % 1 + storedUsed % 1 == 0
          and keptUntil + storedEnd + storedUsed < 2 ^ 55
        if not readable then old[count], values[count] = UNREADABLE, UNREADABLE end
        local used, era = storedUsed, storedEnd
        if now >= era then used, era = 0, now - (now - offset) % period + period end
        if role == 1 then -- fit
          local amount = cost * admitted
          if amount > 0 then
            storedEnd, storedUsed = era, used + amount
            changed = true
          end
        elseif role == 2 then -- force
          local amount = math.min(cost, 2251799813685248 - used)
          if amount > 0 then
            storedEnd, storedUsed = era, used + amount
            changed = true
          end
        elseif role == 3 then -- refund
          if era == markEra then storedUsed = storedUsed - math.min(cost, used) end
          changed = true
        elseif role == 4 then -- watch
        elseif role == 5 then -- clear
          keptUntil, storedEnd, storedUsed = 0, 0, 0
          changed = true
        else
          error('unknown role ' .. role)
        end
        if changed then
          local expiresAt = storedEnd
          if expiresAt <= now then
            values[count], deletes = MISSING, true
          else
            if clock then
              keptUntil, expiries[count], renews = 0, expiresAt, true
            elseif expiresAt > keptUntil then
              keptUntil, expiries[count], renews = expiresAt, expiresAt, true
            end
            values[count] = pack('<Bddd', FORMAT, keptUntil, storedEnd, storedUsed)
          end
          changed, writes = false, true
        end
      elseif algorithm == 2 then -- slidingLog
        local log
        log = logs[count]
        if not log then
          local head = redis.pcall('GETRANGE', KEYS[count], '0', '552')
          if type(head) == 'string' then
            log = openLog(KEYS[count], head)
          elseif not head.err:find('WRONGTYPE') then
            return head
          end
          logs[count] = log
        end
        readable = log ~= nil
        if not readable then old[count], values[count] = UNREADABLE, UNREADABLE end
        local time, used, first = now > log.time and now or log.time, 0, log.count
        if log.newest + period > time and log.dead < log.count then
          first = search(log, log.dead, time - period + 1)
          local oldest, base = entry(log, first)
          used = (log.total - base) % 4503599627370496
          -- The newest entry is live, so something must be.
          if not (oldest <= log.newest and used > 0 and used % 1 == 0) then used = 4503599627370496 end
        end
        if role == 1 then -- fit
          local amount = cost * admitted
          if amount > 0 then
            local log = log
            log.dead = first
            if log.raises then
              log.raises = log.raises:sub(raiseFor(log.raises, (entry(log, first))) + 1)
              if log.raises == '' then log.raises = false end
            end
            if log.dead == log.count or log.newest ~= time then
              -- A string holds 512 MB, and failing to extend one would leave half a charge.
              if log.count >= 2 ^ 24 then error('a sliding log has outgrown a Redis string; use gcra for so high a limit') end
              log[2 * log.count + 1], log[2 * log.count + 2], log.count = time, log.total, log.count + 1
            end
            log.time, log.newest, log.total = time, time, (log.total + amount) % 4503599627370496
            changed = true
          end
        elseif role == 2 then -- force
          local amount = math.min(cost, 2251799813685248 - used)
          if amount > 0 then
            local log = log
            log.dead = first
            if log.raises then
              log.raises = log.raises:sub(raiseFor(log.raises, (entry(log, first))) + 1)
              if log.raises == '' then log.raises = false end
            end
            if log.dead == log.count or log.newest ~= time then
              -- A string holds 512 MB, and failing to extend one would leave half a charge.
              if log.count >= 2 ^ 24 then error('a sliding log has outgrown a Redis string; use gcra for so high a limit') end
              log[2 * log.count + 1], log[2 * log.count + 2], log.count = time, log.total, log.count + 1
            end
            log.time, log.newest, log.total = time, time, (log.total + amount) % 4503599627370496
            changed = true
          end
        elseif role == 3 then -- refund
          local log = log
          local index = search(log, first, markEra)
          local time, start = entry(log, index)
          local weight = time == markEra and used < 4503599627370496 and (select(2, entry(log, index + 1)) - start) % 4503599627370496 or 0
          if weight > 0 then
            local amount, raises = math.min(cost, weight), log.raises or ''
            local at, raised = raiseFor(raises, time)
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
              time, start = entry(log, later)
              if time > untilTime then break end
              log[2 * (later - removed) + 1], log[2 * (later - removed) + 2] = time, (start - amount) % 4503599627370496
              later = later + 1
            end
            if untilTime == math.huge then
              log.count, log.changed, log.total = log.count - removed, math.min(log.changed, index), (log.total - amount) % 4503599627370496
            else
              log.patches = log.patches or {}
              table.insert(log.patches, index + 1)
              table.insert(log.patches, later)
              local higher = {}
              for from = 1, at + 1, ENTRY do
                time, raised = unpackFrom('<dd', raises, from)
                higher[#higher + 1] = pack('<dd', time, (raised + amount) % 4503599627370496)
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
            log.newest = log.count > log.dead and entry(log, log.count - 1) or 0
          end
          changed = true
        elseif role == 4 then -- watch
        elseif role == 5 then -- clear
          log = openLog(log.key, '')
          logs[count] = log
          changed = true
        else
          error('unknown role ' .. role)
        end
        if changed then
          local log = log
          log.expiresAt = log.count > log.dead and log.newest + period > log.time and log.newest + period or log.time
          renews, deletes = true, true
          changed, writes = false, true
        end
      else
        error('unknown algorithm ' .. algorithm)
      end
    end
    repeats = repeats - admitted
  until repeats == 0
end

if clock or replyKeptUntil < now + replyTtl then replyKeptUntil, renews = now + replyTtl + 5000, true end
old[1] = pack('<dddd', serial, replyKeptUntil, now, readingCount)
local reply = table.concat(old)
reply = reply .. table.concat(readings, '', 1, readingCount)

if not writes then return reply end

-- Redis has no rollback. It refuses a write over maxmemory only while the script has written nothing, and a forbidden
-- command at any time. So every command that the writes need is tried on the reply's key first, and then none can fail.
-- That key must outlive the tries: in a slot that is migrating, a command on a missing key is an error.
if renews or deletes then
  call('SETRANGE', KEYS[1], '0', '')
  if deletes then call(EXPIRE, KEYS[1], expiryText(replyKeptUntil)) end
  call('SET', KEYS[1], reply, SET_EXPIRY, expiryText(replyKeptUntil))
else
  call('SETRANGE', KEYS[1], '0', reply)
end

for count = 2, lastPacked do
  local value = values[count]
  if value == MISSING then
    if old[count] ~= MISSING then call(EXPIRE, KEYS[count], '0') end
  elseif expiries[count] then
    call('SET', KEYS[count], value, SET_EXPIRY, expiryText(expiries[count]))
  elseif value ~= old[count] then
    -- Overwriting a value of the same length keeps its TTL, at a third of the cost.
    call('SETRANGE', KEYS[count], '0', value)
  end
end

for _, log in pairs(logs) do
  if log.expiresAt and log.expiresAt > now then
    writeLog(log)
  elseif log.expiresAt then
    call(EXPIRE, log.key, '0')
  end
end
return reply
