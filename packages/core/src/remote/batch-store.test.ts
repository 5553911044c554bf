import { memoryStore } from '@sluicegate/memory';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { userEngine } from '../../test/user-engine.js';
import {
  type Batch,
  type BatchEngine,
  concurrency,
  createBatchStore,
  createLimiter,
  createStore,
  fixedWindow,
  gcra,
  manualClock,
  StoreError,
  slidingLog,
} from '../index.js';

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => vi.useRealTimers());

const pass = (ms: number) => vi.advanceTimersByTimeAsync(ms);

/** A store of a user's own, whose batches are answered when the test says so. */
function setUp(options: any = {}, shape: Partial<BatchEngine> = {}) {
  const decide = userEngine(manualClock());
  const sent: { batch: Batch; answer(reply?: unknown): void; fail(error: unknown): void }[] = [];
  const engine: BatchEngine = {
    batchSize: 4,
    concurrency: 2,
    ...shape,
    run: (batch) =>
      new Promise((resolve, fail) => {
        sent.push({
          batch,
          fail,
          answer: (reply) => resolve((reply as any) ?? decide(batch)),
        });
      }),
  };
  const limiter = createLimiter({
    name: 'test',
    store: createBatchStore(engine),
    rule: gcra({ limit: 1000, period: '1m' }),
    ...options,
  });
  const start = performance.now();
  const call = (key = 'a', cost = 1) => {
    const seen: { outcome?: any; at?: number } = {};
    const see = (outcome: unknown) => Object.assign(seen, { outcome, at: performance.now() - start });
    limiter.consume(key, { cost }).then(see, see);
    return seen;
  };
  // Costs alternate, since equal calls would travel as one.
  const calls = (count: number) => Array.from({ length: count }, (_, index) => call('a', 1 + (index % 2)));
  return { sent, limiter, call, calls };
}

test('concurrent calls merge into batches, in order, a few in flight', async () => {
  const { sent, calls } = setUp();
  const seen = calls(10);
  await pass(0);
  expect(sent.map(({ batch }) => batch.runs.length)).toEqual([4, 4]);
  for (let index = 0; index < 3; index++, await pass(0)) sent[index].answer();
  expect(seen.map(({ outcome }) => outcome.remaining)).toEqual([999, 997, 996, 994, 993, 991, 990, 988, 987, 985]);
  await pass(100);
  expect(vi.getTimerCount()).toBe(0);
});

test('silence fails sent and queued calls at the timeout, with a cause', async () => {
  const { sent, calls } = setUp();
  const seen = calls(20);
  await pass(1100);
  expect(new Set(seen.map(({ at }) => at))).toEqual(new Set([1000]));
  expect(seen[19].outcome).toBeInstanceOf(StoreError);
  expect(seen[19].outcome.cause.name).toBe('TimeoutError');
  expect(sent.map(({ batch }) => [batch.abandoned, batch.timeLeft()])).toEqual([
    [true, 0],
    [true, 0],
  ]);
});

test('a queued call never sits through two timeouts', async () => {
  const { sent, calls } = setUp();
  const seen = calls(16);
  await pass(300);
  sent[0].answer();
  await pass(3000);
  expect([0, 4, 8, 12].map((index) => seen[index].at)).toEqual([300, 1000, 1300, 1300]);
});

test('a store that keeps answering is not out, however long the queue', async () => {
  const { sent, calls } = setUp({}, { concurrency: 1 });
  const seen = calls(40);
  for (let index = 0; index < 10; index++) {
    await pass(900);
    sent[index].answer();
  }
  await pass(0);
  expect(seen.filter(({ outcome }) => outcome.allowed)).toHaveLength(40);
});

test('a store known to be down is not waited for, but is probed, and a late answer reopens it', async () => {
  const { sent, call, calls } = setUp();
  call();
  await pass(1000);
  const refused = calls(1000);
  await pass(0);
  expect(refused.every(({ at }) => at === 1000)).toBe(true);
  expect(sent.length).toBe(1);

  await pass(500);
  const probes = calls(2);
  await pass(200);
  const meanwhile = call();
  await pass(0);
  expect(probes[1].at).toBe(undefined);
  expect(meanwhile.at).toBe(1700);
  expect(sent.length).toBe(2);

  sent[0].answer();
  await pass(0);
  call();
  await pass(0);
  expect(sent).toHaveLength(3);
});

