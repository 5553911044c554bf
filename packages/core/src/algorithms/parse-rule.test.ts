import { expect, test } from 'vitest';
import { concurrency, fixedWindow, gcra, lifetime, parseRule, slidingLog, unlimited } from '../index.js';

const log = (limit: number, period: number) => slidingLog({ limit, period });
const monthly = { algorithm: 'fixedWindow', limit: 10, period: 'month' };

test.each([
  ['100/min', log(100, 60_000)],
  [' 100 / Minute ', log(100, 60_000)],
  ['100 per 15 minutes', log(100, 900_000)],
  ['100 requests per second', log(100, 1000)],
  ['5,000/hour', log(5000, 3_600_000)],
  ['5 000 an hour', log(5000, 3_600_000)],
  ['1.5k/h', log(1500, 3_600_000)],
  ['2M tokens/m', log(2e6, 60_000)],
  ['9/hourly', log(9, 3_600_000)],
  ['10r/s', log(10, 1000)],
  ['10R/S', log(10, 1000)],
  ['0.5/s', log(1, 2000)],
  ['2.50 per second', log(2, 800)],
  ['16.67/s', log(16, 960)],
  ['0.33/s', log(1, 3031)],
  ['0.1/s', log(1, 10_000)],
  ['10 SMS/hour', log(10, 3_600_000)],
  ['0.125/MIN', log(1, 480_000)],
  ['3.0/s', log(3, 1000)],
  ['0.5/day', log(1, 172_800_000)],
  ['60 rpm', log(60, 60_000)],
  ['10RPS', log(10, 1000)],
  ['30K TPM', log(30_000, 60_000)],
  ['200 rpd', fixedWindow({ limit: 200, period: 'day' })],
  ['5 attempts per 15 minutes', log(5, 900_000)],
  ['5 failed login attempts an hour', log(5, 3_600_000)],
  ['5 messages a minute', log(5, 60_000)],
  ['0/s', log(0, 1000)],
  ['7/1 day', log(7, 86_400_000)],
  ['7/1h 30m', log(7, 5_400_000)],
  ['7/day', fixedWindow({ limit: 7, period: 'day' })],
  ['7 per week', fixedWindow({ limit: 7, period: 'week' })],
  ['1,000,000 PER MONTH', fixedWindow({ limit: 1e6, period: 'month' })],
  ['7 a year', fixedWindow({ limit: 7, period: 'year' })],
  ['Unlimited', unlimited],
])('the text %j is read', (text, rule) => {
  expect(parseRule(text)).toEqual(rule);
});

test.each<[unknown, RegExp]>([
  ['', /empty/],
  ['100', /needs an amount and a period/],
  ['-1/min', /needs an amount and a period/],
  ['5.000/hour', /ambiguous/],
  ['1.500/min', /ambiguous/],
  ['100/1M', /'M' is ambiguous/],
  ['5 million/day', /'million' may change the amount/],
  ['5m/day', /'m' may change the amount/],
  ['10kb/s', /'kb' may change the amount/],
  ['1.5/month', /months differ in length/],
  [{ algorithm: 'gcra', limit: '100', period: '60' }, /bare number is ambiguous; write '60s' or '60ms'/],
  [{ algorithm: 'gcra', limit: 5, period: '1m', lockout: ['900'] }, /bare number is ambiguous/],
  [{ algorithm: 'concurrency', limit: 5, lease: '30' }, /bare number is ambiguous/],
  [{ algorithm: 'fixedWindow', limit: 5, period: 'day', offset: '9' }, /bare number is ambiguous/],
  ['1,5/s', /ambiguous/],
  ['100/M', /'M' is ambiguous/],
  ['100/60', /bare number is ambiguous/],
  ['100 per 2 months', /months differ in length/],
  ['100/fortnight', /not a unit/],
  ['100/min, 1000/day', /', 1000\/day' is left over/],
  ['100/15 min/user', /'\/user' is left over/],
  ['100/minute burst 20', /'burst 20' is left over/],
  [{ ...monthly, anchor: 1_896_080_400, offset: 0 }, /looks like seconds/],
  [{ ...monthly, id: 7, anchor: 1_896_080_400, offset: 0, timeZone: 'UTC' }, /looks like seconds/],
  [{ ...monthly, anchor: '20300131' }, /ISO string with a zone/],
  [`1/${'s'.repeat(1e6)}`, /longer than 1000/],
  ['{"algorithm":', /cannot read/],
  [null, /takes text/],
  [100, /takes text/],
  [{ limit: 5, period: '1m' }, /algorithm must be/],
  [{ algorithm: 'gcra', limit: null, period: '1m' }, /limit must be/],
  [{ algorithm: 'gcra', limit: '', period: '1m' }, /limit must be/],
  [{ algorithm: 'gcra', limit: 2n ** 60n, period: '1m' }, /limit must be/],
  [{ algorithm: 'slidingLog', limit: 5, period: '1m', burst: 9 }, /no option 'burst'/],
  [{ algorithm: 'unlimited', limit: 5 }, /has no limit/],
])('bad input %# names its cause', (input, cause) => {
  expect(() => parseRule(input)).toThrow(cause);
});

test.each([
  gcra({ limit: 5, period: '1m', burst: 9, lockout: ['1m', '1h'] }),
  slidingLog({ limit: 5, period: '1m', lockout: '1h' }),
  fixedWindow({ limit: 5, period: '1m' }),
  fixedWindow({ limit: 5, period: 'day', offset: '9h', timeZone: 'Asia/Tokyo' }),
  fixedWindow({ limit: 5, period: 'month', anchor: '2030-01-31T09:00Z' }),
  fixedWindow({ limit: 5, period: 'month', anchor: '1970-01-31T00:00Z' }),
  concurrency({ limit: 3 }),
  lifetime({ limit: 7 }),
  unlimited,
])('%j comes back from its own JSON', (rule) => {
  const json = JSON.stringify(rule);
  expect(parseRule(json)).toEqual(rule);
  expect(parseRule(JSON.parse(json))).toEqual(rule);
  expect(parseRule({ ...rule })).toEqual(rule);
});

test('a database row may have digits, BigInts, nulls and columns of its own', () => {
  const row = {
    id: 7,
    algorithm: 'fixed_window',
    limit: '5000',
    period: 'MONTH',
    offset: '0',
    burst: null,
    time_zone: 'Asia/Tokyo',
  };
  const anchor = Date.UTC(2030, 0, 31);
  const rule = fixedWindow({ limit: 5000, period: 'month', timeZone: 'Asia/Tokyo', anchor });
  for (const column of [BigInt(anchor), `${anchor}`, new Date(anchor), '2030-01-31 09:00:00+09']) {
    expect(parseRule({ ...row, anchor: column })).toEqual(rule);
  }
});
