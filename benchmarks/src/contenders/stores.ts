import { type Clock, memoryStore, type Store } from 'sluicegate';
import type { Workload } from '../workload.js';
import { connectNodeRedis, connectPostgres, connectRedis, NAMESPACE, usesNodeRedis } from './clients.js';

async function redisStoreFor(workload: Workload, url: string, clock?: Clock): Promise<Store> {
  const { redisStore } = await import('sluicegate/redis');
  if (!usesNodeRedis(workload)) return redisStore(await connectRedis(workload, url), { clock });
  const client = await connectNodeRedis(workload, url);
  if (workload.driver === 'node-redis') return redisStore(client, { clock });
  return redisStore({ sendCommand: (args) => client.sendCommand(args) }, { clock });
}

async function postgresStoreFor(workload: Workload, url: string, clock?: Clock): Promise<Store> {
  const { postgresStore } = await import('sluicegate/postgres');
  const options = { table: NAMESPACE, clock };
  switch (workload.onPg ? undefined : workload.driver) {
    case 'postgres.js': {
      const { default: postgres } = await import('postgres');
      return postgresStore(postgres(url), options);
    }
    case 'PGlite': {
      const { PGlite } = await import('@electric-sql/pglite');
      return postgresStore(await PGlite.create(), options);
    }
    default:
      return postgresStore(await connectPostgres(workload, url), options);
  }
}

export async function storeFor(workload: Workload, url: string, clock?: Clock): Promise<Store> {
  if (workload.store === 'redis') return redisStoreFor(workload, url, clock);
  if (workload.store === 'postgres') return postgresStoreFor(workload, url, clock);
  return memoryStore({ clock });
}
