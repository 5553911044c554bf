// An older release refuses state that is newer than it, and never misreads it.
import { startPostgres, startRedis, startRedisCluster } from '@sluicegate/servers';
import { manualClock } from 'sluicegate';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { connectRelease, releases } from './releases.mjs';

const [redis, nodes, postgres] = await Promise.all([startRedis(), startRedisCluster(), startPostgres()]);
afterAll(() => Promise.all([redis, postgres, ...nodes].map((server) => server.stop())));

const START = Date.UTC(2430, 0, 7);
const HOUR = 3_600_000;
let named = 0;

describe.each([
  ['Redis', redis.url],
  ['Redis Cluster', nodes[0].url],
  ['Postgres', postgres.url],
  ['createStore', redis.url],
])('on %s, release 0.1', (backend, url) => {
  /** A limiter of that release and one of this, on the same counts. */
  function limitersOf(algorithm: string, options: object) {
    const clock = manualClock(START);
    const name = `releases_${named++}`;
    const [old, current] = [releases.v01, releases.current].map((release: any) => {
      const { open, close } = connectRelease(release, backend, url);
      onTestFinished(close);
      return release.createLimiter({ name, store: open({ clock }), timeout: '30s', rule: release[algorithm](options) });
    });
    return { clock, old, current };
  }

  describe.each(['gcra', 'slidingLog', 'fixedWindow'])('with %s', (algorithm) => {
    test('refuses a blocked count, and leaves it alone', async () => {
      const { clock, old, current } = limitersOf(algorithm, { limit: 5, period: '30d' });
      await old.consume('key', { cost: 2 });
      await current.block('key', '1s');
      await expect(old.consume('key')).rejects.toThrow(releases.v01.StoreError);
      await expect(old.peek('key')).rejects.toThrow(/format/);
      expect((await old.consume('another key')).remaining).toBe(4);
      expect(await current.peek('key')).toMatchObject({ blocked: true, buckets: { default: { used: 2 } } });

      clock.advance(1000);
      expect((await current.consume('key')).remaining).toBe(2);
    });

    test('refuses a count that has only a block', async () => {
      const { old, current } = limitersOf(algorithm, { limit: 5, period: '30d' });
      await current.block('key', '1h');
      await expect(old.consume('key')).rejects.toThrow(/format/);
    });

    test('refuses a booked count', async () => {
      const { old, current } = limitersOf(algorithm, { limit: 5, period: '1h' });
      await old.consume('key', { cost: 5 });
      expect((await current.reserve('key', { cost: 5, maxWait: '1h' })).delayMs).toBe(HOUR);
      await expect(old.consume('key')).rejects.toThrow(/format/);
    });
  });
});
