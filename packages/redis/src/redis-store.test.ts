import { createLimiter, fixedWindow, gcra, manualClock, type Store, slidingLog, systemClock } from '@sluicegate/core';
import { LATEST_TIME } from '@sluicegate/core/internal';
import { startRedis } from '@sluicegate/servers';
import { Redis } from 'ioredis';
import { afterAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { redisStore } from './index.js';

const server = await startRedis();
const redis = new Redis(server.url);
afterAll(async () => {
  redis.disconnect();
  await server.stop();
});
beforeEach(() => redis.flushall());

const rate = { limit: 100, period: '1h' };
const layered = (store: Store) =>
  createLimiter({
    name: 'api',
    store,
    buckets: {
      gcra: { key: String, rule: gcra(rate) },
      window: { key: String, rule: fixedWindow({ ...rate, period: 'month' }) },
      log: { key: String, rule: slidingLog(rate) },
    },
  });
const usage = async (limiter: ReturnType<typeof layered>, key = 'key') =>
  Object.values((await limiter.peek(key)).buckets).map(({ used }) => used);

async function userWithout(command: string) {
  await redis.call('ACL', 'SETUSER', `no-${command}`, 'on', '>secret', '~*', '+@all', `-${command}`);
  const client = new Redis(server.url, { username: `no-${command}`, password: 'secret' });
  onTestFinished(() => client.disconnect());
  return client;
}

test('keys are readable, prefixed and expiring, and expire no sooner than they stop counting', async () => {
  const client = new Redis(server.url, { keyPrefix: 'app:' });
  onTestFinished(() => client.disconnect());
  const { at, buckets } = await layered(redisStore(client, { prefix: 'limits:' })).consume('key');
  const keys = (await redis.keys('*')).sort();
  expect(keys.map((key) => key.replace(/[\w-]{16,}/, '#'))).toEqual([
    'app:limits:api|gcra|gcra:3600000|#',
    'app:limits:api|log|log:3600000|#',
    'app:limits:api|window|window:month:0:utc|#',
    'app:limits:reply|#|0',
  ]);
  const ttls = await Promise.all(keys.map((key) => redis.pttl(key)));
  const elapsed = Date.now() - at;
  for (const [index, { resetAfterMs }] of [buckets.gcra, buckets.log, buckets.window].entries()) {
    expect(ttls[index]).toBeGreaterThanOrEqual(resetAfterMs - elapsed);
    expect(ttls[index]).toBeLessThanOrEqual(resetAfterMs + 1);
  }
  expect(ttls[3]).toBeGreaterThan(0);
});

test('a busy GCRA key outlives its debt after every charge, but never a full refill', async () => {
  const limiter = createLimiter({ name: 'api', store: redisStore(redis), rule: gcra(rate) });
  for (let call = 0; call < 100; call++) {
    const { at, resetAfterMs } = await limiter.consume('key');
    const ttl = await redis.pttl((await redis.keys('*api*'))[0]);
    expect(ttl).toBeGreaterThanOrEqual(resetAfterMs - (Date.now() - at));
    expect(ttl).toBeLessThanOrEqual(3_600_001);
  }
});

test('with a clock, state is kept an extra hour, also when a long log is patched', async () => {
  const clock = manualClock(0);
  const limiter = createLimiter({ name: 'api', store: redisStore(redis, { clock }), rule: slidingLog(rate) });
  for (let call = 0; call < 50; call++, clock.advance(1)) await limiter.consume('key');
  const keys = (await redis.keys('*')).sort();
  expect(await Promise.all(keys.map(async (key) => Math.round((await redis.pttl(key)) / 60_000)))).toEqual([120, 60]);
});

test('peeks, denials and free calls write nothing', async () => {
  const limiter = layered(redisStore(redis));
  await Promise.all([limiter.peek('a'), limiter.consume('b', { cost: 101 }), limiter.consume('c', { cost: 0 })]);
  expect(await redis.dbsize()).toBe(0);
});

test('survives SCRIPT FLUSH, and leaves the client as it was', async () => {
  const properties = Object.keys(redis);
  const limiter = layered(redisStore(redis));
  await limiter.consume('key');
  await redis.script('FLUSH');
  await Promise.all(Array.from({ length: 70 }, () => limiter.consume('key')));
  expect(await usage(limiter)).toEqual([71, 71, 71]);
  expect(Object.keys(redis)).toEqual(properties);
});

test('a user who may not run TIME is told of the clock option, which works', async () => {
  const client = await userWithout('time');
  await expect(layered(redisStore(client)).consume('key')).rejects.toThrow(/refused TIME.*clock option/);
  expect((await layered(redisStore(client, { clock: systemClock })).consume('key')).remaining).toBe(99);
});

test.each(['mget', 'exists', 'getrange', 'evalsha'])(
  'a user who may not run %s is told what to grant',
  async (command) => {
    const limiter = layered(redisStore(await userWithout(command)));
    const error = await limiter.consume('key').catch((reason) => reason);
    const grants = /ACL SETUSER <user> (.*)/.exec(error.message)?.[1].split(' ') ?? [];
    await redis.call('ACL', 'SETUSER', `no-${command}`, '-@all', '+info', ...grants);
    await limiter.refund(await limiter.consume('key'));
    await limiter.consume('key');
    expect(await usage(limiter)).toEqual([1, 1, 1]);
  },
);

test('a prefix is stored as it was written', async () => {
  const prefix = 'é💧\r\n$5 ';
  await layered(redisStore(redis, { prefix })).consume('key');
  expect((await redis.keys('*')).map((key) => key.startsWith(prefix))).toEqual([true, true, true, true]);
});

test('limiters of any number of shapes send Redis a bounded number of scripts', async () => {
  await redis.script('FLUSH');
  const store = redisStore(redis);
  for (let shape = 0; shape < 100; shape++) {
    const rules = [...shape.toString(3)].map((digit) => [gcra, fixedWindow, slidingLog][Number(digit)](rate));
    const buckets = Object.fromEntries(rules.map((rule, index) => [`b${index}`, { key: String, rule }]));
    expect((await createLimiter({ name: `shape${shape}`, store, buckets }).consume('key')).remaining).toBe(99);
  }
  expect(Number(/number_of_cached_scripts:(\d+)/.exec(await redis.info('memory'))?.[1])).toBeLessThanOrEqual(66);
});

test.each(['set', 'setrange', 'pexpire'])('a script that may not run %s leaves no half charge', async (command) => {
  const clock = manualClock(0);
  const limiter = layered(redisStore(redis, { clock }));
  for (let call = 0; call < 40; call++, clock.advance(1)) await limiter.consume('key');
  const hobbled = layered(redisStore(await userWithout(command), { clock }));
  const results = await Promise.allSettled([hobbled.consume('key'), hobbled.reset('key', ['window'])]);
  expect(results.map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  expect(await usage(limiter)).toEqual([40, 40, 40]);
});

test.each(['set', 'setrange'])('without %s, one new count beside one in use is not half charged', async (command) => {
  const rule = fixedWindow({ limit: 100, period: 'year' });
  const buckets = { own: { key: String, rule }, shared: { rule } };
  const limiter = createLimiter({ name: 'api', store: redisStore(await userWithout('flushall')), buckets });
  await limiter.consume('first');
  await redis.call('ACL', 'SETUSER', 'no-flushall', `-${command}`);
  await expect(limiter.consume('second')).rejects.toThrow('ACL SETUSER');
  expect(await usage(limiter, 'second')).toEqual([0, 1]);
});

test("a reply's key keeps its TTL when a later batch makes a count", async () => {
  const limiter = createLimiter({ name: 'api', store: redisStore(redis), rule: gcra(rate) });
  await limiter.consume('first');
  await limiter.consume('second');
  const [replyKey] = await redis.keys('*reply*');
  expect(await redis.pttl(replyKey)).toBeGreaterThan(5000);
});

test.each([
  ['a later version', (key: string) => redis.setrange(key, 0, '\x04')],
  ['format 2 without its hold', (key: string) => redis.setrange(key, 0, '\x02')],
  ['a cut value', (key: string) => redis.set(key, '\x01abc')],
  ['an empty value', (key: string) => redis.set(key, '')],
  ['another type', (key: string) => redis.multi().del(key).hset(key, 'a', 'b').exec()],
])('%s fails its own calls clearly, and charges nothing', async (_, spoil) => {
  const limiter = layered(redisStore(redis));
  for (const bucket of ['gcra', 'window', 'log'] as const) {
    await redis.flushall();
    await limiter.consume('key');
    const keys = await redis.keys('*api*');
    await spoil(keys.find((key) => key.includes(`|${bucket}|`)) as string);
    const before = await Promise.all(keys.map((key) => redis.dumpBuffer(key)));
    const [spoiled, other] = await Promise.allSettled([limiter.consume('key'), limiter.consume('other')]);
    expect(spoiled).toMatchObject({
      reason: { message: expect.stringMatching(`api.${bucket}.*unknown format version`) },
    });
    expect(other).toMatchObject({ value: { allowed: true } });
    expect(await Promise.all(keys.map((key) => redis.dumpBuffer(key)))).toEqual(before);
  }
});

test.each([
  ['gcra', 'repaid', 25, 3_600_000],
  ['log', 'time', 25, LATEST_TIME],
  ['log', 'newest', 41, LATEST_TIME],
])('a %s whose %s has reached its bound is damaged', async (bucket, _, at, bound) => {
  const limiter = layered(redisStore(redis));
  await limiter.consume('key');
  const [key] = await redis.keys(`*|${bucket}|*`);
  const write = (value: number) => redis.setrange(key, at, Buffer.from(Float64Array.of(value).buffer));
  await write(bound - 1);
  expect((await limiter.peek('key')).allowed).toBe(true);
  await write(bound);
  await expect(limiter.consume('key')).rejects.toThrow(/is damaged/);
  expect((await redis.getrangeBuffer(key, at, at + 7)).readDoubleLE()).toBe(bound);
});

test('a rule that shortens its period does not find the longer one repaid past its bound', async () => {
  const clock = manualClock(0);
  const rule = (period: string) => gcra({ limit: 1, period, burst: 5 });
  const limiter = createLimiter({
    name: 'api',
    store: redisStore(redis, { clock }),
    buckets: { plan: { key: () => 'key', rule } },
  });
  await limiter.consume('1h');
  clock.advance(3_599_999);
  expect((await limiter.consume('1h')).remaining).toBe(3);
  expect((await limiter.consume('1s')).remaining).toBe(4);
  expect((await limiter.consume('1h')).remaining).toBe(2);
});

test('the longest booking from the latest time leaves a log within its bound', async () => {
  const store = redisStore(redis, { clock: manualClock(2 ** 52 - 1) });
  const limiter = createLimiter({ name: 'api', store, rule: slidingLog({ limit: 1, period: '730d' }) });
  await limiter.consume('key');
  expect((await limiter.reserve('key', { maxWait: '730d' })).delayMs).toBe(730 * 86_400_000);
  expect((await limiter.peek('key')).reason).toBe('limited');
});

test('at maxmemory, a call is charged in every bucket or in none', async () => {
  const limiter = layered(redisStore(redis, { clock: manualClock(0) }));
  const used = Number(/used_memory:(\d+)/.exec(await redis.info('memory'))?.[1]);
  await redis.config('SET', 'maxmemory', used + 400_000);
  onTestFinished(async () => void (await redis.config('SET', 'maxmemory', 0)));
  const results = await Promise.allSettled(Array.from({ length: 3000 }, (_, key) => limiter.consume(`${key}`)));
  await redis.config('SET', 'maxmemory', 0);
  expect(results[0].status).toBe('fulfilled');
  expect(results.find(({ status }) => status === 'rejected')).toMatchObject({
    reason: { message: expect.stringContaining('OOM') },
  });
  expect(await Promise.all(results.map((_, key) => usage(limiter, `${key}`)))).toEqual(
    results.map(({ status }) => Array(3).fill(status === 'fulfilled' ? 1 : 0)),
  );
});

test('bad options are refused', () => {
  expect(() => redisStore('redis://:secret@host' as any)).toThrow(/or \{ sendCommand \}, got a string$/);
  expect(() => redisStore(redis, { prefix: 1 } as any)).toThrow(/prefix must be a string/);
  expect(() => redisStore(redis, { keyPrefix: 'a' } as any)).toThrow(/no option 'keyPrefix'/);
});
