import { createLimiter, fixedWindow, gcra, manualClock, slidingLog } from '@sluicegate/core';
import { startRedis } from '@sluicegate/servers';
import { Redis } from 'ioredis';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { eventually, opened, relayTo } from '../test/clients.js';
import { redisStore } from './index.js';

const server = await startRedis();
const redis = new Redis(server.url);
afterAll(async () => {
  redis.disconnect();
  await server.stop();
});
beforeEach(() => redis.flushall());

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const limiterWith = (rule: any, clock?: any, client = redis) =>
  createLimiter({ name: 'api', store: redisStore(client, { clock }), rule, timeout: '10s' });
/** How many bytes a log has for its hold and its raises. */
const extraOf = (log: Buffer) => log.readUInt32LE(log.length - 9);
const onlyKey = async () => (await redis.keys('*:api|*'))[0];
const stored = async () => (await redis.getBuffer(await onlyKey())) as Buffer;

async function expectKeptUntil(end: number, slack = 1000) {
  const ttl = await redis.pttl(await onlyKey());
  expect(ttl).toBeGreaterThanOrEqual(end - Date.now() - 1);
  expect(ttl).toBeLessThanOrEqual(end - Date.now() + slack);
}

describe.each([
  ['gcra', gcra, 57],
  ['fixedWindow', (options: any) => fixedWindow({ ...options, anchor: Date.now() }), 25],
  ['slidingLog', slidingLog, 17],
] as [string, any, number][])('%s', (algorithm, ruleOf, bytesBeforeHold) => {
  const rate = { limit: 1, period: '1h' };

  test('a block alone makes a key that lasts as long, and unblocking removes it', async () => {
    const limiter = limiterWith(ruleOf(rate));
    const before = Date.now();
    await limiter.block('key', '5h');
    await expectKeptUntil(before + 5 * HOUR);
    await limiter.unblock('key');
    expect(await onlyKey()).toBeUndefined();
  });

  test('a key outlives both its usage and its block, whichever is written last', async () => {
    const limiter = limiterWith(ruleOf(rate));
    const { at, resetAfterMs } = await limiter.consume('key');
    await limiter.block('key', '1m');
    await expectKeptUntil(at + resetAfterMs);
    await limiter.block('key', '5h');
    await expectKeptUntil(at + 5 * HOUR);
    const charged = await limiter.charge('key');
    await expectKeptUntil(at + 5 * HOUR);
    await limiter.refund(charged);
    await expectKeptUntil(at + 5 * HOUR);
    await limiter.unblock('key');
    await expectKeptUntil(at + resetAfterMs);
  });

  test('a key outlives its strikes', async () => {
    const limiter = limiterWith(ruleOf({ ...rate, lockout: '2h' }));
    await limiter.consume('key');
    const { at } = await limiter.consume('key');
    await expectKeptUntil(at + 2 * HOUR + DAY);
  });

  test('a key outlives a charge that is booked', async () => {
    const limiter = limiterWith(ruleOf(rate));
    await limiter.consume('key');
    const { at, resetAfterMs } = await limiter.reserve('key', { maxWait: '2h' });
    expect(resetAfterMs).toBeGreaterThan(1.9 * HOUR);
    await expectKeptUntil(at + resetAfterMs);
  });

  test('a hold is stored only while it lasts', async () => {
    const clock = manualClock(Date.now() + HOUR / 2);
    const limiter = limiterWith(ruleOf({ limit: 10, period: '1d' }), clock);
    const expectHold = async (isHeld: boolean) => {
      const value = await stored();
      const holdBytes = isHeld ? 32 : 0;
      if (algorithm === 'slidingLog') expect(extraOf(value)).toBe(holdBytes);
      else expect([value[0], value.length]).toEqual([isHeld ? 2 : 1, bytesBeforeHold + holdBytes]);
    };
    await limiter.consume('key');
    await expectHold(false);
    await limiter.block('key', '1s');
    await expectHold(true);
    await limiter.unblock('key');
    await expectHold(false);
    await limiter.block('key', '1s');
    clock.advance(1000);
    await limiter.consume('key');
    await expectHold(false);
    expect((await limiter.peek('key')).buckets.default.used).toBe(2);
  });

  test.each([-1, 0.5, Number.NaN, Infinity])('%d in a hold fails only its own calls', async (damage) => {
    const limiter = limiterWith(ruleOf(rate));
    const bytes = Buffer.alloc(8);
    bytes.writeDoubleLE(damage);
    for (let field = 0; field < 4; field++) {
      await redis.flushall();
      await limiter.consume('key');
      await limiter.block('key', '1h');
      const key = await onlyKey();
      await redis.setrange(key, bytesBeforeHold + 8 * field, bytes);
      const before = await redis.getBuffer(key);
      const results = await Promise.allSettled([
        limiter.consume('key'),
        limiter.charge('key'),
        limiter.consume('other'),
      ]);
      expect(results.map(({ status }) => status)).toEqual(['rejected', 'rejected', 'fulfilled']);
      expect(await redis.getBuffer(key)).toEqual(before);
    }
  });

  test('a lock-out that is resent gets the reply that it lost, with the old hold', async () => {
    const clock = manualClock(Date.now());
    const relay = await relayTo(server);
    const client = opened(new Redis(relay.port, '127.0.0.1', { retryStrategy: () => 1 }));
    const limiter = limiterWith(ruleOf({ limit: 1, period: '1s', lockout: ['1m', '5m', '1h'] }), clock, client);
    await limiter.consume('key');
    await limiter.consume('key');
    clock.advance(60_000);
    await limiter.consume('key');
    const [link] = relay.links;
    link.loses = 'replies';
    const decision = limiter.consume('key');
    await eventually(() => expect(link.lostReplies).toBeGreaterThan(0));
    link.cut();
    expect(await decision).toMatchObject({ blocked: true, retryAfterMs: 300_000 });
    expect(await limiter.peek('key')).toMatchObject({ blocked: true, retryAfterMs: 300_000 });
  });
});

