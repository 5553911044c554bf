import { checkOptions, checkWhole } from '../input/check.js';
import { parseDuration } from '../input/time.js';
import type { Algorithm, Growth, Mark, Reading } from '../model/algorithm.js';
import type { SlidingLogRule } from '../model/rule.js';
import { LATEST_TIME, MAX_USED, wrap } from './arithmetic.js';
import { checkLockout, defineRule, type RateOptions } from './definition.js';
import { RuleCache } from './rule-cache.js';

// A log begins with a header: the time of the last charge, the running total of all charges, and how many cells at the front have expired.
export const TIME = 0;
const TOTAL = 1;
export const DEAD = 2;
export const HEADER = 3;
// Then one entry for each millisecond with a charge: its time, and its start, which is the running total before it.
export const ENTRY = 2;

/** The running total before an entry. Past the last entry, that is the log's total. */
const startOf = (log: number[], entry: number): number => (entry === log.length ? log[TOTAL] : log[entry + 1]);

export const weightOf = (log: number[], entry: number): number => wrap(startOf(log, entry + ENTRY) - log[entry + 1]);

/** The first entry from `from` on whose time is at least `target` or, given a `base`, whose start is that far past it. */
function search(log: number[], from: number, target: number, base = -1): number {
  let low = from;
  let high = log.length;
  // An exponential search, since that entry is mostly near.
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
function subtractFrom(log: number[], entry: number, amount: number): void {
  for (let later = entry + ENTRY; later < log.length; later += ENTRY) log[later + 1] = wrap(log[later + 1] - amount);
  log[TOTAL] = wrap(log[TOTAL] - amount);
  if (weightOf(log, entry) === 0) log.splice(entry, ENTRY);
}

function compact(log: number[]): void {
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

function firstLive(log: number[], time: number, period: number): number {
  const first = (HEADER + log[DEAD]) | 0;
  // Mostly no entry has expired since the last charge.
  return first === log.length || log[first] + period > time ? first : search(log, first, time - period + 1);
}

class SlidingLog implements Algorithm<SlidingLogRule> {
  readonly width: number = HEADER;
  readonly grows = true;
  readonly growth: Growth<SlidingLogRule> = {
    entryWidth: ENTRY,
    needsRoom: (log, { period }, { time, used, newest }) =>
      (used === 0 || newest !== time) && firstLive(log, time, period) === HEADER,
    compact,
  };

  read(log: number[], _at: number, rule: SlidingLogRule, now: number, target: number, reading: Reading): void {
    const time = Math.max(now, log[TIME]);
    const first = firstLive(log, time, rule.period);
    reading.time = time;
    const base = startOf(log, first);
    const used = wrap(log[TOTAL] - base);
    reading.used = used;
    reading.newest = log[log.length - ENTRY];
    reading.blocker =
      first === log.length ? time : log[used > target ? search(log, first, used - target, base) - ENTRY : first];
  }

  charge(log: number[], _at: number, rule: SlidingLogRule, { time }: Reading, amount: number): Mark {
    log[DEAD] = firstLive(log, time, rule.period) - HEADER;
    if (log.length === HEADER || log[log.length - ENTRY] !== time) log.push(time, log[TOTAL]);
    log[TIME] = time;
    log[TOTAL] = wrap(log[TOTAL] + amount);
    // Waiting until half is dead keeps the cost of moving the rest constant for each charge.
    if (log[DEAD] * 2 >= log.length) compact(log);
    return { id: time, time, cost: amount, total: 0, rate: 0 };
  }

  refund(log: number[], _at: number, rule: SlidingLogRule, { time }: Reading, amount: number, { id }: Mark): void {
    const entry = search(log, HEADER + log[DEAD], id);
    if (id + rule.period > time && log[entry] === id) subtractFrom(log, entry, Math.min(amount, weightOf(log, entry)));
  }

  expiresAt(log: number[], _at: number, rule: SlidingLogRule): number {
    return log.length === HEADER ? log[TIME] : Math.max(log[TIME], log[log.length - ENTRY] + rule.period);
  }

  resetAt(rule: SlidingLogRule, reading: Reading, charged: number, now: number): number {
    if (charged > 0) return reading.time + rule.period;
    return reading.used > 0 ? reading.newest + rule.period : now;
  }

  retryAt(rule: SlidingLogRule, reading: Reading): number {
    return reading.blocker + rule.period;
  }
}

const OPTIONS = ['limit', 'period', 'lockout'];
export const slidingLogAlgorithm: Algorithm = /* @__PURE__ */ new SlidingLog();

const rules = /* @__PURE__ */ new RuleCache((givenLimit, givenPeriod, givenLockout): SlidingLogRule => {
  const limit = checkWhole('slidingLog: limit', givenLimit);
  const period = parseDuration('slidingLog: period', givenPeriod);
  const lockout = checkLockout('slidingLog', givenLockout);
  return defineRule<SlidingLogRule>(
    { algorithm: 'slidingLog', limit, period, lockout },
    { shape: `log:${period}`, capacity: limit, algorithm: slidingLogAlgorithm },
  );
});

/**
 * At most `limit` units in any stretch of `period`: a charge made at `t` counts until `t + period`.
 *
 * @example
 * slidingLog({ limit: 60, period: '1m' });
 */
export function slidingLog(options: RateOptions): SlidingLogRule {
  checkOptions('slidingLog', options, OPTIONS);
  return rules.get(options.limit, options.period, options.lockout);
}
