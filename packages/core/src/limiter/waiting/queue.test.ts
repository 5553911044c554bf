import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { memoryStore } from '@sluicegate/memory';
import { describe, expect, test, vi } from 'vitest';
import { remote, userEngine } from '../../../test/user-engine.js';
import {
  type Batch,
  type Clock,
  concurrency,
  createLimiter,
  fixedWindow,
  gcra,
  manualClock,
  type Store,
  StoreError,
  slidingLog,
  unlimited,
} from '../../index.js';

const roomy = { key: String, rule: gcra({ limit: 1e6, period: '1s' }) };
const many = <T>(count: number, make: (index: number) => T) => Array.from({ length: count }, (_, index) => make(index));

/** What each call has ended with so far: `true`, a denial's reason, an error, or nothing. */
function outcomesOf(calls: Promise<any>[]) {
  const outcomes = many<unknown>(calls.length, () => undefined);
  for (const [index, call] of calls.entries()) {
    call.then(
      ({ allowed, reason }) => (outcomes[index] = allowed || reason),
      (error) => (outcomes[index] = error),
    );
  }
  return outcomes;
}

describe.each([
  ['in the process', (clock: Clock): Store => memoryStore({ clock })],
  ['outside the process', remote],
])('on a store %s', (_, makeStore) => {
  function setUp(options: object) {
    const clock = manualClock(0);
    return { clock, limiter: createLimiter({ name: 'test', store: makeStore(clock), ...options } as any) as any };
  }

  test("a rule's function that throws for a queued call fails that call alone", async () => {
    const failure = new Error('no such plan');
    const closed = new Set<string>();
    const rule = (user: string) => {
      if (closed.has(user)) throw failure;
      return gcra({ limit: 1, period: '1s' });
    };
    const { clock, limiter } = setUp({ buckets: { all: { rule } } });
    const outcomes = outcomesOf(['a', 'b', 'c'].map((user) => limiter.wait(user)));
    await clock.advanceAsync(10);
    closed.add('b');
    await clock.advanceAsync(990);
    expect(outcomes).toEqual([true, failure, true]);
  });

  test('a clock that breaks fails the queued calls', async () => {
    const manual = manualClock(0);
    const clock = { now: () => (manual.now() < 500 ? manual.now() : Number.NaN), sleep: manual.sleep };
    const limiter = createLimiter({ name: 'test', store: makeStore(clock), rule: gcra({ limit: 1, period: '1s' }) });
    const outcomes = outcomesOf(many(3, () => limiter.wait('a')));
    await manual.advanceAsync(1000);
    expect(outcomes).toEqual([true, expect.any(RangeError), expect.any(RangeError)]);
    expect(limiter.waiting()).toBe(0);
  });

  test('maxQueue keeps the earliest of a burst that does not fit, and denies later calls until there is a place', async () => {
    const { clock, limiter } = setUp({ rule: gcra({ limit: 1, period: '1s', burst: 2 }) });
    const wait = (key = 'a') => limiter.wait(key, { maxQueue: 3 });
    const outcomes = outcomesOf(many(7, () => wait()));
    await clock.advanceAsync(400);
    expect(outcomes).toEqual([true, true, undefined, undefined, undefined, 'limited', 'limited']);
    expect(await wait()).toMatchObject({ reason: 'limited', retryAfterMs: 600, at: 400 });
    await expect(limiter.run('a', () => {}, { maxQueue: 3 })).rejects.toMatchObject({ name: 'LimitError' });
    expect((await wait('b')).allowed).toBe(true);
    await clock.advanceAsync(600);
    const later = outcomesOf([wait(), wait()]);
    await clock.advanceAsync(3000);
    expect([outcomes.slice(2, 5), later]).toEqual([
      [true, true, true],
      [true, 'limited'],
    ]);
  });

  test.each([0, 3])('a burst that fits is never denied by a maxQueue of %d', async (maxQueue) => {
    const { clock, limiter } = setUp({ buckets: { user: roomy, all: { rule: concurrency({ limit: 500 }) } } });
    const outcomes = outcomesOf(many(501, (call) => limiter.wait(call % 5, { maxQueue })));
    await clock.advanceAsync(1);
    expect(outcomes.filter((outcome) => outcome === true)).toHaveLength(500);
    expect(limiter.waiting()).toBe(Math.min(maxQueue, 1));
  });

  test('maxQueue denies no call that fits, behind one that gives up or ahead of one that waits', async () => {
    const { clock, limiter } = setUp({ rule: slidingLog({ limit: 10, period: '1h' }) });
    await limiter.consume('a', { cost: 5 });
    const burst = outcomesOf([10, 1, 1, 1, 1].map((cost) => limiter.wait('a', { cost, maxWait: '5s', maxQueue: 2 })));
    await clock.advanceAsync(1);
    expect(burst).toEqual(['limited', true, true, true, true]);
    limiter.wait('a', { cost: 10, maxQueue: 1 });
    await clock.advanceAsync(1);
    expect((await limiter.wait('a', { priority: 9, maxQueue: 1 })).allowed).toBe(true);
  });

  test.each(['org', 'user'])(
    'a stuck user holds its organisation up for a moment at most, with %s first',
    async (first) => {
      const org = { key: () => 'acme', rule: gcra({ limit: 5, period: '1s', burst: 1 }) };
      const user = { key: String, rule: gcra({ limit: 10, period: '1s' }) };
      const { clock, limiter } = setUp({ buckets: first === 'org' ? { org, user } : { user, org } });
      await limiter.consume('cy');
      limiter.wait('ann');
      await clock.advanceAsync(20);
      await limiter.block('ann', '1h', ['user']);
      const outcomes = outcomesOf([limiter.wait('bob')]);
      await clock.advanceAsync(1400);
      expect(outcomes).toEqual([true]);
    },
  );

  test('a large waiter gathers two counts with keys, which different callers keep full', async () => {
    const bucket = (name: string) => ({ key: (call: any) => call[name], rule: gcra({ limit: 10, period: '5s' }) });
    const { clock, limiter } = setUp({ buckets: { tenant: bucket('tenant'), model: bucket('model') } });
    for (let call = 0; call < 200; call++) {
      limiter.wait({ tenant: 'acme', model: 'small' });
      limiter.wait({ tenant: 'other', model: 'large' });
    }
    await clock.advanceAsync(10);
    const outcomes = outcomesOf([limiter.wait({ tenant: 'acme', model: 'large' }, { cost: 10 })]);
    await clock.advanceAsync(60_000);
    expect(outcomes).toEqual([true]);
  });

  test('maxQueue bounds a line that stands behind other keys', async () => {
    const { clock, limiter } = setUp({ buckets: { user: roomy, all: { rule: concurrency({ limit: 1 }) } } });
    outcomesOf([limiter.wait('holder'), limiter.wait('first')]);
    await clock.advanceAsync(1);
    const outcomes = outcomesOf(many(4, () => limiter.wait('second', { maxQueue: 2 })));
    await clock.advanceAsync(1);
    expect(outcomes).toEqual([undefined, undefined, 'limited', 'limited']);
  });

  test("waiting counts a subject's calls, or all", async () => {
    const buckets = { user: roomy, exports: roomy, all: { rule: gcra({ limit: 1, period: '1s' }) } };
    const { clock, limiter } = setUp({ buckets });
    const stop = new AbortController();
    await limiter.consume('ann');
    outcomesOf([limiter.wait('ann'), limiter.wait('bob'), limiter.run('ann', () => 1, { signal: stop.signal })]);
    outcomesOf([limiter.wait('ann', { cost: { exports: 0 } })]);
    const sizes = () => [limiter.waiting(), ...['ann', 'bob', 'eve'].map((user) => limiter.waiting(user))];
    await clock.advanceAsync(1);
    expect(sizes()).toEqual([4, 3, 1, 0]);
    stop.abort();
    expect(sizes()).toEqual([3, 2, 1, 0]);
    await clock.advanceAsync(3000);
    expect(sizes()).toEqual([0, 0, 0, 0]);
    expect(() => limiter.waiting('')).toThrow(/key must be/);
    await expect(limiter.wait('ann', { maxQueue: -1 })).rejects.toThrow(/maxQueue must be a whole number/);
  });

  test.each([
    ['a higher limit', gcra({ limit: 1000, period: '1h' }), true],
    ['another algorithm', slidingLog({ limit: 1000, period: '1m' }), true],
    ['no limit', unlimited, true],
    ['a ban', gcra({ limit: 0, period: '1h' }), 'exceeds-capacity'],
  ])('a change to %s is noticed by every waiter within 1 s', async (_, changed, outcome) => {
    let rule: unknown = gcra({ limit: 1, period: '1h' });
    const { clock, limiter } = setUp({ buckets: { user: roomy, all: { rule: () => rule } } });
    await limiter.consume('first');
    const outcomes = outcomesOf(many(200, (call) => limiter.wait(call % 50)));
    await clock.advanceAsync(5300);
    rule = changed;
    outcomes.push(await limiter.wait('newcomer', { maxWait: 0 }).then(({ allowed, reason }: any) => allowed || reason));
    await clock.advanceAsync(1000);
    expect(outcomes).toEqual(many(201, () => outcome));
  });

  test('a waiter holds up only those whose limit is the same or lower', async () => {
    const { clock, limiter } = setUp({
      buckets: { user: roomy, all: { rule: (plan: number) => concurrency({ limit: plan }) } },
    });
    await limiter.consume(8);
    const outcomes = outcomesOf([limiter.wait(6, { cost: { all: 6 } })]);
    await clock.advanceAsync(1);
    const later = outcomesOf([4, 6, 8].map((plan) => limiter.wait(plan)));
    await clock.advanceAsync(1);
    expect([outcomes, later]).toEqual([[undefined], [undefined, undefined, true]]);
  });

  test('tenants that are stuck on their own slots take nothing from a shared rate', async () => {
    const buckets = {
      user: { key: String, rule: concurrency({ limit: 1, lease: '1h' }) },
      all: { rule: gcra({ limit: 10, period: '1s', burst: 1 }) },
    };
    const { clock, limiter } = setUp({ buckets });
    await Promise.all(many(50, (tenant) => limiter.consume(tenant, { cost: { all: 0 } })));
    const outcomes = outcomesOf([
      ...many(50, (tenant) => limiter.wait(tenant)),
      ...many(100, (user) => limiter.wait(`user ${user}`)),
    ]);
    await clock.advanceAsync(9900);
    expect(outcomes).toEqual(many(150, (call) => call >= 50 || undefined));
  });
});

