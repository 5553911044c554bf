import { checkOptions, checkWhole } from '../input/check.js';
import { parseDuration } from '../input/duration.js';
import type { Algorithm, Growth, Mark, Reading } from '../model/algorithm.js';
import type { SlidingLogRule } from '../model/rule.js';
import { wrap } from './arithmetic.js';
import { checkLockout, defineRule, type RateOptions } from './definition.js';
import { compact, DEAD, ENTRY, HEADER, lighten, search, startOf, TIME, TOTAL, weightOf } from './log-entries.js';
import { RuleCache } from './rule-cache.js';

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
    if (id + rule.period > time && log[entry] === id) lighten(log, entry, Math.min(amount, weightOf(log, entry)));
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
