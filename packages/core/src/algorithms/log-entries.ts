// How a sliding log lies in its cells.
import { bisect } from '../bisect.js';
import { LATEST_TIME, MAX_USED, wrap } from './arithmetic.js';

// A header: the time of the last charge, the running total of all charges, and how many cells of entries are dead.
export const TIME = 0;
export const TOTAL = 1;
export const DEAD = 2;
export const HEADER = 3;
// Then one entry for each millisecond with a charge: its time, and its start, which is the running total before it.
export const ENTRY = 2;

/** A refund rewrites at most this many entries. */
export const MAX_REWRITTEN = 1000;

/** Adds `amount` to the stored start of each entry up to `time`, back to the raise before it. */
interface Raise {
  readonly time: number;
  amount: number;
}

/**
 * A refund must lower the start of every later entry or, which comes to the same, raise that of every earlier one.
 * Deep in a long log it notes a raise instead. Raises lie hundreds of entries apart, and go when their entries expire.
 */
export type Log = number[] & { raises?: Raise[] | undefined };

/** The place of the first raise that reaches `time`, or the number of raises if none does. */
function raiseFor(raises: readonly Raise[], time: number): number {
  return bisect(raises, (raise) => raise.time < time);
}

/** The running total before an entry. Past the last entry, that is the log's total. */
export function startOf(log: Log, entry: number): number {
  if (entry === log.length) return log[TOTAL];
  return log.raises === undefined ? log[entry + 1] : raisedStartOf(log, log.raises, entry);
}

const raisedStartOf = (log: Log, raises: readonly Raise[], entry: number): number =>
  wrap(log[entry + 1] + (raises[raiseFor(raises, log[entry])]?.amount ?? 0));

/** The first entry from `from` on whose time is at least `target` or, given a `base`, whose start is that far past it. */
export function search(log: Log, from: number, target: number, base = -1): number {
  let low = from;
  let high = log.length;
  // It gallops, as that entry is mostly near, and then bisects.
  for (let step = 0; low < high; ) {
    const probe = Math.min(low + step, low + Math.floor((high - low) / (2 * ENTRY)) * ENTRY);
    if ((base < 0 ? log[probe] : wrap(startOf(log, probe) - base)) >= target) high = probe;
    else {
      low = probe + ENTRY;
      step = 2 * step + ENTRY;
    }
  }
  return low;
}

/** Takes `amount` out of an entry, which weighs at least that. */
export function lighten(log: Log, entry: number, amount: number): void {
  const raises = log.raises ?? [];
  const place = raiseFor(raises, log[entry]);
  const reach = entry + MAX_REWRITTEN * ENTRY;
  if (reach + ENTRY < log.length && !(raises[place]?.time <= log[reach])) {
    raises.splice(place, 0, { time: log[entry + (MAX_REWRITTEN / 2) * ENTRY], amount: raises[place]?.amount ?? 0 });
    log.raises = raises;
  }
  const until = raises[place]?.time ?? Infinity;
  for (let later = entry + ENTRY; later < log.length && log[later] <= until; later += ENTRY) {
    log[later + 1] = wrap(log[later + 1] - amount);
  }
  if (until < Infinity) for (const raise of raises.slice(0, place + 1)) raise.amount = wrap(raise.amount + amount);
  else {
    log[TOTAL] = wrap(log[TOTAL] - amount);
    if (startOf(log, entry) === startOf(log, entry + ENTRY)) log.splice(entry, ENTRY);
  }
  if (log.raises === undefined) return;
  // Under a raise an emptied entry stays where it is, but the newest entry must be one that counts.
  const base = startOf(log, HEADER + log[DEAD]);
  log.length = search(log, HEADER + log[DEAD], wrap(log[TOTAL] - base), base);
}

/** Drops the raises that reach no entry from `first` on. */
export function dropRaises(log: Log, raises: Raise[], first: number): void {
  if (raises[0].time >= log[first]) return;
  raises.splice(0, first === log.length ? raises.length : raiseFor(raises, log[first]));
  if (raises.length === 0) log.raises = undefined;
}

export function compact(log: Log): void {
  if (log[DEAD] === 0) return;
  log.copyWithin(HEADER, HEADER + log[DEAD]);
  log.length -= log[DEAD];
  log[DEAD] = 0;
}

/** The log with its raises added in, and without the entries that they emptied. */
export function flatten(log: Log): number[] {
  if (log.raises === undefined) return log;
  const cells = [log[TIME], log[TOTAL], 0];
  for (let entry = HEADER + log[DEAD]; entry < log.length; entry += ENTRY) {
    if (startOf(log, entry) !== startOf(log, entry + ENTRY)) cells.push(log[entry], startOf(log, entry));
  }
  return cells;
}

/** Whether whole numbers from outside the process can be a log. */
export function isLog(log: number[]): boolean {
  if (log.length < HEADER || log[TIME] >= LATEST_TIME) return false;
  const first = HEADER + log[DEAD];
  if ((log.length - HEADER) % ENTRY !== 0 || log[DEAD] % ENTRY !== 0 || first > log.length) return false;
  let weights = 0;
  for (let entry = first; entry < log.length; entry += ENTRY) {
    if (log[entry] > log[TIME] || log[entry] >= log[entry + ENTRY]) return false;
    weights += wrap(startOf(log, entry + ENTRY) - startOf(log, entry));
  }
  return weights <= MAX_USED;
}
