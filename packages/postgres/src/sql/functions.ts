import { hash } from 'node:crypto';
import type { CountingRule } from '@sluicegate/core';
import { decideAsSet } from './decide-as-set.js';
import { decideInOrder } from './decide-in-order.js';
import { decideOne } from './decide-one.js';
import type { FunctionSource } from './deciding.js';
import { fixedWindow } from './fixed-window.js';
import { gcra } from './gcra.js';
import { leaseList } from './lease-list.js';
import { type Names, quoteText } from './names.js';
import { slidingLog } from './sliding-log.js';
import { sweep } from './sweep.js';

/** A function that the store installs. It returns text. */
export interface SqlFunction {
  /** Quoted. It ends in a hash of all the functions' source, so that a release never runs another's code. */
  readonly name: string;
  /** Calls it with bound parameters. */
  readonly statement: { readonly name: string; readonly text: string };
  /** Its CREATE statement. */
  definition(): string;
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

export function functionsFor(names: Names): Functions {
  const log = slidingLog(names.entries);
  const slots = leaseList(names);
  const sources: Record<keyof Functions, [label: string, source: FunctionSource, settings: string]> = {
    gcra: ['gcra', decideOne(names, gcra('bigint')), BY_INDEX],
    slidingLog: ['log', decideOne(names, log), IN_INDEX_ORDER],
    fixedWindow: ['window', decideOne(names, fixedWindow), BY_INDEX],
    concurrency: ['slots', decideOne(names, slots), IN_INDEX_ORDER],
    asSet: ['set', decideAsSet(names, [gcra('bigint'), fixedWindow]), PLAN_ONCE],
    inOrder: ['order', decideInOrder(names, [gcra('numeric'), fixedWindow, log, slots]), IN_INDEX_ORDER],
    sweep: ['sweep', sweep(names), BY_INDEX],
  };
  // Once one function has worked, a store takes a missing one for a restore from backup, and fails calls for a minute.
  // So an upgrade must find all of its functions missing, or none.
  const version = digest(JSON.stringify(sources), 7);
  const functions = Object.entries(sources).map(([job, [label, { parameters, body }, settings]]) => {
    const name = names.suffixed(`_${label}_${version}`);
    const text = `SELECT ${name}(${parameters.split(',').map((_, index) => `$${index + 1}`)})`;
    const definition = (): string => `CREATE OR REPLACE FUNCTION ${name}(\n${indent(parameters, 1)}
) RETURNS text LANGUAGE plpgsql ${settings}
AS ${quoteText(`\n${indent(body)}\n`)};`;
    return [job, { name, statement: { name: `sluicegate_${digest(text, 24)}`, text }, definition }];
  });
  return Object.fromEntries(functions);
}

const CLOSES = /^(END( IF| LOOP)?;?$|ELSE$|ELSIF\b|EXCEPTION\b|\))/;
const OPENS = /(\bTHEN|\bLOOP|^ELSE|^BEGIN|^DECLARE|\(|^FOR .* IN)$/;
const ENDS_STATEMENT = /(;|^)$/;

/**
 * Indents PL/pgSQL by its own blocks, however its pieces were nested in the source, so that the installed functions
 * can be read. It leaves alone whatever is inside a quoted name.
 */
function indent(text: string, start = 0): string {
  let depth = start;
  let last = '';
  const lines: string[] = [];
  for (const [raw] of text.matchAll(/(?:--.*|'[^']*'|"[^"]*"|[^\n])+/g)) {
    const line = raw.trim();
    if (line === '') continue;
    const code = line.replace(/\s*--[^"]*$/, '');
    const isMidStatement = !ENDS_STATEMENT.test(last) && !OPENS.test(last);
    // The declarations end at BEGIN, and the query of a FOR at LOOP.
    const endsHeading = (code === 'BEGIN' && depth === start + 1) || (code === 'LOOP' && isMidStatement);
    if (CLOSES.test(code) || endsHeading) depth = Math.max(depth - 1, 0);
    const continues = isMidStatement && depth > start && !endsHeading && !code.startsWith(')');
    lines.push('  '.repeat(depth + Number(continues)) + line);
    if (OPENS.test(code)) depth++;
    last = code;
  }
  return lines.join('\n');
}
