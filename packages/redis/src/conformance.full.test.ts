import { testStore } from '@sluicegate/conformance';
import { HOST, SENTINEL_GROUP, startRedis, startRedisCluster, startRedisWithSentinel } from '@sluicegate/servers';
import * as ioredis6 from 'ioredis';
import * as ioredis5 from 'ioredis5';
import oldest from 'ioredis5-oldest';
import * as oldest6 from 'ioredis6-oldest';
import * as iovalkey from 'iovalkey';
import * as oldestValkey from 'iovalkey-oldest';
import * as redis6 from 'redis';
import * as redis4 from 'redis4';
import * as oldestRedis4 from 'redis4-oldest';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { ALL_NODE_REDIS_VERSIONS, textSender } from '../test/clients.js';
import { redisStore } from './index.js';

const [server, nodes, group] = await Promise.all([startRedis(), startRedisCluster(), startRedisWithSentinel()]);
afterAll(() => Promise.all([server, ...nodes, ...Object.values(group)].map((one) => one.stop())));
const { url } = server;
const seeds = nodes.map(({ port }) => ({ host: HOST, port }));
const unusual = { keyPrefix: 'app:', stringNumbers: true, enableAutoPipelining: true };
const rootNodes = nodes.map(({ url }) => ({ url }));
const sentinel = { name: SENTINEL_GROUP, sentinelRootNodes: [{ host: HOST, port: group.sentinel.port }] };
const commandOptions = { asap: true, timeout: 1, typeMapping: { [redis6.RESP_TYPES.BLOB_STRING]: String } };

/** Each driver runs the same scripts as in conformance.test.ts, so a few histories are enough. */
describe.each<[string, number, () => any]>([
  ['ioredis 6, unusual settings', 30, () => new ioredis6.Redis(url, { ...unusual, lazyConnect: true })],
  ['ioredis 5, unusual settings', 30, () => new ioredis5.Redis(url, unusual)],
  ['ioredis 5 Cluster, keyPrefix', 30, () => new ioredis5.Cluster(seeds, { redisOptions: { keyPrefix: 'app:' } })],
  ['ioredis 5.0, unusual settings', 30, () => new oldest(url, unusual)],
  ['ioredis 5.0 Cluster, auto-pipelining', 30, () => new oldest.Cluster(seeds, unusual)],
  ['ioredis 6.0, unusual settings', 5, () => new oldest6.Redis(url, unusual)],
  ['ioredis 6.0 Cluster', 5, () => new oldest6.Cluster(seeds)],
  ['ioredis 6 Sentinel', 5, () => new ioredis6.Redis({ name: SENTINEL_GROUP, sentinels: sentinel.sentinelRootNodes })],
  ['iovalkey 0.1, unusual settings', 5, () => new oldestValkey.Redis(url, unusual)],
  ['iovalkey, unusual settings', 10, () => new iovalkey.Redis(url, unusual)],
  ['iovalkey Cluster, auto-pipelining', 10, () => new iovalkey.Cluster(seeds, unusual)],
  ['iovalkey 0.1 Cluster', 5, () => new oldestValkey.Cluster(seeds)],
  ...ALL_NODE_REDIS_VERSIONS.flatMap(([name, redis]): [string, number, () => any][] => [
    [name, 10, () => redis.createClient({ url })],
    [`${name} cluster`, 5, () => redis.createCluster({ rootNodes })],
    [`${name} sentinel`, 5, () => redis.createSentinel(sentinel)],
  ]),
  ['node-redis 6, unusual settings', 5, () => redis6.createClient({ url, RESP: 2, keyPrefix: 'é:', commandOptions })],
  ['node-redis 6 pool', 5, () => redis6.createClientPool({ url })],
  ['node-redis 4, as a sendCommand', 5, () => redis4.createClient({ url })],
  ['node-redis 4.0, as a sendCommand', 5, () => oldestRedis4.createClient({ url })],
  ['sendCommand', 40, () => textSender(new ioredis6.Redis(url))],
])('%s', (_, runs, create) => {
  const clients = [create(), create(), create(), create()];
  const isNodeRedis = 'isOpen' in clients[0];
  beforeAll(() => Promise.all(clients.map((client) => isNodeRedis && client.connect())));
  afterAll(() => Promise.all(clients.map((client) => (client.close ? client.close() : client.quit()))));
  testStore(test, (options) => clients.map((client) => redisStore(client, options)), { runs, seed: runs });
});

describe.each([1, 3])('a cluster with %i shards', (shards) => {
  const cluster = new ioredis6.Cluster(seeds);
  afterAll(() => cluster.quit());
  testStore(test, (options) => [1, 2].map(() => redisStore(cluster, { ...options, shards })), {
    runs: 10,
    seed: shards,
  });
});
