import { concurrency, createLimiter, type Decision, gcra, type Limiter, manualClock } from '@sluicegate/core';
import { memoryStore } from '@sluicegate/memory';
import { startRedis } from '@sluicegate/servers';
import { Redis } from 'ioredis';
import { afterAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { redisStore } from './index.js';

const server = await startRedis();
const redis = new Redis(server.url);
afterAll(async () => {
  redis.disconnect();
  await server.stop();
});
beforeEach(() => redis.flushall());

const START = 1e12;
const LEASE = 60_000;
const HEADER = { time: 1, sum: 9, held: 17, first: 25, count: 33, blockedUntil: 41, strikes: 57 };
const timeAt = (lease: number) => 73 + 24 * lease;
const weightAt = (lease: number) => timeAt(lease) + 16;

const doubles = (...values: number[]) => Buffer.from(Float64Array.from(values).buffer);
const valueIn = (format: number, ...values: number[]) => Buffer.concat([Buffer.of(format), doubles(...values)]);
const slotsKey = async () => (await redis.keys('*|slots:*'))[0];
const write = (at: number, value: number) => (key: string) => redis.setrange(key, at, doubles(value));
const usedOf = async (limiter: Limiter<string>) => (await limiter.peek('key')).buckets.default.used;
const damaged = { reason: { name: 'StoreError', message: expect.stringMatching(/slots.* is damaged/) } };

function randomFrom(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
}

/** A limiter that holds this many slots, which were taken a millisecond apart. */
async function holding(leases: number, client = redis) {
  const clock = manualClock(START);
  const store = redisStore(client, { clock });
  const rule = concurrency({ limit: 20_000, lease: LEASE });
  const limiter = createLimiter({ name: 'jobs', store, rule, timeout: '30s' });
  const slots: Decision[] = [];
  for (; slots.length < leases; clock.advance(1)) slots.push(await limiter.consume('key'));
  return { clock, store, rule, limiter, slots };
}

/** How often the scripts ran each command meanwhile. */
async function commandsOf(work: () => Promise<unknown>): Promise<Record<string, number>> {
  await redis.config('RESETSTAT');
  await work();
  const stats = (await redis.info('commandstats')).matchAll(/cmdstat_(\w+):calls=(\d+)/g);
  return Object.fromEntries([...stats].map(([, name, calls]) => [name, Number(calls)]));
}

test('slots are stored in format 3, and go with their last lease', async () => {
  const { clock, limiter, slots } = await holding(3);
  await limiter.release(slots[1]);
  await limiter.block('key', '1s');
  const key = await slotsKey();
  const stored = (await redis.getBuffer(key)) as Buffer;
  const [first, second, third] = [0, 1, 2].map((lease) => stored.readDoubleLE(timeAt(lease) + 8));
  expect(new Set([0, first, second, third]).size).toBe(4);
  const [header, hold] = [
    [START + 2, 2, 2, 0, 3],
    [START + 1003, 0, 0, 0],
  ];
  expect(stored).toEqual(valueIn(3, ...header, ...hold, START, first, 1, START + 1, second, 0, START + 2, third, 1));
  clock.advance(1000);
  await Promise.all([limiter.release(slots[0]), limiter.release(slots[2])]);
  expect(await redis.exists(key)).toBe(0);
});

test.each([3, 40])('the key of %i leases lasts until the newest ends', async (leases) => {
  const { clock, limiter, slots } = await holding(leases);
  const secondsLeft = async () => Math.round(((await redis.pttl(await slotsKey())) - 3_600_000) / 10_000) * 10;
  clock.advance(30_000);
  await limiter.renew(slots[1]);
  expect(await secondsLeft()).toBe(60);
  await limiter.release(slots[1]);
  expect(await secondsLeft()).toBe(30);
});

// The conformance suite's lists are short, so they are seldom read by pages, patched or compacted.
test.each([1, 2, 3])('a long list answers as memory does, with seed %i', async (seed) => {
  const random = randomFrom(seed);
  const clock = manualClock(START);
  const rule = concurrency({ limit: 400, lease: 3000 });
  const sides = [redisStore(redis, { clock }), memoryStore({ clock })].map((store) => ({
    limiter: createLimiter({ name: 'jobs', store, rule, timeout: '30s' }),
    slots: [] as Decision[],
  }));
  for (let round = 0; round < 400; round++) {
    clock.advance([0, 0, 1, 7, 150][random(5)] + (round % 150 === 149 ? 2500 : 0));
    const { length } = sides[0].slots;
    const [kindOfAll, weight] = [random(6), 1 + random(3)];
    const calls = Array.from({ length: 1 + random(40) }, () => ({
      kind: length === 0 ? 0 : kindOfAll < 3 ? kindOfAll : random(4),
      slot: length - 1 - random(Math.max(Math.min(length, 300), 1)),
      cost: { default: random(8) === 0 ? 1 + random(400) : weight },
    }));
    const distinct = calls.filter(
      (call, index) => calls.findIndex(({ slot }) => slot === call.slot) === index || !call.kind,
    );
    const answers = [];
    for (const { limiter, slots } of sides) {
      const results = await Promise.all(
        distinct.map(({ kind, slot, cost }) => {
          if (kind === 1) return limiter.release(slots[slot]);
          if (kind === 2) return limiter.renew(slots[slot]);
          return kind === 0 ? limiter.consume('key', { cost }) : limiter.peek('key', { cost });
        }),
      );
      slots.push(
        ...(results.filter((result, at) => distinct[at].kind === 0 && (result as Decision).allowed) as Decision[]),
      );
      answers.push(JSON.stringify(results));
    }
    expect(answers[0], `round ${round}`).toBe(answers[1]);
  }
});

describe.each([
  ['ten a millisecond', 10],
  ['all at once', 10_000],
])('of 10,000 leases, taken %s', (_, atOnce) => {
  test('a take, a renewal and a release read only a few pages', async () => {
    const { clock, limiter, slots } = await holding(0);
    for (; slots.length < 10_000; clock.advance(1)) {
      slots.push(...(await Promise.all(Array.from({ length: atOnce }, () => limiter.consume('key')))));
    }
    const readsOf = async (work: () => Promise<boolean>) =>
      (await commandsOf(async () => expect(await work()).toBe(true))).getrange;
    const random = randomFrom(1);
    for (let round = 0; round < 50; round++, clock.advance(1)) {
      expect(await readsOf(async () => (await limiter.consume('key')).allowed)).toBeLessThanOrEqual(3);
      expect(await readsOf(() => limiter.renew(slots.shift() as Decision))).toBeLessThanOrEqual(4);
      const [slot] = slots.splice(random(slots.length), 1);
      expect(await readsOf(() => limiter.release(slot))).toBeLessThanOrEqual(25);
    }
    expect(await usedOf(limiter)).toBe(10_000);
  });
});

test('a list whose leases keep being renewed stays short', async () => {
  const { clock, limiter, slots } = await holding(50);
  for (let round = 0; round < 20; round++, clock.advance(1)) {
    await Promise.all(slots.slice(1).map((slot) => limiter.renew(slot)));
    expect(await redis.strlen(await slotsKey())).toBeLessThanOrEqual(timeAt(108));
  }
  expect(await usedOf(limiter)).toBe(50);
});

test("a waiter's look at a missing count of slots is one command", async () => {
  const limiter = createLimiter({ name: 'jobs', store: redisStore(redis), rule: gcra({ limit: 10, period: '1h' }) });
  await limiter.wait('key');
  const { exists, getrange } = await commandsOf(() => limiter.wait('key'));
  expect([exists, getrange]).toEqual([1, undefined]);
});

test.each(['set', 'setrange', 'pexpire'])('without %s, a long list is not half written', async (command) => {
  await redis.call('ACL', 'SETUSER', command, 'on', '>secret', '~*', '+@all');
  const client = new Redis(server.url, { username: command, password: 'secret' });
  onTestFinished(() => client.disconnect());
  const { limiter } = await holding(40, client);
  const before = await redis.getBuffer(await slotsKey());
  await redis.call('ACL', 'SETUSER', command, `-${command}`);
  await expect(limiter.consume('key')).rejects.toThrow('ACL SETUSER');
  expect(await redis.getBuffer(await slotsKey())).toEqual(before);
});

describe('damage', () => {
  type Spoil = (key: string) => Promise<unknown>;
  const cut = (length: number) => async (key: string) => redis.set(key, await redis.getrangeBuffer(key, 0, length - 1));

  /** Every kind of call on the count must fail, charge no other bucket, and leave the count as it is. */
  async function expectContained(leases: number, spoil: Spoil) {
    await redis.flushall();
    const { limiter, store, rule, slots } = await holding(leases);
    const buckets = { rate: { rule: gcra({ limit: 10, period: '1h' }) }, default: { key: String, rule } };
    const layered = createLimiter({ name: 'jobs', store, buckets });
    const key = await slotsKey();
    await spoil(key);
    const before = await redis.dumpBuffer(key);
    expect(await Promise.allSettled([limiter.consume('key')])).toMatchObject([damaged]);
    const results = await Promise.allSettled([
      layered.consume('key'),
      limiter.peek('key'),
      limiter.renew(slots[0]),
      limiter.block('key', '1h'),
      layered.consume('other'),
    ]);
    expect(results).toMatchObject([damaged, damaged, damaged, damaged, { value: { buckets: { rate: { used: 1 } } } }]);
    expect(await redis.dumpBuffer(key)).toEqual(before);
  }

  test.each([-1, 0.5, Number.NaN, 1e300, Infinity])(
    '%d in the header or an outer lease fails its own calls',
    async (value) => {
      for (const leases of [2, 20]) {
        const places = [
          ...Object.values(HEADER),
          ...[0, leases - 1].flatMap((lease) => [timeAt(lease), weightAt(lease)]),
        ];
        for (const at of places) await expectContained(leases, write(at, value));
      }
    },
  );

  test.each<[string, number, Spoil]>([
    ['is of a later format', 2, (key) => redis.setrange(key, 0, '\x04')],
    ['is empty', 2, (key) => redis.set(key, '')],
    ['is of another type', 2, (key) => redis.multi().del(key).hset(key, 'a', 'b').exec()],
    ['is cut in its header', 2, cut(50)],
    ['is cut in its last lease', 2, cut(timeAt(2) - 1)],
    ['has lost its last pages', 40, cut(timeAt(20))],
    ['has bytes to spare', 2, (key) => redis.append(key, 'x')],
    ['has a sum above its only lease', 1, write(HEADER.sum, 2)],
    ['has a sum below its leases', 40, write(HEADER.sum, 39)],
    ['has a lease above its sum', 40, write(weightAt(0), 2)],
    ['has lost its first lease', 2, write(weightAt(0), 0)],
    ['holds more leases than it has', 2, write(HEADER.held, 3)],
    ['has a lease later than its time', 2, write(timeAt(1), START + 2)],
    ['is out of order', 2, write(timeAt(1), START - 1)],
  ])('a list that %s fails its own calls', (_, leases, spoil) => expectContained(leases, spoil));

  /** Slots as release 0.2 stored them: three entries that weigh 1, 2 and 3. */
  const oldLog = () => valueIn(1, START, 6, START, 0, 3, START - 2, 0, START - 1, 1, START, 3);

  test('the log that the next cases spoil is sound', async () => {
    const { limiter } = await holding(1);
    await redis.set(await slotsKey(), oldLog());
    expect(await usedOf(limiter)).toBe(6);
  });

  test.each<[string, Spoil]>([
    ['is cut', cut(41 + 16 * 3 - 1)],
    ['claims a hold that it lacks', (key) => redis.setrange(key, 0, '\x02')],
    ['has a total that is no number', write(9, Number.NaN)],
    ['has a start that is no number', write(41 + 16 + 8, Number.NaN)],
    ['has a start past its total', write(41 + 16 + 8, 1000)],
    ['has an entry later than its time', write(41 + 32, START + 1)],
    ['is out of order', write(41 + 16, START - 3)],
  ])('an old log that %s fails its own calls', (_, spoil) =>
    expectContained(1, (key) => redis.set(key, oldLog()).then(() => spoil(key))),
  );

  test('a lease in the middle fails the calls that come upon it, and its batch goes on', async () => {
    const { limiter, slots } = await holding(40);
    const key = await slotsKey();
    await write(weightAt(20), Number.NaN)(key);
    const before = await redis.getBuffer(key);
    const results = await Promise.allSettled([
      limiter.renew(slots[20]),
      limiter.consume('key'),
      limiter.consume('other'),
    ]);
    expect(results).toMatchObject([damaged, damaged, { value: { allowed: true } }]);
    expect(await redis.getBuffer(key)).toEqual(before);
  });

  test('a release that uncovers a damaged lease leaves the key and its TTL standing', async () => {
    const { limiter, slots } = await holding(40);
    const key = await slotsKey();
    await write(timeAt(38), -1)(key);
    expect(await limiter.release(slots[39])).toBe(true);
    expect(await Promise.allSettled([limiter.peek('key')])).toMatchObject([damaged]);
    expect(await redis.pttl(key)).toBeGreaterThan(3_600_000);
  });

  test('a sum that is too high is found when the leases end', async () => {
    const { clock, limiter } = await holding(40);
    await write(HEADER.sum, 41)(await slotsKey());
    clock.advance(LEASE);
    expect(await Promise.allSettled([limiter.consume('key')])).toMatchObject([damaged]);
  });

  test('a sum that is too high is found when the list is compacted', async () => {
    const { limiter, slots } = await holding(40);
    await write(HEADER.sum, 41)(await slotsKey());
    for (const slot of slots.slice(0, 25)) expect(await limiter.release(slot)).toBe(true);
    expect(await Promise.allSettled([limiter.consume('key')])).toMatchObject([damaged]);
  });
});
