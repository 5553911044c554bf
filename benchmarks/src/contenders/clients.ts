import { once } from 'node:events';
import type { Cluster, Redis } from 'ioredis';
import type { Pool } from 'pg';
import type { Workload } from '../workload.js';

/** Each process has its own key prefix or table. */
export const NAMESPACE: string = `bench_${process.pid}`;

export async function connectRedis({ cluster, tuning }: Workload, url: string): Promise<Redis | Cluster> {
  const { Cluster, Redis } = await import('ioredis');
  const options = { enableAutoPipelining: tuning === 'auto-pipelining' };
  const client = cluster ? new Cluster([url], options) : new Redis(url, options);
  await once(client, 'ready');
  return client;
}

export async function connectPostgres({ tuning }: Workload, url: string): Promise<Pool> {
  const { default: pg } = await import('pg');
  return new pg.Pool({ connectionString: url, max: tuning === 'pool of 32' ? 32 : 10, idleTimeoutMillis: 0 });
}
