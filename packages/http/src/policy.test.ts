import { createLimiter, fixedWindow, gcra, manualClock, type Rule, unlimited } from '@sluicegate/core';
import { memoryStore } from '@sluicegate/memory';
import { expect, test } from 'vitest';
import { rateLimitHeaders } from './index.js';
import { EMPTY_POLICY, extendPolicy } from './policy.js';

function setUp() {
  const clock = manualClock(Date.UTC(2030, 0, 15));
  const bucket = (index: number) => ({ key: () => 'key', rule: (rules: Rule[]) => rules[index] });
  const limiter = createLimiter({
    name: 'api',
    store: memoryStore({ clock }),
    buckets: { a: bucket(0), b: bucket(1) },
  });
  return { clock, policyOf: (...rules: Rule[]) => rateLimitHeaders(limiter.consumeSync(rules))['RateLimit-Policy'] };
}

const perMinute = (limit: number) => gcra({ limit, period: '1m' });

test('the policy follows rules that change between calls', () => {
  const { policyOf } = setUp();
  for (let round = 0; round < 2; round++) {
    expect(policyOf(perMinute(50), perMinute(70))).toBe('"a";q=50;w=60, "b";q=70;w=60');
    expect(policyOf(perMinute(60), perMinute(70))).toBe('"a";q=60;w=60, "b";q=70;w=60');
    expect(policyOf(perMinute(50), gcra({ limit: 70, period: '1h' }))).toBe('"a";q=50;w=60, "b";q=70;w=3600');
    expect(policyOf(perMinute(50), unlimited)).toBe('"a";q=50;w=60');
    expect(policyOf(unlimited, perMinute(50))).toBe('"b";q=50;w=60');
    expect(policyOf(unlimited, unlimited)).toBeUndefined();
  }
});

test('the policy follows the length of a calendar window', () => {
  const { clock, policyOf } = setUp();
  const monthly = fixedWindow({ limit: 9, period: 'month' });
  expect(policyOf(monthly, unlimited)).toBe(`"a";q=9;w=${31 * 86_400}`);
  clock.set(Date.UTC(2030, 1, 1));
  expect(policyOf(monthly, unlimited)).toBe(`"a";q=9;w=${28 * 86_400}`);
});

test('a policy is built once', () => {
  expect(extendPolicy(EMPTY_POLICY, 'a', 1, 1)).toBe(extendPolicy(EMPTY_POLICY, 'a', 1, 1));
});

test('a limit for every customer does not fill memory', () => {
  const { policyOf } = setUp();
  for (let limit = 1; limit <= 3000; limit++) {
    expect(policyOf(perMinute(limit), perMinute(7))).toBe(`"a";q=${limit};w=60, "b";q=7;w=60`);
  }
  expect(EMPTY_POLICY.childrenByLimit.size).toBeLessThanOrEqual(1000);
});
