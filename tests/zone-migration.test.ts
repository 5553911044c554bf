// The changelog's recipe for usage that release 0.1 stored under the name of a time zone.
import { mkdirSync, writeFileSync } from 'node:fs';
import { startPostgres, startRedis, startRedisCluster } from '@sluicegate/servers';
import { manualClock } from 'sluicegate';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { read } from './markdown.js';
import { connectRelease, releases } from './releases.mjs';
import { root } from './shell.js';

const [redis, nodes, postgres] = await Promise.all([startRedis(), startRedisCluster(), startPostgres()]);
afterAll(() => Promise.all([redis, postgres, ...nodes].map((server) => server.stop())));

const [, recipe] = /```js\n([^`]*sluicegate-0-2.*?)```/s.exec(read('CHANGELOG.md')) as string[];
mkdirSync(`${root}tests/dist`, { recursive: true });
writeFileSync(`${root}tests/dist/move-usage.ts`, recipe);
const { moveUsage } = await import(`${root}tests/dist/move-usage.ts`);

test.each([
  ['Redis', redis.url],
  ['Redis Cluster', nodes[0].url],
  ['Postgres', postgres.url],
  ['createStore', redis.url],
])('it moves a month in Tokyo on %s, and is safe to run twice', async (backend, url) => {
  const clock = manualClock(Date.parse('2430-01-20T00:00Z'));
  function limiterOf({ createLimiter }: any) {
    const release: any = Object.values(releases).find((one) => one.createLimiter === createLimiter);
    const { open, close } = connectRelease(release, backend, url);
    onTestFinished(close);
    const month = { key: String, rule: release.fixedWindow({ limit: 1000, period: 'month', timeZone: 'Asia/Tokyo' }) };
    return createLimiter({
      name: backend.replace(' ', ''),
      store: open({ clock }),
      timeout: '30s',
      buckets: { month },
    });
  }
  const [first, second, current] = [releases.v01, releases.v02, releases.current].map(limiterOf);
  const subjects = ['first', 'both', 'second', 'neither'];
  const usage = () => Promise.all(subjects.map(async (subject) => (await current.peek(subject)).buckets.month.used));
  await first.consume('first', { cost: 777 });
  await first.consume('both', { cost: 100 });
  await second.consume('both', { cost: 20 });
  await second.consume('second', { cost: 3 });
  expect(await usage()).toEqual([0, 20, 3, 0]);

  await moveUsage(limiterOf, subjects, 'month');
  await moveUsage(limiterOf, subjects, 'month');
  expect(await usage()).toEqual([777, 120, 3, 0]);
  clock.set(Date.parse('2430-01-31T23:59:59.999+09:00'));
  expect(await usage()).toEqual([777, 120, 3, 0]);
  clock.advance(1);
  expect(await usage()).toEqual([0, 0, 0, 0]);
});
