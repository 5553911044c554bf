// V8 lays out an array or a field for the first values that it sees. These choose the layouts of the hot objects.
import type { Reading } from './model/algorithm.js';

/** `length` zeros, held as doubles from the start so that the algorithms see one kind of array. */
export function blankCells(length: number): number[] {
  const cells = new Array<number>(length);
  cells[0] = 0.5;
  for (let cell = 0; cell < length; cell++) cells[cell] = 0;
  return cells;
}

/** Its fields are doubles from the start, and so are updated in place. They mean nothing until an algorithm reads. */
export function blankReading(): Reading {
  return {
    used: 0.5,
    windowEnd: 0.5,
    debtStart: 0.5,
    time: 0.5,
    total: 0.5,
    repaid: 0.5,
    rate: 0.5,
    newest: 0.5,
    blocker: 0.5,
  };
}

/**
 * Keeps the number fields of objects like this one as plain references. Left alone, a field that starts with small
 * integers and then meets a large one gets a box of its own in every new object, at several times a decision's cost.
 */
export function unboxNumbers(sample: object): void {
  for (const [field, value] of Object.entries(sample)) if (typeof value === 'number') Reflect.set(sample, field, null);
}

/** A string of 13 characters or more may be a view of a longer one, and keep all of that alive. Joining copies it. */
export function detach(text: string): string {
  return text.length > 12 ? [text[0], text.slice(1)].join('') : text;
}

/** `{ ...fresh, ...changes }`, done in place. A spread copy that gains a field gets a shape of its own each time. */
export function amend<Fresh extends object, const Changes extends object>(
  fresh: Fresh,
  changes: Changes,
): Fresh extends unknown ? Omit<Fresh, keyof Changes> & Changes : never {
  return Object.assign(fresh, changes) as never;
}
