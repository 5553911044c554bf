import { setImmediate as turn } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { userEngine } from '../../test/user-engine.js';
import {
  createBatchStore,
  createLimiter,
  createStore,
  fixedWindow,
  gcra,
  manualClock,
  slidingLog,
  unlimited,
} from '../index.js';

const rule = slidingLog({ limit: 100, period: '1h' });

/** Its transactions last until `finish` is called, or not at all between `flow` and `hold`. */
function setUp(keysPerTransaction: number | undefined) {
  const clock = manualClock(0);
  const values = new Map<string, string | undefined>();
  const open: { keys: readonly string[]; finish(): void }[] = [];
  const seen: (readonly string[])[] = [];
  let isHeld = true;
  const store = createStore(
    {
      async transact(keys, step) {
        seen.push(keys);
        const { result, writes } = step(keys.map((key) => values.get(key)));
        if (isHeld) await new Promise<void>((finish) => open.push({ keys, finish }));
        for (const { key, value } of writes) values.set(key, value);
        return result;
      },
    },
    { clock, keysPerTransaction },
  );
  const flow = () => {
    isHeld = false;
    for (const { finish } of open.splice(0)) finish();
  };
  const hold = () => (isHeld = true);
  return { clock, store, open, seen, flow, hold, common: { name: 'test', store, timeout: '1m' } };
}

test('transactions on different keys run side by side, and those on one key never do', async () => {
  const { common, open, seen, flow } = setUp(1);
  const limiter = createLimiter({ ...common, rule });
  const calls = [...'abcabc'].map((key, index) => limiter.consume(key, { cost: index + 1 }));
  await vi.waitUntil(() => open.length === 3);
  calls.push(limiter.consume('a'), limiter.consume('d'));
  await vi.waitUntil(() => open.length === 4);
  expect(new Set(open.flatMap(({ keys }) => keys)).size).toBe(4);
  flow();
  expect((await Promise.all(calls)).map(({ remaining }) => 100 - remaining)).toEqual([1, 2, 3, 5, 7, 9, 6, 1]);
  expect(seen.map((keys) => keys.length)).toEqual([1, 1, 1, 1, 1]);
});

test("a receipt's correction, which knows only a digest, does not run beside a call on its key", async () => {
  const { common, open, seen, flow, hold } = setUp(1);
  const limiter = createLimiter({ ...common, rule });
  flow();
  const receipt = await limiter.receipt(await limiter.consume('a', { cost: 10 }));
  hold();
  const calls = Promise.all([limiter.consume('a'), limiter.refund(receipt)]);
  await vi.waitUntil(() => open.length === 2);
  open.find(({ keys }) => keys[0].includes('#receipt'))?.finish();
  await turn();
  void limiter.consume('b');
  await vi.waitUntil(() => open.some(({ keys }) => !keys[0].includes('#receipt') && keys[0] !== seen[0][0]));
  flow();
  await calls;
  expect((await limiter.peek('a')).remaining).toBe(99);
});

test('calls merge up to the limit of keys', async () => {
  const { common, seen, flow } = setUp(5);
  flow();
  const limiter = createLimiter({ ...common, buckets: { own: { key: String, rule }, all: { rule } } });
  const decisions = await Promise.all([...'abcdefghij'].map((key) => limiter.consume(key)));
  expect(decisions.map(({ buckets }) => buckets.all.used)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  expect(seen.map((keys) => keys.length)).toEqual([5, 5, 3]);
});

test('one key is enough for a day in Paris', async () => {
  const { common, flow } = setUp(1);
  flow();
  const limiter = createLimiter({
    ...common,
    rule: fixedWindow({ limit: 2, period: 'day', timeZone: 'Europe/Paris' }),
  });
  expect((await limiter.consume('a')).remaining).toBe(1);
});

test('with one key, a limiter of two buckets is refused when it is made', () => {
  const options = { buckets: { a: { key: String, rule }, b: { rule } } };
  const { common, store } = setUp(1);
  const refusal = /test: a call needs 2 keys at once, and the store's keysPerTransaction is 1/;
  expect(() => createLimiter({ ...common, ...options })).toThrow(refusal);
  expect(() => createLimiter({ ...setUp(undefined).common, ...options, onStoreError: store })).toThrow(refusal);
});

test("what only a rule's function shows is refused in the call, and is not taken for an outage", async () => {
  const { common, seen, flow } = setUp(1);
  flow();
  const buckets = { a: { key: String, rule }, b: { rule: (key: string) => (key === 'free' ? unlimited : rule) } };
  const limiter = createLimiter({ ...common, buckets, onStoreError: 'allow' });
  await expect(limiter.consume('both')).rejects.toThrow(RangeError);
  await expect(limiter.wait('both')).rejects.toThrow(RangeError);
  await expect(limiter.wait('both', { cost: 0 })).rejects.toThrow(RangeError);
  expect(seen).toEqual([]);
  expect((await limiter.consume('free')).remaining).toBe(99);
});

test('a fallback with one key answers a wait', async () => {
  const { common, store, flow } = setUp(1);
  flow();
  const down = createStore({ transact: () => Promise.reject(new Error('down')) });
  const limiter = createLimiter({ ...common, store: down, onStoreError: store, rule });
  expect(await limiter.wait('key')).toMatchObject({ allowed: true, degraded: true, remaining: 99 });
});

test("with one key, waiters still leave room for another process's claim", async () => {
  const clock = manualClock(0);
  const run = userEngine(clock);
  const process = () => {
    const store = createBatchStore({ batchSize: 8, concurrency: 1, countsAtOnce: 1, run }, { clock });
    return createLimiter({ name: 'test', store, rule: gcra({ limit: 1, period: '1s', burst: 4 }), timeout: '1m' });
  };
  const [large, small] = [process(), process()];
  await small.consume('key', { cost: 4 });
  const waiting = large.wait('key', { cost: 4 });
  await clock.advanceAsync(3500);
  await small.consume('key', { cost: 3 });
  await clock.advanceAsync(1500);
  expect((await small.peek('key')).allowed).toBe(true);
  expect((await small.wait('key', { maxWait: 0 })).allowed).toBe(false);
  await clock.advanceAsync(4500);
  expect((await waiting).at).toBe(7000);
});

test.each([0, 1.5, '1', null])('keysPerTransaction of %j is refused', (keys) => {
  expect(() => setUp(keys as any)).toThrow(/keysPerTransaction must be a whole number from 1/);
});
