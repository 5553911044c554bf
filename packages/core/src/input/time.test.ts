import { expect, test } from 'vitest';
import { parseDuration } from './time.js';

test.each([
  [1, 1],
  ['500ms', 500],
  ['1m', 60_000],
  ['1 min', 60_000],
  [' 2 Minutes ', 120_000],
  ['1.5h', 5_400_000],
  ['1.1s', 1100],
  ['.5s', 500],
  ['1h30m', 5_400_000],
  ['1h 30m', 5_400_000],
  ['30 days', 2_592_000_000],
  ['1D', 86_400_000],
  ['second', 1000],
  [' Minute', 60_000],
  ['hour', 3_600_000],
  ['1 week', 604_800_000],
  ['2 years', 63_072_000_000],
  ['1\u00a0s', 1000],
])('%j is %d ms', (text, ms) => expect(parseDuration('period', text)).toBe(ms));

test.each([
  ['60', /bare number is ambiguous; write '60s' or '60ms'/],
  ['1M', /'M' is ambiguous/],
  ['1 month', /'month' of fixedWindow/],
  ['day', /needs a number/],
  ['5 fortnights', /'fortnights' is not a unit/],
  ['1h30', /got '1h30'/],
  ['', /got ''/],
  ['-1s', /got '-1s'/],
  ['1,5h', /got '1,5h'/],
  ['1..5s', /got/],
  ['0.5ms', /whole milliseconds/],
  ['0s', /from 1 ms/],
  ['731d', /to 2 years/],
  ['9'.repeat(1e6), /got '9{80}\.\.\.'/],
  [0, /got 0/],
  [1.5, /got 1.5/],
  [Number.NaN, /got NaN/],
  [Infinity, /got Infinity/],
])('bad duration %# is refused', (text, message) => {
  expect(() => parseDuration('period', text)).toThrow(RangeError);
  expect(() => parseDuration('period', text)).toThrow(message);
});

test('other types are a TypeError that names the option', () => {
  for (const value of [undefined, null, {}, 5n]) expect(() => parseDuration('period', value)).toThrow(TypeError);
  expect(() => parseDuration('maxWait', null)).toThrow(/^maxWait must be/);
});

test('0 passes where it is allowed', () => {
  expect([0, -0, '0', '0s'].map((zero) => parseDuration('offset', zero, 0))).toEqual([0, 0, 0, 0]);
});
