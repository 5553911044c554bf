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
local readingCount = 0
local count1, readable1, changed1, limit1, capacity1, period1, offset1, cost1
local hold1, keptUntil1, storedTime1, storedUsed1, storedRepaid1, storedRate1, storedDebtStart1, storedTotal1
local loadedTermsAt
while at < segmentsEnd do
  local runs, eachRepeats, _, termsAt, intentAt, leaseIdsAt, next1, step1, nextSegment = unpackFrom('<HI4BI4I4I4Hh', payload, at)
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
    if termsAt ~= loadedTermsAt then
      loadedTermsAt = termsAt
      local from = termsAt
      _, _, limit1, capacity1, period1, offset1, cost1, _, from = unpackFrom('<BBdddddI4', payload, from)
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
    if readable1 then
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
          end
          if asOf == now then break end
        end
      until repeats == 0
    end
    next1 = next1 + step1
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
local renewsReply = clock or replyKeptUntil < now + replyTtl
if renewsReply then replyKeptUntil = now + replyTtl + 5000 end
local reported = ''
old[1] = pack('<dddd', serial, replyKeptUntil, now, #reported)
local reply = table.concat(old)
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
return reply
