// Admission in Lua. `admit` is its only statement, and a form says how it visits a run's items.
import type { CountingRule, Role } from '@sluicegate/core';
import { MAX_USED } from '@sluicegate/core/internal';
import type { LuaAlgorithm } from './algorithm.js';
import { fixedWindow } from './fixed-window.js';
import { gcra } from './gcra.js';
import { slidingLog } from './sliding-log.js';

export type AlgorithmName = CountingRule['algorithm'];

export const ALGORITHMS: Record<AlgorithmName, LuaAlgorithm> = { gcra, fixedWindow, slidingLog };

/** Lowers `admitted` to the repeats that an item has room for, if its role needs room. */
export function check(role: Role): string {
  if (role !== 'fit') return '';
  return `
    local room = capacity@ - used@
    if cost@ * admitted > room then admitted = cost@ > room and 0 or math.floor(room / cost@) end`;
}

/** What an item of an admitted run does to its state, which was just read. Sets `changed@` if it does anything. */
export function act(role: Role, algorithm: LuaAlgorithm): string {
  const change = (statements: string): string => `${statements}\nchanged@ = true`;
  const charge = (amount: string): string => `
    local amount = ${amount}
    if amount > 0 then
      ${change(algorithm.charge)}
    end`;
  const actions: Record<Role, string> = {
    fit: charge('cost@ * admitted'),
    force: charge(`math.min(cost@, ${MAX_USED} - used@)`),
    refund: change(algorithm.refund),
    watch: '',
    clear: change(algorithm.clear),
  };
  return actions[role];
}

/** Saves an item's state if it has changed. */
export function saveIfChanged({ save }: LuaAlgorithm): string {
  return `
    if changed@ then
      ${save}
      changed@, writes = false, true
    end`;
}

/** Admits as many of a run's `repeats` as fit. `checkAll` reads and checks every item, and `actOnAll` has each act. */
export function admit(checkAll: string, actOnAll: string): string {
  return `
    -- When only some fit, the rest go round again, so that a log reports what refused them.
    repeat
      local admitted = repeats
      ${checkAll}
      if admitted == 0 then break end
      ${actOnAll}
      repeats = repeats - admitted
    until repeats == 0`;
}
