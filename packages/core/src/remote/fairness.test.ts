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
} from '../index.js';

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => vi.useRealTimers());

const TRIP_MS = 50;
const pass = (ms: number) => vi.advanceTimersByTimeAsync(ms);
const many = <T>(count: number, make: (index: number) => T) => Array.from({ length: count }, (_, index) => make(index));
const rule = gcra({ limit: 1, period: '1h', burst: 1e6 });
const buckets = {
  token: { key: (caller: any) => caller.token, rule },
  team: { key: (caller: any) => caller.team, rule },
  all: { key: () => 'all', rule },
};
const { all: _, ...ownBuckets } = buckets;

/** A server that takes `tripOf` to answer, and notes its batches. */
function setUp(shape: Partial<BatchEngine> = {}, options: any = { buckets }, tripOf = (_: Batch) => TRIP_MS) {
  const decide = userEngine(manualClock());
  const [sent, inFlight] = [[] as Batch[], new Set<Batch>()];
  async function run(batch: Batch) {
    sent.push(batch);
    inFlight.add(batch);
    const reply = await decide(batch);
    await new Promise((resolve) => setTimeout(resolve, tripOf(batch)));
    inFlight.delete(batch);
    return reply;
  }
  const store = createBatchStore({ batchSize: 8, concurrency: 2, ...shape, run });
  const limiter: any = createLimiter({ name: 'test', store, timeout: '1h', ...options });
  /** How many round trips pass before the calls are answered. */
  async function tripsFor(...calls: Promise<unknown>[]) {
    let [trips, isOver] = [0, false];
    void Promise.all(calls).then(() => (isOver = true));
    for (; !isOver && trips < 1000; trips++) await pass(TRIP_MS);
    return trips;
  }
  return { limiter, sent, inFlight, tripsFor };
}

const exclusive = { route: () => ({ queue: '', group: '', exclusive: true }) };
const byTenant = { route: ({ items }: any) => ({ queue: '', group: items[0].partition }) };

