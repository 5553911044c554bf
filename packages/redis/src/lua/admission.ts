// Admission in Lua, as in core's `apply.ts`. Both forms of script in `forms.ts` render it through `admit`.
import type { CountingRule, Role } from '@sluicegate/core';
import { DAMAGED_USAGE, hasMark, MAX_USED, STRIKES_KEPT_MS } from '@sluicegate/core/internal';
import { INTENT } from '../protocol.js';
import type { LuaAlgorithm } from './algorithm.js';
import { fixedWindow } from './fixed-window.js';
import { gcra } from './gcra.js';
import { concurrency } from './lease-list.js';
import { slidingLog } from './sliding-log.js';
import { HOLD_FIELDS } from './stored-values.js';

export type AlgorithmName = CountingRule['algorithm'];

export const ALGORITHMS: Record<AlgorithmName, LuaAlgorithm> = { gcra, fixedWindow, slidingLog, concurrency };

/** The Lua for one item in one pass over a run. It sees the item's state and reading, and sets `changed@` if it writes. */
export type ItemLua = (algorithm: LuaAlgorithm, role: Role) => string;

/** Renders a pass: the given Lua for every item of a run. */
type Pass = (itemLua: ItemLua) => string;

const isClosed = 'hold@ and (hold@.blockedUntil > now or hold@.bookedUntil > now)';
const ensureHold = `hold@ = hold@ or { ${HOLD_FIELDS.map((field) => `${field} = 0`).join(', ')} }`;

const change = (statements: string): string => `${statements}\nchanged@ = true`;

/** Lowers a variable to the repeats that an item has room for. */
const fitInto = (repeats: string): string => `
  local room = capacity@ - used@
  if cost@ * ${repeats} > room then ${repeats} = cost@ > room and 0 or math.floor(room / cost@) end
  if ${isClosed} then ${repeats} = 0 end`;

const check: ItemLua = ({ report, reportMarked, isHeld = 'false' }, role) => {
  if (role === 'fit') return `${report}\n${fitInto('admitted')}`;
  if (role === 'shadow') return `${report}\n${fitInto('shadowed')}`;
  if (role === 'renew') return `${reportMarked}\nif not ${isHeld} then admitted = 0 end`;
  return hasMark(role) ? reportMarked : report;
};

const act: ItemLua = (algorithm, role) => {
  const charge = (amount: string): string => `
    local amount = ${amount}
    if amount > 0 then
      ${change(algorithm.charge)}
      if asOf > now then
        ${ensureHold}
        hold@.bookedUntil = asOf
      end
    end`;
  const actions: Record<Role, string> = {
    fit: charge('cost@ * admitted'),
    shadow: charge('cost@ * math.min(admitted, shadowed)'),
    force: charge(`math.min(cost@ * admitted, ${MAX_USED} - used@)`),
    restore: charge('cost@ - used@'),
    watch: '',
    report: '',
    refund: `if used@ < ${DAMAGED_USAGE} then\n${change(algorithm.refund)}\nend`,
    renew: algorithm.renew === undefined ? '' : change(algorithm.renew),
    block: change(`${ensureHold}
      local blockMs = intentAt > 0 and select(2, unpackFrom('${INTENT}', payload, intentAt)) or 0
      hold@.blockedUntil = math.max(hold@.blockedUntil, now + blockMs)`),
    unblock: `if hold@ then\n${change('hold@.blockedUntil, hold@.strikes, hold@.strikesUntil = 0, 0, 0')}\nend`,
    clear: change(algorithm.clear),
  };
  return actions[role];
};

const findWait = ({ retryAt }: LuaAlgorithm): string => `
  local wait = 0
  if cost@ > capacity@ or used@ == ${DAMAGED_USAGE} then
    wait = math.huge
  elseif used@ + cost@ > capacity@ then
    ${retryAt}
    wait = math.max(retryAt - now, 1)
  end
  if ${isClosed} then
    wait = math.max(wait, hold@.blockedUntil - now, hold@.bookedUntil - now)
    anyClosed, anyBlocked = true, anyBlocked or hold@.blockedUntil > now
  end
  waits[count@], longestWait = wait, math.max(longestWait, wait)`;

/** Adds a strike to a count that refused, and blocks the count for that strike's duration, or for its wait if that is longer. */
const startLockout = `
  local wait, durationCount, durationsAt = waits[count@], unpackFrom('B', payload, lockoutsAt)
  lockoutsAt = durationsAt + 8 * durationCount
  if wait > 0 and durationCount > 0 then
    ${ensureHold}
    local strikes = now < hold@.strikesUntil and hold@.strikes or 0
    local duration = unpackFrom('<d', payload, durationsAt + 8 * math.min(strikes, durationCount - 1))
    hold@.blockedUntil = now + math.max(duration, wait)
    hold@.strikes, hold@.strikesUntil = strikes + 1, hold@.blockedUntil + ${STRIKES_KEPT_MS}
    changed@ = true
  end`;

export const saveIfChanged = ({ save }: LuaAlgorithm): string => `
  if changed@ then
    ${save}
    changed@, writes = false, true
  end`;

/**
 * Admits as many of a run's `repeats` as fit, and has each item do what its role says. `firstPass` also reads the
 * counts.
 */
export const admit = (firstPass: Pass, laterPass: Pass): string => `
  -- When only some repeats fit, the loop runs again for the rest, so that a log reports what refused them.
  -- It also runs again for each reserved call, which is read and charged as of the reserved time.
  local asOf, shadowed = now, repeats
  repeat
    local admitted = repeats
    ${firstPass(check)}
    if asOf > now then admitted = 1 end
    if admitted > 0 then
      ${laterPass(act)}
      repeats, asOf = repeats - admitted, now
    else
      if intentAt == 0 then break end
      local maxDelay, _, lockoutsAt = unpackFrom('${INTENT}', payload, intentAt)
      local waits, longestWait, anyClosed, anyBlocked = {}, 0, false, false
      ${laterPass((algorithm, role) => (role === 'fit' ? findWait(algorithm) : ''))}
      if longestWait <= maxDelay and not anyBlocked then
        -- Reserve the time at which the call fits.
        asOf = now + longestWait
      elseif longestWait < math.huge and not anyClosed then
        -- Start the lock-outs.
        ${laterPass((_, role) => (role === 'fit' ? startLockout : ''))}
      end
      if asOf == now then break end
    end
  until repeats == 0`;
