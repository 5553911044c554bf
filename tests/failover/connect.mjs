import { Cluster, Redis } from 'ioredis';
import pg from 'pg';
import { postgresStore } from 'sluicegate/postgres';
import { redisStore } from 'sluicegate/redis';

/** A store on a driver with its default settings, but for the one that Sentinel needs. */
export function connect({ postgres, cluster, sentinel }, connectionName) {
  if (postgres) {
    const pool = new pg.Pool({ connectionString: postgres });
    return { store: postgresStore(pool), close: () => pool.end() };
  }
  const client = cluster ? new Cluster(cluster) : new Redis({ ...sentinel, failoverDetector: true, connectionName });
  // Without a listener, ioredis prints each failed attempt to connect.
  client.on('error', () => {});
  return { store: redisStore(client), close: () => client.disconnect() };
}
