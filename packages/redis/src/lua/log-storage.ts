// How a sliding log is read and written. It is written in format 3, whose fields are in a trailer, so that a charge takes
// one read from the end and one write there. Formats 1 and 2 are only read.
import { LATEST_TIME, TOTAL_MODULUS } from '@sluicegate/core/internal';
import { areWhole, endOfHold, formatExpiry, HOLD_BYTES, LIST_FORMAT, packHold, unpackHold } from './stored-values.js';

/** The bytes of an entry or a raise. */
const ENTRY = 16;
/** The bytes before the entries in formats 1 and 2. */
const OLD_HEADER = 41;
/** The entries that one read takes. */
const CHUNK = 32;
/** In format 2, the bytes between the entries and the raises: the hold, and the number of raises. */
const EXTENSION = HOLD_BYTES + 8;

/**
 * Lua that reaches a log's entries in any format, and opens a log in format 1 or 2. A log is one string with 16 bytes an
 * entry, so any entry can be reached without reading the rest. While a script runs, a log is a table.
 */
export const logReading: string = `
  local ENTRY = ${ENTRY}

  local function readBytes(key, from, length)
    return call('GETRANGE', key, sprintf('%d', from), sprintf('%d', from + length - 1))
  end

  -- Brings the stored entries from index on into log.chunk, and returns where they start in it.
  local function seek(log, index, entries)
    local from, length = (log.entriesAt or 1) + index * ENTRY, entries * ENTRY
    if from < log.chunkAt or from + length > log.chunkAt + #log.chunk then
      log.chunk, log.chunkAt = readBytes(log.key, from, math.max(length, ${CHUNK * ENTRY})), from
      -- Entries that a damaged value lacks read as NaN.
      if #log.chunk < length then log.chunk = string.rep('\\255', length) end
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
    return time, (start + select(2, raiseFor(log.raises, time))) % ${TOTAL_MODULUS}
  end

  -- Formats 1 and 2 have a header and then the entries. In format 2 there follow the hold, or zeros, then how many
  -- raises there are, and a time and an amount for each.
  local function openOldLog(key, head)
    if #head < ${OLD_HEADER} then return nil end
    local format, time, total, newest, dead, count = unpackFrom('<Bddddd', head)
    local isSound = ${areWhole(['time', 'total', 'newest', 'dead', 'count'])}
      and time < ${LATEST_TIME} and newest < ${LATEST_TIME}
    if not isSound or dead > count or count > 2 ^ 24 or format ~= FORMAT and format ~= EXTENDED_FORMAT then return nil end
    local size, raises, hold = ${OLD_HEADER} + count * ENTRY, false, false
    if #head < size and readBytes(key, size - 1, 1) == '' then return nil end
    if format == EXTENDED_FORMAT then
      local extension = readBytes(key, size, ${EXTENSION})
      if #extension < ${EXTENSION} then return nil end
      ${unpackHold('hold', 'extension', 1)}
      if not hold then return nil end
      if ${endOfHold('hold')} == 0 then hold = false end
      local length = unpackFrom('<d', extension, ${HOLD_BYTES + 1}) * ENTRY
      if length ~= 0 or not hold then
        raises = length > 0 and length < 2 ^ 24 and length % ENTRY == 0 and readBytes(key, size + ${EXTENSION}, length)
        if not raises or #raises ~= length then return nil end
      end
    end
    return {
      key = key, time = time, total = total, newest = newest, dead = dead, count = count, raises = raises, hold = hold,
      keptUntil = 0, size = 0, changed = count, chunk = head, chunkAt = 0, entriesAt = ${OLD_HEADER},
    }
  end`;

/** The trailer's doubles. `oldest` and `base` are the time and the true start of the first entry that is not dead. */
const DOUBLES = ['keptUntil', 'time', 'total', 'newest', 'oldest', 'base'];
/** The integers after them. `spare` and `extra` are numbers of bytes, and `size` is that of the whole value. */
const INTEGERS = ['dead', 'count', 'spare', 'extra', 'size'];
const LAYOUT = `${'d'.repeat(DOUBLES.length)}${'I4'.repeat(INTEGERS.length)}B`;
const TRAILER = 8 * DOUBLES.length + 4 * INTEGERS.length + 1;

/** What a log's first read takes, from its end. */
export const TAIL_BYTES: number = 1 + 8 * ENTRY + TRAILER;

/** Lua that says whether over half of the stored `log` is dead or spare, with some leeway for a short one. */
export const isMostlyWaste: string = `log.size > 2 * ENTRY * (log.count - log.dead) + (log.raises and #log.raises or 0) + 128`;

