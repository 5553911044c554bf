import type { Item, Run } from '@sluicegate/core';
import { ALGORITHM_CODES, ROLE_CODES, upsert } from '@sluicegate/core/internal';
import type { AlgorithmName } from './lua/admission.js';
import { loopingScript, straightScript } from './lua/forms.js';
import { renderTextForm } from './lua/text-form.js';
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
const ALGORITHM_RADIX = Math.max(...Object.values(ALGORITHM_CODES)) + 1;
const ROLE_RADIX = Math.max(...Object.values(ROLE_CODES)) + 1;

const straightScripts = new Map<number, Script>();
const loopingScripts = new Map<string, Script>();
const textForms = new WeakMap<Script, Script>();

function scriptOf(text: string): Script {
  return { text, sha: sha1(text) };
}

/** A number for the items' algorithms and roles. 0 if there are too many items. */
function shapeOf(items: readonly Item[]): number {
  if (items.length > MAX_STRAIGHT_ITEMS) return 0;
  let shape = 0;
  for (const { role, terms } of items)
    shape = (shape * ROLE_RADIX + ROLE_CODES[role]) * ALGORITHM_RADIX + ALGORITHM_CODES[terms.rule.algorithm];
  return shape;
}

function straightFor(runs: readonly Run[]): Script | undefined {
  const { items } = runs[0];
  const shape = shapeOf(items);
  for (let index = 1; index < runs.length; index++) if (shapeOf(runs[index].items) !== shape) return undefined;
  let script = straightScripts.get(shape);
  if (script === undefined && shape !== 0 && straightScripts.size < MAX_STRAIGHT_SCRIPTS) {
    script = scriptOf(straightScript(items.map(({ terms, role }) => [terms.rule.algorithm, role])));
    straightScripts.set(shape, script);
  }
  return script;
}

/** Redis runs a whole script on every call, so the functions of logs and slots are left out unless they are needed. */
function loopingFor(runs: readonly Run[]): Script {
  const isNeeded = (name: AlgorithmName): boolean =>
    runs.some(({ items }) => items.some(({ terms }) => terms.rule.algorithm === name));
  const names: AlgorithmName[] = ['gcra', 'fixedWindow', ...(['slidingLog', 'concurrency'] as const).filter(isNeeded)];
  return upsert(loopingScripts, names.join(), () => scriptOf(loopingScript(names)));
}

/** A replica refuses this as a write, and a primary makes no key for an empty value. */
export const trialScript = (): Script => scriptOf("redis.call('SETRANGE', KEYS[1], '0', '')\nreturn ''\n");

/** The same script, for a client that carries only text. */
export function textFormOf(script: Script): Script {
  if (!textForms.has(script)) textForms.set(script, scriptOf(renderTextForm(script.text)));
  return textForms.get(script) as Script;
}

/** The fastest script that can apply these runs. */
export function scriptFor(runs: readonly Run[]): Script {
  return straightFor(runs) ?? loopingFor(runs);
}
