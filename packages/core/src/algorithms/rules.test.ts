import { expect, test } from 'vitest';
import { fixedWindow, gcra, slidingLog, unlimited } from '../index.js';

test('rules are plain and frozen', () => {
  const rules = [
    gcra({ limit: 5, period: '1m' }),
    slidingLog({ limit: 5, period: 10 }),
    fixedWindow({ limit: 5, period: 'day' }),
    unlimited,
  ];
  expect(rules).toStrictEqual([
    { algorithm: 'gcra', limit: 5, period: 60_000, burst: 5 },
    { algorithm: 'slidingLog', limit: 5, period: 10 },
    { algorithm: 'fixedWindow', limit: 5, period: 'day', offset: 0, timeZone: 'UTC' },
    { algorithm: 'unlimited', limit: Infinity },
  ]);
  expect(rules.every(Object.isFrozen)).toBe(true);
});

test.each([gcra, slidingLog, fixedWindow])('%o refuses bad limits and unknown options', (rule: any) => {
  for (const limit of [Number.NaN, 1.5, -1, 2 ** 48, Infinity]) {
    expect(() => rule({ limit, period: 1 })).toThrow(
      new RangeError(`${rule.name}: limit must be a whole number from 0 to 2^48 - 1, got ${limit}`),
    );
  }
  for (const limit of ['60', undefined, null, 5n]) expect(() => rule({ limit, period: 1 })).toThrow(TypeError);
  expect(() => rule({ limit: 1, period: 1, window: 1 })).toThrow(/no option 'window'; it takes limit, period/);
  expect(() => rule()).toThrow(/takes an options object/);
  expect(rule({ limit: 2 ** 48 - 1, period: '730d' }).limit).toBe(2 ** 48 - 1);
});

test('a GCRA refill stays under 2^52 ms', () => {
  expect(gcra({ limit: 1, period: 1024, burst: 2 ** 42 - 1 }).burst).toBe(2 ** 42 - 1);
  expect(() => gcra({ limit: 1, period: 1024, burst: 2 ** 42 })).toThrow(/under 2\^52 ms/);
});

test.each<[any, RegExp]>([
  [{ period: '1 week' }, /Thursday.*'week'/],
  [{ period: '2w' }, /'week'/],
  [{ period: '1 month' }, /calendar period 'month'/],
  [{ period: 'Day' }, /'day', 'week' or 'month'/],
  [{ period: '1d', timeZone: 'UTC' }, /timeZone 'UTC' needs the period 'day'/],
  [{ period: 'day', timeZone: 'Mars/Olympus' }, /IANA name.*Mars/],
  [{ period: 'day', timeZone: 1 }, /IANA name/],
  [{ period: '1d', offset: -1 }, /offset/],
])('fixedWindow refuses %j', (options, message) => {
  expect(() => fixedWindow({ limit: 1, ...options })).toThrow(message);
});

test('equal options share a rule, and no others do, however many there are', () => {
  expect(gcra({ limit: 5, period: '1m' })).toBe(gcra({ limit: 5, period: '1m' }));
  for (let round = 0; round < 2; round++) {
    for (let n = 1; n < 3000; n++) {
      const [limit, small] = [n % 1100, 1 + (n % 13)];
      expect(gcra({ limit, period: small, burst: n })).toEqual({ algorithm: 'gcra', limit, period: small, burst: n });
      const timeZone = n % 2 ? 'UTC' : 'Asia/Tokyo';
      expect(fixedWindow({ limit: 1, period: 'day', offset: small, timeZone })).toMatchObject({
        offset: small,
        timeZone,
      });
    }
  }
  expect(() => gcra({ limit: 5, period: '1m', typo: 1 } as any)).toThrow(/no option 'typo'/);
});

test('equal options share one rule, in every time zone', () => {
  const make = () =>
    Intl.supportedValuesOf('timeZone').map((timeZone) => fixedWindow({ limit: 7, period: 'month', timeZone }));
  // The cache may be emptied once while it fills.
  make();
  const [first, second] = [make(), make()];
  expect(second.filter((rule, index) => rule !== first[index])).toEqual([]);
  expect(new Set(first.map(({ timeZone }) => timeZone)).size).toBe(first.length);
});
