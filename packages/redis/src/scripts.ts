// Picks the script for a batch, and keeps each script that has been rendered.
import type { Item, Run } from '@sluicegate/core';
import { ALGORITHM_CODES, ROLE_CODES, upsert } from '@sluicegate/core/internal';
import type { AlgorithmName } from './lua/admission.js';
import { loopingScript, straightScript } from './lua/forms.js';
import { sha1 } from './runtime.js';

export interface Script {
  readonly text: string;
  readonly sha: string;
}

/** Lua allows a script 200 locals, of which an item takes up to 25. */
export const MAX_STRAIGHT_ITEMS = 5;
/** Redis keeps every script that it is sent, so a process sends only so many. */
const MAX_STRAIGHT_SCRIPTS = 64;

/** Codes count from 1. */
const RADIX = Math.max(...Object.values(ALGORITHM_CODES), ...Object.values(ROLE_CODES)) + 1;

const straightScripts = new Map<number, Script>();
const loopingScripts = new Map<string, Script>();

export const scriptOf = (text: string): Script => ({ text, sha: sha1(text) });

/** The items' algorithms and roles as the digits of one number. */
function shapeOf(items: readonly Item[]): number {
  let shape = 0;
  for (const { role, terms } of items)
    shape = (shape * RADIX + ROLE_CODES[role]) * RADIX + ALGORITHM_CODES[terms.rule.algorithm];
  return shape;
}

function straightFor(runs: readonly Run[]): Script | undefined {
  const { items } = runs[0];
  const shape = shapeOf(items);
  if (items.length > MAX_STRAIGHT_ITEMS || runs.some((run) => shapeOf(run.items) !== shape)) return undefined;
  if (!straightScripts.has(shape) && straightScripts.size < MAX_STRAIGHT_SCRIPTS)
    straightScripts.set(shape, scriptOf(straightScript(items.map(({ terms, role }) => [terms.rule.algorithm, role]))));
  return straightScripts.get(shape);
}

/** Redis runs a whole script on every call, so the functions of logs and slots are left out unless they are needed. */
function loopingFor(runs: readonly Run[]): Script {
  const isNeeded = (name: AlgorithmName): boolean =>
    runs.some(({ items }) => items.some(({ terms }) => terms.rule.algorithm === name));
  const names: AlgorithmName[] = ['gcra', 'fixedWindow', ...(['slidingLog', 'concurrency'] as const).filter(isNeeded)];
  return upsert(loopingScripts, names.join(), () => scriptOf(loopingScript(names)));
}

/** The fastest script that can apply these runs. */
export const scriptFor = (runs: readonly Run[]): Script => straightFor(runs) ?? loopingFor(runs);
