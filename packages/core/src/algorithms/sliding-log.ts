import { checkOptions, checkWhole } from '../input/check.js';
import { parseDuration } from '../input/duration.js';
import type { Algorithm, Mark, Reading } from '../model/algorithm.js';
import type { SlidingLogRule } from '../model/rule.js';
import { wrap } from './arithmetic.js';
import { defineRule, type RateOptions } from './definition.js';
import { RuleCache } from './rule-cache.js';

// A header: the time of the last charge, the running total of all charges, and how many cells of entries are dead.
const TIME = 0;
const TOTAL = 1;
const DEAD = 2;
const HEADER = 3;
// Then one entry for each millisecond with a charge: its time, and the running total before it.
const ENTRY_TIME = 0;
const ENTRY_START = 1;
const ENTRY = 2;

/** The first entry from `from` on whose `field` is at least `target` past `base`. Gallops, as it is mostly near. */
function search(cells: number[], from: number, field: number, base: number, target: number): number {
  let low = from;
  let high = from;
  for (let step = ENTRY; high < cells.length && wrap(cells[high + field] - base) < target; step *= 2) {
    low = high + ENTRY;
    high = Math.min(high + step, cells.length);
  }
  while (low < high) {
    const middle = low + Math.floor((high - low) / (2 * ENTRY)) * ENTRY;
    if (wrap(cells[middle + field] - base) < target) low = middle + ENTRY;
    else high = middle;
  }
  return low;
}

function firstSince(cells: number[], time: number): number {
  return search(cells, HEADER + cells[DEAD], ENTRY_TIME, 0, time);
}

export class SlidingLog implements Algorithm<SlidingLogRule> {
  readonly width: number = HEADER;
  readonly grows = true;

  read(cells: number[], _at: number, rule: SlidingLogRule, now: number, cost: number, reading: Reading): void {
    const time = Math.max(now, cells[TIME]);
    const first = firstSince(cells, time - rule.period + 1);
    reading.time = time;
    reading.era = time;
    reading.used = 0;
    if (first === cells.length) return;
    const base = cells[first + ENTRY_START];
    reading.used = wrap(cells[TOTAL] - base);
    reading.newest = cells[cells.length - ENTRY + ENTRY_TIME];
    const excess = reading.used + cost - rule.limit;
    if (excess > 0) reading.blocker = cells[search(cells, first, ENTRY_START, base, excess) - ENTRY + ENTRY_TIME];
  }

  charge(cells: number[], _at: number, rule: SlidingLogRule, { time }: Reading, amount: number): void {
    cells[DEAD] = firstSince(cells, time - rule.period + 1) - HEADER;
    if (cells.length === HEADER || cells[cells.length - ENTRY + ENTRY_TIME] !== time) cells.push(time, cells[TOTAL]);
    cells[TIME] = time;
    cells[TOTAL] = wrap(cells[TOTAL] + amount);
    // Waiting until half is dead keeps the cost of moving the rest constant for each charge.
    if (cells[DEAD] * 2 >= cells.length) {
      cells.copyWithin(HEADER, HEADER + cells[DEAD]);
      cells.length -= cells[DEAD];
      cells[DEAD] = 0;
    }
  }

  refund(cells: number[], _at: number, rule: SlidingLogRule, reading: Reading, amount: number, mark: Mark): void {
    if (mark.era + rule.period <= reading.time) return;
    const entry = firstSince(cells, mark.era);
    if (entry === cells.length || cells[entry + ENTRY_TIME] !== mark.era) return;
    const next = entry + ENTRY;
    const weight = wrap((next < cells.length ? cells[next + ENTRY_START] : cells[TOTAL]) - cells[entry + ENTRY_START]);
    const returned = Math.min(amount, weight);
    for (let later = next + ENTRY_START; later < cells.length; later += ENTRY)
      cells[later] = wrap(cells[later] - returned);
    cells[TOTAL] = wrap(cells[TOTAL] - returned);
    if (returned === weight) cells.splice(entry, ENTRY);
  }

  expiresAt(cells: number[], _at: number, rule: SlidingLogRule): number {
    if (cells.length === HEADER) return cells[TIME];
    return Math.max(cells[TIME], cells[cells.length - ENTRY + ENTRY_TIME] + rule.period);
  }

  resetAt(rule: SlidingLogRule, reading: Reading, charged: number, now: number): number {
    if (charged > 0) return reading.time + rule.period;
    return reading.used > 0 ? reading.newest + rule.period : now;
  }

  retryAt(rule: SlidingLogRule, reading: Reading): number {
    return reading.blocker + rule.period;
  }
}

const OPTIONS = ['limit', 'period'];
const algorithm = /* @__PURE__ */ new SlidingLog();

const rules = /* @__PURE__ */ new RuleCache((givenLimit, givenPeriod): SlidingLogRule => {
  const limit = checkWhole('slidingLog: limit', givenLimit);
  const period = parseDuration('slidingLog: period', givenPeriod);
  return defineRule({ algorithm: 'slidingLog', limit, period }, { shape: `log:${period}`, capacity: limit, algorithm });
});

/**
 * At most `limit` units in any stretch of `period`: a charge made at `t` counts until `t + period`.
 *
 * @example
 * slidingLog({ limit: 60, period: '1m' });
 */
export function slidingLog(options: RateOptions): SlidingLogRule {
  checkOptions('slidingLog', options, OPTIONS);
  return rules.get(options.limit, options.period);
}
