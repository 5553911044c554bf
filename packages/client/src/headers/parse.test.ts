import { once } from 'node:events';
import { get } from 'node:http';
import { AxiosHeaders } from 'axios';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { listen } from '../../test/loopback.js';
import { parseRateLimit } from '../index.js';

const NOW = Date.UTC(2030, 0, 1);
const parse = (headers: Record<string, string>) => parseRateLimit(new Headers(headers), NOW);
const settings = { seed: 2027, numRuns: 500 };

type Dialect = (limit: number, remaining: number, seconds: number) => Record<string, string | number>;
const separate =
  (prefix: string, reset: (seconds: number) => string | number, suffix = ''): Dialect =>
  (limit, remaining, seconds) => ({
    [`${prefix}-limit${suffix}`]: limit,
    [`${prefix}-remaining${suffix}`]: remaining,
    [`${prefix}-reset${suffix}`]: reset(seconds),
  });
const unix = (seconds: number) => NOW / 1000 + seconds;

test.each<[string, Dialect, object]>([
  [
    'IETF r and t',
    (q, r, t) => ({ ratelimit: `"api";r=${r};t=${t};acme-x=1`, 'ratelimit-policy': `"api";q=${q};w=60` }),
    { name: 'api', windowMs: 60_000 },
  ],
  [
    'IETF a and w',
    (q, a, w) => ({ ratelimit: `"api";a=${a};w=${w};c=1`, 'ratelimit-policy': `"api";q=${q};w=60` }),
    { name: 'api', windowMs: 60_000 },
  ],
  [
    'draft 7',
    (q, r, t) => ({ ratelimit: `limit=${q}, remaining=${r}, reset=${t}`, 'ratelimit-policy': `${q};w=60` }),
    { windowMs: 60_000 },
  ],
  [
    'draft 6',
    (q, r, t) => ({ ...separate('ratelimit', Number)(q, r, t), 'ratelimit-policy': `${q};w=60` }),
    { windowMs: 60_000 },
  ],
  [
    'early drafts',
    (q, r, t) => ({ ...separate('ratelimit', Number)(q, r, t), 'ratelimit-limit': `${q}, ${q};w=60` }),
    {},
  ],
  ['a countdown', separate('x-ratelimit', Number), {}],
  ['GitHub', separate('x-ratelimit', unix), {}],
  ['Unix milliseconds', separate('x-ratelimit', (seconds) => unix(seconds) * 1000), {}],
  ['X', separate('x-rate-limit', unix), {}],
  [
    'Discord',
    (q, r, t) => ({ ...separate('x-ratelimit', () => '1.5')(q, r, t), 'x-ratelimit-reset-after': `${t}.000` }),
    {},
  ],
  [
    'OpenAI',
    separate('x-ratelimit', (seconds) => `${Math.floor(seconds / 60)}m${seconds % 60}s`, '-tokens'),
    { name: 'tokens' },
  ],
  [
    'Anthropic',
    separate('anthropic-ratelimit-input-tokens', (seconds) => new Date(unix(seconds) * 1000).toISOString()),
    { name: 'input-tokens' },
  ],
])('reads %s', (_, dialect, rest) => {
  const property = fc.property(fc.nat(), fc.nat(), fc.nat(63_072_000), (limit, remaining, seconds) => {
    expect(parse(dialect(limit, remaining, seconds) as any)).toStrictEqual({
      quotas: [{ limit, remaining, resetAfterMs: seconds * 1000, ...rest }],
    });
  });
  fc.assert(property, settings);
});

test('reads lists that span header lines, short durations, and what Azure sends', () => {
  const headers = new Headers([
    ['ratelimit', '"min";r=7;t=12'],
    ['ratelimit', '"day";r=0'],
  ]);
  expect(parseRateLimit(headers).quotas).toEqual([
    { name: 'min', remaining: 7, resetAfterMs: 12_000 },
    { name: 'day', remaining: 0 },
  ]);
  expect(
    parse({ 'x-ratelimit-reset-requests': '12ms', 'x-ratelimit-reset-tokens': '1h1.1s' }).quotas.map(
      (quota) => quota.resetAfterMs,
    ),
  ).toEqual([12, 3_601_100]);
  expect(parse({ 'x-ratelimit-remaining-tokens': '-1', 'x-ratelimit-reset-tokens': '6' }).quotas).toEqual([
    { name: 'tokens', resetAfterMs: 6000 },
  ]);
});

