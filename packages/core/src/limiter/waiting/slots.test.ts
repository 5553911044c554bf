// Turns at shared slots, between waiters for different keys.
import { memoryStore } from '@sluicegate/memory';
import { describe, expect, test, vi } from 'vitest';
import { seedRandom } from '../../../test/seed-random.js';
import { remote, userEngine } from '../../../test/user-engine.js';
import { type Clock, concurrency, createLimiter, gcra, manualClock, type Store } from '../../index.js';

const TASK_MS = 5;

describe.each([
  ['in the process', (clock: Clock): Store => memoryStore({ clock })],
  ['outside the process', (clock: Clock): Store => remote(clock, { batchSize: 32 })],
])('on a store %s', (_, makeStore) => {
  function setUp(limits: { user: number; team?: number; all: number }) {
    const clock = manualClock(0);
    const key = vi.fn(String);
    const buckets = {
      user: { key, rule: concurrency({ limit: limits.user }) },
      team: { key: () => 'team', rule: concurrency({ limit: limits.team ?? 1000 }) },
      all: { rule: concurrency({ limit: limits.all }) },
    };
    const limiter = createLimiter({ name: 'test', store: makeStore(clock), buckets });
    const turns: unknown[] = [];
    const work = (user: number | string) =>
      limiter.run(user, () => {
        turns.push(user);
        return clock.sleep(TASK_MS);
      });
    return { clock, key, limiter, turns, work };
  }

  test.each([
    ['one count is full', { user: 5, all: 1 }],
    ['two are full', { user: 5, team: 1, all: 1 }],
    ['its own is full too', { user: 1, all: 1 }],
  ])('a caller that asks again without awaiting its release goes behind a waiter, when %s', async (_, limits) => {
    const { clock, limiter, turns, work } = setUp(limits);
    void (async () => {
      while (turns.length < 3) {
        const decision = await limiter.wait('worker');
        turns.push('worker');
        await clock.sleep(TASK_MS);
        void limiter.release(decision);
      }
    })();
    await clock.advanceAsync(1);
    void work('other');
    await clock.advanceAsync(2 * TASK_MS);
    expect(turns).toEqual(['worker', 'other', 'worker']);
  });

  test('a caller whose next call waits for its own slot too does not keep the shared one', async () => {
    const { clock, turns, work } = setUp({ user: 1, all: 1 });
    for (const user of ['busy', 'other', 'busy', 'busy']) void work(user);
    await clock.advanceAsync(4 * TASK_MS);
    expect(turns).toEqual(['busy', 'other', 'busy', 'busy']);
  });

  test.each([1000, 5000])('a waiter for one slot gets in among callers who take all for %d ms', async (taskMs) => {
    seedRandom(1);
    const { clock, limiter, turns, work } = setUp({ user: 1, all: 4 });
    for (const user of ['a', 'b']) {
      void (async () => {
        while (turns.length === 0) await limiter.run(user, () => clock.sleep(taskMs), { cost: { all: 4 } });
      })();
    }
    await clock.advanceAsync(2.5 * taskMs);
    void work('small');
    await clock.advanceAsync(4 * taskMs);
    expect(turns).toEqual(['small']);
  });

  test('a crowd takes turns', async () => {
    const { clock, turns, work } = setUp({ user: 5, all: 4 });
    for (let user = 0; user < 120; user++) void work(user).then(() => work(user));
    await clock.advanceAsync(30 * TASK_MS - 1);
    expect(turns.length).toBe(120);
    expect(new Set(turns).size).toBe(120);
  });

  test('and leaves no slot idle, even beside callers whose own are full', async () => {
    const { clock, limiter, turns, work } = setUp({ user: 1, all: 4 });
    for (const user of ['stuck', 'stuck too']) {
      await limiter.consume(user, { cost: { all: 0 } });
      void work(user);
    }
    for (let user = 0; user < 200; user++) void work(user);
    await clock.advanceAsync(50 * TASK_MS - 1);
    expect(turns.length).toBe(200);
  });

  test('a release has only the next in turn ask', async () => {
    const { clock, key, limiter, work } = setUp({ user: 5, all: 1 });
    const held = await limiter.consume('holder');
    for (let user = 0; user < 50; user++) void work(user);
    await clock.advanceAsync(0);
    key.mockClear();
    await limiter.release(held);
    await clock.advanceAsync(0);
    expect(key.mock.calls.flat()).toEqual([0, 1]);
  });

  test('a waiter gets the slots of two counts that others keep full in turn', async () => {
    const clock = manualClock(0);
    const rule = concurrency({ limit: 1, lease: '1h' });
    const buckets = { tenant: { key: (job: string) => job[0], rule }, host: { key: (job: string) => job[1], rule } };
    const limiter = createLimiter({ name: 'test', store: makeStore(clock), buckets });
    let isServed = false;
    for (const job of ['AY', 'AY', 'BX', 'BX']) {
      void (async () => {
        while (!isServed) await limiter.run(job, () => clock.sleep(10_000));
      })();
      await clock.advanceAsync(2500);
    }
    void limiter.wait('AX').then(() => (isServed = true));
    await clock.advanceAsync(60_000);
    expect(isServed).toBe(true);
  });

  test('two waiters that differ on which count is narrower do not wait for each other for good', async () => {
    const clock = manualClock(0);
    const slots = (limit: number) => concurrency({ limit, lease: '1h' });
    const buckets = {
      user: { key: String, rule: slots(9) },
      tenant: { key: () => 'tenant', rule: (user: string) => slots(user === 'paid' ? 4 : 2) },
      host: { key: () => 'host', rule: slots(3) },
    };
    const limiter = createLimiter({ name: 'test', store: makeStore(clock), buckets });
    const held = await limiter.consume('holder', { cost: { tenant: 2, host: 2 } });
    const task = vi.fn();
    void limiter.run('free', task, { cost: { tenant: 2, host: 2 } });
    void limiter.run('paid', task, { cost: { tenant: 3, host: 2 } });
    await clock.advanceAsync(3000);
    await limiter.release(held);
    await clock.advanceAsync(3500);
    expect(task).toHaveBeenCalledTimes(2);
  });

  test('nor do they beside a worker that keeps them looking', async () => {
    seedRandom(23757);
    const clock = manualClock(0);
    const plans: any = { worker: [4, 4, 2, 1], one: [2, 5, 2, 5], other: [5, 3, 5, 1], small: [1, 3, 1, 0] };
    const slots = (place: number) => (user: string) => concurrency({ limit: plans[user]?.[place] ?? 9, lease: '1h' });
    const buckets = {
      user: { key: String, rule: concurrency({ limit: 9 }) },
      a: { rule: slots(0) },
      c: { rule: slots(1) },
    };
    const limiter = createLimiter({ name: 'test', store: makeStore(clock), buckets });
    const held = await limiter.consume('holder', { cost: { a: 5, c: 5 } });
    const served = new Set();
    const work = (user: string): unknown =>
      limiter
        .run(user, () => clock.sleep(400), { cost: { a: plans[user][2], c: plans[user][3] } })
        .then(() => served.add(user) && user === 'worker' && work(user));
    for (const user of Object.keys(plans)) void clock.sleep(Math.floor(500 * Math.random())).then(() => work(user));
    await clock.advanceAsync(2000);
    await limiter.release(held);
    await clock.advanceAsync(30_000);
    expect([...served]).toEqual(expect.arrayContaining(['one', 'other']));
  });

  test('keys that wait for their own slot too take turns at the shared ones', async () => {
    const { clock, limiter } = setUp({ user: 1, all: 4 });
    const served = new Set();
    const keepWorking = (user: number): unknown =>
      limiter.run(user, () => clock.sleep(1000 + user).then(() => served.add(user))).then(() => keepWorking(user));
    for (let worker = 0; worker < 40; worker++) keepWorking(worker % 20);
    await clock.advanceAsync(6500);
    expect(served.size).toBe(20);
  });

  test('a rate beside slots serves a key that two others are always woken before', async () => {
    seedRandom(7919);
    const clock = manualClock(0);
    const buckets = {
      user: { key: String, rule: concurrency({ limit: 9 }) },
      all: { rule: concurrency({ limit: 2 }) },
      rate: { rule: gcra({ limit: 3, period: 900 }) },
    };
    const limiter = createLimiter({ name: 'test', store: makeStore(clock), buckets });
    const served = new Set();
    const work = (user: number, all: number): unknown =>
      limiter
        .run(user, () => clock.sleep(100), { cost: { all, rate: 3 } })
        .then(() => served.add(user) && work(user, all));
    for (const user of [0, 1, 2]) work(user, 2);
    await clock.advanceAsync(5050);
    work(3, 0);
    await clock.advanceAsync(60_000);
    expect(served.size).toBe(4);
  });

  test('a waiter gathers several slots among callers that take one each', async () => {
    const { clock, limiter, work } = setUp({ user: 5, all: 2 });
    let isServed = false;
    for (const user of [0, 1, 2, 3]) {
      void (async () => {
        while (!isServed) await work(user);
      })();
      await clock.advanceAsync(1);
    }
    void limiter.wait('large', { cost: { all: 2 } }).then(() => (isServed = true));
    await clock.advanceAsync(1000);
    expect(isServed).toBe(true);
  });
});

test('with short tasks on a server 1 ms away, a process with many keys leaves another half an equal share', async () => {
  seedRandom(7919);
  const clock = manualClock(0);
  const decide = userEngine(clock);
  const run = (batch: any) => decide(batch).then((reply) => clock.sleep(1).then(() => reply));
  const buckets = {
    user: { key: String, rule: concurrency({ limit: 100 }) },
    all: { rule: concurrency({ limit: 4 }) },
  };
  const tasks = [0, 0];
  for (const [process, keys] of [30, 1].entries()) {
    const store = remote(clock, { batchSize: 32, concurrency: 16, run });
    const limiter = createLimiter({ name: 'test', store, buckets, timeout: '1h' });
    const task = () => clock.sleep(10 + Math.floor(20 * Math.random())).then(() => tasks[process]++);
    const keepWorking = (key: string): unknown => limiter.run(key, task).then(() => keepWorking(key));
    for (let worker = 0; worker < 30; worker++) keepWorking(`${process}:${worker % keys}`);
  }
  await clock.advanceAsync(10_000);
  expect(Math.min(...tasks), `the least of ${tasks}`).toBeGreaterThanOrEqual((tasks[0] + tasks[1]) / 4);
});
