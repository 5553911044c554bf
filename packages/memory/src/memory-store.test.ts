import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { concurrency, createLimiter, fixedWindow, gcra, manualClock, StoreError, slidingLog } from '@sluicegate/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { memoryStore } from './index.js';
import { hashOf, saltOf } from './places.js';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

function heapUsed() {
  collectGarbage();
  return process.memoryUsage().heapUsed;
}

function setUp(rule: any, maxKeys?: number) {
  const clock = manualClock(0);
  const store = memoryStore({ clock, maxKeys });
  return { clock, store, limiter: createLimiter({ name: 'test', store, rule }) };
}

test('peeks, denials and free calls store nothing', async () => {
  const { store, limiter } = setUp(gcra({ limit: 1, period: '1s' }));
  await Promise.all([limiter.peek('a'), limiter.consume('b', { cost: 2 }), limiter.consume('c', { cost: 0 })]);
  expect(store.size).toBe(0);
});

test('calls that find a large store full share the search for a dead key', () => {
  const { clock, limiter } = setUp(gcra({ limit: 1, period: '1s', burst: 9 }), 100_000);
  for (let key = 0; key < 100_000; key++) limiter.allowSync(key);
  for (let key = 1; key < 100_000; key++) limiter.allowSync(key);
  clock.advance(1000);
  for (let call = 0; call < 2; call++) expect(() => limiter.allowSync('new')).toThrow(/full/);
  expect(limiter.allowSync('new')).toBe(true);
});

test.each([gcra, slidingLog, fixedWindow])('when full it refuses new keys until one dies, on %o', (algorithm) => {
  const { clock, store, limiter } = setUp(algorithm({ limit: 2, period: '1s' }), 1000);
  for (let key = 0; key < 1000; key++) limiter.consumeSync(key, { cost: key === 500 ? 1 : 2 });
  expect(() => limiter.consumeSync('new')).toThrow(StoreError);
  expect(limiter.consumeSync(0).allowed).toBe(false);
  expect(limiter.consumeSync(500).allowed).toBe(true);
  clock.advance(999);
  expect(() => limiter.consumeSync('new')).toThrow(/full of live keys \(maxKeys is 1000\)/);
  clock.advance(1);
  for (let key = 1000; key < 2000; key++) limiter.consumeSync(key);
  expect(store.size).toBe(1000);
});

test('a call that does not fit in the store charges none of its buckets', async () => {
  const store = memoryStore({ maxKeys: 4 });
  const rule = slidingLog({ limit: 9, period: '1h' });
  const buckets = { all: { key: () => 1, rule }, a: { key: String, rule }, b: { key: String, rule } };
  const limiter = createLimiter({ name: 'test', store, buckets });
  limiter.consumeSync('first');
  expect(() => limiter.consumeSync('second')).toThrow(StoreError);
  expect(store.size).toBe(3);
  expect((await limiter.peek('first')).buckets.all.used).toBe(1);
});

test('a long key counts as one for each 64 characters', async () => {
  const { limiter } = setUp(gcra({ limit: 1, period: '1s' }), 3);
  limiter.consumeSync('x'.repeat(128));
  expect(() => limiter.consumeSync('y'.repeat(65))).toThrow(StoreError);
  expect(limiter.consumeSync('y'.repeat(64)).allowed).toBe(true);
  await limiter.reset('x'.repeat(128));
  expect(limiter.consumeSync('y'.repeat(65)).allowed).toBe(true);
});

test.each([0, 1])('a million dead keys go a little at a time, beside %d live ones', (live) => {
  const { clock, store, limiter } = setUp(slidingLog({ limit: 5, period: '1s' }));
  const before = heapUsed();
  for (let key = 0; key < 1_000_000; key++) limiter.consumeSync(key);
  clock.advance(999);
  if (live) limiter.consumeSync('steady');
  const drops = [];
  for (let call = 0; call < 400; call++) {
    const size = store.size;
    clock.advance(10);
    limiter.consumeSync('steady');
    drops.push(size - store.size);
  }
  // With no live row, a table is let go whole, at no cost.
  if (live) expect(Math.max(...drops)).toBeLessThanOrEqual(8192);
  expect(heapUsed() - before).toBeLessThan(8e6);
  expect(store.size).toBe(1);
});

