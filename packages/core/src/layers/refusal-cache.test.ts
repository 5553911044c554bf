import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { memoryStore } from '@sluicegate/memory';
import { afterEach, expect, test, vi } from 'vitest';
import { userEngine } from '../../test/user-engine.js';
import { createBatchStore, createLimiter, gcra, manualClock, slidingLog } from '../index.js';

afterEach(() => vi.useRealTimers());

const perSecond = (limit: number) => slidingLog({ limit, period: '1s' });

/** Two stores on one server stand for two processes' connections. */
function setUp(options: any = { rule: perSecond(2) }, cacheRefusals: any = '100ms') {
  const clock = manualClock(0);
  const run = vi.fn(userEngine(clock));
  const limiterWith = (more: any) =>
    createLimiter({
      name: 'test',
      store: createBatchStore({ batchSize: 8, concurrency: 1, run }, { clock }),
      ...options,
      ...more,
    }) as any;
  return { clock, run, limiter: limiterWith({ cacheRefusals }), uncached: limiterWith({}) };
}

test('a repeat gets the answer that the store would give, without asking it, until the time is up', async () => {
  const { clock, run, limiter, uncached } = setUp();
  await limiter.consume('a', { cost: 2 });
  await limiter.consume('a');
  clock.advance(99);
  const truth = await uncached.consume('a');
  run.mockClear();
  expect(await limiter.consume('a')).toStrictEqual(truth);
  expect(run).not.toHaveBeenCalled();
  clock.advance(1);
  await limiter.consume('a');
  expect(run).toHaveBeenCalledTimes(1);
});

test('it is off by default, and never holds an admission, a peek or a wait', async () => {
  const { run, limiter, uncached } = setUp();
  for (let call = 0; call < 3; call++) await limiter.consume('a');
  for (let call = 0; call < 2; call++) await uncached.consume('a');
  await limiter.peek('a');
  await limiter.wait('a', { maxWait: 0 });
  expect(run).toHaveBeenCalledTimes(7);
});

test("it never outlasts the refusal's own wait", async () => {
  const { clock, limiter } = setUp(undefined, '1h');
  await limiter.consume('a', { cost: 2 });
  await limiter.consume('a');
  clock.advance(999);
  expect(await limiter.consume('a')).toMatchObject({ retryAfterMs: 1, at: 999 });
  clock.advance(1);
  expect((await limiter.consume('a')).allowed).toBe(true);
});

test('on real time, the wait counts from when the store was asked, however late it answered', async () => {
  vi.useFakeTimers({ now: 0 });
  const decide = userEngine({ now: () => Date.now() } as any);
  const run = async (batch: any) => {
    const reply = await decide(batch);
    vi.advanceTimersByTime(300);
    return reply;
  };
  const store = createBatchStore({ batchSize: 8, concurrency: 1, run });
  const limiter = createLimiter({ name: 'test', store, rule: perSecond(1), cacheRefusals: '1h' });
  await limiter.consume('a');
  expect(await limiter.consume('a')).toMatchObject({ at: 300, retryAfterMs: 700 });
  vi.advanceTimersByTime(400);
  expect(await limiter.consume('a')).toMatchObject({ allowed: true, at: 1000 });
});

test('another key, tenant, cost or rule is asked at once', async () => {
  const { limiter } = setUp({
    partition: (c: any) => c.tenant,
    buckets: { own: { key: (c: any) => c.key, rule: (c: any) => perSecond(c.limit) } },
  });
  const caller = { tenant: 'a', key: 'bc', limit: 3 };
  await limiter.consume(caller, { cost: 2 });
  const afterRefusal = async (subject: object, cost: number) => {
    expect((await limiter.consume(caller, { cost: 2 })).allowed).toBe(false);
    return (await limiter.consume(subject, { cost })).allowed;
  };
  expect(await afterRefusal({ ...caller, key: 'b' }, 2)).toBe(true);
  expect(await afterRefusal({ ...caller, tenant: 'ab', key: 'c' }, 2)).toBe(true);
  expect(await afterRefusal(caller, 1)).toBe(true);
  expect(await afterRefusal({ ...caller, limit: 5 }, 2)).toBe(true);
});