test.each([gcra({ limit: 1000, period: '1s', burst: 20 }), fixedWindow({ limit: 500, period: '1s' })])(
  'a crowd of keys reads a few counts for each admission, under %j',
  async (rule) => {
    const clock = manualClock(0);
    const run = vi.fn(userEngine(clock));
    const store = remote(clock, { run, batchSize: 64 });
    const limiter = createLimiter({ name: 'test', store, buckets: { user: roomy, all: { rule } }, timeout: '1h' });
    const outcomes = outcomesOf(many(2000, (user) => limiter.wait(user)));
    await clock.advanceAsync(3000);
    expect(new Set(outcomes)).toEqual(new Set([true]));
    expect(run.mock.calls.flatMap(([{ counts }]) => counts).length / 2000).toBeLessThanOrEqual(10);
  },
);

test("waiters on many keys take less than twice the memory of one key's", async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  async function bytesFor(keys: number) {
    const clock = manualClock(0);
    const buckets = { user: roomy, all: { rule: gcra({ limit: 1, period: '1h' }) } };
    const limiter = createLimiter({ name: 'test', store: memoryStore({ clock }), buckets });
    collect();
    const before = process.memoryUsage().heapUsed;
    const calls = many(20_000, (call) => limiter.wait(call % keys));
    await clock.advanceAsync(1);
    collect();
    return (process.memoryUsage().heapUsed - before) / Math.min(calls.length, limiter.waiting());
  }
  const [one, each] = [await bytesFor(1), await bytesFor(20_000)];
  expect(each).toBeLessThan(2 * one);
});

