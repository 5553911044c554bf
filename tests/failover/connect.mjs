import { Cluster, Redis } from 'ioredis';
import { Redis as Valkey, Cluster as ValkeyCluster } from 'iovalkey';
import pg from 'pg';
import postgres4 from 'postgres';
import postgres3 from 'postgres3';
import { createCluster, createSentinel } from 'redis';
import { postgresStore } from 'sluicegate/postgres';
import { redisStore } from 'sluicegate/redis';

function onIoredis(Single, Clustered) {
  return ({ cluster, sentinel, natMap }, connectionName) => {
    const client = cluster ? new Clustered(cluster, { natMap }) : new Single({ ...sentinel, natMap, connectionName });
    // Without a listener, ioredis prints each failed attempt to connect.
    client.on('error', () => {});
    return { store: redisStore(client), close: () => client.disconnect() };
  };
}

function onNodeRedis({ cluster, sentinel, natMap: nodeAddressMap }, name) {
  const client = cluster
    ? createCluster({ rootNodes: cluster.map((url) => ({ url })), nodeAddressMap })
    : createSentinel({
        name: sentinel.name,
        sentinelRootNodes: sentinel.sentinels,
        nodeAddressMap,
        nodeClientOptions: { name },
      });
  client.on('error', () => {}).connect();
  return { store: redisStore(client), close: () => client.destroy() };
}

/** Each caller has a driver of its own. */
const POSTGRES_CLIENTS = [(url) => new pg.Pool({ connectionString: url }), postgres4, postgres3];
const REDIS_DRIVERS = [onIoredis(Redis, Cluster), onNodeRedis, onIoredis(Valkey, ValkeyCluster)];

/** A store on a driver with its default settings, but for the way to any relays. */
export function connect(address, connectionName, caller = 0) {
  const { postgres } = address;
  if (postgres) {
    const client = POSTGRES_CLIENTS[caller % POSTGRES_CLIENTS.length](postgres);
    return { store: postgresStore(client), close: () => client.end() };
  }
  return REDIS_DRIVERS[caller % REDIS_DRIVERS.length](address, connectionName);
}