test.each([
  ['5', 5000],
  ['0', 0],
  ['1.1', 1100],
  ['Tue, 01 Jan 2030 00:00:07 GMT', 7000],
  ['Tuesday, 01-Jan-30 00:00:07 GMT', 7000],
  ['Tue Jan  1 00:00:07 2030', 7000],
  ['Sunday, 06-Nov-94 08:49:37 GMT', 0],
  ['-1', undefined],
  ['', undefined],
  ['soon', undefined],
  ['1e3', undefined],
  ['0x10', undefined],
  ['5, 5', undefined],
  ['Infinity', undefined],
  ['Tue, 01 Foo 2030 00:00:07 GMT', undefined],
  ['Tuesday, 41-Jan-30 00:00:07 GMT', undefined],
  ['Tue Foo  1 00:00:07 2030', undefined],
  ['9'.repeat(400), undefined],
])('Retry-After %#', (value, ms) => expect(parse({ 'retry-after': value }).retryAfterMs).toBe(ms));

test('retry-after-ms comes first, a skewed clock is corrected, and cached counts are ignored', () => {
  expect(parse({ 'retry-after': '2', 'retry-after-ms': '1200.5' }).retryAfterMs).toBe(1201);
  const date = new Date(NOW - 3_600_000).toUTCString();
  expect(parse({ date, 'x-ratelimit-reset': `${unix(-3590)}` }).quotas).toEqual([{ resetAfterMs: 10_000 }]);
  expect(parse({ age: '30', ratelimit: '"a";r=0;t=5' }).quotas).toEqual([]);
});

test('malformed fields are ignored', () => {
  for (const ratelimit of [
    '"a" ;r=1',
    '"a";r=-1',
    '"a";r=1.5',
    '"a";t=5',
    'a;r=1',
    '"a";r=1234567890123456',
    'limit=x',
  ]) {
    expect(parse({ ratelimit })).toEqual({ quotas: [] });
  }
});

test('no value makes it throw, or report anything but a finite whole number from 0', () => {
  const pieces = [
    '"a"',
    ';',
    'r=',
    't=',
    'w=',
    'q=',
    'limit=',
    'reset=',
    ', ',
    '-',
    '.',
    '0',
    '7',
    '99999999999',
    'ms',
    'h',
    'e',
    'NaN',
    '2030-01-01T00:00:',
    'Z',
    '(',
    ')',
    '/',
  ];
  const value = fc.oneof(
    fc.string(),
    fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join('')),
  );
  const name = fc.constantFrom(
    'ratelimit',
    'ratelimit-policy',
    'retry-after',
    'retry-after-ms',
    'date',
    'x-shopify-shop-api-call-limit',
    ...['limit', 'remaining', 'usage', 'reset', 'reset-after', 'policy', 'interval-seconds'].map(
      (field) => `x-ratelimit-${field}`,
    ),
  );
  const property = fc.property(fc.dictionary(name, value, { minKeys: 3 }), (headers) => {
    const { retryAfterMs = 0, quotas } = parse(headers);
    const numbers = [retryAfterMs, ...quotas.flatMap(({ name: _, ...fields }) => Object.values(fields))];
    return numbers.every((number) => Number.isInteger(number) && number >= 0);
  });
  fc.assert(property, { ...settings, numRuns: 4000 });
});

describe('takes', () => {
  const record = { 'Retry-After': '3', 'x-ratelimit-remaining-tokens': '7' };
  const headers = new Headers(record);

  test.each<[string, any]>([
    ['a plain object', record],
    ['one with numbers, lists and holes', { 'retry-after': 3, 'x-ratelimit-remaining-tokens': ['7'], age: undefined }],
    ['one without a prototype', Object.assign(Object.create(null), record)],
    ['a Map', new Map(headers)],
    ["axios's headers", new AxiosHeaders(record)],
    ['anything with get', { get: (name: string) => headers.get(name) }],
  ])('%s', (_, source) => {
    expect(parseRateLimit(source)).toEqual({ retryAfterMs: 3000, quotas: [{ name: 'tokens', remaining: 7 }] });
  });

  test("the headers of Node's own response", async () => {
    const url = await listen((_, response) => response.setHeader('RateLimit', ['"a";r=1', '"b";r=2']).end());
    const [response] = await once(get(url), 'response');
    const quotas = [
      { name: 'a', remaining: 1 },
      { name: 'b', remaining: 2 },
    ];
    expect(parseRateLimit(response.headers)).toEqual({ quotas });
    expect(parseRateLimit(response.headersDistinct)).toEqual({ quotas });
  });

  test.each<[any, RegExp]>([
    [undefined, /got undefined/],
    ['Retry-After: 3', /got 'Retry-After: 3'/],
    [new Response(), /pass response.headers/],
  ])('nothing else %#', (source, message) => expect(() => parseRateLimit(source)).toThrow(message));
});
