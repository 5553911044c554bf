import { createLimiter, fixedWindow, gcra, manualClock, type Rule, unlimited } from '@sluicegate/core';
import { memoryStore } from '@sluicegate/memory';
import { expect, test } from 'vitest';
import { rateLimitHeaders } from './index.js';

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

test.each([
  [{ limit: 10, period: '1s', burst: 50 }, 'q=50;w=5'],
  [{ limit: 7, period: '1m', burst: 30 }, 'q=30;w=258'],
  [{ limit: 1000, period: '1s', burst: 1001 }, 'q=1001;w=2'],
  [{ limit: 60, period: '1m', burst: 30 }, 'q=60;w=60'],
  [{ limit: 0, period: '1m' }, 'q=0;w=60'],
] as const)('GCRA at %j is announced as %s', (options, parameters) => {
  expect(setUp().policyOf(gcra(options), unlimited)).toBe(`"a";${parameters}`);
});