test('sends stuck in a driver, and the queue behind a slow store, are bounded', async () => {
  const { sent, call } = setUp({ timeout: 10 });
  for (let round = 0; round < 1100; round++, await pass(600)) call();
  expect(sent).toHaveLength(1000);

  const seen = setUp().calls(250_001);
  await pass(0);
  expect(seen.filter(({ outcome }) => outcome).map(({ outcome }) => outcome.message)).toEqual([
    expect.stringMatching(/250000 calls are waiting/),
  ]);
});

test('silence in one queue, or in one group, is not an outage of the others', async () => {
  const { sent, call } = setUp({}, { route: ({ items: [{ key }] }) => ({ queue: key[0], group: key }) });
  const sentKeys = () => sent.map(({ batch }) => batch.counts[0].key);
  for (const keys of [['a1'], ['a1', 'a2'], ['a3', 'b1']]) {
    for (const key of keys) call(key);
    await pass(1000);
  }
  expect(sentKeys()).toEqual(['a1', 'a2', 'b1']);
});

test('once the driver fails the sends that were stuck in it, the store is probed again', async () => {
  const { sent, call } = setUp({ timeout: 10 });
  for (let round = 0; round < 1001; round++, await pass(600)) call();
  sent[0].fail(new Error('connection closed'));
  await pass(600);
  call();
  await pass(0);
  expect(sent).toHaveLength(1001);
});

test('calls still time out after a runtime has cancelled the timer', async () => {
  const { sent, call } = setUp();
  call();
  await pass(0);
  sent[0].answer();
  await pass(0);
  vi.clearAllTimers();
  await pass(5000);
  const seen = call();
  await pass(1100);
  expect(seen.outcome).toBeInstanceOf(StoreError);
});

test('an engine hears of silence, and what it says joins the errors until the store answers', async () => {
  const onSilence = vi.fn(() => 'the pool is full');
  const { sent, call } = setUp({}, { onSilence });
  const first = call();
  await pass(1000);
  const atOnce = call();
  await pass(500);
  call();
  await pass(1000);
  expect(first.outcome.message).toMatch(/no answer within 1000 ms: the pool is full$/);
  expect(atOnce.outcome.message).toMatch(/the pool is full$/);
  sent[0].answer();
  await pass(0);
  call();
  await pass(1000);
  expect(onSilence.mock.calls).toEqual([
    ['', 1000],
    ['', 2500],
    ['', 1000],
  ]);
});

test('the cause is named when the store has answered another batch meanwhile', async () => {
  const onSilence = vi.fn(() => 'the pool is full');
  const { sent, calls } = setUp({}, { onSilence, batchSize: 1 });
  const [, stuck] = calls(2);
  await pass(5);
  sent[0].answer();
  await pass(1000);
  expect(stuck.outcome.message).toMatch(/the pool is full$/);
  expect(onSilence.mock.calls).toEqual([['', 0]]);
});

test('the cause is named when only a queued call times out', async () => {
  const { sent, call } = setUp({}, { onSilence: () => 'the pool is full', concurrency: 1 });
  call('a');
  await pass(10);
  const queued = call('b');
  await pass(500);
  sent[0].batch.renew();
  await pass(600);
  expect(queued.outcome.message).toMatch(/the pool is full$/);
});

test('a late answer does not change a decision that the fallback has made', async () => {
  const fallback = memoryStore({ clock: manualClock(5000) });
  const { sent, limiter, call } = setUp({ onStoreError: fallback });
  const seen = call();
  await pass(1000);
  sent[0].answer();
  await pass(0);
  await limiter.refund(seen.outcome);
  const direct = createLimiter({ name: 'test', store: fallback, rule: seen.outcome.buckets.default.rule });
  expect((await direct.peek('a')).remaining).toBe(1000);
});

