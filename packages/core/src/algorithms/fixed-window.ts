import { checkOptions, checkWhole, show } from '../input/check.js';
import { type Duration, parseDuration, parseInstant } from '../input/time.js';
import type { Algorithm, Mark, Reading } from '../model/algorithm.js';
import type { CalendarPeriod, FixedWindowRule } from '../model/rule.js';
import { calendarWindow, type Span, TimeZone } from './calendar.js';
import { checkLockout, defineRule, definitionOf, type RateOptions } from './definition.js';
import { RuleCache } from './rule-cache.js';

const END = 0;
const USED = 1;

/** The window of a rule that holds `time`. */
export function windowAt(rule: FixedWindowRule, time: number): Span {
  const { period } = rule;
  if (typeof period === 'number') {
    const offset = rule.anchor ?? rule.offset;
    const start = Math.floor((time - offset) / period) * period + offset;
    return { start, end: start + period };
  }
  const definition = definitionOf(rule);
  const last = definition?.lastWindow;
  if (last !== undefined && time >= last.start && time < last.end) return last;
  const window = calendarWindow(period, rule.timeZone, rule.offset, time, rule.anchor);
  // A copy of a rule, such as one read back from JSON, has no definition.
  if (definition !== undefined) definition.lastWindow = window;
  return window;
}

class FixedWindow implements Algorithm<FixedWindowRule> {
  readonly width = 2;
  readonly grows = false;

  read(cells: number[], at: number, rule: FixedWindowRule, now: number, _target: number, reading: Reading): void {
    // A clock that went back stays in the window of the last charge.
    const open = now < cells[at + END];
    reading.windowEnd = open ? cells[at + END] : windowAt(rule, now).end;
    reading.used = open ? cells[at + USED] : 0;
  }

  charge(cells: number[], at: number, _rule: FixedWindowRule, reading: Reading, amount: number): Mark {
    cells[at + END] = reading.windowEnd;
    cells[at + USED] = reading.used + amount;
    return { id: reading.windowEnd, time: 0, cost: amount, total: 0, rate: 0 };
  }

  refund(cells: number[], at: number, _rule: FixedWindowRule, reading: Reading, amount: number, mark: Mark): void {
    if (reading.windowEnd === mark.id) cells[at + USED] -= Math.min(amount, reading.used);
  }

  expiresAt(cells: number[], at: number): number {
    return cells[at + END];
  }

  resetAt(_rule: FixedWindowRule, reading: Reading): number {
    return reading.windowEnd;
  }

  retryAt(_rule: FixedWindowRule, reading: Reading): number {
    return reading.windowEnd;
  }
}

/** Options of {@link fixedWindow}. */
export interface FixedWindowOptions extends RateOptions {
  /** A duration, aligned to the Unix epoch, or the calendar period `'day'`, `'week'`, `'month'` or `'year'`. */
  period: CalendarPeriod | (Duration & {});
  /** Starts every window this much later. With a calendar period it is wall-clock time. */
  offset?: Duration | undefined;
  /** The IANA zone of a calendar period. Default: `'UTC'`. */
  timeZone?: string | undefined;
  /**
   * The start of a billing cycle: a `Date`, epoch milliseconds or an ISO string with a zone. Windows start at its
   * wall-clock day and time, or on a short month's last day. A new anchor starts a new count.
   */
  anchor?: Date | number | string | undefined;
}

const OPTIONS = ['limit', 'period', 'offset', 'timeZone', 'anchor', 'lockout'];
export const fixedWindowAlgorithm: Algorithm = /* @__PURE__ */ new FixedWindow();

const rules = /* @__PURE__ */ new RuleCache(
  (givenLimit, givenPeriod, givenOffset, givenAnchor, givenLockout, givenZone): FixedWindowRule => {
    if (givenAnchor !== undefined && givenOffset !== undefined) {
      throw new TypeError('fixedWindow: give either anchor or offset, since both say when a window starts');
    }
    const fields = {
      algorithm: 'fixedWindow' as const,
      limit: checkWhole('fixedWindow: limit', givenLimit),
      period: checkPeriod(givenPeriod),
      offset: givenOffset === undefined ? 0 : parseDuration('fixedWindow: offset', givenOffset, 0),
      timeZone: checkZone(givenZone, givenPeriod),
      anchor: givenAnchor === undefined ? undefined : parseInstant('fixedWindow: anchor', givenAnchor),
      lockout: checkLockout('fixedWindow', givenLockout),
    };
    const shape = shapeOf(fields.period, fields.offset, fields.anchor);
    return defineRule<FixedWindowRule>(fields, { shape, capacity: fields.limit, algorithm: fixedWindowAlgorithm });
  },
);

/** A calendar window has the same name in every time zone, so that a change of zone refills nothing. */
function shapeOf(period: number | CalendarPeriod, offset: number, anchor: number | undefined): string {
  if (anchor !== undefined) return `window:${period}:at${anchor}`;
  return typeof period === 'number' ? `window:${period}:${offset % period}` : `window:${period}:${offset}:utc`;
}

/**
 * At most `limit` units in each window of the clock or the calendar.
 *
 * @example
 * fixedWindow({ limit: 600, period: '1m' });
 * fixedWindow({ limit: 10_000, period: 'month', timeZone: 'Europe/Paris' });
 */
export function fixedWindow(options: FixedWindowOptions): FixedWindowRule {
  checkOptions('fixedWindow', options, OPTIONS);
  return rules.get(options.limit, options.period, options.offset, options.anchor, options.lockout, options.timeZone);
}

function isCalendar(period: unknown): period is CalendarPeriod {
  return period === 'day' || period === 'week' || period === 'month' || period === 'year';
}

function checkPeriod(period: unknown): number | CalendarPeriod {
  if (isCalendar(period)) return period;
  if (typeof period === 'string' && period.length <= 64 && /(^|[\d\s])(w|wks?|weeks?)\b/i.test(period)) {
    throw new RangeError(
      `fixedWindow: period ${show(period)} would start on a Thursday, as the epoch did; ` +
        "use the calendar period 'week', which starts on Monday, or a number of days",
    );
  }
  return parseDuration("fixedWindow: period, unless 'year', 'day', 'week' or 'month',", period);
}

function checkZone(timeZone: unknown, period: unknown): string {
  if (timeZone === undefined) return 'UTC';
  if (!isCalendar(period)) {
    throw new RangeError(
      `fixedWindow: timeZone ${show(timeZone)} needs the period 'day', 'week', 'month' or 'year', got ${show(period)}`,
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