test('a long log keeps its hold and its raises apart', async () => {
  const clock = manualClock(0);
  const limiter = limiterWith(slidingLog({ limit: 5000, period: '1m' }), clock);
  const charges = [];
  for (let entry = 0; entry < 1100; entry++, clock.advance(1)) charges.push(await limiter.consume('key'));
  await limiter.block('key', '10s');
  await limiter.refund(charges[1]);
  await limiter.charge('key');
  expect(await limiter.peek('key')).toMatchObject({ retryAfterMs: 10_000, buckets: { default: { used: 1100 } } });
  await limiter.unblock('key');
  expect(extraOf(await stored())).toBe(32 + 16);
  expect(await limiter.peek('key')).toMatchObject({ allowed: true, buckets: { default: { used: 1100 } } });
  await limiter.block('key', '10m');
  clock.advance(59_600);
  await limiter.charge('key');
  expect(await limiter.peek('key')).toMatchObject({ retryAfterMs: 540_400, buckets: { default: { used: 401 } } });
  await limiter.unblock('key');
  expect(extraOf(await stored())).toBe(0);
  expect(await limiter.peek('key')).toMatchObject({ allowed: true, buckets: { default: { used: 401 } } });
});

test('a damaged log is neither booked nor locked out, and the rest of its batch is', async () => {
  const clock = manualClock(0);
  const limiter = limiterWith(slidingLog({ limit: 1, period: '1m', lockout: '1h' }), clock);
  await limiter.consume('key');
  const key = await onlyKey();
  await limiter.consume('other');
  // The oldest entry now starts at the total, so it weighs nothing.
  await redis.setrange(key, 17 + 40, Buffer.from(Float64Array.of(1).buffer));
  const before = await redis.getBuffer(key);
  const results = await Promise.allSettled([
    limiter.reserve('key', { maxWait: '1h' }),
    limiter.consume('key'),
    limiter.reserve('other', { maxWait: '1h' }),
  ]);
  expect(results).toMatchObject([{ status: 'rejected' }, { status: 'rejected' }, { value: { delayMs: 60_000 } }]);
  expect(await redis.getBuffer(key)).toEqual(before);
});

test("the server's wait for GCRA is exact at the greatest limits and periods", async () => {
  const clock = manualClock(0);
  for (let round = 1; round <= 200; round++) {
    await redis.flushall();
    const limit = 2 ** 48 - 1 - (round % 2) * round * 1_234_567_890_123;
    const period = 730 * DAY - round * 7919;
    const limiter = limiterWith(gcra({ limit, period, lockout: 1 }), clock);
    await limiter.consume('key', { cost: limit });
    clock.advance(round);
    // The unit that tips the wait over into the next millisecond is where rounding shows.
    const cost = Number((BigInt(limit) * BigInt(round * 299_999_999)) / BigInt(period)) + (round % 3);
    await limiter.consume('key', { cost });
    const exact = (BigInt(cost) * BigInt(period) + BigInt(limit - 1)) / BigInt(limit);
    expect((await stored()).readDoubleLE(57)).toBe(clock.now() - round + Number(exact));
  }
});
