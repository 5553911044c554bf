import * as current from 'sluicegate';
import { postgresStore } from 'sluicegate/postgres';
import { redisStore } from 'sluicegate/redis';
import * as last from 'sluicegate-0-1';
import { postgresStore as lastPostgresStore } from 'sluicegate-0-1/postgres';
import { redisStore as lastRedisStore } from 'sluicegate-0-1/redis';
import { describe, expect, test } from 'vitest';
import { mapEngine } from './map-engine.js';
import { startSharedServers } from './shared-servers.js';

const { redis, pool } = await startSharedServers();

const PERIOD = 100_000;
const limiterOf = (release: any, name: string, store: unknown) =>
  release.createLimiter({ name, store, rule: release.slidingLog({ limit: 1e6, period: PERIOD }), timeout: '30s' });

const redisKey = async (name: string) => (await redis.keys(`*:${name}|*`))[0];
const backends = {
  Redis: {
    open: (clock: any) => [redisStore(redis, { clock }), lastRedisStore(redis, { clock })],
    async entries(name: string) {
      const value = (await redis.getBuffer(await redisKey(name))) as Buffer;
      return Array.from({ length: value.readUInt32LE(value.length - 17) }, (_, at) =>
        value.toString('hex', 1 + 16 * at, 17 + 16 * at),
      );
    },
  },
  Postgres: {
    open: (clock: any) => [postgresStore(pool, { clock }), lastPostgresStore(pool, { clock })],
    async entries(name: string) {
      const sql = "SELECT time || ' ' || start || ' ' || xmin AS entry FROM sluicegate_entries WHERE id LIKE $1";
      return (await pool.query(sql, [`${name}|%`])).rows.map(({ entry }) => entry);
    },
  },
};

async function filled(backend: { open(clock: any): unknown[] }, name: string, length: number) {
  const clock = current.manualClock(1e12);
  const [ours, theirs] = backend.open(clock);
  const [limiter, old] = [limiterOf(current, name, ours), limiterOf(last, name, theirs)];
  const charges = [];
  for (let entry = 0; entry < length; entry++, clock.advance(1)) charges.push(await limiter.consume('key'));
  return { clock, limiter, old, charges };
}

describe.each(Object.entries(backends))('on %s', (_, backend) => {
  test('a refund rewrites at most 1,000 entries, wherever its own is', async () => {
    const { limiter, charges } = await filled(backend, 'deep', 4000);
    for (const place of [2000, 0, 1, 1999, 1501, 2990, 3500, 999]) {
      const before = new Set(await backend.entries('deep'));
      await limiter.refund(charges[place]);
      const rewritten = (await backend.entries('deep')).filter((entry: string) => !before.has(entry));
      expect(rewritten.length).toBeLessThanOrEqual(1000);
    }
    expect((await limiter.peek('key')).buckets.default.used).toBe(3992);
  });
});

test('on Postgres, format 2 is only for a refund behind more than 1,000 entries, and the last release refuses it', async () => {
  const { clock, limiter, old, charges } = await filled(backends.Postgres, 'formats', 1003);
  const format = async () =>
    (await pool.query("SELECT format FROM sluicegate WHERE id LIKE 'formats|%'")).rows[0].format;
  await limiter.refund(charges[2]);
  expect(await format()).toBe(1);
  expect((await old.peek('key')).buckets.default.used).toBe(1002);

  await limiter.refund(charges[0]);
  expect(await format()).toBe(2);
  await expect(old.consume('key')).rejects.toThrow(/unknown format version/);
  expect((await limiter.consume('key')).buckets.default.used).toBe(1002);

  clock.set(1e12 + PERIOD + 600);
  await limiter.consume('key');
  expect(await format()).toBe(1);
  expect((await old.consume('key')).buckets.default.used).toBe(405);
});

test('on createStore, such a refund stays in format 1', async () => {
  const clock = current.manualClock(1e12);
  const engine = mapEngine();
  const [limiter, old] = [current, last].map((one) => limiterOf(one, 'custom', one.createStore(engine, { clock })));
  const first = await limiter.consume('key');
  for (let entry = 0; entry < 1100; entry++) {
    clock.advance(1);
    await limiter.consume('key');
  }
  await limiter.refund(first);
  const cost = 1e6 - 1099;
  expect(await old.peek('key', { cost })).toMatchObject({ remaining: cost - 1, retryAfterMs: PERIOD - 1099 });
});
