import { LONGEST_WAIT_MS } from './algorithms/arithmetic.js';
import { FixedWindow } from './algorithms/fixed-window.js';
import { Gcra } from './algorithms/gcra.js';
import { seal } from './algorithms/seal.js';
import { SlidingLog } from './algorithms/sliding-log.js';
import { type CalendarPeriod, formatFor } from './calendar.js';
import { checkOptions, checkWhole, show } from './input/check.js';
import { type Duration, parseDuration } from './input/duration.js';

/** Made by {@link gcra}. `period` is in milliseconds. */
export interface GcraRule {
  readonly algorithm: 'gcra';
  readonly limit: number;
  readonly period: number;
  readonly burst: number;
}

/** Made by {@link slidingLog}. `period` is in milliseconds. */
export interface SlidingLogRule {
  readonly algorithm: 'slidingLog';
  readonly limit: number;
  readonly period: number;
}

/** Made by {@link fixedWindow}. `offset`, and a numeric `period`, are in milliseconds. */
export interface FixedWindowRule {
  readonly algorithm: 'fixedWindow';
  readonly limit: number;
  readonly period: number | CalendarPeriod;
  readonly offset: number;
  readonly timeZone: string;
}

/** The type of {@link unlimited}. */
export interface UnlimitedRule {
  readonly algorithm: 'unlimited';
  readonly limit: number;
}

/** A rule that keeps a count in a store. */
export type CountingRule = GcraRule | SlidingLogRule | FixedWindowRule;

/** What a bucket enforces: plain, frozen data. */
export type Rule = CountingRule | UnlimitedRule;

/** Options of {@link slidingLog}, and the base of the other rules' options. */
export interface RateOptions {
  /** Units a period. 0 blocks the key. */
  limit: number;
  period: Duration;
}

/** Options of {@link gcra}. */
export interface GcraOptions extends RateOptions {
  /** The whole capacity: how many units pass at once. Default: `limit`. */
  burst?: number | undefined;
}

/** Options of {@link fixedWindow}. */
export interface FixedWindowOptions extends RateOptions {
  /** A duration, aligned to the Unix epoch, or the calendar period `'day'`, `'week'` or `'month'`. */
  period: CalendarPeriod | (Duration & {});
  /** Starts every window this much later. With a calendar period it is wall-clock time. */
  offset?: Duration | undefined;
  /** The IANA zone of a calendar period. Default: `'UTC'`. */
  timeZone?: string | undefined;
}

const gcraCode = /* @__PURE__ */ new Gcra();
const slidingLogCode = /* @__PURE__ */ new SlidingLog();
const fixedWindowCode = /* @__PURE__ */ new FixedWindow();

/** How many units the rule holds at once. */
export function capacityOf(rule: CountingRule): number {
  return rule.algorithm === 'gcra' && rule.limit > 0 ? rule.burst : rule.limit;
}

/**
 * A steady rate with a burst: one unit comes back every `period / limit`.
 *
 * @example
 * gcra({ limit: 5, period: '1s', burst: 30 });
 */
export function gcra(options: GcraOptions): GcraRule {
  checkOptions('gcra', options, ['limit', 'period', 'burst']);
  const limit = checkWhole('gcra: limit', options.limit);
  const period = parseDuration('gcra: period', options.period);
  const burst = options.burst === undefined ? limit : checkWhole('gcra: burst', options.burst);
  if (limit > 0 && burst > limit && BigInt(burst) * BigInt(period) >= BigInt(limit) * BigInt(LONGEST_WAIT_MS)) {
    throw new RangeError(`gcra: burst must refill in under 2^52 ms, got ${burst} at ${limit} every ${period} ms`);
  }
  return seal({ algorithm: 'gcra', limit, period, burst }, `gcra:${period}`, gcraCode);
}

/**
 * At most `limit` units in any stretch of `period`: a charge made at `t` counts until `t + period`.
 *
 * @example
 * slidingLog({ limit: 60, period: '1m' });
 */
export function slidingLog(options: RateOptions): SlidingLogRule {
  checkOptions('slidingLog', options, ['limit', 'period']);
  const limit = checkWhole('slidingLog: limit', options.limit);
  const period = parseDuration('slidingLog: period', options.period);
  return seal({ algorithm: 'slidingLog', limit, period }, `log:${period}`, slidingLogCode);
}

/**
 * At most `limit` units in each window of the clock or the calendar.
 *
 * @example
 * fixedWindow({ limit: 600, period: '1m' });
 * fixedWindow({ limit: 10_000, period: 'month', timeZone: 'Europe/Paris' });
 */
export function fixedWindow(options: FixedWindowOptions): FixedWindowRule {
  checkOptions('fixedWindow', options, ['limit', 'period', 'offset', 'timeZone']);
  const limit = checkWhole('fixedWindow: limit', options.limit);
  const offset = options.offset === undefined ? 0 : parseDuration('fixedWindow: offset', options.offset, 0);
  const period = windowPeriod(options.period);
  const timeZone = windowZone(options);
  // Runtimes disagree on a zone's canonical name, so the count goes by the name as given.
  const alignment = typeof period === 'number' ? offset % period : `${offset}:${timeZone.toLowerCase()}`;
  return seal(
    { algorithm: 'fixedWindow', limit, period, offset, timeZone },
    `window:${period}:${alignment}`,
    fixedWindowCode,
  );
}

function isCalendar(period: unknown): period is CalendarPeriod {
  return period === 'day' || period === 'week' || period === 'month';
}

function windowPeriod(period: unknown): number | CalendarPeriod {
  if (isCalendar(period)) return period;
  if (typeof period === 'string' && period.length <= 64 && /(^|[\d\s])(w|wks?|weeks?)\b/i.test(period)) {
    throw new RangeError(
      `fixedWindow: period ${show(period)} would start on a Thursday, as the epoch did; ` +
        "use the calendar period 'week', which starts on Monday, or a number of days",
    );
  }
  return parseDuration("fixedWindow: period, unless 'day', 'week' or 'month',", period);
}

function windowZone({ period, timeZone }: FixedWindowOptions): string {
  if (timeZone === undefined) return 'UTC';
  if (!isCalendar(period)) {
    throw new RangeError(
      `fixedWindow: timeZone ${show(timeZone)} needs the period 'day', 'week' or 'month', got ${show(period)}`,
    );
  }
  const refusal = `fixedWindow: timeZone must be an IANA name such as 'Europe/Paris', got ${show(timeZone)}`;
  if (typeof timeZone !== 'string') throw new TypeError(refusal);
  try {
    formatFor(timeZone);
  } catch (cause) {
    throw new RangeError(refusal, { cause });
  }
  return timeZone;
}

/**
 * Admits everything and touches no store. Its bucket's `key` is not called.
 *
 * @example
 * const rule = (caller: Caller) => (caller.internal ? unlimited : plans[caller.plan]);
 */
export const unlimited: UnlimitedRule = seal({ algorithm: 'unlimited', limit: Infinity }, 'unlimited');