describe('in an outage', () => {
  async function setUp(options: object = {}) {
    const clock = manualClock(0);
    const decide = userEngine(clock);
    const server = { fault: undefined as string | undefined };
    async function run(batch: Batch) {
      if (server.fault === 'damaged')
        return { now: clock.now(), states: batch.counts.map(() => 'unreadable' as const) };
      return server.fault ? Promise.reject(new Error(`${server.fault} at ${clock.now()}`)) : decide(batch);
    }
    const store = remote(clock, { run, isClosed: () => server.fault === 'closed' });
    const onError = vi.fn();
    const buckets = { user: roomy, all: { rule: gcra({ limit: 1, period: '1s' }) } };
    const limiter = createLimiter({ name: 'test', store, buckets, onError, ...options });
    await limiter.consume('first');
    return { clock, server, limiter, onError };
  }

  test('queued waiters keep their places, and onError is told', async () => {
    const { clock, server, limiter, onError } = await setUp();
    const order: string[] = [];
    for (const user of 'abcab') limiter.wait(user).then(() => order.push(user));
    await clock.advanceAsync(10);
    server.fault = 'down';
    await clock.advanceAsync(5000);
    expect([limiter.waiting(), onError.mock.calls[0][0]]).toEqual([5, expect.any(StoreError)]);
    expect(onError.mock.calls.length).toBeLessThan(12);
    server.fault = undefined;
    await clock.advanceAsync(4500);
    expect(order.join('')).toBe('abcab');
  });

  test('maxWait ends a waiter with the last error, and a signal with its reason', async () => {
    const { clock, server, limiter } = await setUp();
    const stop = new AbortController();
    const outcomes = outcomesOf([
      limiter.wait('a', { maxWait: 2200 }),
      limiter.wait('b', { maxWait: 2200 }),
      limiter.wait('a', { signal: stop.signal }),
    ]);
    await clock.advanceAsync(10);
    server.fault = 'down';
    await clock.advanceAsync(2189);
    expect(outcomes).toEqual([undefined, undefined, undefined]);
    await clock.advanceAsync(1);
    stop.abort('stopped');
    await clock.advanceAsync(0);
    expect(outcomes).toMatchObject([{ message: /down at 2200/ }, expect.any(StoreError), 'stopped']);
  });

  test('onError hears of every waiter that it ends', async () => {
    const { clock, server, limiter, onError } = await setUp();
    const outcomes = outcomesOf(many(40, () => limiter.wait('a', { maxWait: '1500ms' })));
    await clock.advanceAsync(10);
    server.fault = 'down';
    await clock.advanceAsync(1490);
    expect(outcomes).toEqual(many(40, () => expect.any(StoreError)));
    expect(onError.mock.calls.length).toBeGreaterThanOrEqual(40);
  });

  test('a call that joins a queue during it keeps its place, with or without bounds', async () => {
    const { clock, server, limiter } = await setUp();
    limiter.wait('a');
    await clock.advanceAsync(10);
    server.fault = 'down';
    const outcomes = outcomesOf(
      [{}, { maxWait: '1m' }, { maxQueue: 9 }].map((bounds, key) => limiter.wait(key, bounds)),
    );
    await clock.advanceAsync(600);
    server.fault = undefined;
    await clock.advanceAsync(5000);
    expect(outcomes).toEqual([true, true, true]);
  });

  test('once it is over, nobody is given its error', async () => {
    const { clock, server, limiter } = await setUp();
    for (const user of 'acdef') limiter.wait(user);
    await clock.advanceAsync(10);
    server.fault = 'down';
    const outcomes = outcomesOf([limiter.wait('b', { maxWait: '3s' })]);
    await clock.advanceAsync(100);
    server.fault = undefined;
    await clock.advanceAsync(3000);
    expect(outcomes).toEqual(['limited']);
  });

  test("a call's first attempt fails at once, and so do those made with it", async () => {
    const { clock, server, limiter } = await setUp();
    server.fault = 'down';
    const outcomes = outcomesOf(many(10, (call) => limiter.wait(call % 2)));
    await clock.advanceAsync(0);
    expect(outcomes).toEqual(many(10, () => expect.any(StoreError)));
  });

  test.each([
    ['damaged', 'throw', expect.any(StoreError)],
    ['closed', 'throw', expect.any(StoreError)],
    ['down', 'allow', true],
    ['down', 'deny', 'store-unavailable'],
  ])(
    'a store that is %s, under %s, ends every queued waiter at its next check',
    async (fault, onStoreError, outcome) => {
      const { clock, server, limiter } = await setUp({ onStoreError });
      const outcomes = outcomesOf(many(20, (call) => limiter.wait(call % 4)));
      await clock.advanceAsync(10);
      server.fault = fault;
      await clock.advanceAsync(990);
      expect(outcomes).toEqual(many(20, () => outcome));
    },
  );
});
