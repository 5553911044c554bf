import { memoryStore } from '@sluicegate/memory';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { remote, userEngine } from '../../../test/user-engine.js';
import { type Batch, concurrency, createLimiter, gcra, manualClock, StoreError } from '../../index.js';

// Timeouts and background releases go by real time, so that is faked too, and moves with the clock.
beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => void vi.useRealTimers());

function setUp(options: object = {}) {
  const clock = manualClock(1e12);
  const decide = userEngine(clock);
  const server = {
    fault: undefined as 'loses requests' | 'loses replies' | 'drops the connection' | undefined,
    batches: 0,
  };
  async function run(batch: Batch) {
    const { fault } = server;
    server.batches++;
    const reply = fault === 'loses requests' ? undefined : await decide(batch);
    if (fault === 'drops the connection') throw new Error('dropped');
    return fault === undefined ? (reply as any) : new Promise(() => {});
  }
  const onError = vi.fn();
  const common: any = { name: 'test', rule: concurrency({ limit: 1, lease: '1m' }), onError, ...options };
  if (common.buckets) delete common.rule;
  const limiter = createLimiter({ ...common, store: remote(clock, { run }) }) as any;
  const other = createLimiter({ ...common, store: remote(clock, { run: decide }) }) as any;
  async function pass(ms: number) {
    for (let left = ms; left >= 0; left -= 50) {
      await new Promise(setImmediate);
      clock.advance(Math.min(left, 50));
      vi.advanceTimersByTime(Math.min(left, 50));
    }
    await new Promise(setImmediate);
  }
  async function start(call?: object) {
    const task: any = {};
    const work = (decision: unknown, signal: AbortSignal) =>
      new Promise((finish) => Object.assign(task, { decision, signal, finish }));
    task.outcome = limiter.run('key', work, call);
    await pass(0);
    return task;
  }
  const isFree = async () => (await other.peek('key')).allowed;
  return { clock, server, limiter, other, onError, pass, start, isFree };
}

describe.each(['throw', 'allow'])('under %s', (onStoreError) => {
  test.each(['loses requests', 'loses replies'] as const)(
    'a task keeps its slot though the store %s for a while',
    async (fault) => {
      const { server, onError, pass, start, isFree } = setUp({ onStoreError });
      const task = await start();
      await pass(19_900);
      server.fault = fault;
      await pass(1600);
      server.fault = undefined;
      await pass(53_500);
      expect([await isFree(), task.signal.aborted]).toEqual([false, false]);
      expect(onError).toHaveBeenCalledWith(expect.any(StoreError));
      task.finish();
      await task.outcome;
      expect(await isFree()).toBe(true);
    },
  );

  test('a task is told before its slot can go to another', async () => {
    const { server, pass, start, isFree } = setUp({ onStoreError });
    const task = await start();
    await pass(20_000);
    server.fault = 'loses requests';
    await pass(59_998);
    expect(task.signal.aborted).toBe(false);
    await pass(1);
    expect([await isFree(), task.signal.reason?.message]).toEqual([
      false,
      "test: the lease on the task's slot has ended",
    ]);
    await pass(1);
    expect(await isFree()).toBe(true);
  });

  test('a release that failed is made in the background', async () => {
    const { server, pass, start, isFree } = setUp({ onStoreError });
    const task = await start();
    server.fault = 'loses requests';
    task.finish('done');
    await pass(5000);
    expect([await task.outcome, await isFree()]).toEqual(['done', false]);
    server.fault = undefined;
    await pass(2500);
    expect(await isFree()).toBe(true);
  });

  test.each(['loses replies', 'drops the connection'] as const)(
    'slots come back from a store that %s after a take',
    async (fault) => {
      const { server, limiter, other, pass } = setUp({ onStoreError, rule: concurrency({ limit: 4 }) });
      const neighbour = await other.consume('key');
      server.fault = fault;
      const takes = Promise.allSettled([1, 2, 3, 4, 5].map(() => limiter.consume('key')));
      await pass(0);
      expect((await other.peek('key')).remaining).toBe(0);
      server.fault = undefined;
      await pass(3000);
      await takes;
      expect((await other.peek('key')).remaining).toBe(3);
      expect(await other.release(neighbour)).toBe(true);
    },
  );
});

