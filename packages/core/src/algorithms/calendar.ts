import { DAY_MS } from '../input/time.js';
import type { CalendarPeriod } from '../model/rule.js';

/** A zone's offset from UTC through one UTC day: `before` up to `changesAt`, and `after` from then on. */
interface Day {
  readonly before: number;
  readonly after: number;
  readonly changesAt: number;
}

/** Over all zones. Windows only ever ask about the days around a few years' boundaries. */
const MAX_DAYS = 100_000;

const zones = new Map<string, TimeZone>();
let daysKept = 0;

/** A zone's clocks. Asking `Intl` takes microseconds, so what it says of each day is kept. */
export class TimeZone {
  readonly #format: Intl.DateTimeFormat;
  readonly #days = new Map<number, Day>();

  private constructor(timeZone: string) {
    const numeric = 'numeric';
    const fields = { year: numeric, month: numeric, day: numeric, hour: numeric, minute: numeric } as const;
    this.#format = new Intl.DateTimeFormat('en-US', { ...fields, second: numeric, hourCycle: 'h23', timeZone });
  }

  /** Throws a `RangeError` for an unknown zone. */
  static named(timeZone: string): TimeZone {
    const name = timeZone.toLowerCase();
    if (!zones.has(name)) zones.set(name, new TimeZone(timeZone));
    return zones.get(name) as TimeZone;
  }

  /** What the zone's clocks show at an instant, as if that reading were UTC. */
  wallTime(instant: number): number {
    const number = Math.floor(instant / DAY_MS);
    const day = this.#days.get(number) ?? this.#learn(number);
    return instant + (instant < day.changesAt ? day.before : day.after);
  }

  #learn(number: number): Day {
    const [start, end] = [number * DAY_MS, (number + 1) * DAY_MS];
    const [before, after] = [this.#offsetAt(start), this.#offsetAt(end)];
    const changesAt = before === after ? end : firstWhen(start, end, (instant) => this.#offsetAt(instant) === after);
    if (++daysKept > MAX_DAYS) {
      for (const zone of zones.values()) zone.#days.clear();
      daysKept = 1;
    }
    const day = { before, after, changesAt };
    this.#days.set(number, day);
    return day;
  }

  #offsetAt(instant: number): number {
    const part = Object.fromEntries(
      this.#format.formatToParts(instant).map(({ type, value }) => [type, Number(value)]),
    );
    const millisecond = new Date(instant).getUTCMilliseconds();
    return Date.UTC(part.year, part.month - 1, part.day, part.hour, part.minute, part.second, millisecond) - instant;
  }
}

/** Bisects for the first instant that passes a test, which `from` fails and `to` passes. */
function firstWhen(from: number, to: number, passes: (instant: number) => boolean): number {
  let [early, late] = [from, to];
  while (late - early > 1) {
    const middle = Math.floor((early + late) / 2);
    if (passes(middle)) late = middle;
    else early = middle;
  }
  return late;
}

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

/** Where in its period a window starts: the month of the year, the day of the month or week from 0, and the time. */
interface Start {
  readonly month: number;
  readonly day: number;
  readonly offset: number;
}

const weekdayOf = (date: Date): number => (date.getUTCDay() + 6) % 7;

function startOf(period: CalendarPeriod, anchorWall: number): Start {
  const date = new Date(anchorWall);
  const day = period === 'week' ? weekdayOf(date) : date.getUTCDate() - 1;
  return { month: date.getUTCMonth(), day, offset: anchorWall - Math.floor(anchorWall / DAY_MS) * DAY_MS };
}

/** The midnight of the starting day in the period that lies `steps` after the one that holds `wall`. */
function startingDay(period: CalendarPeriod, start: Start, wall: number, steps: number): number {
  const date = new Date(wall);
  const [year, month, day] = [date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate()];
  if (period === 'day') return Date.UTC(year, month, day + steps);
  if (period === 'week') return Date.UTC(year, month, day - weekdayOf(date) + start.day + 7 * steps);
  const months = period === 'month' ? month + steps : start.month + 12 * steps;
  // A short month uses its last day.
  return Math.min(Date.UTC(year, months, 1 + start.day), Date.UTC(year, months + 1, 0));
}

/** The calendar window that holds `time`. `offset` is wall-clock time, so 9 hours is 09:00 all year. */
export function calendarWindow(
  period: CalendarPeriod,
  timeZone: string,
  offset: number,
  time: number,
  anchor?: number,
): Span {
  const zone = TimeZone.named(timeZone);
  const start = anchor === undefined ? { month: 0, day: 0, offset } : startOf(period, zone.wallTime(anchor));
  const wall = zone.wallTime(time) - start.offset;
  const current = startingDay(period, start, wall, 0) > wall ? -1 : 0;
  const boundary = (steps: number): number =>
    firstInstant(zone, startingDay(period, start, wall, current + steps) + start.offset);
  const next = boundary(1);
  // Clocks that were put back over a boundary show the old period again, but the new one has begun.
  return time < next ? { start: boundary(0), end: next } : { start: next, end: boundary(2) };
}
