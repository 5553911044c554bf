import { Cluster, Redis } from 'ioredis';
import pg from 'pg';
import { postgresStore } from 'sluicegate/postgres';
import { redisStore } from 'sluicegate/redis';

/** A store on a driver with its default settings, but for the one that Sentinel needs and the way to any relays. */
export function connect({ postgres, cluster, sentinel, natMap }, connectionName) {
  if (postgres) {
    const pool = new pg.Pool({ connectionString: postgres });
    return { store: postgresStore(pool), close: () => pool.end() };
  }
  const client = cluster
    ? new Cluster(cluster, { natMap })
    : new Redis({ ...sentinel, natMap, failoverDetector: true, connectionName });
  // Without a listener, ioredis prints each failed attempt to connect.
  client.on('error', () => {});
  return { store: redisStore(client), close: () => client.disconnect() };
}
