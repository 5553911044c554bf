// Reads and checks the state of a count that comes from outside the process.
import { isLeaseList, leaseListFrom, storedLeases } from '../algorithms/concurrency.js';
import { isDebt } from '../algorithms/gcra.js';
import { endOf, fieldsOf, HOLD_WIDTH, holdFrom } from '../algorithms/holds.js';
import { DEAD, ENTRY, HEADER, isLog, TIME, weightOf } from '../algorithms/sliding-log.js';
import { show } from '../input/check.js';
import type { CountState, Hold } from '../model/algorithm.js';
import type { OldState } from '../model/batch.js';
import type { Terms } from '../model/request.js';

/** Servers accept no more than this, so that a damaged count fails only its own calls. */
export const isField = (value: number): boolean => Number.isInteger(value) && value >= 0 && value < 2 ** 55;

/** Whether numbers from outside the process can be a state under these terms. */
export function isValidState({ algorithm, rule }: Terms, cells: number[]): boolean {
  for (let cell = 0; cell < cells.length; cell++) if (!isField(cells[cell])) return false;
  if (rule.algorithm === 'slidingLog') return isLog(cells);
  if (rule.algorithm === 'concurrency') return isLeaseList(cells);
  return cells.length === algorithm.width && (rule.algorithm !== 'gcra' || isDebt(cells, rule));
}

// A count as `createStore` keeps it: the format, a colon, and numbers. After format 1, a hold comes before the fields.
const [PLAIN, WITH_HOLD, LEASES] = ['1', '2', '3'];

export function writeValue({ cells, hold }: CountState, { rule }: Terms): string {
  if (rule.algorithm === 'concurrency') return `${LEASES}:${fieldsOf(hold)},${storedLeases(cells)}`;
  return hold === undefined ? `${PLAIN}:${cells}` : `${WITH_HOLD}:${fieldsOf(hold)},${cells}`;
}

export function readValue(value: string | null | undefined, terms: Terms): [OldState, Hold?] {
  if (value === null || value === undefined) return [undefined];
  if (typeof value !== 'string') throw new TypeError(`step takes values as strings, got ${show(value)}`);
  const [format] = value;
  const numbers = value.slice(2).split(',').map(Number);
  if (value !== `${format}:${numbers}` || !numbers.every(isField)) return ['unreadable'];
  const hold = format === PLAIN ? undefined : holdFrom(numbers.splice(0, HOLD_WIDTH));
  const cells = cellsOf(format, numbers, terms);
  if (cells === undefined || !isValidState(terms, cells)) return ['unreadable'];
  return hold !== undefined && endOf(hold) > 0 ? [cells, hold] : [cells];
}

function cellsOf(format: string, fields: number[], { rule }: Terms): number[] | undefined {
  const isSlots = rule.algorithm === 'concurrency';
  if (format === LEASES) return isSlots ? leaseListFrom(fields) : undefined;
  if (format !== PLAIN && format !== WITH_HOLD) return undefined;
  if (!isSlots) return fields;
  return isLog(fields) ? leasesInLog(fields) : undefined;
}

/** Formats 1 and 2 keep slots as a sliding log. Each entry becomes a lease with the id 0, which nobody owns. */
function leasesInLog(log: number[]): number[] {
  const leases: number[] = [];
  let sum = 0;
  for (let entry = HEADER + log[DEAD]; entry < log.length; entry += ENTRY) {
    const weight = weightOf(log, entry);
    if (weight > 0) leases.push(log[entry], 0, weight);
    sum += weight;
  }
  return leaseListFrom([log[TIME], sum, ...leases]);
}