describe('deadlines', () => {
  test("go by the local clock until the server has told its time, and are then the timeout in that server's time", async () => {
    const { sent, call } = setUp();
    const seen = call();
    await pass(0);
    const { expected, notBefore, deadline } = sent[0].batch.timing();
    expect([notBefore - expected, deadline - expected, Math.abs(expected - Date.now()) < 1000]).toEqual([
      -250,
      750,
      true,
    ]);
    await pass(40);
    sent[0].answer({ now: 7_000_000 });
    await pass(0);
    expect(sent[1].batch.timing()).toMatchObject({ expected: 7_000_000, deadline: 7_001_000 });
    sent[1].answer();
    await pass(0);
    expect(seen.outcome.allowed).toBe(true);
  });

  test('keep a batch inside the calendar window that it was planned for', async () => {
    const { sent, call } = setUp({ rule: fixedWindow({ limit: 5, period: 'month' }) });
    const [start, end] = [Date.UTC(2030, 1), Date.UTC(2030, 2)];
    call();
    await pass(0);
    sent[0].batch.timing();
    sent[0].answer({ now: end - 10 });
    await pass(0);
    expect(sent[1].batch.timing()).toMatchObject({ notBefore: start, deadline: end - 1 });
  });

  test("follow a server's clock that is set back", async () => {
    const { sent, call } = setUp();
    call();
    for (const [index, now] of [7_000_000, 3_000_000].entries()) {
      await pass(0);
      sent[index].batch.timing();
      sent[index].answer({ now });
    }
    await pass(0);
    expect(sent[2].batch.timing().deadline).toBe(3_001_000);
  });

  test('a batch that is always mistimed is given up', async () => {
    const { sent, call } = setUp();
    const seen = call();
    for (let index = 0; index < 6; index++) {
      await pass(0);
      sent[index].answer({ now: 1 });
    }
    await pass(0);
    expect(seen.outcome.message).toMatch(/on 6 tries in a row/);
  });

  test('a batch that was given up is not sent again when its answer says that it did not run', async () => {
    const { sent, call } = setUp();
    call();
    await pass(1000);
    sent[0].answer({ now: 1 });
    await pass(0);
    expect(sent).toHaveLength(1);
  });
});

test.each<[unknown, RegExp]>([
  [[], /must hold the time/],
  [{ now: Number.NaN, states: [undefined] }, /must hold the time/],
  [{ now: 1, states: [] }, /0 states for 1 counts/],
  [{ now: 1, states: [[1, -5, 0, 1, 1, 1]] }, /is damaged/],
  [{ now: 1, states: [[1, 2]] }, /is damaged/],
  [{ now: 1, states: [null] }, /is damaged/],
])('the reply %j is an error, never an admission', async (reply, message) => {
  const { sent, call } = setUp();
  const seen = call();
  await pass(0);
  sent[0].answer(reply);
  await pass(0);
  expect(seen.outcome.message).toMatch(message);
});

test("a refusal is never told to wait 0 ms, even if a log's reading says that its blocker has expired", async () => {
  const { sent, call } = setUp({ rule: slidingLog({ limit: 5, period: 1000 }) });
  const seen = call();
  await pass(0);
  sent[0].answer({ now: 9000, states: [undefined], logReadings: [5, 9000, 9000, 1] });
  await pass(0);
  expect(seen.outcome).toMatchObject({ allowed: false, retryAfterMs: 1, deniedBy: ['default'] });
});

test('a release says whether the server still held its lease', async () => {
  const { sent, limiter } = setUp({ rule: concurrency({ limit: 5 }) });
  const taken = Promise.all([limiter.consume('key'), limiter.consume('key')]);
  await pass(0);
  sent[0].answer();
  const released = Promise.all((await taken).map((decision) => limiter.release(decision)));
  await pass(0);
  sent[1].answer({ now: 9000, states: [undefined], logReadings: [1, 9000, 9000, 9000, 1, 0, 9000, 0, 9000, 0] });
  expect(await released).toEqual([true, false]);
});

test('a global refusal stands even if the charge of the first step cannot be handed back', async () => {
  const decide = userEngine(manualClock());
  const run = (batch: Batch) =>
    batch.runs[0].items[0].role === 'refund' ? Promise.reject(new Error('down')) : decide(batch);
  const limiter = createLimiter({
    name: 'test',
    store: createBatchStore({ batchSize: 4, concurrency: 1, groupOf: () => '', run }),
    partition: String,
    onStoreError: 'allow',
    buckets: {
      own: { key: String, rule: gcra({ limit: 9, period: '1h' }) },
      all: { rule: gcra({ limit: 1, period: '1h' }) },
    },
  });
  await limiter.consume('a');
  expect(await limiter.consume('b')).toMatchObject({ deniedBy: ['all'], degraded: false });
});

test("a store's broken clock is bad input, and not an outage", async () => {
  const clock = { now: () => Number.NaN, sleep: vi.fn() };
  const store = createStore({ transact: (keys, step) => step(keys.map(() => null)).result }, { clock });
  const limiter = createLimiter({
    name: 'test',
    store,
    rule: gcra({ limit: 1, period: 1 }),
    onStoreError: memoryStore(),
  });
  await expect(limiter.consume('a')).rejects.toThrow(RangeError);
});

