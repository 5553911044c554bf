import { Redis } from 'ioredis';
import pg from 'pg';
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

async function askPostgres(url: string, sql: string): Promise<Record<string, string>[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(sql).finally(() => client.end())).rows;
}

/** Leaves nothing of one case for the next. */
export async function empty(store: StoreName, url: string): Promise<void> {
  if (store === 'redis') {
    const redis = new Redis(url);
    await redis.flushall().finally(() => redis.disconnect());
  } else if (store === 'postgres') {
    await askPostgres(url, 'DROP SCHEMA public CASCADE; CREATE SCHEMA public');
    await askPostgres(url, 'CHECKPOINT');
  }
}
