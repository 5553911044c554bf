import { LATEST_TIME, MAX_USED, TOTAL_MODULUS } from '@sluicegate/core/internal';
import { logReading } from './log-storage.js';
import { areWhole, formatExpiry, HOLD_BYTES, LIST_FORMAT, packHold, unpackHold } from './stored-values.js';

/** In the order stored. Of the `count` places, `held` have a lease. The others are gaps, or lie before `first`. */
const FIELDS = ['time', 'sum', 'held', 'first', 'count'];
const LAYOUT = `'<B${'d'.repeat(FIELDS.length)}c${HOLD_BYTES}'`;
const HEADER = 1 + 8 * FIELDS.length + HOLD_BYTES;

/** The bytes of a lease, and the leases of a page. */
export const LEASE = 24;
export const PAGE = 16;

/** What a list's first read takes. */
export const HEAD_BYTES: number = HEADER + PAGE * LEASE;

/** Lua that says whether a list is due to be compacted. No sound list is stored like that. */
export const isMostlyGaps = (count: string, held: string): string => `${count} > 2 * ${held} + 8`;

/** Lua that says whether `time` and `weight` can be those of a lease or a gap in `list`. */
const isLease = `time >= 0 and time <= list.time and weight >= 0 and weight <= ${MAX_USED} and time % 1 + weight % 1 == 0`;

/**
 * A list is one string: a header that ends with its hold, or zeros, and then each lease's time, id and weight.
 * While a script runs, it is a table that has the pages read so far, from 1 on.
 */
export const leaseStorage: string = `
  local NO_HOLD = '${'\\0'.repeat(HOLD_BYTES)}'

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
    local before = index % ${PAGE}
    local page = (index - before) / ${PAGE} + 1
    if not list[page] then
      local from = ${HEADER} + (index - before) * ${LEASE}
      list[page] = call('GETRANGE', list.key, sprintf('%d', from), sprintf('%d', from + ${PAGE * LEASE - 1}))
    end
    return list[page], before * ${LEASE}, page
  end

  local function leaseAt(list, index)
    local bytes, at = list[1], index * ${LEASE}
    if index >= ${PAGE} then bytes, at = pageOf(list, index) end
    local time, id, weight = unpackFrom('<ddd', bytes, at + 1)
    if not (${isLease}) then list.isDamaged = true end
    return time, id, weight
  end

  local function append(list, time, id, weight)
    -- A string holds 512 MB, and failing to extend one would leave half a charge.
    if list.count >= 2 ^ 24 then error('a count of slots has outgrown a Redis string') end
    local lease, page = pack('<ddd', time, id, weight), list.count / ${PAGE} + 1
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
    ${logReading}

    local log = openOldLog(key, head)
    if not log then return nil end
    local list = newList(key, log.time, log.hold)
    for index = log.dead, log.count - 1 do
      local time, start = entry(log, index)
      local weight = (select(2, entry(log, index + 1)) - start) % ${TOTAL_MODULUS}
      if not (${isLease} and time >= list.newest) then return nil end
      if weight > 0 then append(list, time, 0, weight) end
    end
    return list.sum <= ${MAX_USED} and list or nil
  end

  local function openList(key, head)
    if head == '' then return newList(key, 0, false) end
    if #head < ${HEADER} or head:byte() ~= ${LIST_FORMAT} then return listFromLog(key, head) end
    local _, ${FIELDS.join(', ')}, hold = unpackFrom(${LAYOUT}, head)
    local isSound = ${areWhole(FIELDS)}
      and time < ${LATEST_TIME} and sum <= ${MAX_USED} and (held > 0 or sum == 0) and first + held <= count and count <= 2 ^ 24
    if not isSound or ${isMostlyGaps('count', 'held')} then return nil end
    local list = newList(key, time, false)
    list[1], list.sum, list.held, list.first, list.count = head:sub(${HEADER + 1}), sum, held, first, count
    -- Only a list that is patched in place may have bytes left over past its end.
    if count <= ${PAGE} then
      if #list[1] ~= count * ${LEASE} then return nil end
    else
      local bytes, at = pageOf(list, count - 1)
      if #bytes < at + ${LEASE} then return nil end
      list.dirty = {}
    end
    if hold ~= NO_HOLD then
      ${unpackHold('list.hold', 'hold', 1)}
      if not list.hold then return nil end
    end
    return list
  end`;

/** Lua that says whether a list will be patched in place. Any other is written anew. */
export const isPatched: string = `list.dirty and list.count > ${PAGE}`;

/** Writes the lists that changed. */
export const writeLists: string = `
  for _, list in pairs(lists) do
    if list.expiresAt and list.expiresAt > now then
      ${formatExpiry('list.expiresAt')}
      local hold = list.hold
      local header = pack(${LAYOUT}, ${LIST_FORMAT}, ${FIELDS.map((field) => `list.${field}`).join(', ')}, hold and ${packHold('hold')} or NO_HOLD)
      if ${isPatched} then
        for page in pairs(list.dirty) do
          call('SETRANGE', list.key, sprintf('%d', ${HEADER} + (page - 1) * ${PAGE * LEASE}), list[page])
        end
        call('SETRANGE', list.key, '0', header)
        call(EXPIRE, list.key, expiryText)
      else
        local leases = list.count > ${PAGE} and table.concat(list, '', 1, math.ceil(list.count / ${PAGE})) or list[1]
        if #leases > list.count * ${LEASE} then leases = leases:sub(1, list.count * ${LEASE}) end
        call('SET', list.key, header .. leases, SET_EXPIRY, expiryText)
      end
    elseif list.expiresAt then
      call(EXPIRE, list.key, '0')
    end
  end`;