test.each(['refund', 'reset'])("a teammate's %s through any limiter of this process acts at once", async (call) => {
  const buckets = { user: { key: String, rule: perSecond(9) }, team: { key: () => 'team', rule: perSecond(1) } };
  const { limiter, uncached } = setUp({ buckets });
  const charge = await uncached.consume('teammate');
  expect((await limiter.consume('me')).allowed).toBe(false);
  const handingBack = call === 'refund' ? uncached.refund(charge) : uncached.reset('teammate', ['team']);
  expect((await limiter.consume('me')).allowed).toBe(true);
  await handingBack;
});

test('a refusal that was decided while a refund was on its way is not kept', async () => {
  const { run, limiter, uncached } = setUp({ rule: perSecond(1) });
  const charge = await uncached.consume('a');
  const decide = run.getMockImplementation() as any;
  let arrive = () => {};
  run.mockImplementationOnce((batch) => new Promise((resolve) => (arrive = () => resolve(decide(batch)))));
  const refund = uncached.refund(charge);
  expect((await limiter.consume('a')).allowed).toBe(false);
  arrive();
  await refund;
  expect((await limiter.consume('a')).allowed).toBe(true);
});

test('a refund for another key leaves a refusal cached', async () => {
  const { run, limiter } = setUp();
  await limiter.consume('a', { cost: 3 });
  await limiter.refund(await limiter.consume('b'));
  run.mockClear();
  expect(await limiter.consume('a', { cost: 3 })).toMatchObject({ reason: 'exceeds-capacity' });
  expect(run).not.toHaveBeenCalled();
});

test.each([
  [70_000, ''],
  [700, 'x'.repeat(8000)],
])('it has forgotten the first of %d refusals, and not the last', (count, padding) => {
  const inner = memoryStore({ clock: manualClock() });
  let asked = 0;
  const bind = (plan: any) => {
    const apply = inner.bind(plan);
    return (request: any) => {
      asked++;
      return apply(request);
    };
  };
  const store = { synchronous: true, clock: inner.clock, bind } as const;
  const limiter = createLimiter({ name: 'test', store, rule: gcra({ limit: 0, period: 1 }), cacheRefusals: '1h' });
  for (let key = 0; key < count; key++) limiter.allowSync(padding + key);
  limiter.allowSync(padding + (count - 1));
  expect(asked).toBe(count);
  limiter.allowSync(`${padding}0`);
  expect(asked).toBe(count + 1);
});

test("a fallback's refusal is not cached", async () => {
  const { run, limiter } = setUp({ rule: perSecond(2), onStoreError: 'deny' });
  run.mockRejectedValueOnce(new Error('down'));
  expect(await limiter.consume('a')).toMatchObject({ reason: 'store-unavailable' });
  expect((await limiter.consume('a')).allowed).toBe(true);
});

test('a bad duration is refused', () => {
  expect(() => setUp(undefined, true)).toThrow(/cacheRefusals must be whole milliseconds/);
});

test('a cached refusal does not keep alive the long text that its key was cut from', async () => {
  setFlagsFromString('--expose-gc');
  const heapUsed = () => runInNewContext('gc()') ?? process.memoryUsage().heapUsed;
  const store = memoryStore();
  const limiter = createLimiter({ name: 'test', store, rule: perSecond(1), cacheRefusals: '1h' });
  const before = heapUsed();
  for (let call = 0; call < 2000; call++) {
    const key = Buffer.alloc(50_000, `${call}-`).toString().slice(0, 20);
    await limiter.consume(key);
    await limiter.consume(key);
  }
  expect(heapUsed() - before).toBeLessThan(20e6);
  expect((await limiter.peek('key')).allowed).toBe(true);
});
