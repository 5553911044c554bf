// Admission in Lua, as in core's `apply.ts`. `admit` is its only statement, and a form says how it visits a run's items.
import type { CountingRule, Role } from '@sluicegate/core';
import { DAMAGED_USAGE, hasMark, MAX_USED } from '@sluicegate/core/internal';
import { INTENT } from '../protocol.js';
import type { LuaAlgorithm } from './algorithm.js';
import { fixedWindow } from './fixed-window.js';
import { gcra } from './gcra.js';
import { block, book, isClosed, lockOut, unblock } from './holds.js';
import { concurrency } from './lease-list.js';
import { slidingLog } from './sliding-log.js';

export type AlgorithmName = CountingRule['algorithm'];

export const ALGORITHMS: Record<AlgorithmName, LuaAlgorithm> = { gcra, fixedWindow, slidingLog, concurrency };

/** What one item does in one pass over a run. It sees the item's state and reading, and sets `changed@` if it writes. */
export type Step = (role: Role, algorithm: LuaAlgorithm) => string;

/** How a form has every item of a run take a step. */
export interface Passes {
  /** The first pass of a round, which reads the counts. */
  first(step: Step): string;
  later(step: Step): string;
}

const change = (statements: string): string => `${statements}\nchanged@ = true`;

/** Lowers a variable to the repeats that an item has room for. */
const fitInto = (repeats: string): string => `
  local room = capacity@ - used@
  if cost@ * ${repeats} > room then ${repeats} = cost@ > room and 0 or math.floor(room / cost@) end
  if ${isClosed} then ${repeats} = 0 end`;

const check: Step = (role, { report, reportMarked, isHeld = 'false' }) => {
  if (role === 'fit') return `${report}\n${fitInto('admitted')}`;
  if (role === 'shadow') return `${report}\n${fitInto('shadowed')}`;
  if (role === 'renew') return `${reportMarked}\nif not ${isHeld} then admitted = 0 end`;
  return hasMark(role) ? reportMarked : report;
};

const act: Step = (role, algorithm) => {
  const charge = (amount: string): string => `
    local amount = ${amount}
    if amount > 0 then
      ${change(algorithm.charge)}
      if asOf > now then
        ${book}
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
    block: change(block),
    unblock: `if hold@ then\n${change(unblock)}\nend`,
    clear: change(algorithm.clear),
  };
  return actions[role];
};

const onlyFit =
  (statements: (algorithm: LuaAlgorithm) => string): Step =>
  (role, algorithm) =>
    role === 'fit' ? statements(algorithm) : '';

const noteWait = onlyFit(
  ({ retryAt }) => `
    local wait = 0
    if cost@ > capacity@ or used@ == ${DAMAGED_USAGE} then
      wait = math.huge
    elseif used@ + cost@ > capacity@ then
      ${retryAt}
      wait = math.max(retryAt - now, 1)
    end
    if ${isClosed} then
      wait = math.max(wait, hold@.blockedUntil - now, hold@.bookedUntil - now)
      isHeld, isBlocked = true, isBlocked or hold@.blockedUntil > now
    end
    waits[count@], longest = wait, math.max(longest, wait)`,
);

const startLockout = onlyFit(
  () => `
    local wait, durationCount, durationsAt = waits[count@], unpackFrom('B', program, lockoutsAt)
    lockoutsAt = durationsAt + 8 * durationCount
    if wait > 0 and durationCount > 0 then
      ${change(lockOut)}
    end`,
);

/** Follows a refusal. Books the run's next call, by moving `asOf` to when it fits, or else starts its lock-outs. */
const reconsider = ({ later }: Passes): string => `
  local maxDelay, _, lockoutsAt = unpackFrom('${INTENT}', program, intentAt)
  local waits, longest, isHeld, isBlocked = {}, 0, false, false
  ${later(noteWait)}
  if longest <= maxDelay and not isBlocked then
    asOf = now + longest
  elseif longest < math.huge and not isHeld then
    ${later(startLockout)}
  end`;

/** Saves an item's state if it has changed. */
export function saveIfChanged({ save }: LuaAlgorithm): string {
  return `
    if changed@ then
      ${save}
      changed@, writes = false, true
    end`;
}

/** Admits as many of a run's `repeats` as fit, and has each item do what its role says. */
export function admit(passes: Passes): string {
  return `
    -- When only some fit, the rest go round again, so that a log reports what refused them.
    -- So does each call that is booked, which is then read and charged as of its booking.
    local asOf, shadowed = now, repeats
    repeat
      local admitted = repeats
      ${passes.first(check)}
      if asOf > now then admitted = 1 end
      if admitted > 0 then
        ${passes.later(act)}
        repeats, asOf = repeats - admitted, now
      else
        if intentAt == 0 then break end
        ${reconsider(passes)}
        if asOf == now then break end
      end
    until repeats == 0`;
}
