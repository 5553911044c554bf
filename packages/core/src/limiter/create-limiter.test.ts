import { memoryStore } from '@sluicegate/memory';
import { describe, expect, test, vi } from 'vitest';
import {
  applyRequest,
  type CountState,
  countState,
  createLimiter,
  createStore,
  fixedWindow,
  gcra,
  type Item,
  manualClock,
  type SyncStore,
  slidingLog,
  unlimited,
} from '../index.js';

const rule = slidingLog({ limit: 10, period: '1m' });
const bucket = { key: String, rule };
function untouchable() {
  const apply = vi.fn();
  return { synchronous: true, bind: () => apply, apply };
}

function limiterOf(options: any = { rule }): any {
  return createLimiter({ name: 'test', store: memoryStore({ clock: manualClock(60_000) }), ...options });
}

test('a decision is plain data', () => {
  expect(limiterOf().consumeSync('a', { cost: 3 })).toStrictEqual({
    allowed: true,
    bucket: 'default',
    limit: 10,
    remaining: 7,
    resetAfterMs: 60_000,
    at: 60_000,
    degraded: false,
    buckets: { default: { limit: 10, used: 3, remaining: 7, resetAfterMs: 60_000, rule } },
  });
});

describe('bad input', () => {
  test.each<[any, RegExp]>([
    [{ rule, name: undefined }, /name must be 1 to 64/],
    [{ rule, name: 'a b' }, /got 'a b'/],
    [{ rule, name: 'x'.repeat(65) }, /1 to 64/],
    [{ rule, name: 'a\n' }, /1 to 64/],
    [{}, /either rule or buckets, got neither/],
    [{ rule, buckets: { bucket } }, /got both/],
    [{ rule, store: memoryStore }, /store must come from.*got a function/],
    [{ rule, store: 'redis://:pw@host' }, /got a string$/],
    [{ rule, limit: 5 }, /no option 'limit'/],
    [{ rule: { limit: 5, period: '1m' } }, /must be a rule made by/],
    [{ rule: { ...rule, limit: -1 } }, /must be a rule made by/],
    [{ buckets: {} }, /1 to 32 buckets, got 0/],
    [{ buckets: [bucket] }, /an array/],
    [{ buckets: Object.fromEntries(Array.from({ length: 33 }, (_, n) => [`b${n}`, bucket])) }, /got 33/],
    [{ buckets: { 'a|b': bucket } }, /bucket's name/],
    [{ buckets: { a: { rule, key: 'a' } } }, /buckets.a.key must be a function/],
    [{ buckets: { a: { ...bucket, cost: 1 } } }, /no option 'cost'/],
    [{ rule, partition: 'acme' }, /partition must be a function/],
    [{ rule, timeout: '5' }, /timeout.*ambiguous/],
    [{ rule, onStoreError: 'open' }, /'throw', 'allow', 'deny' or another store, got 'open'/],
    [{ rule, onError: 1 }, /onError must be a function/],
    [{ rule, onDecision: 1 }, /onDecision must be a function/],
  ])('options %# are refused', (options, message) => expect(() => limiterOf(options)).toThrow(message));

  test.each(['consume', 'peek', 'wait'])('%s rejects before the store is touched, even under allow', async (call) => {
    const store = untouchable();
    const limiter = limiterOf({ rule, store, onStoreError: 'allow' });
    for (const key of [undefined, null, '', {}, ['a'], Number.NaN, Infinity, true, 5n]) {
      await expect(limiter[call](key)).rejects.toThrow(TypeError);
    }
    await expect(limiter[call]('secret'.repeat(2000))).rejects.toThrow(/^test: the key must .* got 12000 characters$/);
    for (const cost of [
      -1,
      0.5,
      Number.NaN,
      '1',
      null,
      2 ** 48,
      [1],
      new Map(),
      Promise.resolve(1),
      { default: -1 },
      { typo: 1 },
    ]) {
      await expect(limiter[call]('a', { cost })).rejects.toThrow(/^cost/);
    }
    await expect(limiter[call]('a', 5)).rejects.toThrow(/options object/);
    await expect(limiter[call]('a', { costs: 5 })).rejects.toThrow(/no option 'costs'/);
    expect(store.apply).not.toHaveBeenCalled();
  });

  test('an unknown plan, a missing key or a missing partition is an error', () => {
    const store = untouchable();
    const refuse = (options: any, message: RegExp) =>
      expect(() => limiterOf({ store, ...options }).consumeSync('secret')).toThrow(message);
    refuse({ rule: () => undefined }, /rule must return a rule.*got undefined/);
    refuse({ rule: async () => rule }, /got a promise/);
    refuse({ rule: (key: string) => key }, /got a string$/);
    refuse({ buckets: { a: bucket, b: { rule, key: () => undefined } } }, /buckets.b.key must be.*got undefined/);
    refuse({ rule, partition: () => '' }, /partition must be.*an empty string/);
    expect(store.apply).not.toHaveBeenCalled();
  });

  test('consumeSync refuses a store outside the process', () => {
    const transact = vi.fn();
    expect(() => limiterOf({ rule, store: createStore({ transact }) }).consumeSync('a')).toThrow(/synchronous store/);
    expect(transact).not.toHaveBeenCalled();
  });
});

test('unlimited calls no key function and touches no store', async () => {
  const [store, key] = [untouchable(), vi.fn()];
  const limiter = limiterOf({
    store,
    partition: key,
    buckets: { a: { key, scope: 'partition', rule: () => unlimited } },
  });
  const decision = await limiter.consume({}, { cost: 2 ** 47 });
  expect(decision).toMatchObject({ allowed: true, bucket: 'a', limit: Infinity, remaining: Infinity, resetAfterMs: 0 });
  await Promise.all([limiter.settle(decision, 5), limiter.reset({}), limiter.wait({})]);
  expect(store.apply.mock.calls).toEqual([]);
  expect(key.mock.calls).toEqual([]);
});

test('limit 0 blocks a key, whatever the burst or cost', () => {
  const limiter = limiterOf({ rule: gcra({ limit: 0, period: '1m', burst: 5 }) });
  expect(limiter.consumeSync('a', { cost: 0 })).toMatchObject({
    reason: 'exceeds-capacity',
    limit: 0,
    deniedBy: ['default'],
  });
});

test('buckets may be named like the properties of every object', () => {
  const limiter = limiterOf({ buckets: { ['__proto__']: bucket, constructor: bucket } });
  expect(Object.entries(limiter.consumeSync('a', { cost: { ['__proto__']: 4 } }).buckets)).toMatchObject([
    ['__proto__', { used: 4 }],
    ['constructor', { used: 1 }],
  ]);
});

test('a count goes by names, algorithm, period and offset, but not by limit or burst', () => {
  const store = memoryStore({ clock: manualClock(0) });
  const used = (options: any) => Object.values<any>(limiterOf({ store, ...options }).consumeSync('a').buckets)[0].used;
  const rate = { limit: 5, period: '1d' };
  const distinct = [
    gcra(rate),
    slidingLog(rate),
    fixedWindow(rate),
    gcra({ ...rate, period: '2d' }),
    fixedWindow({ ...rate, offset: '1h' }),
    fixedWindow({ ...rate, period: 'day' }),
    fixedWindow({ ...rate, period: 'day', anchor: 0 }),
  ].map((rule) => ({ rule }));
  const others = [
    { rule: gcra(rate), name: 'other' },
    { rule: gcra(rate), partition: () => 1 },
    { buckets: { b: { key: String, rule: gcra(rate) } } },
  ];
  expect([...distinct, ...others].map(used)).toEqual(Array(10).fill(1));
  expect(used({ rule: gcra({ limit: 9, period: '24h', burst: 3 }) })).toBe(2);
  expect(used({ buckets: { default: { key: String, rule: gcra(rate) } } })).toBe(3);
});

describe('settle', () => {
  test('works once, and only on the object that a charge returned', async () => {
    const limiter = limiterOf();
    const charge = await limiter.consume('a', { cost: 6 });
    for (const other of [await limiter.peek('a'), await limiter.consume('a', { cost: 6 })])
      await limiter.settle(other, 2);
    await expect(limiter.settle(charge, -1)).rejects.toThrow(/actualCost/);
    await expect(limiter.settle(charge)).rejects.toThrow(/actualCost/);
    await expect(limiter.refund(limiter.peek('a'))).rejects.toThrow(/got a promise/);
    expect((await limiter.peek('a')).remaining).toBe(4);
    charge.buckets.default.used = 1000;
    await Promise.all([limiter.settle(Object.freeze(charge), 5), limiter.refund(charge)]);
    expect((await limiter.peek('a')).remaining).toBe(5);
  });

  test('leaves unnamed buckets alone, and may pass the limit', async () => {
    const limiter = limiterOf({ buckets: { a: bucket, b: bucket } });
    await limiter.settle(await limiter.consume('k', { cost: 3 }), { a: 25 });
    expect(await limiter.peek('k', { cost: 0 })).toMatchObject({
      deniedBy: ['a'],
      buckets: { a: { used: 25, remaining: 0 }, b: { used: 3 } },
    });
  });

  test('goes to the store that made the charge', async () => {
    const [maker, other] = [limiterOf(), limiterOf()];
    await other.consume('a');
    await other.refund(await maker.consume('a'));
    expect((await maker.peek('a')).remaining).toBe(10);
    expect((await other.peek('a')).remaining).toBe(9);
  });
});

test('reset needs names when there are several buckets, and keys for those alone', async () => {
  const limiter = limiterOf({
    buckets: { user: { key: (s: any) => s.user, rule }, ip: { key: (s: any) => s.ip, rule } },
  });
  await limiter.consume({ user: 1, ip: 2 });
  for (const names of [undefined, [], 'user'])
    await expect(limiter.reset({ user: 1 }, names)).rejects.toThrow(/needs bucketNames/);
  await expect(limiter.reset({ user: 1 }, ['usr'])).rejects.toThrow(/'usr', but test has user, ip/);
  await limiter.reset({ user: 1 }, ['user', 'user']);
  expect((await limiter.peek({ user: 1, ip: 2 })).buckets).toMatchObject({ user: { used: 0 }, ip: { used: 1 } });
});

test('onDecision hears each charging call, and its failure goes to onError', async () => {
  const failure = new Error('metrics are down');
  const onDecision = vi
    .fn()
    .mockImplementationOnce(() => {
      throw failure;
    })
    .mockRejectedValueOnce(failure);
  const onError = vi.fn(() => {
    throw new Error('so are the logs');
  });
  const limiter = limiterOf({ rule, onDecision, onError });
  const decisions = [limiter.consumeSync('a'), await limiter.consume('a'), await limiter.wait('a')];
  await limiter.peek('a');
  expect(onDecision.mock.calls).toEqual(
    decisions.map((decision) => [decision, 'a', { cost: 1, durationMs: expect.any(Number) }]),
  );
  expect(onError.mock.calls).toEqual([[failure], [failure]]);
});

describe('allowSync', () => {
  test('charges every bucket or none, in the same counts as consume', () => {
    const limiter = limiterOf({ buckets: { own: bucket, all: { key: () => 'all', rule } } });
    expect(limiter.allowSync('a', { cost: 6 })).toBe(true);
    expect(limiter.allowSync('b', { cost: 5 })).toBe(false);
    expect(limiter.allowSync('b', { cost: { own: 11 } })).toBe(false);
    expect(limiter.consumeSync('b').buckets).toMatchObject({ own: { used: 1 }, all: { used: 7 } });
    expect(limiterOf({ rule: unlimited }).allowSync('a')).toBe(true);
  });

  test('tells onDecision, with a decision that cannot settle', async () => {
    const onDecision = vi.fn();
    const limiter = limiterOf({ rule, onDecision });
    limiter.allowSync('a');
    expect(onDecision).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ remaining: 9 }), 'a', {
      cost: 1,
      durationMs: expect.any(Number),
    });
    await limiter.refund(onDecision.mock.calls[0][0]);
    expect((await limiter.peek('a')).remaining).toBe(9);
  });

  test('follows onStoreError when the store is full', () => {
    const onFullStore = (onStoreError: unknown, cost = 1) => {
      const limiter = limiterOf({ rule, store: memoryStore({ maxKeys: 1 }), onStoreError });
      limiter.allowSync('first');
      return limiter.allowSync('second', { cost });
    };
    expect(() => onFullStore('throw')).toThrow(/full of live keys/);
    expect(onFullStore('allow')).toBe(true);
    expect(onFullStore('deny')).toBe(false);
    expect(onFullStore(memoryStore())).toBe(true);
  });

  test('refuses bad input, and a store or a fallback outside the process', () => {
    const remote = createStore({ transact: vi.fn() });
    expect(() => limiterOf().allowSync('')).toThrow(/an empty string/);
    expect(() => limiterOf().allowSync('a', { costs: 1 })).toThrow(/allowSync has no option 'costs'/);
    expect(() => limiterOf({ rule, store: remote }).allowSync('a')).toThrow(/allowSync needs a synchronous store/);
    expect(() => limiterOf({ rule, onStoreError: remote }).allowSync('a')).toThrow(/synchronous store/);
  });
});

test('a store is bound once, with the plan', () => {
  const inner = memoryStore();
  const store = { synchronous: true, bind: vi.fn((plan) => inner.bind(plan)) };
  const limiter = limiterOf({ store, buckets: { a: bucket, b: bucket }, partition: String, timeout: '2s' });
  for (const key of ['x', 'y']) limiter.consumeSync(key);
  expect(store.bind.mock.calls).toEqual([
    [
      { limiter: 'test', buckets: ['a', 'b'], fewestCounts: 2, partitioned: true, timeoutMs: 2000 },
      expect.any(Function),
    ],
  ]);
});

test('a store in the process can be written on applyRequest', async () => {
  const live = new Map<string, CountState>();
  const stateOf = ({ terms, key }: Item) => {
    if (!live.has(terms.series + key)) live.set(terms.series + key, countState(terms.algorithm));
    return live.get(terms.series + key) as CountState;
  };
  const store: SyncStore = { synchronous: true, bind: () => (one) => applyRequest(one, one.items.map(stateOf), 5) };
  const limiter = limiterOf({ rule, store });
  await limiter.settle(limiter.consumeSync('a', { cost: 6 }), 2);
  expect(limiter.consumeSync('a')).toMatchObject({ remaining: 7, at: 5 });
});
