// The numbers that go to the Lua and SQL versions of the algorithms, and come back.
import { windowAt } from '../algorithms/fixed-window.js';
import { unknownFormat } from '../errors.js';
import type { CountingRule } from '../rules.js';
import { blankReading, type Item, type Operation, type Reading, type Result } from '../store.js';

/** An operation's kind. */
export const KIND = { consume: 1, peek: 2, settle: 3, reset: 4 } as const;
/** A rule's algorithm. */
export const ALGORITHM = { gcra: 1, slidingLog: 2, fixedWindow: 3 } as const;
/** How an operation ended. Readings follow the first two; the number of the item at fault, from 0, the others. */
export const STATUS = { refused: 0, admitted: 1, unreadable: 2, busy: 3 } as const;

/** A batch as a server reads it. Places in `rules` and among the counts start at 1. */
export interface Program {
  /** Five numbers for each: algorithm, limit, capacity, period, offset. */
  readonly rules: number[];
  /** For each operation its kind and its number of items; for each item count, rule, cost, and in a settle era, total. */
  readonly steps: number[];
  /** The server must run it from this time... */
  notBefore: number;
  /** ...up to and including this one, or not at all. */
  deadline: number;
}

/** `now` is the best guess at the server's time. */
export function encode(
  operations: readonly Operation[],
  places: readonly number[],
  now: number,
  deadline: number,
): Program {
  const program: Program = { rules: [], steps: [], notBefore: 0, deadline };
  const rulePlaces = new Map<CountingRule, number>();
  let next = 0;
  for (const { kind, items } of operations) {
    program.steps.push(KIND[kind], items.length);
    for (const item of items) {
      let rulePlace = rulePlaces.get(item.rule);
      if (rulePlace === undefined) {
        rulePlace = addRule(program, item, now);
        rulePlaces.set(item.rule, rulePlace);
      }
      program.steps.push(places[next++] + 1, rulePlace, item.cost);
      if (kind === 'settle') program.steps.push(item.era, item.total);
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

/** The server's time, 1 if it ran the program, and then each operation's status. `undefined` if it was too busy. */
export type Reply = readonly number[] | undefined;

/** Turns a reply into one result for each operation. */
export function decode(
  operations: readonly Operation[],
  reply: Reply,
  onBusy?: (operation: Operation, item: Item) => void,
): Result[] {
  if (reply?.[1] !== 1) return operations.map(() => 'busy');
  const now = reply[0];
  let at = 2;

  const readingOf = ({ rule }: Item): Reading => {
    const reading = blankReading();
    reading.used = reply[at++];
    reading.era = reply[at++];
    if (rule.algorithm === 'gcra') {
      reading.time = reply[at++];
      reading.total = reply[at++];
      reading.repaid = reply[at++];
      reading.rate = reply[at++];
    } else if (rule.algorithm === 'slidingLog') {
      reading.time = reading.era;
      reading.newest = reply[at++];
      reading.blocker = reply[at++];
    }
    return reading;
  };

  return operations.map((operation): Result => {
    const status = reply[at++];
    if (status <= STATUS.admitted)
      return { now, admitted: status === STATUS.admitted, readings: operation.items.map(readingOf) };
    const item = operation.items[reply[at++]];
    if (status === STATUS.unreadable) return unknownFormat(item.series);
    onBusy?.(operation, item);
    return 'busy';
  });
}
