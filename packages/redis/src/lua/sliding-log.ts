import { DAMAGED_USAGE, TOTAL_MODULUS } from '@sluicegate/core/internal';
import { addReading, type LuaAlgorithm, unpackMark, withHead } from './algorithm.js';
import { packHold, withHold } from './holds.js';
import { HEAD_BYTES, logReading, logWriting, writeLogs } from './log-storage.js';

/** A refund rewrites at most this many entries. */
const MAX_REWRITTEN = 1000;

const prelude = `
  local logs = {}
  ${logReading}
  ${logWriting}

  -- The first entry whose time is at least target or, given a base, whose start is that far past it.
  -- It gallops, as that entry is mostly near, and then bisects.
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

/** Declares `blocker`: when the cost does not fit, the time of the entry whose end makes room, or else the oldest's. */
const findBlocker = `
  local blocker, excess = oldest@, used@ + cost@ - capacity@
  if excess > 0 and used@ > 0 and used@ < ${DAMAGED_USAGE} then
    blocker = entry(log@, search(log@, first@, excess, (log@.total - used@) % ${TOTAL_MODULUS}) - 1)
  end`;

const report = (blocker: string): string => addReading('used@', 'time@', 'log@.newest', blocker);

export const slidingLog: LuaAlgorithm = {
  prelude,
  state: ['log@'],

  load: `
    log@ = logs[count@]
    if not log@ then
      ${withHead(HEAD_BYTES, 'log@ = openLog(KEYS[count@], head)')}
      logs[count@] = log@
      local stored = log@ and log@.hold
      if stored then old[count@] = string.char(EXTENDED_FORMAT) .. ${packHold('stored')} end
    end
    readable@, hold@ = log@ ~= nil, log@ and log@.hold
    if not readable@ then old[count@], values[count@] = UNREADABLE, UNREADABLE end`,

  read: `
    local time@, used@, first@ = asOf > log@.time and asOf or log@.time, 0, log@.count
    local oldest@ = time@
    if log@.newest + period@ > time@ and log@.dead < log@.count then
      first@ = log@.dead
      local base
      oldest@, base = entry(log@, first@)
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
    log.dead = first@
    if log.raises then
      log.raises = log.raises:sub(raiseFor(log.raises, (entry(log, log.dead))) + 1)
      if log.raises == '' then log.raises = false end
    end
    if log.dead == log.count or log.newest ~= time@ then
      -- A string holds 512 MB, and failing to extend one would leave half a charge.
      if log.count >= 2 ^ 24 then error('a sliding log has outgrown a Redis string; use gcra for so high a limit') end
      log[2 * log.count + 1], log[2 * log.count + 2], log.count = time@, log.total, log.count + 1
    end
    log.time, log.newest, log.total = time@, time@, (log.total + amount) % ${TOTAL_MODULUS}`,

  // It lowers the starts up to the next raise, which it makes if none is near, or else up to the end of the log.
  refund: `
    local log = log@
    ${unpackMark}
    local index = search(log, first@, markId)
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
        log.count, log.changed, log.total = log.count - removed, math.min(log.changed, index), (log.total - amount) % ${TOTAL_MODULUS}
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
      log.newest = log.count > log.dead and entry(log, log.count - 1) or 0
    end`,

  clear: `
    log@, hold@ = openLog(log@.key, ''), false
    logs[count@] = log@`,

  save: `
    local log = log@
    local expiresAt = log.count > log.dead and log.newest + period@ > log.time and log.newest + period@ or log.time
    if hold@ then
      ${withHold}
      log.hold = hold@
    end
    log.expiresAt, renews = expiresAt, true
    if expiresAt <= now or log.changed > CHUNK then deletes = true end`,

  write: writeLogs,
};
