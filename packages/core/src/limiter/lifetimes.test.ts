import { memoryStore } from '@sluicegate/memory';
import { expect, test } from 'vitest';
import { createLimiter, createStore, gcra, lifetime, manualClock } from '../index.js';

function setUp(credits: object = {}) {
  const clock = manualClock(Date.UTC(2030, 0, 1));
  const buckets = {
    rate: { key: String, rule: gcra({ limit: 1, period: '1s' }) },
    credits: { key: String, rule: lifetime({ limit: 2 }), ...credits },
  };
  return { clock, limiter: createLimiter({ name: 'test', store: memoryStore({ clock }), buckets }) };
}

test('spent credits end a wait and refuse a booking, since no wait will do', async () => {
  const { clock, limiter } = setUp();
  const waits = Promise.all([1, 2, 3].map(() => limiter.wait('a')));
  await clock.advanceAsync('2s');
  const spent = {
    reason: 'exceeds-capacity',
    deniedBy: ['credits'],
    bucket: 'credits',
    remaining: 0,
    resetAfterMs: Infinity,
  };
  expect(await waits).toMatchObject([{ allowed: true }, { allowed: true }, spent]);
  expect(await limiter.reserve('a', { maxWait: '2y' })).toMatchObject(spent);
  expect((await limiter.peek('a')).buckets.credits.rule).toEqual({ algorithm: 'lifetime', limit: 2 });
});

test('a block on credits that are left is only a wait, and a shadow of them refuses nothing', async () => {
  const { limiter } = setUp();
  await limiter.block('a', '1h', ['credits']);
  expect(await limiter.consume('a')).toMatchObject({ reason: 'limited', blocked: true, retryAfterMs: 3_600_000 });
  const trial = setUp({ shadow: true }).limiter;
  await trial.restore('a', { credits: 2 });
  expect(await trial.consume('a')).toMatchObject({ allowed: true, shadowDeniedBy: ['credits'] });
});

test('createStore gets a ttlMs that is finite, and still makes a date', async () => {
  let ttlMs = 0;
  function transact(keys: readonly string[], step: any) {
    const { result, writes } = step(keys.map(() => undefined));
    ttlMs = writes[0].ttlMs;
    return result;
  }
  await createLimiter({ name: 'test', store: createStore({ transact }), rule: lifetime({ limit: 1 }) }).consume('a');
  expect(new Date(Date.now() + ttlMs).getUTCFullYear()).toBeGreaterThan(100_000);
});

test('it takes a limit and nothing else', () => {
  expect(() => lifetime({ limit: 1.5 })).toThrow(/lifetime: limit must be a whole number/);
  expect(() => lifetime({ limit: 1, period: '1d' } as any)).toThrow(/no option 'period'/);
});