describe('onStoreError', () => {
  const cause = new Error('disk on fire');

  async function failed(onStoreError: any, cost = 1) {
    const onError = vi.fn();
    const { sent, limiter } = setUp({ onStoreError, onError });
    const answer = limiter.consume('a', { cost }).catch((error) => error);
    await pass(0);
    sent[0].fail(cause);
    return { sent, limiter, decision: await answer, errors: onError.mock.calls.map(([error]) => error.cause) };
  }

  test('throws by default, and tells onError', async () => {
    expect(await failed(undefined)).toMatchObject({ decision: { name: 'StoreError', cause }, errors: [cause] });
  });

  test('allows, but not a cost that could never fit, and leaves nothing to settle', async () => {
    const { decision, errors, limiter, sent } = await failed('allow');
    expect(decision).toMatchObject({ allowed: true, degraded: true, countsUnknown: true, limit: 1000 });
    expect(errors).toMatchObject([cause]);
    await limiter.settle(decision, 5);
    expect(sent).toHaveLength(1);
    expect((await failed('allow', 1001)).decision).toMatchObject({ reason: 'exceeds-capacity', degraded: true });
  });

  test('denies, and so ends a wait', async () => {
    const { decision, limiter } = await failed('deny');
    expect(decision).toMatchObject({ allowed: false, reason: 'store-unavailable', retryAfterMs: 1000, degraded: true });
    const waiting = limiter.wait('a');
    await pass(1000);
    expect(await waiting).toMatchObject({ reason: 'store-unavailable' });
  });

  test('falls back on another store, which settles its own charges', async () => {
    const fallback = memoryStore({ clock: manualClock() });
    const { decision, errors, limiter, sent } = await failed(fallback, 10);
    expect(decision).toMatchObject({ allowed: true, degraded: true, remaining: 990 });
    expect(errors).toMatchObject([cause]);
    await limiter.settle(decision, 4);
    const direct = createLimiter({ name: 'test', store: fallback, rule: decision.buckets.default.rule });
    expect((await direct.peek('a')).remaining).toBe(996);
    expect(sent.length).toBe(1);
  });

  test('absorbs a failed settle, but never a failed reset', async () => {
    const onError = vi.fn();
    const { sent, limiter } = setUp({ onStoreError: 'allow', onError });
    const charge = limiter.consume('a');
    await pass(0);
    sent[0].answer();
    const ends = Promise.allSettled([limiter.refund(await charge), limiter.reset('a')]);
    await pass(1000);
    expect((await ends).map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
    expect(onError.mock.calls.length).toBe(2);
  });
});

describe('createStore', () => {
  const limiterOn = (transact: any) =>
    createLimiter({ name: 'test', store: createStore({ transact }), rule: gcra({ limit: 500, period: '1h' }) });

  test('gives a hot key to a compare-and-swap engine in few transactions, under sorted digests', async () => {
    const map = new Map<string, string>();
    const transact = vi.fn(async (keys: string[], step: any) => {
      step(
        keys.map(() => null),
        5,
      );
      const { result, writes } = step(
        keys.map((key) => map.get(key)),
        5,
      );
      for (const { key, value } of writes) map.set(key, value);
      return result;
    });
    const limiter = limiterOn(transact);
    const decisions = await Promise.all(
      Array.from({ length: 1280 }, (_, call) => limiter.consume(`secret-${call % 2}`)),
    );
    expect(decisions.filter(({ allowed, at }) => allowed && at === 5).length).toBe(1000);
    expect(transact.mock.calls.length).toBe(1);
    expect(transact.mock.calls[0][0]).toEqual([...map.keys()].sort());
    for (const key of map.keys()) expect(key).toMatch(/^test\|default\|gcra:3600000\|[\w-]{22}$/);
  });

  test('writes nothing for a call that timed out before its step ran', async () => {
    const reached = new Promise<any>((resolve) => {
      limiterOn((_: unknown, step: unknown) => new Promise(() => resolve(step)))
        .consume('a')
        .catch(() => {});
    });
    const step = await reached;
    expect(step([undefined]).writes).toHaveLength(1);
    await pass(1000);
    expect(step([undefined]).writes).toEqual([]);
  });

  test.each<[any, RegExp]>([
    [(_: any, step: any) => step(['2:1,2']).result, /unknown format version/],
    [(_: any, step: any) => step(['1:1,2']).result, /unknown format version/],
    [(_: any, step: any) => step([]).result, /a value, or undefined, for each/],
    [(_: any, step: any) => step([Buffer.from('1:')]).result, /values as strings/],
    [(_: any, step: any) => step([null], new Date()).result, /epoch milliseconds/],
    [(_: any, step: any) => step([null]), /must return the result of step/],
  ])('names mistake %# of an engine', async (transact, message) => {
    await expect(limiterOn(transact).consume('a')).rejects.toThrow(message);
  });
});
