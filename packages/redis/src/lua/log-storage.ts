// A log in format 3. Its fields are in a trailer, so a charge takes one read from the end and one write there.
import { LATEST_TIME } from '@sluicegate/core/internal';
import { endOf, packHold, unpackHold } from './holds.js';
import { ENTRY, OLD_HEADER } from './log-reading.js';
import { areWhole, HOLD_BYTES, LIST_FORMAT, spellExpiry } from './stored-values.js';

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
    -- The fields that most logs lack are left out, so that a charge does not outgrow the table.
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
      if ${endOf('log.hold')} == 0 then log.hold = false end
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
        if from < to then call('SETRANGE', key, digits('%d', (log.entriesAt or 1) + from * ENTRY), packEntries(log, from, to)) end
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
        ${spellExpiry('keptUntil')}
        call('SET', key, '\\${LIST_FORMAT}' .. kept .. entries .. extra .. trailer, SET_EXPIRY, expiryText)
      else
        if spare == 0 then
          call('SETRANGE', key, digits('%d', 1 + changed * ENTRY), entries .. extra .. trailer)
        else
          if entries ~= '' then call('SETRANGE', key, digits('%d', 1 + changed * ENTRY), entries) end
          call('SETRANGE', key, digits('%d', 1 + count * ENTRY + spare), extra .. trailer)
        end
        if keptUntil > log.keptUntil then
          ${spellExpiry('keptUntil')}
          call(EXPIRE, key, expiryText)
        end
      end
    elseif expiresAt then
      call(EXPIRE, key, '0')
    end
  end`;