describe.each<[string, Partial<BatchEngine>]>([
  ['a pipeline', {}],
  ['a server that locks rows', exclusive],
])('on %s', (_, shape) => {
  test.each<[string, (call: number) => any]>([
    ['one token, at changing costs', () => ({ token: 'loud', team: 'loud' })],
    ["a team's tokens in turn", (call) => ({ token: call % 3, team: 'loud' })],
    ["a team's ever new tokens", (call) => ({ token: call, team: 'loud' })],
  ])('a flood by %s costs a caller who shares a count with it a few round trips', async (_, flooder) => {
    const { limiter, tripsFor } = setUp(shape);
    const flood = many(2000, (call) => limiter.consume(flooder(call), { cost: 1 + (call % 2) }));
    await pass(120);
    for (const team of ['a', 'b', 'c']) {
      expect(await tripsFor(limiter.consume({ token: team, team }))).toBeLessThanOrEqual(3);
    }
    await tripsFor(...flood);
    expect(Math.max(...(await Promise.all(flood)).map(({ buckets }) => buckets.all.used))).toBe(3003);
  });

  test('calls made at once keep their order on a count that they share, even behind a flood', async () => {
    const { limiter, tripsFor } = setUp(shape);
    many(200, (call) => limiter.consume({ token: 'loud', team: 'loud' }, { cost: 1 + (call % 2) }));
    await pass(0);
    const calls = ['loud', 'a', 'loud', 'b', 'a', 'c'].map((team) => limiter.consume({ token: team, team }));
    await tripsFor(...calls);
    const usage = (await Promise.all(calls)).map(({ buckets }) => buckets.all.used);
    expect(usage).toEqual(usage.toSorted((a, b) => a - b));
  });

  test('equal calls do not travel as one past a call that shares a count with them', async () => {
    const { limiter, tripsFor } = setUp(shape);
    const calls = ['a', 'b', 'a'].map((team) => limiter.consume({ token: team, team }));
    await tripsFor(...calls);
    expect((await Promise.all(calls)).map(({ buckets }) => buckets.all.used)).toEqual([1, 2, 3]);
  });

  test("a key's equal calls travel as one, though other calls come between them", async () => {
    const { limiter, sent, tripsFor } = setUp(shape, { rule });
    const calls = many(5000, (call) => limiter.consume(call % 1000 === 500 ? call : 'hot'));
    expect(await tripsFor(...calls)).toBe(1);
    expect(sent.map(({ runs }) => runs.map(({ repeats }) => repeats))).toEqual([[4995, 1, 1, 1, 1, 1]]);
    expect((await calls[4999]).buckets.default.used).toBe(4995);
  });

  test.each([
    [1, [18]],
    [2 ** 48 - 1, [9, 9]],
  ])('so do equal charges of %d, while their sum is exact', async (cost, expected) => {
    const { limiter, sent, tripsFor } = setUp(shape, { rule });
    await tripsFor(...many(18, () => limiter.charge('hot', { cost })));
    expect(sent.flatMap(({ runs }) => runs.map(({ repeats }) => repeats))).toEqual(expected);
  });

  test.each([
    [{ rule }, [257, 36]],
    [{ buckets: { one: { key: String, rule }, two: { key: String, rule } } }, [129, 129, 28]],
  ])('so do equal bookings, up to what a server can book in one go: %#', async (counts, expected) => {
    const { limiter, sent, tripsFor } = setUp(shape, counts);
    await tripsFor(...many(300, () => limiter.reserve('hot', { maxWait: '1h' })));
    expect(sent.map(({ runs }) => runs[0].repeats)).toEqual(expected);
  });

  test('equal refunds do only while their sum is exact', async () => {
    const cost = 2 ** 48 - 1;
    const { limiter, sent, tripsFor } = setUp(shape, { rule: fixedWindow({ limit: cost, period: '1h' }) });
    const decisions = [];
    for (let round = 0; round < 18; round++) {
      const charge = limiter.consume('hot', { cost });
      await tripsFor(charge, limiter.reset('hot'));
      decisions.push(await charge);
    }
    sent.length = 0;
    await tripsFor(...decisions.map((decision) => limiter.refund(decision)));
    expect(sent.flatMap(({ runs }) => runs.map(({ repeats }) => repeats))).toEqual([9, 9]);
  });

  test.each(['renew', 'release', 'refund'])('calls of %s on slots never do', async (method) => {
    const { limiter, sent, tripsFor } = setUp(shape, { rule: concurrency({ limit: 3 }) });
    const taken = many(3, () => limiter.consume('hot'));
    await tripsFor(...taken);
    await tripsFor(...(await Promise.all(taken)).map((decision) => limiter[method](decision)));
    expect(sent.map(({ runs }) => runs.map(({ repeats }) => repeats))).toEqual([[3], [1, 1, 1]]);
  });

  test.each(['refund', 'reset', 'unblock'])('but calls of %s on a window do', async (method) => {
    const { limiter, sent, tripsFor } = setUp(shape, { rule: fixedWindow({ limit: 100, period: '1h' }) });
    const taken = many(100, () => limiter.consume('hot'));
    await tripsFor(...taken);
    const targets = method === 'reset' || method === 'unblock' ? taken.map(() => 'hot') : await Promise.all(taken);
    await tripsFor(...targets.map((target) => limiter[method](target)));
    expect(sent.map(({ runs }) => runs.map(({ repeats }) => repeats))).toEqual([[100], [100]]);
  });
});

test("a tenant's flood on ever new keys does not hold up another tenant, where each needs a batch of its own", async () => {
  const { limiter, sent, tripsFor } = setUp(byTenant, {
    buckets: { token: buckets.token },
    partition: (caller: any) => caller.team,
  });
  many(2000, (token) => limiter.consume({ token, team: 'loud' }));
  await pass(120);
  for (const team of ['a', 'b', 'c'])
    expect(await tripsFor(limiter.consume({ token: 1, team }))).toBeLessThanOrEqual(3);
  const loud = sent.filter(({ route }) => route.group === 'loud');
  expect(new Set(loud.map(({ runs }) => runs.length))).toEqual(new Set([8]));
});

