// How to reach a log's entries in any format, and how to open one in format 1 or 2.
import { LATEST_TIME, TOTAL_MODULUS } from '@sluicegate/core/internal';
import { endOf, unpackHold } from './holds.js';
import { areWhole, HOLD_BYTES } from './stored-values.js';

/** The bytes of an entry or a raise. */
export const ENTRY = 16;
/** The bytes before the entries in formats 1 and 2. */
export const OLD_HEADER = 41;
/** The entries that one read takes. */
const CHUNK = 32;
/** What follows the entries in format 2, short of the raises themselves. */
const EXTENSION = HOLD_BYTES + 8;

/**
 * A log is one string with 16 bytes an entry, so any entry can be reached without reading the rest.
 * While a script runs, a log is a table.
 */
export const logReading: string = `
  local ENTRY = ${ENTRY}

  local function readBytes(key, from, length)
    return call('GETRANGE', key, digits('%d', from), digits('%d', from + length - 1))
  end

  -- Brings the stored entries from index on into log.chunk, and returns where they start in it.
  local function seek(log, index, entries)
    local from, length = (log.entriesAt or 1) + index * ENTRY, entries * ENTRY
    if from < log.chunkAt or from + length > log.chunkAt + #log.chunk then
      log.chunk, log.chunkAt = readBytes(log.key, from, math.max(length, ${CHUNK * ENTRY})), from
      -- Entries that a damaged value lacks read as no number.
      if #log.chunk < length then log.chunk = string.rep('\\255', length) end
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
  -- Entries count from 0, and those before log.dead have expired. One that was made or changed is in the table: its time
  -- at 2 * index + 1, then its start. Those are the ones from log.changed on, and the ranges in log.patches.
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
      if ${endOf('hold')} == 0 then hold = false end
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
