import { testStore } from '@sluicegate/conformance';
import { HOST, startRedis, startRedisCluster } from '@sluicegate/servers';
import * as ioredis6 from 'ioredis';
import * as ioredis5 from 'ioredis5';
import oldest from 'ioredis5-oldest';
import { afterAll, describe, test } from 'vitest';
import { redisStore } from './index.js';

const [server, nodes] = await Promise.all([startRedis(), startRedisCluster()]);
afterAll(() => Promise.all([server, ...nodes].map((one) => one.stop())));
const seeds = nodes.map(({ port }) => ({ host: HOST, port }));
const unusual = { keyPrefix: 'app:', stringNumbers: true, enableAutoPipelining: true };

describe.each([
  ['ioredis 6', 400, () => new ioredis6.Redis(server.url)],
  ['ioredis 6, unusual settings', 30, () => new ioredis6.Redis(server.url, { ...unusual, lazyConnect: true })],
  ['ioredis 5, unusual settings', 30, () => new ioredis5.Redis(server.url, unusual)],
  ['ioredis 6 Cluster', 100, () => new ioredis6.Cluster(seeds)],
  ['ioredis 5 Cluster, keyPrefix', 30, () => new ioredis5.Cluster(seeds, { redisOptions: { keyPrefix: 'app:' } })],
  ['ioredis 5.0, unusual settings', 30, () => new oldest(server.url, unusual)],
  ['ioredis 5.0 Cluster, auto-pipelining', 30, () => new oldest.Cluster(seeds, unusual)],
])('%s', (_, runs, connect) => {
  const clients = [connect(), connect(), connect(), connect()];
  afterAll(() => Promise.all(clients.map((client) => client.quit())));
  testStore(test, (options) => clients.map((client) => redisStore(client, options)), { runs, seed: runs });
});