test('a store on createStore gets the fair order too', async () => {
  vi.useRealTimers();
  let transactions = 0;
  const transact = async (keys: readonly string[], step: any) => {
    transactions++;
    return step(keys.map(() => undefined)).result;
  };
  const limiter = createLimiter({ name: 'test', store: createStore({ transact }), rule });
  const flood = many(6400, (call) => limiter.consume('loud', { cost: 1 + (call % 2) }));
  await limiter.consume('quiet');
  expect(transactions).toBeLessThanOrEqual(3);
  await Promise.all(flood);
  expect(transactions).toBeGreaterThan(99);
});

test('calls for a key in flight wait in the process, and the calls behind them go ahead', async () => {
  const isHot = ({ counts }: Batch) => counts.some(({ key }) => key === 'hot');
  const { limiter, inFlight, tripsFor } = setUp(exclusive, { rule }, (batch) => (isHot(batch) ? 2000 : TRIP_MS));
  limiter.consume('hot');
  await pass(0);
  const hot = limiter.consume('hot');
  expect(await tripsFor(...many(8, (key) => limiter.consume(key)))).toBe(1);
  expect(inFlight.size).toBe(1);
  expect(await tripsFor(hot)).toBe(79);
});

test('a call is not blocked for good by two others that hold its keys in turn', async () => {
  const { limiter, tripsFor } = setUp(exclusive, { buckets: ownBuckets });
  const keepBusy = async (caller: object) => {
    for (let call = 0; call < 100; call++) await limiter.consume(caller);
  };
  void keepBusy({ token: 'x', team: 'one' });
  await pass(TRIP_MS / 2);
  void keepBusy({ token: 'two', team: 'y' });
  await pass(1);
  expect(await tripsFor(limiter.consume({ token: 'x', team: 'y' }))).toBeLessThanOrEqual(3);
});

test('a full queue refuses the flood that filled it, and still takes other callers', async () => {
  const { limiter, tripsFor } = setUp({}, { buckets: ownBuckets });
  const fromFlood = (token: number) => limiter.consume({ token, team: 'loud' });
  many(250_000, fromFlood);
  const [loud, quiet] = [fromFlood(-1), limiter.consume({ token: 'a', team: 'a' })];
  await expect(loud).rejects.toThrow(/250000 calls are waiting/);
  expect(await tripsFor(quiet)).toBe(1);
});

describe.each(['batchSize', 'concurrency'] as const)('when %s grows', (grows) => {
  test('a distant server is not held to a fixed number of calls a round trip', async () => {
    const { limiter, tripsFor } = setUp({ grows }, { rule });
    expect(await tripsFor(...many(4000, (key) => limiter.consume(key)))).toBeLessThan(15);
  });

  test('a server that comes back from an outage is first given no more than at the start', async () => {
    let tripMs = TRIP_MS;
    const { limiter, inFlight, tripsFor } = setUp({ grows }, { rule, timeout: 2000 }, () => tripMs);
    await tripsFor(...many(4000, (key) => limiter.consume(key)));
    tripMs = 1e6;
    const lost = expect(limiter.consume('lost')).rejects.toThrow(/no answer/);
    await pass(3000);
    await lost;
    inFlight.clear();
    tripMs = TRIP_MS;
    await tripsFor(limiter.consume('probe'));
    many(4000, (key) => limiter.consume(key));
    await pass(0);
    expect([...inFlight].flatMap(({ runs }) => runs)).toHaveLength(16);
  });

  test('a server that is slow because it is busy is not given a long queue of its own', async () => {
    let freeAt = 0;
    const { limiter, tripsFor } = setUp({ grows }, { buckets: ownBuckets }, ({ runs }) => {
      freeAt = Math.max(freeAt, performance.now()) + runs.length;
      return freeAt - performance.now();
    });
    many(20_000, (token) => limiter.consume({ token, team: 'loud' }));
    await pass(3000);
    expect(await tripsFor(limiter.consume({ token: 'a', team: 'a' }))).toBeLessThanOrEqual(3);
  });
});
