import { expect, onTestFinished, test, vi } from 'vitest';
import type { CalendarPeriod } from '../model/rule.js';
import { calendarWindow } from './calendar.js';

test.each<[string, CalendarPeriod, string, number, string, string]>([
  ['a 23-hour day', 'day', 'America/New_York', 0, '2027-03-14T05:00Z', '2027-03-15T04:00Z'],
  ['a 25-hour day', 'day', 'America/New_York', 0, '2027-11-07T04:00Z', '2027-11-08T05:00Z'],
  ['a day with no midnight', 'day', 'America/Sao_Paulo', 0, '2018-11-04T03:00Z', '2018-11-05T02:00Z'],
  ['a day with two midnights', 'day', 'America/Havana', 0, '2023-11-05T04:00Z', '2023-11-06T05:00Z'],
  ['the day before a skipped date', 'day', 'Pacific/Apia', 0, '2011-12-29T10:00Z', '2011-12-30T10:00Z'],
  ['a quarter-hour zone', 'day', 'Asia/Kathmandu', 0, '2027-01-01T18:15Z', '2027-01-02T18:15Z'],
  ['a week from Monday', 'week', 'UTC', 0, '2026-12-28T00:00Z', '2027-01-04T00:00Z'],
  ['a leap February', 'month', 'UTC', 0, '2028-02-01T00:00Z', '2028-03-01T00:00Z'],
  ['a month into summer time', 'month', 'Europe/Paris', 0, '2027-02-28T23:00Z', '2027-03-31T22:00Z'],
  ['09:00 across a change', 'day', 'America/New_York', 9, '2027-03-13T14:00Z', '2027-03-14T13:00Z'],
  ['an offset into a skipped hour', 'day', 'America/New_York', 2.5, '2027-03-14T07:00Z', '2027-03-15T06:30Z'],
  ['an offset into a repeated hour', 'day', 'America/New_York', 1.5, '2027-11-07T05:30Z', '2027-11-08T06:30Z'],
  ['a month from the 15th', 'month', 'UTC', 14 * 24, '2027-01-15T00:00Z', '2027-02-15T00:00Z'],
])('%s', (_, period, zone, hours, from, to) => {
  const [start, end] = [Date.parse(from), Date.parse(to)];
  for (const time of [start, start + 45 * 60_000, (start + end) / 2, end - 1]) {
    expect(calendarWindow(period, zone, hours * 3_600_000, time)).toEqual({ start, end });
  }
  expect(calendarWindow(period, zone, hours * 3_600_000, end).start).toBe(end);
  expect(calendarWindow(period, zone, hours * 3_600_000, start - 1).end).toBe(start);
});

test('any number of offsets ask Intl about the same few days', () => {
  const asked = vi.spyOn(Intl.DateTimeFormat.prototype, 'formatToParts');
  onTestFinished(() => asked.mockRestore());
  const time = Date.parse('2031-03-30T12:00Z');
  for (let offset = 0; offset < 30_000; offset++) {
    expect(calendarWindow('month', 'Europe/Berlin', offset, time).end).toBe(Date.parse('2031-03-31T22:00Z') + offset);
  }
  expect(asked.mock.calls.length).toBeLessThan(100);
});
