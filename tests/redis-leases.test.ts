// Slots on Redis are in format 3, which older releases refuse and never misread.
import { startRedis, startRedisCluster } from '@sluicegate/servers';
import { manualClock } from 'sluicegate';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { connectRelease, releases } from './releases.mjs';

const [redis, nodes] = await Promise.all([startRedis(), startRedisCluster()]);
afterAll(() => Promise.all([redis, ...nodes].map((server) => server.stop())));

let named = 0;

describe.each([
  ['Redis', redis.url],
  ['Redis Cluster', nodes[0].url],
])('on %s', (backend, url) => {
  test.each(['v01', 'v02'] as const)(
    '%s refuses slots once this release has taken one, and leaves them alone',
    async (version) => {
      const clock = manualClock(Date.UTC(2430, 0, 7));
      const name = `leases_${named++}`;
      const [old, current] = [releases[version], releases.current].map((release: any) => {
        const { open, close } = connectRelease(release, backend, url);
        onTestFinished(close);
        return release.createLimiter({
          name,
          store: open({ clock }),
          timeout: '30s',
          rule: release.concurrency({ limit: 5 }),
        });
      });
      const oldSlot = await old.consume('key');
      const slot = await current.consume('key');
      expect(slot.remaining).toBe(3);

      await expect(old.consume('key')).rejects.toThrow(releases[version].StoreError);
      await expect(old.peek('key')).rejects.toThrow(/format/);
      await old.release(oldSlot).catch(() => {});
      expect((await old.consume('another key')).remaining).toBe(4);
      expect(await current.release(slot)).toBe(true);
      expect((await current.peek('key')).buckets.default.used).toBe(1);
    },
  );
});
