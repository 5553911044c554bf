// Slots, as in core's `concurrency.ts`. Damage that `load` finds makes a count unreadable. Damage that is found later fails
// the calls from then on, through their readings.
import { DAMAGED_USAGE, LONGEST_HINT_MS } from '@sluicegate/core/internal';
import { addReading, type LuaAlgorithm, loadList, unpackMark, withRange } from './algorithm.js';
import { HEAD_BYTES, isMostlyGaps, isPatched, LEASE, leaseStorage, PAGE, writeLists } from './lease-storage.js';
import { extendToHold } from './stored-values.js';

const prelude = `
  local lists = {}
  ${leaseStorage}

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
      from = found and (page - 1) * ${PAGE} + math.floor((found - 1) / ${LEASE}) or page * ${PAGE}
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
  end`;

const open = `
  -- An item without a cost is mostly a waiter's check for a claim, and most counts have none.
  if cost@ == 0 and call('EXISTS', KEYS[count@]) == 0 then
    list@ = newList(KEYS[count@], 0, false)
  else
    ${withRange(0, HEAD_BYTES - 1, 'list@ = openList(KEYS[count@], bytes)')}
  end
  if list@ and list@.count > 0 then
    findLive(list@, (now > list@.time and now or list@.time) - period@)
    if list@.isDamaged then list@ = nil end
  end`;

/** Declares `blocker`: the time of the lease whose end makes room, or of one that ends after the longest hint. */
const findBlocker = `
  local blocker, excess, index = used@ > 0 and list@.oldest or time@, used@ + cost@ - capacity@, list@.live
  while excess > 0 and blocker + period@ < now + ${LONGEST_HINT_MS} and index < list@.count do
    local time, _, weight = leaseAt(list@, index)
    blocker, excess, index = time, excess - weight, index + 1
  end`;

const report = (blocker: string, isHeld: string): string => `
  if list@.isDamaged then used@ = ${DAMAGED_USAGE} end
  ${addReading('used@', 'time@', 'list@.newest', blocker, isHeld)}`;

/** Removes the marked lease. A lease between two others leaves a gap. */
const removeMarked = `
  local weight = list.markedWeight
  if list.marked == list.count - 1 then
    list.count = list.marked
  elseif list.marked == list.first then
    list.first, list.live = list.marked + 1, list.marked + 1
  else
    local bytes, at, page = pageOf(list, list.marked)
    list[page] = bytes:sub(1, at + 16) .. '\\0\\0\\0\\0\\0\\0\\0\\0' .. bytes:sub(at + ${LEASE + 1})
    if list.dirty then list.dirty[page] = true end
  end
  list.sum, list.held, list.used, list.liveHeld = list.sum - weight, list.held - 1, list.used - weight, list.liveHeld - 1`;

/** Appends leases. Ended leases are dropped only here, since only an append moves the list's time past them for good. */
const adding = (appends: string): string => `
  list.time, list.first, list.held, list.sum = time@, list.live, list.liveHeld, list.used
  ${appends}
  list.liveHeld, list.used = list.held, list.sum`;

export const concurrency: LuaAlgorithm = {
  prelude,
  state: ['list@'],

  load: loadList('list@', 'lists', open),

  read: `
    local time@ = asOf > list@.time and asOf or list@.time
    if list@.count > 0 and list@.endedBy ~= time@ - period@ then findLive(list@, time@ - period@) end
    local used@ = list@.isDamaged and ${DAMAGED_USAGE} or list@.used`,

  report: findBlocker + report('blocker', '0'),

  reportMarked: `
    ${unpackMark}
    list@.marked, list@.markedWeight = findLease(list@, markTime, markId)
    if list@.isDamaged then list@.marked = nil end
    ${report('time@', 'list@.marked and 1 or 0')}`,

  retryAt: `${findBlocker}
    local retryAt = math.min(blocker + period@, now + ${LONGEST_HINT_MS})`,

  charge: `
    local list = list@
    local firstId = unpackFrom('<d', payload, leaseIdsAt + 8 * run) + (eachRepeats - repeats)
    ${adding('for id = firstId, firstId + amount / cost@ - 1 do append(list, time@, id, cost@) end')}
    if used@ == 0 then list.oldest = time@ end`,

  refund: `
    local list = list@
    if list.marked then
      ${removeMarked}
      findLive(list, list.endedBy)
    end`,

  isHeld: 'list@.marked',

  renew: `
    local list = list@
    ${unpackMark}
    ${removeMarked}
    ${adding('append(list, time@, markId, markCost)')}
    findLive(list, list.endedBy)`,

  clear: `
    list@, hold@ = newList(list@.key, 0, false), false
    lists[count@] = list@`,

  save: `
    if ${isMostlyGaps('list@.count', 'list@.held')} then
      list@ = compacted(list@)
      lists[count@] = list@
    end
    local list = list@
    local expiresAt = list.held > 0 and list.newest + period@ > list.time and list.newest + period@ or list.time
    if list.isDamaged then expiresAt = list.time + period@ end
    if hold@ then
      ${extendToHold}
      list.hold = hold@
    end
    list.expiresAt, usesSet = expiresAt, true
    if expiresAt <= now or ${isPatched} then usesExpire = true end`,

  write: writeLists,
};
