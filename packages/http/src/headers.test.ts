import { createLimiter, fixedWindow, gcra, manualClock, slidingLog, unlimited } from '@sluicegate/core';
import { memoryStore } from '@sluicegate/memory';
import { parseList } from 'structured-headers';
import { describe, expect, test } from 'vitest';
import { brokenStore } from '../test/limiters.js';
import { rateLimitHeaders, rejection } from './index.js';

const START = Date.UTC(2028, 1, 1, 0, 0, 0, 250);

function layered(): any {
  return createLimiter({
    name: 'api',
    store: memoryStore({ clock: manualClock(START) }),
    buckets: {
      'per/token': { key: String, rule: gcra({ limit: 60, period: '1m', burst: 30 }) },
      month: { key: String, rule: fixedWindow({ limit: 40, period: 'month' }) },
      free: { key: String, rule: unlimited },
    },
  });
}

test('the default lists every counting bucket, as valid structured fields', () => {
  const headers = rateLimitHeaders(layered().consumeSync('secret', { cost: 2 }));
  expect(headers).toEqual({
    'RateLimit-Policy': '"per/token";q=60;w=60, "month";q=40;w=2505600',
    RateLimit: '"per/token";r=28;t=2, "month";r=38;t=2505600',
  });
  for (const value of Object.values(headers)) expect(parseList(value)).toHaveLength(2);
});

test.each([
  ['ratelimit', { 'RateLimit-Limit': '30', 'RateLimit-Remaining': '29', 'RateLimit-Reset': '1' }],
  ['x-countdown', { 'X-RateLimit-Limit': '30', 'X-RateLimit-Remaining': '29', 'X-RateLimit-Reset': '1' }],
  [
    'x-unix',
    { 'X-RateLimit-Limit': '30', 'X-RateLimit-Remaining': '29', 'X-RateLimit-Reset': `${(START + 1750) / 1000}` },
  ],
  ['none', {}],
] as const)('style %s, whose refusals all carry Retry-After', (style, expected) => {
  const limiter = layered();
  expect(rateLimitHeaders(limiter.consumeSync('a'), { style })).toEqual(expected);
  expect(rateLimitHeaders(limiter.consumeSync('a', { cost: 30 }), { style })['Retry-After']).toBe('1');
});

test('the chosen bucket is reported, unless another refused', () => {
  const limiter = layered();
  const allowed = limiter.consumeSync('a', { cost: 30 });
  const denied = limiter.consumeSync('a');
  const limitOf = (decision: any, bucket: string) =>
    rateLimitHeaders(decision, { style: 'ratelimit', bucket })['RateLimit-Limit'];
  expect(limitOf(allowed, 'month')).toBe('40');
  expect(limitOf(denied, 'month')).toBe('30');
  expect(limitOf(allowed, 'free')).toBeUndefined();
  expect(rateLimitHeaders(allowed, { bucket: 'month' }).RateLimit).toBe('"month";r=10;t=2505600');
  expect(rateLimitHeaders(denied)).toMatchObject({
    RateLimit: expect.stringContaining('"per/token";r=0;t=1,'),
    'Retry-After': '1',
  });
});

test.each([
  [1, '1'],
  [1000, '1'],
  [1001, '2'],
])('a wait of %d ms is Retry-After %s', (period, seconds) => {
  const limiter = createLimiter({
    name: 'a',
    store: memoryStore({ clock: manualClock() }),
    rule: slidingLog({ limit: 1, period }),
  });
  limiter.consumeSync('a');
  expect(rateLimitHeaders(limiter.consumeSync('a'))).toMatchObject({
    'Retry-After': seconds,
    'RateLimit-Policy': `"default";q=1;w=${seconds}`,
  });
});

test('a rejection is problem+json, with the longest wait, unless replaced', () => {
  const limiter = layered();
  limiter.consumeSync('a', { cost: 30 });
  const denial = limiter.consumeSync('a', { cost: 11 });
  const { status, headers, body } = rejection(denial);
  expect(status).toBe(429);
  expect(headers['Content-Type']).toBe('application/problem+json');
  expect(headers['Retry-After']).toBe('2505600');
  expect(JSON.parse(body)).toEqual({
    type: 'https://iana.org/assignments/http-problem-types#quota-exceeded',
    title: 'Rate limit exceeded',
    detail: 'Too little of the quota is left. Try again in 2505600 s.',
    status: 429,
    'violated-policies': ['per/token', 'month'],
  });
  expect(rejection(denial, { body: ({ bucket }) => ({ bucket }) })).toMatchObject({
    body: '{"bucket":"month"}',
    headers: { 'Content-Type': 'application/json' },
  });
  expect(rejection(denial, { body: () => 'Slow down' })).toMatchObject({
    body: 'Slow down',
    headers: { 'Content-Type': 'text/plain; charset=utf-8' },
  });
  expect(rejection(limiter.consumeSync('a', { cost: 99 })).headers).not.toHaveProperty('Retry-After');
});

