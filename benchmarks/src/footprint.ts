import { Redis } from 'ioredis';
import { askPostgres } from './ask-postgres.js';
import type { StoreName } from './workload.js';

/** Bytes in use: this process's heap and buffers, Redis's memory, or Postgres's tables with their indexes. */
export async function footprint(store: StoreName, url: string): Promise<number> {
  if (store === 'memory') {
    (globalThis.gc as () => void)();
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
