import { calendarWindow, type Span } from '../calendar.js';
import type { FixedWindowRule } from '../rules.js';
import type { Item, Reading } from '../store.js';
import type { Algorithm } from './algorithm.js';
import { shapeOf } from './seal.js';

const END = 0;
const USED = 1;

/** Asking `Intl` takes microseconds, so the last window of each calendar is kept. */
const calendarWindows = new Map<string | undefined, Span>();
const MAX_CALENDARS = 10_000;

/** The window of a rule that holds `time`. */
export function windowAt(rule: FixedWindowRule, time: number): Span {
  const { period, offset } = rule;
  if (typeof period === 'number') {
    const start = Math.floor((time - offset) / period) * period + offset;
    return { start, end: start + period };
  }
  const shape = shapeOf(rule);
  let window = calendarWindows.get(shape);
  if (window === undefined || time < window.start || time >= window.end) {
    window = calendarWindow(period, rule.timeZone, offset, time);
    if (calendarWindows.size >= MAX_CALENDARS) calendarWindows.clear();
    // A copy of a rule, such as one read back from JSON, has no shape to be kept under.
    if (shape !== undefined) calendarWindows.set(shape, window);
  }
  return window;
}

export class FixedWindow implements Algorithm<FixedWindowRule> {
  readonly width = 2;
  readonly grows = false;

  read(cells: number[], at: number, rule: FixedWindowRule, now: number, _cost: number, reading: Reading): void {
    // A clock that went back stays in the window of the last charge.
    const open = now < cells[at + END];
    reading.era = open ? cells[at + END] : windowAt(rule, now).end;
    reading.used = open ? cells[at + USED] : 0;
  }

  charge(cells: number[], at: number, _rule: FixedWindowRule, reading: Reading, cost: number): void {
    cells[at + END] = reading.era;
    cells[at + USED] = reading.used + cost;
  }

  refund(cells: number[], at: number, _rule: FixedWindowRule, reading: Reading, item: Item): void {
    if (reading.era === item.era) cells[at + USED] -= Math.min(-item.cost, reading.used);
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
