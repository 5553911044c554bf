import { memoryStore } from '@sluicegate/memory';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { userEngine } from '../../test/user-engine.js';
import { concurrency, createBatchStore, createLimiter, gcra, slidingLog, systemClock } from '../index.js';

afterEach(() => vi.useRealTimers());

const TIMERS = ['setTimeout', 'clearTimeout'] as const;
const remote = () => createBatchStore({ batchSize: 8, concurrency: 1, run: userEngine(systemClock) });

describe.each([
  ['everything', [...TIMERS, 'Date', 'performance', 'queueMicrotask', 'setImmediate'] as const],
  ['timers and Date', [...TIMERS, 'Date'] as const],
  ['only timers', TIMERS],
])('with a tool that fakes %s', (_, toFake) => {
  test.each([memoryStore, remote])('maxWait ends a wait for a slot on time, on %o', async (makeStore) => {
    vi.useFakeTimers({ toFake: [...toFake] });
    const limiter = createLimiter({ name: 'test', store: makeStore(), rule: concurrency({ limit: 1, lease: '1d' }) });
    await limiter.consume('a');
    const ended = vi.fn();
    void limiter.wait('a', { maxWait: '1m' }).then(ended);
    await vi.advanceTimersByTimeAsync(55_000);
    expect(ended).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(5100);
    expect(ended).toHaveBeenCalledWith(expect.objectContaining({ allowed: false }));
  });
});

test.each([memoryStore, remote])(
  'a line follows timers and Date when performance is real, on %o',
  async (makeStore) => {
    vi.useFakeTimers({ toFake: [...TIMERS, 'Date'], now: 0 });
    const limiter = createLimiter({ name: 'test', store: makeStore(), rule: gcra({ limit: 1, period: '1m' }) });
    const times: number[] = [];
    const wait = (maxWait?: string) => void limiter.wait('a', { maxWait }).then(({ at }) => times.push(at));
    wait();
    wait();
    await vi.advanceTimersByTimeAsync(30_000);
    wait('91s');
    await vi.advanceTimersByTimeAsync(90_000);
    expect(times).toEqual([0, 60_000, 120_000]);
  },
);

test.each([memoryStore, remote])(
  'priority holds between lines that read Date differently, on %o',
  async (makeStore) => {
    vi.useFakeTimers();
    const rule = gcra({ limit: 5, period: '1h' });
    const buckets = { own: { key: String, rule }, all: { rule } };
    const limiter = createLimiter({ name: 'test', store: makeStore(), buckets });
    await limiter.consume('first', { cost: 3 });
    void limiter.wait('high', { priority: 1, cost: 4 });
    await vi.advanceTimersByTimeAsync(0);
    vi.setSystemTime(Date.now() - 1);
    const low = limiter.wait('low', { maxWait: 0 });
    await vi.advanceTimersByTimeAsync(0);
    expect((await low).allowed).toBe(false);
  },
);

test.each([memoryStore, remote])('a maxWait as long as the wait will do, on %o', async (makeStore) => {
  vi.useFakeTimers();
  const readFakeTime = performance.now.bind(performance);
  let readings = 0;
  // The real one has moved on a little at each reading.
  vi.spyOn(performance, 'now').mockImplementation(() => readFakeTime() + 0.001 * readings++);
  const limiter = createLimiter({ name: 'test', store: makeStore(), rule: gcra({ limit: 1, period: '1s' }) });
  await limiter.consume('a');
  const [tooShort, enough] = [999, 1000].map((maxWait) => limiter.wait('a', { maxWait }));
  expect(await tooShort).toMatchObject({ allowed: false, retryAfterMs: 1000 });
  await vi.advanceTimersByTimeAsync(1000);
  expect((await enough).allowed).toBe(true);
});

test("a slow answer to a waiter without maxWait does not shorten the next one's", async () => {
  vi.useFakeTimers();
  const run = vi.fn(userEngine(systemClock));
  const store = createBatchStore({ batchSize: 8, concurrency: 1, run });
  const limiter = createLimiter({ name: 'test', store, rule: slidingLog({ limit: 2, period: '1s' }) });
  await limiter.consume('a', { cost: 2 });
  const decide = run.getMockImplementation() as typeof run;
  run.mockImplementationOnce((batch) => decide(batch).then((reply) => systemClock.sleep(400).then(() => reply)));
  void limiter.wait('a');
  await vi.advanceTimersByTimeAsync(300);
  const second = limiter.wait('a', { maxWait: 900 });
  await vi.advanceTimersByTimeAsync(1000);
  expect((await second).allowed).toBe(true);
});

test('a silent store times out on time when a tool sets performance.now() back', async () => {
  const run = vi.fn(userEngine(systemClock));
  const store = createBatchStore({ batchSize: 8, concurrency: 1, run });
  const limiter = createLimiter({ name: 'test', store, rule: gcra({ limit: 9, period: '1m' }) });
  vi.useFakeTimers();
  vi.advanceTimersByTime(60_000);
  await limiter.consume('a');
  vi.useRealTimers().useFakeTimers();
  run.mockReturnValue(new Promise(() => {}));
  const failed = vi.fn();
  limiter.consume('a').catch(failed);
  await vi.advanceTimersByTimeAsync(1100);
  expect(failed).toHaveBeenCalled();
});

test('a sleep longer than a timer can be ends on time', async () => {
  vi.useFakeTimers();
  const woken = vi.fn();
  void systemClock.sleep(60 * 86_400_000).then(woken);
  await vi.advanceTimersByTimeAsync(60 * 86_400_000 - 1);
  expect(woken).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(woken).toHaveBeenCalled();
});