test('in an outage there are no quota headers, except from a fallback, and a denial is a 503', async () => {
  const store = brokenStore();
  const decide = (onStoreError: any) =>
    createLimiter({ name: 'a', store, onStoreError, rule: gcra({ limit: 5, period: '5s' }) }).consume('a');
  expect(rateLimitHeaders(await decide('allow'))).toEqual({});
  expect(rateLimitHeaders(await decide(memoryStore())).RateLimit).toBe('"default";r=4;t=1');
  const { status, headers } = rejection((await decide('deny')) as any, { style: 'x-unix', body: () => 'Slow down' });
  expect(status).toBe(503);
  expect(headers).toEqual({
    'Retry-After': '1',
    'Cache-Control': 'no-store',
    'Content-Type': 'application/problem+json',
  });
});

test('bad options are refused', () => {
  const decision = layered().consumeSync('a');
  expect(() => rateLimitHeaders(decision, { style: 'draft-8' as any })).toThrow(/style must be one of ietf/);
  expect(() => rateLimitHeaders(decision, { bucket: 'mnth' })).toThrow(/bucket must be one of per\/token, month, free/);
  expect(() => rejection(decision)).toThrow(/allowed is false/);
});

test('a list of buckets gives each in the IETF style, and the tightest in the others', () => {
  const decision = layered().consumeSync('a', { cost: { month: 20 } });
  expect(rateLimitHeaders(decision, { bucket: ['month', 'free'] }).RateLimit).toBe('"month";r=20;t=2505600');
  const limitOf = (bucket: string[]) => rateLimitHeaders(decision, { style: 'ratelimit', bucket })['RateLimit-Limit'];
  expect(limitOf(['per/token', 'month'])).toBe('40');
  expect(limitOf(['free', 'per/token'])).toBe('30');
  expect(() => limitOf([])).toThrow(/empty list/);
});

describe('when GCRA has nothing left', () => {
  function spent(options: any) {
    const clock = manualClock(START);
    const plan = { rule: gcra(options) };
    const limiter = createLimiter({ name: 'a', store: memoryStore({ clock }), rule: () => plan.rule });
    return { clock, plan, limiter, last: limiter.consumeSync('a', { cost: plan.rule.burst }) };
  }
  const waitIn = (decision: any) => Number(rateLimitHeaders(decision).RateLimit.match(/;r=0;t=(\d+)$/)?.[1]);

  test('only the IETF t is the wait for one more', () => {
    const { last } = spent({ limit: 60, period: '1m' });
    expect(waitIn(last)).toBe(1);
    expect(rateLimitHeaders(last, { style: 'ratelimit' })['RateLimit-Reset']).toBe('60');
  });

  test.each([
    { limit: 5, period: '15m' },
    { limit: 7, period: '1m', burst: 30 },
    { limit: 1000, period: '1d', burst: 1 },
  ])('t is the wait that a refusal would name, to a millisecond, at %j', (options) => {
    const { clock, limiter, last } = spent(options);
    let decision = last;
    for (let step = 0; step < 200; step++) {
      const next: any = limiter.consumeSync('a');
      if (!next.allowed) {
        expect(waitIn(decision)).toBeGreaterThanOrEqual(next.retryAfterMs / 1000);
        expect(waitIn(decision)).toBeLessThanOrEqual(Math.ceil((next.retryAfterMs + 1) / 1000));
        clock.advance(3217);
      }
      decision = limiter.consumeSync('a');
    }
  });

  test('a large call is told of the next unit, and of its own wait', () => {
    const denial = spent({ limit: 60, period: '1m' }).limiter.consumeSync('a', { cost: 10 });
    expect(waitIn(denial)).toBe(1);
    expect(rateLimitHeaders(denial)['Retry-After']).toBe('10');
  });

  test.each([30, 900])('t is not before the end of a block of %i s', async (seconds) => {
    const { limiter } = spent({ limit: 60, period: '1m' });
    await limiter.block('a', seconds * 1000);
    expect(waitIn(limiter.consumeSync('a'))).toBe(seconds);
  });

  test('t is not early after a downgrade', () => {
    const { limiter, plan } = spent({ limit: 600, period: '1m' });
    plan.rule = gcra({ limit: 60, period: '1m' });
    expect(waitIn(limiter.consumeSync('a'))).toBe(55);
  });
});