test('a key cut from a long string does not keep that string alive', () => {
  const { store, limiter } = setUp(gcra({ limit: 1, period: '1h' }));
  const before = heapUsed();
  for (let key = 0; key < 500; key++) limiter.consumeSync(`${key}${'x'.repeat(100_000)}`.slice(0, 30));
  expect(heapUsed() - before).toBeLessThan(5e6);
  expect(store.size).toBe(500);
});

test('sweeps and resets move rows without mixing up or losing a count', async () => {
  const run = fc.record({
    from: fc.nat(1500),
    length: fc.nat(600),
    tenant: fc.nat(2),
    gap: fc.nat(700),
    reset: fc.nat(4),
  });
  const property = fc.asyncProperty(
    fc.constantFrom(gcra, slidingLog),
    fc.array(run, { maxLength: 25, size: 'max' }),
    async (algorithm, runs) => {
      const clock = manualClock(0);
      const store = memoryStore({ clock, maxKeys: 1200 });
      const rule = algorithm({ limit: 1, period: 1500 });
      const limiters = [0, 1, 2].map((tenant) =>
        createLimiter({ name: 'test', store, rule, partition: tenant ? () => tenant : undefined }),
      );
      const ends = new Map<string, number>();
      for (const { from, length, tenant, gap, reset } of runs) {
        clock.advance(gap);
        for (const [id, end] of ends) if (end <= clock.now()) ends.delete(id);
        for (let key = from; key < from + length; key++) {
          const id = `${tenant}/${key}`;
          if (reset === 0) {
            ends.delete(id);
            await limiters[tenant].reset(key);
            continue;
          }
          if (!ends.has(id) && ends.size === 1200) {
            expect(() => limiters[tenant].consumeSync(key)).toThrow(StoreError);
            break;
          }
          const { allowed, resetAfterMs } = limiters[tenant].consumeSync(key);
          const end = ends.get(id) ?? clock.now() + 1500;
          if (allowed === ends.has(id) || clock.now() + resetAfterMs !== end) throw new Error(`wrong count for ${id}`);
          ends.set(id, end);
        }
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

describe('maxBytes', () => {
  const MAX_BYTES = 8e6;
  const day = (offset: number) => fixedWindow({ limit: 9, period: 'day', offset });
  const long = slidingLog({ limit: 1e6, period: '1d' });
  const daily = gcra({ limit: 9, period: '1d' });

  /** Every store stays alive, since one that was collected late would lower the next one's figure. */
  const stores: unknown[] = [];

  /** Calls until the store is full, and returns how many calls that took and what they left on the heap. */
  function fill(rule: (call: number) => any, key: (call: number) => any, partition?: any) {
    const clock = manualClock(0);
    const store = memoryStore({ clock, maxBytes: MAX_BYTES });
    stores.push(store);
    const limiter = createLimiter({ name: 'test', store, buckets: { own: { key, rule } }, partition });
    const before = heapUsed();
    let calls = 0;
    expect(() => {
      for (; calls < 2e6; calls++, clock.advance(1)) limiter.allowSync(calls);
    }).toThrow(/full of live keys \(maxBytes is 8000000\)/);
    return { calls, bytes: heapUsed() - before, clock, limiter };
  }

  test.each<[string, (call: number) => any, (call: number) => any, any?]>([
    ['keys', () => daily, (call) => `user-${call}`],
    ['long keys', () => daily, (call) => `${'💧'.repeat(500)}${call}`],
    ['tenants', () => daily, (call) => `user-${call}`, (call: number) => `a-tenant-of-its-own-${call}`],
    ['short logs', () => long, (call) => `user-${call}`],
    ['long logs', () => long, (call) => call % 100],
    ['offsets', day, (call) => `user-${call}`],
    ['periods', (call) => gcra({ limit: 1, period: 1e9 + call }), () => 'all'],
  ])('bounds a store of many %s, and does not stop far short', (_, rule, key, partition) => {
    const { bytes } = fill(rule, key, partition);
    expect(bytes).toBeLessThan(1.1 * MAX_BYTES);
    expect(bytes).toBeGreaterThan(0.5 * MAX_BYTES);
  });

  test('an offset for each customer costs no more than a key', () => {
    expect(fill(day, String).calls).toBe(fill(() => day(0), String).calls);
  });

  test('at the bound, only a call that needs more room fails, and room comes back as counts die', async () => {
    const { calls, clock, limiter } = fill(
      () => long,
      (call) => call % 100,
    );
    const used = async () => (await limiter.peek(calls)).buckets.own.used;
    const before = await used();
    expect(() => limiter.allowSync(calls)).toThrow(StoreError);
    expect(await used()).toBe(before);
    // Each of these takes the place of an entry that has expired.
    clock.set(86_400_000 + 100);
    for (let call = 0; call < 1000; call++, clock.advance(1)) expect(limiter.allowSync(call)).toBe(true);
    clock.advance(86_400_000);
    for (let call = 0; call < calls; call++, clock.advance(1)) limiter.allowSync(call);
    expect(await used()).toBe(before);
  });
});

test('one key under many offsets has a count for each', () => {
  const clock = manualClock(0);
  const store = memoryStore({ clock });
  const rule = (offset: number) => fixedWindow({ limit: 9, period: 10_000, offset });
  const limiter = createLimiter({ name: 'test', store, buckets: { own: { key: () => 'all', rule } } });
  for (let offset = 1; offset <= 3000; offset++) limiter.consumeSync(offset, { cost: 1 + (offset % 5) });
  clock.advance(1500);
  for (let offset = 1; offset <= 3000; offset++) {
    expect(limiter.consumeSync(offset + 10_000).buckets.own.used).toBe(offset > 1500 ? 2 + (offset % 5) : 1);
  }
});

/** Among 32-bit hashes, a pair turns up after about 80,000 tries. */
function collidingPair<T>(make: (number: number) => T, hash: (value: T) => number) {
  const seen = new Map<number, T>();
  for (let number = 1; ; number++) {
    const value = make(number);
    const earlier = seen.get(hash(value));
    if (earlier !== undefined) return [earlier, value];
    seen.set(hash(value), value);
  }
}

test('keys, tenants and offsets whose hashes collide have a count each', () => {
  const limiter = createLimiter({
    name: 'test',
    store: memoryStore({ clock: manualClock(0) }),
    partition: (call: any) => call.tenant ?? 'tenant',
    buckets: {
      own: {
        key: (call: any) => call.key ?? 'key',
        rule: (call: any) => fixedWindow({ limit: 9, period: 1e10, offset: call.offset ?? 0 }),
      },
    },
  });
  const number = (index: number) => 1e9 + index * 7919;
  const text = (index: number) => `${number(index)}`;
  const calls = [
    ...collidingPair(text, (key) => hashOf('tenant', key)).map((key) => ({ key })),
    ...collidingPair(text, (tenant) => hashOf(tenant, 'key')).map((tenant) => ({ tenant })),
    ...collidingPair(number, saltOf).map((offset) => ({ offset })),
  ];
  expect(calls.map((call) => limiter.consumeSync(call).remaining)).toEqual([8, 8, 8, 8, 8, 8]);
});

test('clear forgets every count, and makes room', async () => {
  const { store, limiter } = setUp(gcra({ limit: 1, period: '1h' }), 2);
  limiter.consumeSync('spent');
  await limiter.block('blocked', '1h');
  store.clear();
  expect(store.size).toBe(0);
  expect(limiter.allowSync('spent')).toBe(true);
  expect(limiter.allowSync('blocked')).toBe(true);
});

test('clear ends cached refusals and wakes waiters', async () => {
  const store = memoryStore({ clock: manualClock(0) });
  const limiter = createLimiter({ name: 'test', store, rule: gcra({ limit: 1, period: '1h' }), cacheRefusals: '1h' });
  for (const key of 'aab') limiter.allowSync(key);
  const waiting = limiter.wait('b');
  store.clear();
  expect(limiter.allowSync('a')).toBe(true);
  expect((await waiting).allowed).toBe(true);
});

test('a hold outlives its usage and the rows around it, and is freed when it ends', async () => {
  const { clock, store, limiter } = setUp(gcra({ limit: 1, period: '1s' }));
  for (let key = 0; key < 1000; key++) limiter.allowSync(key);
  for (let key = 0; key < 1000; key += 7) await limiter.block(key, 60_000 + key);
  const sweepAfter = async (ms: number) => {
    clock.advance(ms);
    for (let call = 0; call < 20; call++) await limiter.peek('other');
  };
  await sweepAfter(5000);
  expect(store.size).toBe(143);
  for (let key = 0; key < 1000; key++) {
    expect((await limiter.peek(key)) as any).toSatisfy(
      (d: any) => d.retryAfterMs === (key % 7 ? undefined : 55_000 + key),
    );
  }
  await sweepAfter(60_000);
  expect(store.size).toBe(0);
});

test('holds count against maxBytes, and a lock-out that has no room is still a refusal', async () => {
  const store = memoryStore({ clock: manualClock(0), maxBytes: 20_000 });
  const limiter = createLimiter({ name: 'test', store, rule: gcra({ limit: 1, period: '1h', lockout: '1d' }) });
  for (let key = 0; key < 150; key++) limiter.allowSync(key);
  const refusals = Array.from({ length: 150 }, (_, key) => limiter.consumeSync(key) as any);
  expect(refusals[0].blocked).toBe(true);
  expect(refusals[149].blocked).toBe(undefined);
  expect(refusals[149].reason).toBe('limited');
  await expect(limiter.block(149, '1h')).rejects.toThrow(/maxBytes/);
  await limiter.unblock(0);
  await limiter.block(149, '1h');
});

test('a reset of slots keeps old holders from new slots in a full store too', async () => {
  const store = memoryStore({ clock: manualClock(0), maxBytes: 20_000 });
  const limiter = createLimiter({ name: 'test', store, rule: concurrency({ limit: 1 }) });
  const old = limiter.consumeSync('key');
  const filler = createLimiter({ name: 'filler', store, rule: gcra({ limit: 1, period: '1h' }) });
  expect(() => Array.from({ length: 1000 }, (_, key) => filler.allowSync(key))).toThrow(/maxBytes/);
  await limiter.reset('key');
  for (const key of [0, 1]) await filler.reset(key);
  expect(limiter.consumeSync('key').allowed).toBe(true);
  expect(await limiter.release(old)).toBe(false);
});

test('resets of held slots do not take a store past maxBytes', async () => {
  const store = memoryStore({ clock: manualClock(0), maxBytes: 50_000 });
  const limiter = createLimiter({ name: 'test', store, rule: concurrency({ limit: 1 }) });
  let held = 0;
  expect(() => Array.from({ length: 1000 }, () => limiter.consumeSync(held) && held++)).toThrow(/maxBytes/);
  for (let key = 0; key < held; key++) await limiter.reset(key);
  // A store that had passed its bound would have no room for the slots that it has just freed.
  for (let key = 0; key < held; key++) expect(limiter.consumeSync(key).allowed).toBe(true);
});

test('bad options are refused', () => {
  expect(() => memoryStore({ maxBytes: '1GB' } as any)).toThrow(/maxBytes must be a whole number/);
  expect(() => memoryStore({ maxKeys: 0 })).toThrow(RangeError);
  expect(() => memoryStore({ max: 5 } as any)).toThrow(/no option 'max'/);
  expect(() => memoryStore({ clock: Date } as any)).toThrow(/now\(\) and sleep/);
});

describe('receipts', () => {
  function setUpFull(maxBytes: number) {
    const clock = manualClock(0);
    const store = memoryStore({ clock, maxBytes });
    const limiter = createLimiter({ name: 'test', store, rule: () => gcra({ limit: 2 ** 40, period: '1d' }) });
    async function fill() {
      const receipts: string[] = [];
      for (;;) {
        const decision = limiter.consumeSync('key');
        try {
          receipts.push(await limiter.receipt(decision, { validFor: '1m' }));
        } catch (error) {
          return { receipts, decision, error };
        }
      }
    }
    return { clock, store, limiter, fill };
  }

  test('stay within maxBytes, and one that has no room leaves the right with its decision', async () => {
    const { limiter, fill } = setUpFull(8_000_000);
    const before = heapUsed();
    const { receipts, decision, error } = await fill();
    expect(heapUsed() - before).toSatisfy((bytes: number) => bytes > 2_000_000 && bytes < 8_000_000);
    expect(error).toBeInstanceOf(StoreError);
    expect([await limiter.refund(decision), await limiter.refund(receipts[0])]).toEqual([true, true]);
  });

  test.each(['expired', 'spent', 'cleared'])('give their room back once they are %s', async (how) => {
    const { clock, store, limiter, fill } = setUpFull(50_000);
    const { receipts } = await fill();
    if (how === 'expired') clock.advance(60_000);
    if (how === 'spent') for (const receipt of receipts) await limiter.refund(receipt);
    if (how === 'cleared') store.clear();
    for (let key = 0; key < 400; key++) expect(limiter.allowSync(key)).toBe(true);
    expect(await limiter.refund(receipts[0])).toBe(false);
  });
});
