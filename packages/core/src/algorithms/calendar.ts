import { DAY_MS } from '../input/duration.js';
import type { CalendarPeriod } from '../model/rule.js';
import { firstWhen, TimeZone } from './time-zones.js';

/** The times from `start` up to, but not including, `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** The first instant at which the zone's clocks show `wall` or later. Daylight saving may skip or repeat it. */
function firstInstant(zone: TimeZone, wall: number): number {
  const guess = (near: number): number => wall - (zone.wallTime(near) - near);
  const [one, other] = [guess(wall - DAY_MS), guess(wall + DAY_MS)];
  const early = Math.min(one, other);
  if (zone.wallTime(early) >= wall) return early;
  return firstWhen(early, Math.max(one, other), (instant) => zone.wallTime(instant) >= wall);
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
  const zone = TimeZone.named(timeZone);
  const wall = zone.wallTime(time) - offset;
  const boundary = (steps: number): number => firstInstant(zone, periodStart(period, wall, steps) + offset);
  const next = boundary(1);
  // Clocks that were put back over a boundary show the old period again, but the new one has begun.
  return time < next ? { start: boundary(0), end: next } : { start: next, end: boundary(2) };
}
