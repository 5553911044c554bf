import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import pg from 'pg';
import { memoryStore } from 'sluicegate';
import { postgresStore } from 'sluicegate/postgres';
import { redisStore } from 'sluicegate/redis';
import { footprint } from '../footprint.js';
import { trafficOn } from './traffic.js';

const CALLS_A_TICK = 100;
const TICK_MS = 100;
const SAMPLES = 60;

/** The highest footprint of a store in each third of the run. */
export interface SoakResult {
  readonly store: string;
  readonly calls: number;
  readonly peaks: number[];
}

/** Sends every store 1,000 new visitors a second, and watches how much it holds. */
export async function soak(
  minutes: number,
  urls: Record<'redis' | 'postgres', string>,
  tick: () => void,
): Promise<SoakResult[]> {
  const [redis, pool] = [new Redis(urls.redis), new pg.Pool({ connectionString: urls.postgres })];
  const stores = [
    ['memory', memoryStore(), ''],
    ['redis', redisStore(redis), urls.redis],
    ['postgres', postgresStore(pool), urls.postgres],
  ] as const;
  const traffic = stores.map(([, store]) => trafficOn(store));
  const peaks = stores.map(() => [0, 0, 0]);
  const start = performance.now();
  let calls = 0;
  for (let sample = 0; sample < SAMPLES; sample++) {
    while (performance.now() < start + ((sample + 1) * minutes * 60_000) / SAMPLES) {
      const nextTickAt = performance.now() + TICK_MS;
      const visitors = Array.from({ length: CALLS_A_TICK }, () => calls++);
      await Promise.all(traffic.flatMap((visit) => visitors.map(visit)));
      // A late tick is not made up for, since that burst would look like growth.
      await sleep(Math.max(nextTickAt - performance.now(), 0));
    }
    const third = Math.floor((3 * sample) / SAMPLES);
    for (const [index, [name, , url]] of stores.entries())
      peaks[index][third] = Math.max(peaks[index][third], await footprint(name, url));
    tick();
  }
  redis.disconnect();
  await pool.end();
  return stores.map(([store], index) => ({ store, calls, peaks: peaks[index] }));
}