test('background releases end with the lease', async () => {
  const { server, limiter, pass } = setUp({ rule: concurrency({ limit: 1, lease: '5s' }) });
  const decision = await limiter.consume('key');
  server.fault = 'loses requests';
  limiter.release(decision).catch(() => {});
  await pass(10_000);
  const { batches } = server;
  await pass(10_000);
  expect([batches > 3, server.batches, vi.getTimerCount()]).toEqual([true, batches, 0]);
});

test('background releases that fail slowly leave gaps in which the process can exit', async () => {
  const clock = manualClock(0);
  let decide: any = userEngine(clock);
  let inFlight = 0;
  async function run(batch: Batch) {
    if (decide) return decide(batch);
    inFlight++;
    await new Promise((resolve) => setTimeout(resolve, 300));
    inFlight--;
    throw new Error('down');
  }
  const store = remote(clock, { run, batchSize: 32, concurrency: 16 });
  const limiter = createLimiter({ name: 'test', store, rule: concurrency({ limit: 10 }), onStoreError: 'allow' });
  const decisions = await Promise.all(Array.from({ length: 10 }, () => limiter.consume('key')));
  decide = undefined;
  for (const decision of decisions) await Promise.race([limiter.release(decision), vi.advanceTimersByTimeAsync(130)]);
  let quietMs = 0;
  for (let ms = 0; ms < 3000; ms += 50, await vi.advanceTimersByTimeAsync(50)) if (inFlight === 0) quietMs += 50;
  expect(quietMs).toBeGreaterThan(1500);
});

test("the signal aborts after a reset, and with the caller's own, but not after the task's own release", async () => {
  const { limiter, pass, start } = setUp({ rule: concurrency({ limit: 3 }) });
  const caller = new AbortController();
  const [reset, cancelled, released] = [await start(), await start({ signal: caller.signal }), await start()];
  caller.abort('cancelled');
  expect(await limiter.release(released.decision)).toBe(true);
  await limiter.reset('key');
  await pass(120_000);
  expect([reset.signal.reason.name, cancelled.signal.reason, released.signal.aborted]).toEqual([
    'AbortError',
    'cancelled',
    false,
  ]);
});

test('a task whose lease ended before the answer came starts with its signal aborted', async () => {
  const clock = manualClock(0);
  const decide = userEngine(clock);
  const store = remote(clock, { run: (batch) => decide(batch).finally(() => clock.advance(100)) });
  const limiter = createLimiter({ name: 'test', store, rule: concurrency({ limit: 1, lease: 100 }) });
  expect(await limiter.run('key', (_, signal) => signal.aborted)).toBe(true);
});

test("a shadow slot's end is no reason to stop a task", async () => {
  const { limiter, pass, start } = setUp({ shadow: true });
  const task = await start();
  await limiter.reset('key');
  await pass(120_000);
  expect(task.signal.aborted).toBe(false);
});

test.each(['settle', 'refund'])(
  '%s leaves the slot of a task alone, and frees one that was taken by hand',
  async (method) => {
    const buckets = { slots: { rule: concurrency({ limit: 1 }) }, tokens: { rule: gcra({ limit: 9, period: '1h' }) } };
    const { limiter, start, isFree } = setUp({ buckets });
    const task = await start();
    expect([await limiter[method](task.decision, 2), await isFree()]).toEqual([true, false]);
    task.finish();
    await task.outcome;
    expect([await limiter[method](await limiter.consume('key'), 2), await isFree()]).toEqual([true, true]);
  },
);

test('no timer of a held slot or a failed release keeps the process alive', async () => {
  vi.useRealTimers();
  const timers = vi.spyOn(globalThis, 'setTimeout');
  const limiter = createLimiter({ name: 'test', store: memoryStore(), rule: concurrency({ limit: 1 }) });
  const keepsAlive = () => timers.mock.results.at(-1)?.value.hasRef();
  expect(await limiter.run('key', keepsAlive)).toBe(false);
  const { server, limiter: distant } = setUp({ rule: concurrency({ limit: 1, lease: 50 }) });
  const decision = await distant.consume('key');
  server.fault = 'drops the connection';
  await expect(distant.release(decision)).rejects.toThrow(StoreError);
  expect(keepsAlive()).toBe(false);
  timers.mockRestore();
});
