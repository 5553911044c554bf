// Slots on Redis are in format 3, which older releases refuse and never misread.
import { startRedis, startRedisCluster } from '@sluicegate/servers';
import { Redis } from 'ioredis';
import { manualClock } from 'sluicegate';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { connectRelease, releases } from './releases.mjs';

const [redis, nodes] = await Promise.all([startRedis(), startRedisCluster()]);
afterAll(() => Promise.all([redis, ...nodes].map((server) => server.stop())));

const { v01, v02, current } = releases;
const clock = manualClock(Date.UTC(2430, 0, 7));
const slots = { limit: 5, lease: '1m' };

function limiterOf(release: any, backend: string, url: string, name: string, rule: unknown) {
  const { open, close } = connectRelease(release, backend, url);
  onTestFinished(close);
  return release.createLimiter({ name, store: open({ clock }), timeout: '30s', rule });
}

test.each([
  ['Redis', redis.url],
  ['Redis Cluster', nodes[0].url],
])('on %s, release 0.2 refuses slots once this release has taken one, and leaves them alone', async (backend, url) => {
  const old = limiterOf(v02, backend, url, 'jobs', v02.concurrency(slots));
  const limiter = limiterOf(current, backend, url, 'jobs', current.concurrency(slots));
  const oldSlot = await old.consume('key');
  const slot = await limiter.consume('key');
  expect(slot.remaining).toBe(3);

  await expect(old.consume('key')).rejects.toThrow(v02.StoreError);
  await expect(old.peek('key')).rejects.toThrow(/format/);
  await old.release(oldSlot).catch(() => {});
  expect((await old.consume('another key')).remaining).toBe(4);
  expect(await limiter.release(slot)).toBe(true);
  expect((await limiter.peek('key')).buckets.default.used).toBe(1);
});

test('release 0.1, which has no slots, refuses their value under the name of a log', async () => {
  const client = new Redis(redis.url);
  onTestFinished(() => client.disconnect());
  await limiterOf(current, 'Redis', redis.url, 'moved', current.concurrency(slots)).consume('key');
  const [key] = await client.keys('*:moved|*');
  await client.rename(key, key.replace('|slots:', '|log:'));
  const old = limiterOf(v01, 'Redis', redis.url, 'moved', v01.slidingLog({ limit: 5, period: '1m' }));
  await expect(old.consume('key')).rejects.toThrow(/format/);
});
