// The other clients and versions are in conformance.full.test.ts.
import { testStore } from '@sluicegate/conformance';
import { HOST, startRedis, startRedisCluster } from '@sluicegate/servers';
import { Cluster, Redis } from 'ioredis';
import { afterAll, describe, test } from 'vitest';
import { redisStore } from './index.js';

const [server, nodes] = await Promise.all([startRedis(), startRedisCluster()]);
afterAll(() => Promise.all([server, ...nodes].map((one) => one.stop())));

describe.each<[string, number, () => Redis | Cluster]>([
  ['ioredis 6', 400, () => new Redis(server.url)],
  ['ioredis 6 Cluster', 100, () => new Cluster(nodes.map(({ port }) => ({ host: HOST, port })))],
])('%s', (_, runs, create) => {
  const clients = [create(), create(), create(), create()];
  afterAll(() => Promise.all(clients.map((client) => client.quit())));
  testStore(test, (options) => clients.map((client) => redisStore(client, options)), { runs, seed: runs });
});
