import type { CountingRule } from '../rules.js';
import type { Item, Reading } from '../store.js';

/** A count's state: the numbers in `cells` from `at` on. Many counts can share one array, which keeps them small. */
export interface Slot {
  cells: number[];
  at: number;
}

/** One way of counting. The Lua and SQL versions have the first four methods, under the same names. */
export interface Algorithm<R extends CountingRule = CountingRule> {
  /** Cells in a state. A count that does not exist has them all 0. */
  readonly width: number;
  /** Whether the state appends further cells, and so needs an array to itself. */
  readonly grows: boolean;

  /** Fills in the reading. Changes no state. */
  read(cells: number[], at: number, rule: R, now: number, cost: number, reading: Reading): void;
  /** Adds a cost above 0 to the state that was just read, whether it fits or not. */
  charge(cells: number[], at: number, rule: R, reading: Reading, cost: number): void;
  /** Hands back up to `-item.cost` of the charge that the item marks, as far as that still counts. */
  refund(cells: number[], at: number, rule: R, reading: Reading, item: Item): void;
  /** From when the state counts for nothing. */
  expiresAt(cells: number[], at: number, rule: R): number;

  /** When the bucket is whole again, once `charged` is added to the reading. */
  resetAt(rule: R, reading: Reading, charged: number, now: number): number;
  /** When usage falls to `target`, which is the capacity less the cost that was read with. */
  retryAt(rule: R, reading: Reading, target: number): number;
}

/** `length` zeros, held as doubles from the start so that the engine sees one kind of array. */
export function blankCells(length: number): number[] {
  return new Array<number>(length).fill(0.5).fill(0);
}
