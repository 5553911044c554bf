// How a sliding log lies in its cells.
import { LATEST_TIME, MAX_USED, wrap } from './arithmetic.js';

// A header: the time of the last charge, the running total of all charges, and how many cells of entries are dead.
export const TIME = 0;
export const TOTAL = 1;
export const DEAD = 2;
export const HEADER = 3;
// Then one entry for each millisecond with a charge: its time, and its start, which is the running total before it.
export const ENTRY = 2;

/** The running total before an entry. Past the last entry, that is the log's total. */
export const startOf = (log: number[], entry: number): number => (entry === log.length ? log[TOTAL] : log[entry + 1]);

export const weightOf = (log: number[], entry: number): number => wrap(startOf(log, entry + ENTRY) - log[entry + 1]);

/** The first entry from `from` on whose time is at least `target` or, given a `base`, whose start is that far past it. */
export function search(log: number[], from: number, target: number, base = -1): number {
  let low = from;
  let high = log.length;
  // It gallops, as that entry is mostly near, and then bisects.
  for (let step = 0; low < high; ) {
    const probe = Math.min(low + step, low + Math.floor((high - low) / (2 * ENTRY)) * ENTRY);
    if ((base < 0 ? log[probe] : wrap(log[probe + 1] - base)) >= target) high = probe;
    else {
      low = probe + ENTRY;
      step = 2 * step + ENTRY;
    }
  }
  return low;
}

/** Takes `amount` out of an entry, which weighs at least that. */
export function lighten(log: number[], entry: number, amount: number): void {
  for (let later = entry + ENTRY; later < log.length; later += ENTRY) log[later + 1] = wrap(log[later + 1] - amount);
  log[TOTAL] = wrap(log[TOTAL] - amount);
  if (weightOf(log, entry) === 0) log.splice(entry, ENTRY);
}

export function compact(log: number[]): void {
  if (log[DEAD] === 0) return;
  log.copyWithin(HEADER, HEADER + log[DEAD]);
  log.length -= log[DEAD];
  log[DEAD] = 0;
}

/** Whether whole numbers from outside the process can be a log. */
export function isLog(log: number[]): boolean {
  if (log.length < HEADER || log[TIME] >= LATEST_TIME) return false;
  const first = HEADER + log[DEAD];
  if ((log.length - HEADER) % ENTRY !== 0 || log[DEAD] % ENTRY !== 0 || first > log.length) return false;
  let weights = 0;
  for (let entry = first; entry < log.length; entry += ENTRY) {
    if (log[entry] > log[TIME] || log[entry] >= log[entry + ENTRY]) return false;
    weights += weightOf(log, entry);
  }
  return weights <= MAX_USED;
}
