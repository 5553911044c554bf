import { createLimiter, createStore, manualClock, memoryStore, type Store, slidingLog } from 'sluicegate';
import { rateLimitHeaders } from 'sluicegate/http';
import { postgresStore } from 'sluicegate/postgres';
import { redisStore } from 'sluicegate/redis';
import { describe, expect, test } from 'vitest';
import { mapEngine } from './map-engine.js';
import { startSharedServers } from './shared-servers.js';

const { redis, pool } = await startSharedServers();
const clock = manualClock(1e12);

describe.each<[string, Store]>([
  ['memory', memoryStore({ clock })],
  ['Redis', redisStore(redis, { clock })],
  ['Postgres', postgresStore(pool, { clock })],
  ['createStore', createStore(mapEngine(), { clock })],
])('on %s, the IETF t of the call that fills a log', (_, store) => {
  const limiter = createLimiter({ name: 'log', store, rule: slidingLog({ limit: 3, period: '1m' }), timeout: '30s' });
  const announced = async (key: string, calls: number) =>
    rateLimitHeaders((await Promise.all(Array.from({ length: calls }, () => limiter.consume(key))))[calls - 1])
      .RateLimit;

  test('is the wait for its oldest entry that still counts', async () => {
    await announced('spread', 1);
    clock.advance(20_000);
    await announced('spread', 1);
    clock.advance(45_000);
    expect(await announced('spread', 2)).toBe('"default";r=0;t=15');
    expect(await limiter.consume('spread')).toMatchObject({ retryAfterMs: 15_000, resetAfterMs: 60_000 });
  });

  test('is the whole period when its entries are of one instant', async () => {
    expect(await announced('burst', 3)).toBe('"default";r=0;t=60');
  });
});
