import { setImmediate as turn } from 'node:timers/promises';
import { memoryStore } from '@sluicegate/memory';
import { describe, expect, test } from 'vitest';
import { userEngine } from '../../test/user-engine.js';
import {
  type Clock,
  createBatchStore,
  createLimiter,
  gcra,
  manualClock,
  type Store,
  slidingLog,
  systemClock,
} from '../index.js';

const remote = (clock: Clock): Store =>
  createBatchStore({ batchSize: 8, concurrency: 1, run: userEngine(clock) }, { clock });

describe.each([
  ['in the process', (clock: Clock): Store => memoryStore({ clock })],
  ['outside the process', remote],
])('wait, on a store %s', (_, makeStore) => {
  function setUp(rule: any = gcra({ limit: 1, period: '1s', burst: 5 })) {
    const clock = manualClock(0);
    const store = makeStore(clock);
    let asked = 0;
    const counted = () => {
      asked++;
      return rule;
    };
    const limiter = createLimiter({ name: 'test', store, rule: counted });
    const pass = async (ms: number) => {
      await turn();
      clock.advance(ms);
      await turn();
    };
    return { clock, store, limiter, pass, rule, asked: () => asked };
  }

  test('serves in order, so small costs do not starve a large one', async () => {
    const { limiter, pass, store, rule } = setUp();
    const twin = createLimiter({ name: 'test', store, rule });
    const served: string[] = [];
    for (const [index, cost] of [5, 3, 1, 2, 0].entries()) {
      void (index % 2 ? limiter : twin).wait('a', { cost }).then(({ at }) => served.push(`${cost}@${at}`));
    }
    expect((await limiter.wait('b')).at).toBe(0);
    for (let step = 0; step < 12; step++) await pass(500);
    expect(served).toEqual(['5@0', '3@3000', '1@4000', '2@6000', '0@6000']);
  });

  test('sleeps instead of polling', async () => {
    const { limiter, pass, asked } = setUp();
    await limiter.consume('a', { cost: 5 });
    const waiting = limiter.wait('a');
    await pass(0);
    const before = asked();
    for (let step = 0; step < 100; step++) await pass(10);
    expect([(await waiting).at, asked() - before]).toEqual([1000, 1]);
  });

  test('gives up as soon as maxWait cannot be met', async () => {
    const { limiter, pass } = setUp();
    await limiter.consume('a', { cost: 5 });
    expect(await limiter.wait('a', { maxWait: 999 })).toMatchObject({ reason: 'limited', retryAfterMs: 1000 });
    expect(await limiter.wait('a', { maxWait: 0 })).toMatchObject({ reason: 'limited' });
    const [first, second, third] = [1000, undefined, 1500].map((maxWait) => limiter.wait('a', { maxWait }));
    await pass(400);
    expect(await limiter.wait('a', { maxWait: 599 })).toMatchObject({ reason: 'limited', at: 400, retryAfterMs: 600 });
    expect(await limiter.wait('a', { cost: 6 })).toMatchObject({ reason: 'exceeds-capacity' });
    await pass(600);
    expect([await first, await third]).toMatchObject([
      { allowed: true, at: 1000 },
      { allowed: false, at: 1000 },
    ]);
    await pass(1000);
    expect(await second).toMatchObject({ allowed: true, at: 2000 });
  });

  test('an abort charges nothing, and lets the next waiter move up', async () => {
    const { limiter, pass } = setUp();
    await expect(limiter.wait('a', { signal: AbortSignal.abort('early') })).rejects.toBe('early');
    await limiter.consume('a', { cost: 4 });
    const controller = new AbortController();
    const aborted = [5, 1].map((cost) =>
      limiter.wait('a', { cost, signal: controller.signal }).catch((reason) => reason),
    );
    const next = limiter.wait('a');
    await pass(0);
    controller.abort('stop');
    expect(await Promise.all(aborted)).toEqual(['stop', 'stop']);
    expect(await next).toMatchObject({ allowed: true, at: 0, remaining: 0 });
  });

  test('a refund or a reset wakes the line', async () => {
    const { limiter, pass } = setUp(slidingLog({ limit: 1, period: '1h' }));
    const charge = await limiter.consume('a');
    const [first, second] = [limiter.wait('a'), limiter.wait('a')];
    await pass(5);
    await limiter.refund(charge);
    expect(await first).toMatchObject({ allowed: true, at: 5 });
    await limiter.reset('a');
    expect(await second).toMatchObject({ allowed: true, at: 5 });
  });
});

test('an abort while the store is deciding takes the charge back', async () => {
  const limiter = createLimiter({ name: 'test', store: remote(manualClock()), rule: gcra({ limit: 5, period: '1m' }) });
  const controller = new AbortController();
  const waiting = limiter.wait('a', { signal: controller.signal });
  controller.abort('stop');
  await expect(waiting).rejects.toBe('stop');
  expect((await limiter.peek('a')).remaining).toBe(5);
});

test('on the real clock, a short wait passes and one of 30 days overflows no timer', async () => {
  const warnings: Error[] = [];
  process.on('warning', (warning) => warnings.push(warning));
  const store = memoryStore();
  const quick = createLimiter({ name: 'quick', store, rule: gcra({ limit: 1, period: 20 }) });
  const [first, second] = await Promise.all([quick.wait('a'), quick.wait('a')]);
  expect(second.at - first.at).toBeGreaterThanOrEqual(20);

  const slow = createLimiter({ name: 'slow', store, rule: slidingLog({ limit: 5, period: '30 days' }) });
  let admitted = 0;
  for (let call = 0; call < 50; call++, await systemClock.sleep(5)) admitted += Number(slow.consumeSync('a').allowed);
  await expect(slow.wait('a', { signal: AbortSignal.timeout(30) })).rejects.toThrow(/timeout/);
  expect([admitted, warnings]).toEqual([5, []]);
});

test('bad options are refused', async () => {
  const limiter: any = createLimiter({ name: 'test', store: memoryStore(), rule: gcra({ limit: 1, period: 1 }) });
  await expect(limiter.wait('a', { maxWait: '60' })).rejects.toThrow(/maxWait.*ambiguous/);
  await expect(limiter.wait('a', { signal: new AbortController() })).rejects.toThrow(/must be an AbortSignal/);
});
