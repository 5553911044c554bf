import { memoryStore, type Store } from 'sluicegate';
import { postgresStore } from 'sluicegate/postgres';
import { redisStore } from 'sluicegate/redis';
import { sqliteStore } from 'sluicegate/sqlite';
import type { Workload } from '../workload.js';
import { connectNodeRedis, connectPostgres, connectRedis, NAMESPACE, openSqlite } from './clients.js';

export async function storeFor(workload: Workload, url: string): Promise<Store> {
  const { store, driver, tuning } = workload;
  if (store === 'memory') return memoryStore();
  if (store === 'postgres') return postgresStore(await connectPostgres(workload, url), { table: NAMESPACE });
  // The store waits for the lock itself, as docs/operating/sqlite.md advises.
  if (store === 'sqlite') return sqliteStore(openSqlite(url, 0));
  if (!driver) return redisStore(await connectRedis(workload, url), tuning === '16 shards' ? { shards: 16 } : {});
  const client = await connectNodeRedis(workload, url);
  return driver === 'node-redis' ? redisStore(client) : redisStore({ sendCommand: (args) => client.sendCommand(args) });
}
