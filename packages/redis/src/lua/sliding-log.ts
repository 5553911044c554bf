import { DAMAGED_USAGE, TOTAL_MODULUS } from '@sluicegate/core/internal';
import { addReading, type LuaAlgorithm, loadList, unpackMark, withRange } from './algorithm.js';
import { isMostlyWaste, logStorage, TAIL_BYTES, writeLogs } from './log-storage.js';
import { extendToHold } from './stored-values.js';

/** A refund rewrites at most this many entries. */
const MAX_REWRITTEN = 1000;

const prelude = `
  local logs = {}
  ${logStorage}

  -- The first entry whose time is at least target or, given a base, whose start is that far past it.
  -- An exponential search, since the entry is mostly near low.
  local function search(log, low, target, base)
    local high, step = log.count, 0
    while low < high do
      local probe = (low + high - (low + high) % 2) / 2
      if low + step < probe then probe = low + step end
      local time, start = entry(log, probe)
      if (base and (start - base) % ${TOTAL_MODULUS} or time) < target then low, step = probe + 1, step * 2 + 1 else high = probe end
    end
    return low
  end`;

/** Declares `blocker`: when the cost does not fit, the time of the entry whose end makes room. Otherwise that of the oldest entry. */
const findBlocker = `
  local blocker, excess = oldest@, used@ + cost@ - capacity@
  -- Only under a raise can the oldest entry weigh less than 1.
  if excess > (log@.raises and 0 or 1) and used@ > 0 and used@ < ${DAMAGED_USAGE} then
    blocker = entry(log@, search(log@, first@, excess, (log@.total - used@) % ${TOTAL_MODULUS}) - 1)
  end`;

const report = (blocker: string): string => addReading('used@', 'time@', 'log@.newest', blocker);

export const slidingLog: LuaAlgorithm = {
  prelude,
  state: ['log@'],

  load: loadList('log@', 'logs', withRange(-TAIL_BYTES, -1, 'log@ = openLog(KEYS[count@], bytes)')),

  read: `
    local time@, used@, first@ = asOf > log@.time and asOf or log@.time, 0, log@.count
    local oldest@ = time@
    if log@.newest + period@ > time@ and log@.dead < log@.count then
      local base = log@.base
      first@, oldest@ = log@.dead, log@.oldest
      if oldest@ + period@ <= time@ then
        first@ = search(log@, first@ + 1, time@ - period@ + 1)
        oldest@, base = entry(log@, first@)
      end
      used@ = (log@.total - base) % ${TOTAL_MODULUS}
      -- The newest entry is live, so something must be.
      if not (oldest@ <= log@.newest and used@ > 0 and used@ % 1 == 0) then used@ = ${DAMAGED_USAGE} end
    end`,

  report: findBlocker + report('blocker'),

  reportMarked: report('oldest@'),

  retryAt: `${findBlocker}
    local retryAt = blocker + period@`,

  charge: `
    local log = log@
    log.dead, log.oldest, log.base = first@, oldest@, (log.total - used@) % ${TOTAL_MODULUS}
    if log.raises then
      log.raises = log.raises:sub(raiseFor(log.raises, first@ < log.count and oldest@ or math.huge) + 1)
      if log.raises == '' then log.raises = false end
    end
    if log.dead == log.count or log.newest ~= time@ then
      -- A string holds 512 MB, and failing to extend one would leave half a charge.
      if log.count >= 2 ^ 24 then error('a sliding log has outgrown a Redis string; use gcra for so high a limit') end
      log[2 * log.count + 1], log[2 * log.count + 2], log.count = time@, log.total, log.count + 1
    end
    log.time, log.newest, log.total = time@, time@, (log.total + amount) % ${TOTAL_MODULUS}`,

  // Lowers the starts of the later entries. Far from the log's end it stops at the next raise, and adds a raise if none is near.
  refund: `
    local log = log@
    ${unpackMark}
    -- No two entries share a millisecond, so that of a recent charge is near the end.
    local index = search(log, math.max(first@, log.count - 1 - math.max(log.newest - markId, 0)), markId)
    local entryTime, start = entry(log, index)
    local weight = entryTime == markId and (select(2, entry(log, index + 1)) - start) % ${TOTAL_MODULUS} or 0
    if weight > 0 then
      local amount, raises = math.min(cost@ * admitted, weight), log.raises or ''
      local at, raised = raiseFor(raises, entryTime)
      local untilTime = at < #raises and unpackFrom('<d', raises, at + 1) or math.huge
      if index + ${MAX_REWRITTEN + 1} < log.count and untilTime > entry(log, index + ${MAX_REWRITTEN}) then
        untilTime = entry(log, index + ${MAX_REWRITTEN / 2})
        raises = raises:sub(1, at) .. pack('<dd', untilTime, raised) .. raises:sub(at + 1)
      end
      local removed = untilTime == math.huge and amount == weight and 1 or 0
      local later = index + 1
      -- The stored starts are wanted here, without their raises.
      log.raises = false
      while later < log.count do
        entryTime, start = entry(log, later)
        if entryTime > untilTime then break end
        log[2 * (later - removed) + 1], log[2 * (later - removed) + 2] = entryTime, (start - amount) % ${TOTAL_MODULUS}
        later = later + 1
      end
      if untilTime == math.huge then
        log.count, log.changed, log.total = log.count - removed, math.min(log.changed, index + 1 - removed), (log.total - amount) % ${TOTAL_MODULUS}
      else
        log.patches = log.patches or {}
        table.insert(log.patches, index + 1)
        table.insert(log.patches, later)
        local higher = {}
        for from = 1, at + 1, ENTRY do
          entryTime, raised = unpackFrom('<dd', raises, from)
          higher[#higher + 1] = pack('<dd', entryTime, (raised + amount) % ${TOTAL_MODULUS})
        end
        raises = table.concat(higher) .. raises:sub(at + ENTRY + 1)
      end
      if raises ~= '' then
        -- Under a raise an emptied entry stays where it is, but the newest entry must be one that counts.
        log.raises = raises
        local _, base = entry(log, log.dead)
        log.count = search(log, log.dead, (log.total - base) % ${TOTAL_MODULUS}, base)
        log.changed = math.min(log.changed, log.count)
      end
      if index == log.dead or log.raises then log.oldest, log.base = entry(log, log.dead) end
      log.newest = log.count > log.dead and entry(log, log.count - 1) or 0
    end`,

  clear: `
    log@, hold@ = newLog(log@.key), false
    logs[count@] = log@`,

  save: `
    local log = log@
    local expiresAt = log.count > log.dead and log.newest + period@ > log.time and log.newest + period@ or log.time
    -- The end of a hold can move either way, and a clock can stand still, so with those every write sets the TTL.
    if hold@ or clock then log.keptUntil = 0 end
    if hold@ then
      ${extendToHold}
      log.hold = hold@
    end
    -- A key in use gets more time than it needs, so that most charges leave its TTL alone.
    if log.keptUntil > 0 and expiresAt > log.keptUntil and expiresAt > now then expiresAt = expiresAt + math.floor(period@ / 4) end
    log.expiresAt = expiresAt
    if ${isMostlyWaste} then log.size = 0 end
    if log.size == 0 then usesSet = true end
    if expiresAt <= now or log.size > 0 and expiresAt > log.keptUntil then usesExpire = true end`,

  write: writeLogs,
};
