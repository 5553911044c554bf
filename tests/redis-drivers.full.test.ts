import { askRedis, startRedis, startRedisCluster } from '@sluicegate/servers';
import { createLimiter, fixedWindow, gcra, slidingLog } from 'sluicegate';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { redisDrivers } from './drivers/redis.js';
import { serveOnBun } from './runtimes/serve.js';

const [redis, nodes] = await Promise.all([startRedis(), startRedisCluster()]);
afterAll(() => Promise.all([redis, ...nodes].map((server) => server.stop())));

const buckets = {
  gcra: { key: String, rule: gcra({ limit: 1, period: '1d', burst: 500 }) },
  window: { key: String, rule: fixedWindow({ limit: 500, period: '730d' }) },
  log: { key: String, rule: slidingLog({ limit: 50, period: '1h' }) },
};

test.each([
  ['redis', redis.url],
  ['cluster', nodes[0].url],
])('every driver for a %s counts side by side with the others', async (server, url) => {
  const connections = Object.values(redisDrivers)
    .filter((driver) => driver.server === server)
    .map((driver) => driver.connect(url));
  onTestFinished(() => connections.forEach(({ close }) => void close()));
  const limiters = connections.map(({ store }) => createLimiter({ name: 'api', store, buckets, timeout: '30s' }));

  for (const [turn, limiter] of limiters.entries()) expect((await limiter.consume('key')).remaining).toBe(49 - turn);
  const race = await Promise.all(limiters.flatMap((one) => Array.from({ length: 40 }, () => one.consume('key'))));
  expect(race.filter(({ allowed }) => allowed)).toHaveLength(50 - limiters.length);
  for (const limiter of limiters) {
    expect((await limiter.peek('key')).buckets).toMatchObject({ gcra: { used: 50 }, window: { used: 50 } });
  }

  for (const [turn, limiter] of limiters.entries()) {
    const receipt = await limiter.receipt(await limiter.consume('handed on'));
    expect(await limiters.at(turn - 1)?.refund(receipt)).toBe(true);
    expect((await limiter.peek('handed on')).remaining).toBe(50);
  }
});

test("Bun's own client counts beside ioredis, and survives SCRIPT FLUSH", async () => {
  const bun = await serveOnBun('tests/drivers/bun-redis.mjs');
  onTestFinished(() => bun.stop());
  const { store, close } = redisDrivers['ioredis 6'].connect(redis.url);
  onTestFinished(() => void close());
  const limiter = createLimiter({ name: 'bun', store, rule: slidingLog({ limit: 100, period: '1h' }), timeout: '30s' });
  const consumeOnBun = async () => (await fetch(`${bun.url}/?url=${redis.url}`)).json();

  expect(await consumeOnBun()).toBe(99);
  expect((await limiter.consume('key')).remaining).toBe(98);
  await askRedis(redis, ['SCRIPT', 'FLUSH']);
  expect(await consumeOnBun()).toBe(97);
});
