import { LATEST_TIME, TOTAL_MODULUS } from '@sluicegate/core/internal';
import { endOf, packHold, unpackHold } from './holds.js';
import { areWhole, HOLD_BYTES, spellExpiry } from './stored-values.js';

const [HEADER, ENTRY, CHUNK] = [41, 16, 32];
/** What follows the entries in format 2, short of the raises themselves. */
const EXTENSION = HOLD_BYTES + 8;

/** What a log's first read takes. */
export const HEAD_BYTES: number = HEADER + CHUNK * ENTRY;

/**
 * A log is one string, a header and then 16 bytes an entry, so any entry can be reached without reading the rest.
 * In format 2 there follow its hold, or zeros, then how many raises it has, and a time and an amount for each.
 * While a script runs, a log is a table.
 */
export const logReading: string = `
  local HEADER, ENTRY, CHUNK = ${HEADER}, ${ENTRY}, ${CHUNK}

  local function readBytes(key, from, length)
    return call('GETRANGE', key, digits('%d', from), digits('%d', from + length - 1))
  end

  -- Entries count from 0. Those before log.dead have expired. Those from log.changed on await saving, as do the
  -- ranges in log.patches. An entry that was read or made is in the table too: its time at 2 * index + 1, then its start.
  local function openLog(key, head)
    local format, time, total, newest, dead, count, raises, hold = FORMAT, 0, 0, 0, 0, 0, false, false
    if head ~= '' then
      if #head < HEADER then return nil end
      format, time, total, newest, dead, count = unpackFrom('<Bddddd', head)
      local isSound = ${areWhole(['time', 'total', 'newest', 'dead', 'count'])}
        and time < ${LATEST_TIME} and newest < ${LATEST_TIME}
      if not isSound or dead > count or count > 2 ^ 24 or format ~= FORMAT and format ~= EXTENDED_FORMAT then return nil end
      local size = HEADER + count * ENTRY
      if #head < size and readBytes(key, size - 1, 1) == '' then return nil end
      if format == EXTENDED_FORMAT then
        local extension = readBytes(key, size, ${EXTENSION})
        if #extension < ${EXTENSION} then return nil end
        ${unpackHold('hold', 'extension', 1)}
        if not hold then return nil end
        if ${endOf('hold')} == 0 then hold = false end
        local length = unpackFrom('<d', extension, ${HOLD_BYTES + 1}) * ENTRY
        if length ~= 0 or not hold then
          raises = length > 0 and length < 2 ^ 24 and length % ENTRY == 0 and readBytes(key, size + ${EXTENSION}, length)
          if not raises or #raises ~= length then return nil end
        end
      end
    end
    -- The fields that most logs lack are left out, so that a charge does not outgrow the table.
    local log = { key = key, time = time, total = total, newest = newest, dead = dead, count = count, changed = count, chunk = head, chunkAt = 0 }
    if format == EXTENDED_FORMAT then log.raises, log.hold = raises, hold end
    return log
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
    local time, start = log[at], log[at + 1]
    if not time then
      local from = seek(log, index, 1)
      time, start = unpackFrom('<dd', log.chunk, from)
      log[at], log[at + 1] = time, start
    end
    if not log.raises then return time, start end
    return time, (start + select(2, raiseFor(log.raises, time))) % ${TOTAL_MODULUS}
  end`;

export const logWriting: string = `
  local function packEntries(log, from, to)
    if to == from + 1 then return pack('<dd', log[2 * from + 1], log[2 * from + 2]) end
    local packed = {}
    for index = from, to - 1 do packed[index - from + 1] = pack('<dd', log[2 * index + 1], log[2 * index + 2]) end
    return table.concat(packed)
  end

  -- A short or half-dead log is written anew, and any other is patched in place.
  local function writeLog(log, expiryText)
    for at = 1, log.patches and #log.patches or 0, 2 do
      local from, to = log.patches[at], math.min(log.patches[at + 1], log.changed)
      if from < to then call('SETRANGE', log.key, digits('%d', HEADER + from * ENTRY), packEntries(log, from, to)) end
      log.chunk = ''
    end
    local inPlace = log.changed > CHUNK and log.dead * 2 < log.count
    local from, dropped = log.changed > log.dead and log.changed or log.dead, inPlace and 0 or log.dead
    local tail = packEntries(log, from, log.count)
    local format = (log.raises or log.hold) and EXTENDED_FORMAT or FORMAT
    if format == EXTENDED_FORMAT then
      local hold, raises = log.hold, log.raises or ''
      tail = tail .. (hold and ${packHold('hold')} or string.rep('\\0', ${HOLD_BYTES}))
      tail = tail .. pack('<d', #raises / ENTRY) .. raises
    end
    local header = pack('<Bddddd', format, log.time, log.total, log.newest, log.dead - dropped, log.count - dropped)
    if inPlace then
      if tail ~= '' then call('SETRANGE', log.key, digits('%d', HEADER + from * ENTRY), tail) end
      call('SETRANGE', log.key, '0', header)
      call(EXPIRE, log.key, expiryText)
    else
      local kept, entries = '', log.changed - log.dead
      if entries > 0 then
        local at = seek(log, log.dead, entries)
        kept = log.chunk:sub(at, at + entries * ENTRY - 1)
      end
      call('SET', log.key, header .. kept .. tail, SET_EXPIRY, expiryText)
    end
  end`;

/** Writes the logs that changed. */
export const writeLogs: string = `
  for _, log in pairs(logs) do
    if log.expiresAt and log.expiresAt > now then
      ${spellExpiry('log.expiresAt')}
      writeLog(log, expiryText)
    elseif log.expiresAt then
      call(EXPIRE, log.key, '0')
    end
  end`;
