import { concurrency, createLimiter, lifetime, manualClock, slidingLog } from '@sluicegate/core';
import { memoryStore } from '@sluicegate/memory';
import { parseList } from 'structured-headers';
import { expect, test } from 'vitest';
import { perMinute } from '../test/limiters.js';
import { limitFetch, rateLimitHeaders } from './index.js';

const limiterOf = (buckets: any): any =>
  createLimiter({ name: 'api', store: memoryStore({ clock: manualClock(0) }), buckets });

const platform = { rule: perMinute(2) };
const trial = { key: String, rule: perMinute(1), shadow: true };
const layered = {
  platform,
  trial,
  team: { key: String, rule: perMinute(20) },
  user: { key: String, rule: perMinute(10) },
};

function setUp(buckets: any, options = {}) {
  const handler = limitFetch({ limiter: limiterOf(buckets), subject: () => 'a', ...options }, () => new Response());
  return async () => (await handler(new Request('http://127.0.0.1/'))).headers;
}

test('shadow buckets and those without a key are not announced', async () => {
  const headers = await setUp(layered)();
  expect(headers.get('RateLimit-Policy')).toBe('"team";q=20;w=60, "user";q=10;w=60');
  expect(headers.get('RateLimit')).toBe('"team";r=19;t=60, "user";r=9;t=60');
});

test('a style with one bucket reports the tightest that is announced', async () => {
  expect((await setUp(layered, { style: 'ratelimit' })()).get('RateLimit-Limit')).toBe('10');
});

test.each(['ietf', 'ratelimit'])('%s sends nothing when no bucket is announced', async (style) => {
  expect([...(await setUp({ platform, trial }, { style })()).keys()]).toEqual([]);
});

test('naming a bucket announces it', async () => {
  expect((await setUp(layered, { bucket: 'trial' })()).get('RateLimit')).toBe('"trial";r=0;t=60');
  expect((await setUp(layered, { bucket: 'platform', style: 'ratelimit' })()).get('RateLimit-Limit')).toBe('2');
});

test.each([
  ['ietf', 'RateLimit', '"platform";r=0;t=60, "team";r=18;t=60, "user";r=8;t=60'],
  ['ratelimit', 'RateLimit-Limit', '2'],
])('%s announces a bucket without a key when it refuses', async (style, header, value) => {
  const get = setUp(layered, { style });
  await get();
  await get();
  expect((await get()).get(header)).toBe(value);
});

test('slots are concurrent requests with no window, and their lease is not announced as a wait', () => {
  const decision = limiterOf({ slots: { key: String, rule: concurrency({ limit: 4 }) } }).consumeSync('a');
  const headers = rateLimitHeaders(decision);
  expect(headers).toEqual({ 'RateLimit-Policy': '"slots";q=4;qu="concurrent-requests"', RateLimit: '"slots";r=3;t=1' });
  expect(parseList(headers['RateLimit-Policy'])[0][1].get('qu')).toBe('concurrent-requests');
  expect(rateLimitHeaders(decision, { style: 'x-countdown' })['X-RateLimit-Reset']).toBe('1');
});

test('a lock-out is announced with its whole wait', async () => {
  const get = setUp({ user: { key: String, rule: slidingLog({ limit: 1, period: '1m', lockout: '15m' }) } });
  await get();
  const headers = await get();
  expect(headers.get('Retry-After')).toBe('900');
  expect(headers.get('RateLimit')).toBe('"user";r=0;t=900');
});

test.each([
  ['ietf', { 'RateLimit-Policy': '"calls";q=5;w=60', RateLimit: '"calls";r=3;t=60' }],
  ['ratelimit', { 'RateLimit-Limit': '5', 'RateLimit-Remaining': '3', 'RateLimit-Reset': '60' }],
] as const)('%s does not announce a bucket that takes no part in the call, even by name', (style, expected) => {
  const limiter = limiterOf({ exports: { rule: perMinute(1) }, calls: { rule: perMinute(5) } });
  limiter.consumeSync('a');
  const decision = limiter.consumeSync('a', { cost: { exports: 0 } });
  expect(rateLimitHeaders(decision, { style })).toEqual(expected);
  expect(rateLimitHeaders(decision, { style, bucket: 'exports' })).toEqual({});
  const denial = limiter.consumeSync('a', { cost: { exports: 0, calls: 4 } });
  expect(rateLimitHeaders(denial, { style })).toEqual({ ...expected, 'Retry-After': '60' });
});

test.each([
  ['ietf', { 'RateLimit-Policy': '"credits";q=1', RateLimit: '"credits";r=0' }],
  ['ratelimit', { 'RateLimit-Limit': '1', 'RateLimit-Remaining': '0' }],
  ['x-unix', { 'X-RateLimit-Limit': '1', 'X-RateLimit-Remaining': '0' }],
  ['x-countdown', { 'X-RateLimit-Limit': '1', 'X-RateLimit-Remaining': '0' }],
  ['none', {}],
] as const)('%s gives a lifetime no reset, and its refusal no wait', (style, expected) => {
  const limiter = limiterOf({ credits: { rule: lifetime({ limit: 1 }) } });
  expect(rateLimitHeaders(limiter.consumeSync('a'), { style })).toEqual(expected);
  expect(rateLimitHeaders(limiter.consumeSync('a'), { style })).toEqual({ ...expected, 'x-should-retry': 'false' });
});

test('a Request that is passed again to stacked handlers does not grow the lists', async () => {
  const optionsOf = () => ({ limiter: limiterOf({ user: layered.user }), subject: () => 'a' });
  const handler = limitFetch(
    optionsOf(),
    limitFetch(optionsOf(), () => new Response()),
  );
  const request = new Request('http://127.0.0.1/');
  await handler(request);
  expect((await handler(request)).headers.get('RateLimit')).toBe('"user";r=8;t=60, "api:user";r=8;t=60');
});
