import { memoryStore } from '@sluicegate/memory';
import { afterEach, expect, test, vi } from 'vitest';
import { remote, userEngine } from '../../test/user-engine.js';
import {
  concurrency,
  createLimiter,
  createStore,
  gcra,
  manualClock,
  StoreError,
  slidingLog,
  systemClock,
} from '../index.js';

afterEach(() => void vi.useRealTimers());

const rule = gcra({ limit: 5, period: '1h' });

test.each(['throw', 'allow', 'deny', memoryStore()] as const)(
  'onError hears each failed call once, under %o',
  async (onStoreError) => {
    const clock = manualClock(0);
    const run = vi.fn(userEngine(clock));
    const onError = vi.fn();
    const limiter = createLimiter({ name: 'test', store: remote(clock, { run }), rule, onStoreError, onError });
    const [first, second] = [await limiter.consume('a'), await limiter.consume('a')];
    run.mockRejectedValue(new Error('down'));
    const calls = [
      ...(['consume', 'peek', 'charge', 'wait', 'reset', 'unblock'] as const).map((method) => limiter[method](method)),
      limiter.reserve('a', { maxWait: 1 }),
      limiter.block('a', 1),
      limiter.restore('a', 1),
      limiter.refund(first),
      limiter.receipt(second),
    ];
    await Promise.allSettled(calls);
    expect(onError.mock.calls).toEqual(
      calls.map(() => [expect.objectContaining({ name: 'StoreError', code: 'failed' })]),
    );
  },
);

test('it hears of a synchronous store and of a fallback too, and never of bad input', async () => {
  const onError = vi.fn();
  const [store, onStoreError] = [memoryStore({ maxKeys: 1 }), memoryStore({ maxKeys: 1 })];
  const limiter = createLimiter({ name: 'test', store, rule, onStoreError, onError });
  expect([limiter.allowSync('a'), limiter.allowSync('b')]).toEqual([true, true]);
  expect(() => limiter.allowSync('c')).toThrow(StoreError);
  expect(() => limiter.allowSync('')).toThrow(TypeError);
  expect(onError.mock.calls.map(([{ code }]) => code)).toEqual(['overloaded', 'overloaded', 'overloaded']);
});

test.each<[string, any]>([
  ['timeout', () => new Promise(() => {})],
  ['damaged', (keys: string[], step: any) => step(keys.map(() => '9:what')).result],
  ['failed', () => Promise.reject(Object.assign(new Error('refused'), { code: 'ECONNREFUSED' }))],
])('a StoreError has the code %s', async (code, transact) => {
  const limiter = createLimiter({
    name: 'test',
    store: createStore({ transact }),
    rule,
    timeout: code === 'timeout' ? 20 : '1m',
  });
  await expect(limiter.consume('a')).rejects.toMatchObject({ name: 'StoreError', code });
});

test('onDecision is told how long each call took, its wait included', async () => {
  vi.useFakeTimers();
  const decide = userEngine(systemClock);
  const store = remote(systemClock, { run: (batch) => systemClock.sleep(7).then(() => decide(batch)) });
  const durations: number[] = [];
  const onDecision = (_: unknown, __: unknown, { durationMs }: any) => void durations.push(durationMs);
  const limiter = createLimiter({ name: 'test', store, rule: gcra({ limit: 1, period: 500 }), onDecision });
  const calls = [
    () => limiter.consume('a'),
    () => limiter.charge('b'),
    () => limiter.reserve('c', { maxWait: 1 }),
    () => limiter.wait('c'),
  ];
  for (const call of calls) {
    const decision = call();
    while (durations.length <= calls.indexOf(call)) await vi.advanceTimersByTimeAsync(1);
    await decision;
  }
  expect(durations).toEqual([7, 7, 7, 507]);
});

test.each([memoryStore, ({ clock }: any) => remote(clock)])(
  'only the refusal that starts a lock-out says so',
  async (makeStore) => {
    const clock = manualClock(0);
    const rule = slidingLog({ limit: 1, period: '1m', lockout: '15m' });
    const limiter = createLimiter({ name: 'test', store: makeStore({ clock }), rule, cacheRefusals: '1m' });
    const burst = async () =>
      (await Promise.all([1, 2, 3].map(() => limiter.consume('a')))).map((one: any) => one.lockedOut);
    expect(await burst()).toEqual([undefined, true, undefined]);
    expect(await limiter.consume('a')).toMatchObject({ blocked: true });
    expect(await burst()).toEqual([undefined, undefined, undefined]);
    clock.advance('15m');
    expect(await burst()).toEqual([undefined, true, undefined]);
    await limiter.consume('b');
    expect(await limiter.consume('b')).toMatchObject({ blocked: true, lockedOut: true });
    expect(await limiter.consume('b'), 'a cached repeat').not.toHaveProperty('lockedOut');
  },
);

test('every denial has deniedBy', async () => {
  const store = createStore({ transact: () => Promise.reject(new Error('down')) });
  const limiter = createLimiter({ name: 'test', store, rule: concurrency({ limit: 1 }), onStoreError: 'deny' });
  expect(await limiter.consume('a')).toMatchObject({ reason: 'store-unavailable', deniedBy: [] });
});

test('the hooks work when the global Promise has been replaced', async () => {
  const heard: unknown[] = [];
  const onDecision = ({ allowed }: any) => void heard.push(allowed);
  const limiter = createLimiter({ name: 'test', store: memoryStore(), rule, onDecision });
  vi.stubGlobal('Promise', class extends Promise<unknown> {});
  const calls = [limiter.consume('a'), limiter.charge('a'), limiter.reserve('a', { maxWait: 1 }), limiter.wait('a')];
  vi.unstubAllGlobals();
  await Promise.all(calls);
  expect(heard).toEqual([true, true, true, true]);
});
