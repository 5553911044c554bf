import { hash } from 'node:crypto';
import type { CountingRule } from '@sluicegate/core';
import { decideAsSet } from './decide-as-set.js';
import { decideInOrder } from './decide-in-order.js';
import { decideOne } from './decide-one.js';
import { fixedWindow } from './fixed-window.js';
import { gcra } from './gcra.js';
import { indent } from './indent.js';
import { leaseList } from './lease-list.js';
import { type FunctionSource, type Names, quoteText } from './names.js';
import { slidingLog } from './sliding-log.js';
import { sweep } from './sweep.js';

/** A function that the store installs. It returns text. */
export interface SqlFunction {
  /** Quoted. It ends in a hash of all the functions' source, so that a release never runs another's code. */
  readonly name: string;
  readonly definition: string;
  /** Calls it with bound parameters. */
  readonly statement: { readonly name: string; readonly text: string };
}

/** Those named after an algorithm decide one count. */
export type Functions = Record<CountingRule['algorithm'] | 'asSet' | 'inOrder' | 'sweep', SqlFunction>;

// A plan made while the table was tiny would otherwise go on scanning it.
const BY_INDEX = 'SET enable_seqscan = off';
// Postgres would otherwise plan a statement over arrays anew for each call.
const PLAN_ONCE = `${BY_INDEX} SET plan_cache_mode = force_generic_plan`;
// A bitmap scan reads all of a long log to find a few entries, and looks cheap to a plan made for a short one.
const IN_INDEX_ORDER = `${PLAN_ONCE} SET enable_bitmapscan = off`;

const digest = (text: string, length: number): string => hash('sha256', text).slice(0, length);

interface Draft {
  readonly label: string;
  readonly parameterCount: number;
  readonly source: string;
}

function draft(label: string, { parameters, body }: FunctionSource, settings: string): Draft {
  const source = `(\n${indent(parameters, 1)}\n) RETURNS text LANGUAGE plpgsql ${settings}\nAS ${quoteText(`\n${indent(body)}\n`)};`;
  return { label, parameterCount: parameters.split(',').length, source };
}

export function functionsFor(names: Names): Functions {
  const log = slidingLog(names.entries);
  const slots = leaseList(names);
  const drafts = Object.entries({
    gcra: draft('gcra', decideOne(names, gcra('bigint')), BY_INDEX),
    slidingLog: draft('log', decideOne(names, log), IN_INDEX_ORDER),
    fixedWindow: draft('window', decideOne(names, fixedWindow), BY_INDEX),
    concurrency: draft('slots', decideOne(names, slots), IN_INDEX_ORDER),
    asSet: draft('set', decideAsSet(names, [gcra('bigint'), fixedWindow]), PLAN_ONCE),
    inOrder: draft('order', decideInOrder(names, [gcra('numeric'), fixedWindow, log, slots]), IN_INDEX_ORDER),
    sweep: draft('sweep', sweep(names), BY_INDEX),
  } satisfies Record<keyof Functions, Draft>);
  // Once one function has worked, a store takes a missing one for a restore from backup, and fails calls for a minute.
  // So an upgrade must find all of its functions missing, or none.
  const version = digest(drafts.map(([, { source }]) => source).join(), 7);
  const define = ({ label, parameterCount, source }: Draft): SqlFunction => {
    const name = names.suffixed(`_${label}_${version}`);
    const text = `SELECT ${name}(${Array.from({ length: parameterCount }, (_, index) => `$${index + 1}`)})`;
    return {
      name,
      definition: `CREATE OR REPLACE FUNCTION ${name}${source}`,
      statement: { name: `sluicegate_${digest(text, 24)}`, text },
    };
  };
  return Object.fromEntries(drafts.map(([job, one]) => [job, define(one)])) as Functions;
}
