// The numbers that go to the Lua and SQL versions of the algorithms, and come back.
import { wrap } from '../algorithms/arithmetic.js';
import { windowAt } from '../algorithms/fixed-window.js';
import { unknownFormat } from '../errors.js';
import type { CountingRule } from '../rules.js';
import { blankReading, type Item, type Operation, type Reading, type Result } from '../store.js';
import type { CountIndex } from './counts.js';

/** An operation's kind. */
export const KIND = { consume: 1, peek: 2, settle: 3, reset: 4 } as const;
/** A rule's algorithm. */
export const ALGORITHM = { gcra: 1, slidingLog: 2, fixedWindow: 3 } as const;
/**
 * A status above 0 is how many of a step's repeats are admitted, and another follows for any that are left.
 * The others hold for all that are left. Readings follow, or for the last two the number of the item at fault, from 0.
 */
export const STATUS = { refused: 0, unreadable: -1, busy: -2 } as const;

/** A batch as a server reads it. Places in `rules` and among the counts start at 1. */
export interface Program {
  /** Five numbers for each: algorithm, limit, capacity, period, offset. */
  readonly rules: number[];
  /** For each step its kind, repeats and number of items; for each item count, rule, cost, and in a settle era, total. */
  readonly steps: number[];
  /** The server must run it from this time... */
  notBefore: number;
  /** ...up to and including this one, or not at all. */
  deadline: number;
}

/** The server's time, 1 if it ran the program, and then the statuses. `undefined` if it was too busy. */
export type Reply = readonly number[] | undefined;

/** `now` is the best guess at the server's time. */
export function encode({ runs, places }: CountIndex, now: number, deadline: number): Program {
  const program: Program = { rules: [], steps: [], notBefore: 0, deadline };
  const rulePlaces = new Map<CountingRule, number>();
  let next = 0;
  for (const { operation, repeats } of runs) {
    program.steps.push(KIND[operation.kind], repeats, operation.items.length);
    for (const item of operation.items) {
      let rulePlace = rulePlaces.get(item.rule);
      if (rulePlace === undefined) {
        rulePlace = addRule(program, item, now);
        rulePlaces.set(item.rule, rulePlace);
      }
      program.steps.push(places[next++] + 1, rulePlace, item.cost);
      if (operation.kind === 'settle') program.steps.push(item.era, item.total);
    }
  }
  return program;
}

function addRule(program: Program, { rule, capacity }: Item, now: number): number {
  const place = program.rules.push(ALGORITHM[rule.algorithm]);
  if (rule.algorithm !== 'fixedWindow') program.rules.push(rule.limit, capacity, rule.period, 0);
  else if (typeof rule.period === 'number')
    program.rules.push(rule.limit, capacity, rule.period, rule.offset % rule.period);
  else {
    // Servers lack time zones, or have their own. They get one calendar window, and a program valid within it.
    const { start, end } = windowAt(rule, now);
    program.rules.push(rule.limit, capacity, end - start, start);
    program.notBefore = Math.max(program.notBefore, start);
    program.deadline = Math.min(program.deadline, end - 1);
  }
  return place;
}

/** Turns a reply into one result for each operation. */
export function decode(operations: readonly Operation[], { runs }: CountIndex, reply: Reply): Result[] {
  if (reply?.[1] !== 1) return operations.map(() => 'busy');
  const now = reply[0];
  const results: Result[] = [];
  let at = 2;

  for (const { operation, repeats } of runs) {
    const { items } = operation;
    for (let left = repeats; left > 0; ) {
      const status = reply[at++];
      const count = status > 0 ? status : left;
      left -= count;
      if (status < 0) {
        const item = items[reply[at++]];
        results.push(...Array<Result>(count).fill(status === STATUS.busy ? 'busy' : unknownFormat(item.series)));
        continue;
      }
      const start = at;
      for (let repeat = 0; repeat < count; repeat++) {
        at = start;
        const readings = new Array<Reading>(items.length);
        for (let index = 0; index < items.length; index++) {
          readings[index] = blankReading();
          at = fill(readings[index], items[index].rule, reply, at, status > 0 ? repeat * items[index].cost : 0);
        }
        results.push({ now, admitted: status > 0, readings });
      }
    }
  }
  return results;
}

/** `earlier` is what the repeats before this one have charged. Returns where the next reading starts. */
function fill(reading: Reading, rule: CountingRule, reply: readonly number[], at: number, earlier: number): number {
  reading.used = reply[at] + earlier;
  reading.era = reply[at + 1];
  if (rule.algorithm === 'fixedWindow') return at + 2;
  if (rule.algorithm === 'slidingLog') {
    reading.time = reading.era;
    reading.newest = reply[at + 2];
    reading.blocker = reply[at + 3];
    return at + 4;
  }
  reading.time = reply[at + 2];
  reading.total = wrap(reply[at + 3] + earlier);
  reading.repaid = reply[at + 4];
  reading.rate = reply[at + 5];
  return at + 6;
}
