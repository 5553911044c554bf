import { once } from 'node:events';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Cluster, Redis } from 'ioredis';
import type { Pool } from 'pg';
import type { RedisClientType } from 'redis';
import type { SqliteDatabase } from 'sluicegate/sqlite';
import { BETTER_SQLITE3 } from '../better-sqlite3.js';
import type { Workload } from '../workload.js';

/** Each contender has its own limiter name, and its own key prefix, table or file. Its processes share them. */
export const NAME: string = process.argv[2];
export const NAMESPACE: string = `bench_${NAME}`;

export async function connectRedis({ cluster, tuning }: Workload, url: string): Promise<Redis | Cluster> {
  const { Cluster, Redis } = await import('ioredis');
  const options = { enableAutoPipelining: tuning === 'auto-pipelining' };
  const client = cluster ? new Cluster([url], options) : new Redis(url, options);
  await once(client, 'ready');
  return client;
}

/** The `sendCommand` case sends through node-redis too. */
export async function connectNodeRedis({ tuning }: Workload, url: string): Promise<RedisClientType> {
  const { createClient } = await import('redis');
  const client: RedisClientType = createClient(
    tuning === 'no command timeout' ? { url, commandOptions: { timeout: undefined } } : { url },
  );
  await client.connect();
  return client;
}

export async function connectPostgres({ tuning }: Workload, url: string): Promise<Pool> {
  const { default: pg } = await import('pg');
  return new pg.Pool({ connectionString: url, max: tuning === 'pool of 32' ? 32 : 10, idleTimeoutMillis: 0 });
}

/** Every contender gets the same durability. */
export function openSqlite(folder: string, busyTimeoutMs: number): SqliteDatabase {
  const Database = createRequire(import.meta.url)(BETTER_SQLITE3);
  const db = new Database(join(folder, `${NAMESPACE}.db`), { timeout: busyTimeoutMs });
  db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL');
  return db;
}
