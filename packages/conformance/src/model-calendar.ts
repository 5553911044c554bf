// The model's windows. It asks `Intl` what a wall clock shows, and searches for the moment when the window changes.
import type { FixedWindowRule } from '@sluicegate/core';

const DAY = 86_400_000;

const wallClocks = new Map<string, Intl.DateTimeFormat>();

function wallClock(timeZone: string, time: number): Date {
  if (timeZone === 'UTC') return new Date(time);
  const format =
    wallClocks.get(timeZone) ?? new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  wallClocks.set(timeZone, format);
  return new Date(Date.parse(`${format.format(time).replace(' ', 'T')}Z`) + (time % 1000));
}

/** Without an anchor, windows start as if there were one on a Monday that is the first of January. */
const PLAIN_ANCHOR = new Date('2001-01-01T00:00Z');

function startsOn(date: Date, period: string, anchor: Date): boolean {
  if (period === 'day') return true;
  if (period === 'week') return date.getUTCDay() === anchor.getUTCDay();
  if (period === 'year' && date.getUTCMonth() !== anchor.getUTCMonth()) return false;
  const isLastDay = new Date(date.getTime() + DAY).getUTCDate() === 1;
  return date.getUTCDate() === anchor.getUTCDate() || (isLastDay && date.getUTCDate() < anchor.getUTCDate());
}

/** Gives each time the number of the day, or of the period, on which its window started. */
function numbering({ period, offset, timeZone, anchor }: FixedWindowRule): (time: bigint) => bigint {
  if (typeof period === 'number') {
    return (time) => (time - BigInt((anchor ?? offset) % period) + BigInt(period)) / BigInt(period);
  }
  const first = anchor === undefined ? PLAIN_ANCHOR : wallClock(timeZone, anchor);
  return (time) => {
    let day = Math.floor((wallClock(timeZone, Number(time)).getTime() - offset - (first.getTime() % DAY)) / DAY);
    while (!startsOn(new Date(day * DAY), period, first)) day--;
    return BigInt(day);
  };
}

/** The search is slow, so each rule's last answer is kept. */
const found = new WeakMap<FixedWindowRule, { from: bigint; end: bigint }>();

/** The end of the window that holds a time. */
export function windowEnd(rule: FixedWindowRule, time: bigint): bigint {
  const last = found.get(rule);
  if (last !== undefined && last.from <= time && time < last.end) return last.end;
  const numberOf = numbering(rule);
  const present = numberOf(time);
  let inside = time;
  for (let step = 2n ** 36n; step > 0n; step /= 2n) {
    if (numberOf(inside + step) === present) inside += step;
  }
  found.set(rule, { from: time, end: inside + 1n });
  return inside + 1n;
}