/**
 * A value is the format, the entries, spare bytes, the extra bytes, and the trailer, which ends with the format again.
 * The extra bytes, if there are any, are the hold or zeros, and then a time and an amount for each raise.
 * Redis cannot shorten a string, so what a log gives up stays as spare bytes until it is written anew.
 */
export const logStorage: string = `
  ${logReading}

  -- A log whose size is 0 will be written anew. Any other is patched in place.
  local function newLog(key)
    return {
      key = key, ${DOUBLES.map((field) => `${field} = 0`).join(', ')},
      dead = 0, count = 0, size = 0, changed = 0, chunk = '', chunkAt = 0,
    }
  end

  local function openLog(key, tail)
    local length = #tail
    if length == 0 then return newLog(key) end
    -- An older value ends with the top byte of a whole double, which is 0 or at least 63.
    if tail:byte(-1) ~= ${LIST_FORMAT} then
      local log = openOldLog(key, readBytes(key, 0, ${OLD_HEADER}))
      if log then log.oldest, log.base = entry(log, log.dead) end
      return log
    end
    if length <= ${TRAILER} then return nil end
    local ${[...DOUBLES, ...INTEGERS].join(', ')} = unpackFrom('<${LAYOUT}', tail, length - ${TRAILER - 1})
    local isSound = ${areWhole(DOUBLES)}
      and time < ${LATEST_TIME} and newest < ${LATEST_TIME} and dead <= count and count <= 2 ^ 24
      and size == count * ENTRY + spare + extra + ${1 + TRAILER} and size < 2 ^ 29
      and (size > length and length == ${TAIL_BYTES} or size == length and tail:byte() == ${LIST_FORMAT})
    if not isSound then return nil end
    -- The fields that most logs lack are left out, so that a charge does not make Lua resize the table.
    local log = {
      key = key, ${DOUBLES.map((field) => `${field} = ${field}`).join(', ')},
      dead = dead, count = count, size = size, changed = count, chunk = tail, chunkAt = size - length,
    }
    if extra > 0 then
      local from = -${TRAILER} - extra
      local bytes = -from <= length and tail:sub(from, -${TRAILER + 1}) or readBytes(key, size + from, extra)
      if #bytes ~= extra or extra < ${HOLD_BYTES} or extra % ENTRY ~= 0 then return nil end
      ${unpackHold('log.hold', 'bytes', 1)}
      if not log.hold then return nil end
      if ${endOfHold('log.hold')} == 0 then log.hold = false end
      log.raises = extra > ${HOLD_BYTES} and bytes:sub(${HOLD_BYTES + 1})
      if not (log.hold or log.raises) then return nil end
    end
    return log
  end

  local function packEntries(log, from, to)
    if to == from + 1 then return pack('<dd', log[2 * from + 1], log[2 * from + 2]) end
    local packed = {}
    for index = from, to - 1 do packed[index - from + 1] = pack('<dd', log[2 * index + 1], log[2 * index + 2]) end
    return table.concat(packed)
  end`;

/** Writes the logs that changed. */
export const writeLogs: string = `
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
        extra = (hold and ${packHold('hold')} or string.rep('\\0', ${HOLD_BYTES})) .. (log.raises or '')
      end
      local dropped = size == 0 and dead or 0
      local needed = (count - dropped) * ENTRY + #extra + ${1 + TRAILER}
      local spare = size > needed and size - needed or 0
      local keptUntil = expiresAt > log.keptUntil and expiresAt or log.keptUntil
      local oldest = dead < count and log.oldest or 0
      local trailer = pack('<${LAYOUT}', clock and 0 or keptUntil, log.time, log.total, log.newest, oldest, log.base, dead - dropped, count - dropped, spare, #extra, needed + spare, ${LIST_FORMAT})
      local entries = packEntries(log, changed > dropped and changed or dropped, count)

      if size == 0 then
        local kept = ''
        if changed > dead then
          local at = seek(log, dead, changed - dead)
          kept = log.chunk:sub(at, at + (changed - dead) * ENTRY - 1)
        end
        ${formatExpiry('keptUntil')}
        call('SET', key, '\\${LIST_FORMAT}' .. kept .. entries .. extra .. trailer, SET_EXPIRY, expiryText)
      else
        if spare == 0 then
          call('SETRANGE', key, sprintf('%d', 1 + changed * ENTRY), entries .. extra .. trailer)
        else
          if entries ~= '' then call('SETRANGE', key, sprintf('%d', 1 + changed * ENTRY), entries) end
          call('SETRANGE', key, sprintf('%d', 1 + count * ENTRY + spare), extra .. trailer)
        end
        if keptUntil > log.keptUntil then
          ${formatExpiry('keptUntil')}
          call(EXPIRE, key, expiryText)
        end
      end
    elseif expiresAt then
      call(EXPIRE, key, '0')
    end
  end`;
