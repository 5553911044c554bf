import { checkOptions, checkWhole, show } from '../input/check.js';
import { type Duration, parseDuration } from '../input/duration.js';
import type { Algorithm, Mark, Reading } from '../model/algorithm.js';
import type { CalendarPeriod, FixedWindowRule } from '../model/rule.js';
import { calendarWindow, type Span } from './calendar.js';
import { defineRule, definitionOf, type RateOptions } from './definition.js';
import { RuleCache } from './rule-cache.js';
import { TimeZone } from './time-zones.js';

const END = 0;
const USED = 1;

/** The window of a rule that holds `time`. */
export function windowAt(rule: FixedWindowRule, time: number): Span {
  const { period, offset } = rule;
  if (typeof period === 'number') {
    const start = Math.floor((time - offset) / period) * period + offset;
    return { start, end: start + period };
  }
  const definition = definitionOf(rule);
  const last = definition?.lastWindow;
  if (last !== undefined && time >= last.start && time < last.end) return last;
  const window = calendarWindow(period, rule.timeZone, offset, time);
  // A copy of a rule, such as one read back from JSON, has no definition.
  if (definition !== undefined) definition.lastWindow = window;
  return window;
}

class FixedWindow implements Algorithm<FixedWindowRule> {
  readonly width = 2;
  readonly grows = false;

  read(cells: number[], at: number, rule: FixedWindowRule, now: number, _cost: number, reading: Reading): void {
    // A clock that went back stays in the window of the last charge.
    const open = now < cells[at + END];
    reading.era = open ? cells[at + END] : windowAt(rule, now).end;
    reading.used = open ? cells[at + USED] : 0;
  }

  charge(cells: number[], at: number, _rule: FixedWindowRule, reading: Reading, amount: number): void {
    cells[at + END] = reading.era;
    cells[at + USED] = reading.used + amount;
  }

  refund(cells: number[], at: number, _rule: FixedWindowRule, reading: Reading, amount: number, mark: Mark): void {
    if (reading.era === mark.era) cells[at + USED] -= Math.min(amount, reading.used);
  }

  expiresAt(cells: number[], at: number): number {
    return cells[at + END];
  }

  resetAt(_rule: FixedWindowRule, reading: Reading): number {
    return reading.era;
  }

  retryAt(_rule: FixedWindowRule, reading: Reading): number {
    return reading.era;
  }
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

const OPTIONS = ['limit', 'period', 'offset', 'timeZone'];
const algorithm = /* @__PURE__ */ new FixedWindow();

const rules = /* @__PURE__ */ new RuleCache((givenLimit, givenPeriod, givenOffset, givenZone): FixedWindowRule => {
  const limit = checkWhole('fixedWindow: limit', givenLimit);
  const offset = givenOffset === undefined ? 0 : parseDuration('fixedWindow: offset', givenOffset, 0);
  const period = checkPeriod(givenPeriod);
  const timeZone = checkZone(givenZone, givenPeriod);
  // Runtimes disagree on a zone's canonical name, so the count goes by the name as given.
  const alignment = typeof period === 'number' ? offset % period : `${offset}:${timeZone.toLowerCase()}`;
  return defineRule(
    { algorithm: 'fixedWindow', limit, period, offset, timeZone },
    { shape: `window:${period}:${alignment}`, capacity: limit, algorithm },
  );
});

/**
 * At most `limit` units in each window of the clock or the calendar.
 *
 * @example
 * fixedWindow({ limit: 600, period: '1m' });
 * fixedWindow({ limit: 10_000, period: 'month', timeZone: 'Europe/Paris' });
 */
export function fixedWindow(options: FixedWindowOptions): FixedWindowRule {
  checkOptions('fixedWindow', options, OPTIONS);
  return rules.get(options.limit, options.period, options.offset, options.timeZone);
}

function isCalendar(period: unknown): period is CalendarPeriod {
  return period === 'day' || period === 'week' || period === 'month';
}

function checkPeriod(period: unknown): number | CalendarPeriod {
  if (isCalendar(period)) return period;
  if (typeof period === 'string' && period.length <= 64 && /(^|[\d\s])(w|wks?|weeks?)\b/i.test(period)) {
    throw new RangeError(
      `fixedWindow: period ${show(period)} would start on a Thursday, as the epoch did; ` +
        "use the calendar period 'week', which starts on Monday, or a number of days",
    );
  }
  return parseDuration("fixedWindow: period, unless 'day', 'week' or 'month',", period);
}

function checkZone(timeZone: unknown, period: unknown): string {
  if (timeZone === undefined) return 'UTC';
  if (!isCalendar(period)) {
    throw new RangeError(
      `fixedWindow: timeZone ${show(timeZone)} needs the period 'day', 'week' or 'month', got ${show(period)}`,
    );
  }
  const refusal = `fixedWindow: timeZone must be an IANA name such as 'Europe/Paris', got ${show(timeZone)}`;
  if (typeof timeZone !== 'string') throw new TypeError(refusal);
  try {
    TimeZone.named(timeZone);
  } catch (cause) {
    throw new RangeError(refusal, { cause });
  }
  return timeZone;
}
