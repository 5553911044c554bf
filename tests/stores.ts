import { Cluster, Redis } from 'ioredis';
import { Redis as Redis5 } from 'ioredis5';
import pg from 'pg';
import type { Engine, Store, StoreOptions } from 'sluicegate';
import { postgresStore } from 'sluicegate/postgres';
import { redisStore } from 'sluicegate/redis';

export type Driver = 'ioredis 6' | 'ioredis 5' | 'cluster' | 'pg';

/** A store on a driver with its default settings. */
export function connect(driver: Driver, url: string, options?: StoreOptions): { store: Store; close(): unknown } {
  if (driver === 'pg') {
    const pool = new pg.Pool({ connectionString: url });
    return { store: postgresStore(pool, options), close: () => pool.end() };
  }
  const client = driver === 'cluster' ? new Cluster([url]) : driver === 'ioredis 5' ? new Redis5(url) : new Redis(url);
  // Without a listener, ioredis prints each failed attempt to connect.
  client.on('error', () => {});
  return { store: redisStore(client, options), close: () => client.disconnect() };
}

/** The least engine for `createStore`. It ignores expiry. */
export function mapEngine(values = new Map<string, string>()): Engine {
  return {
    transact(keys, step) {
      const { result, writes } = step(keys.map((key) => values.get(key)));
      for (const { key, value } of writes) value === undefined ? values.delete(key) : values.set(key, value);
      return result;
    },
  };
}
