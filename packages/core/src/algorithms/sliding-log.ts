import { checkOptions, checkWhole } from '../input/check.js';
import { parseDuration } from '../input/duration.js';
import type { Algorithm, Growth, Mark, Reading } from '../model/algorithm.js';
import type { SlidingLogRule } from '../model/rule.js';
import { wrap } from './arithmetic.js';
import { checkLockout, defineRule, type RateOptions } from './definition.js';
import {
  compact,
  DEAD,
  dropRaises,
  ENTRY,
  HEADER,
  type Log,
  lighten,
  search,
  startOf,
  TIME,
  TOTAL,
} from './log-entries.js';
import { RuleCache } from './rule-cache.js';

function firstLive(log: Log, time: number, period: number): number {
  const first = (HEADER + log[DEAD]) | 0;
  // Mostly no entry has expired since the last charge.
  return first === log.length || log[first] + period > time ? first : search(log, first, time - period + 1);
}

export class SlidingLog implements Algorithm<SlidingLogRule> {
  readonly width: number = HEADER;
  readonly grows = true;
  readonly growth: Growth<SlidingLogRule> = {
    needsRoom: (log, { period }, { time, used, newest }) =>
      (used === 0 || newest !== time) && firstLive(log, time, period) === HEADER,
    compact,
  };

  read(log: Log, _at: number, rule: SlidingLogRule, now: number, target: number, reading: Reading): void {
    const time = Math.max(now, log[TIME]);
    const first = firstLive(log, time, rule.period);
    reading.time = time;
    reading.era = time;
    reading.total = 0;
    const base = startOf(log, first);
    const used = wrap(log[TOTAL] - base);
    reading.used = used;
    reading.newest = log[log.length - ENTRY];
    reading.blocker =
      first === log.length ? time : log[used > target ? search(log, first, used - target, base) - ENTRY : first];
  }

  charge(log: Log, _at: number, rule: SlidingLogRule, { time }: Reading, amount: number): void {
    const first = firstLive(log, time, rule.period);
    if (log.raises !== undefined) dropRaises(log, log.raises, first);
    log[DEAD] = first - HEADER;
    if (log.length === HEADER || log[log.length - ENTRY] !== time) log.push(time, log[TOTAL]);
    log[TIME] = time;
    log[TOTAL] = wrap(log[TOTAL] + amount);
    // Waiting until half is dead keeps the cost of moving the rest constant for each charge.
    if (log[DEAD] * 2 >= log.length) compact(log);
  }

  weightOf(log: Log, rule: SlidingLogRule, { time }: Reading, { era }: Mark): number {
    const entry = search(log, HEADER + log[DEAD], era);
    if (era + rule.period <= time || entry === log.length || log[entry] !== era) return 0;
    return wrap(startOf(log, entry + ENTRY) - startOf(log, entry));
  }

  refund(log: Log, _at: number, rule: SlidingLogRule, reading: Reading, amount: number, mark: Mark): void {
    const weight = this.weightOf(log, rule, reading, mark);
    if (weight > 0) lighten(log, search(log, HEADER + log[DEAD], mark.era), Math.min(amount, weight));
  }

  expiresAt(log: Log, _at: number, rule: SlidingLogRule): number {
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
