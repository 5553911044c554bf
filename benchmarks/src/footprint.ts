import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { askPostgres } from './ask-postgres.js';
import type { StoreName } from './workload.js';

/** Bytes in use: this process's heap and buffers, Redis's memory, or Postgres's tables with their indexes. */
export async function footprint(store: StoreName, url: string): Promise<number> {
  if (store === 'memory') {
    const collect = globalThis.gc as () => void;
    collect();
    // Dead buffers are freed on another thread, and would otherwise still be counted.
    await sleep(100);
    collect();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  }
  if (store === 'redis') {
    const redis = new Redis(url);
    const info = await redis.info('memory');
    redis.disconnect();
    return Number(/used_memory:(\d+)/.exec(info)?.[1]);
  }
  const [{ bytes }] = await askPostgres(
    url,
    'SELECT coalesce(sum(pg_total_relation_size(relid)), 0) AS bytes FROM pg_stat_user_tables',
  );
  return Number(bytes);
}
