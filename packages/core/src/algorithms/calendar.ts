import { DAY_MS } from '../input/duration.js';
import type { CalendarPeriod } from '../model/rule.js';

/** The times from `start` up to, but not including, `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

const formats = new Map<string, Intl.DateTimeFormat>();

/** Throws a `RangeError` for an unknown zone. */
export function formatFor(timeZone: string): Intl.DateTimeFormat {
  const name = timeZone.toLowerCase();
  let format = formats.get(name);
  if (format === undefined) {
    const numeric = 'numeric';
    const fields = { year: numeric, month: numeric, day: numeric, hour: numeric, minute: numeric } as const;
    format = new Intl.DateTimeFormat('en-US', { ...fields, second: numeric, hourCycle: 'h23', timeZone });
    formats.set(name, format);
  }
  return format;
}

/** What the zone's clocks show at an instant, as if that reading were UTC. */
function wallTime(format: Intl.DateTimeFormat, instant: number): number {
  const part = Object.fromEntries(format.formatToParts(instant).map(({ type, value }) => [type, Number(value)]));
  const millisecond = new Date(instant).getUTCMilliseconds();
  return Date.UTC(part.year, part.month - 1, part.day, part.hour, part.minute, part.second, millisecond);
}

/** The first instant at which the zone's clocks show `wall` or later. Daylight saving may skip or repeat it. */
function firstInstant(format: Intl.DateTimeFormat, wall: number): number {
  const guesses = [wall - DAY_MS, wall + DAY_MS].map((near) => wall - (wallTime(format, near) - near));
  let early = Math.min(...guesses);
  let late = Math.max(...guesses);
  if (wallTime(format, early) >= wall) return early;
  while (late - early > 1) {
    const middle = Math.floor((early + late) / 2);
    if (wallTime(format, middle) >= wall) late = middle;
    else early = middle;
  }
  return late;
}

/** The midnight that starts the period `steps` after the one that holds `wall`. */
function periodStart(period: CalendarPeriod, wall: number, steps: number): number {
  const date = new Date(wall);
  const [year, month, day] = [date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate()];
  if (period === 'month') return Date.UTC(year, month + steps);
  if (period === 'day') return Date.UTC(year, month, day + steps);
  return Date.UTC(year, month, day - ((date.getUTCDay() + 6) % 7) + 7 * steps);
}

/** The calendar window that holds `time`. `offset` is wall-clock time, so 9 hours is 09:00 all year. */
export function calendarWindow(period: CalendarPeriod, timeZone: string, offset: number, time: number): Span {
  const format = formatFor(timeZone);
  const wall = wallTime(format, time) - offset;
  const boundary = (steps: number): number => firstInstant(format, periodStart(period, wall, steps) + offset);
  const next = boundary(1);
  // Clocks that were put back over a boundary show the old period again, but the new one has begun.
  return time < next ? { start: boundary(0), end: next } : { start: next, end: boundary(2) };
}
