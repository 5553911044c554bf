import { HOST, startRedis, startRedisCluster } from '@sluicegate/servers';
import { Redis } from 'ioredis';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import {
  ALL_NODE_REDIS_VERSIONS,
  ALL_VERSIONS,
  connected,
  eventually,
  limiterOn,
  opened,
  relayTo,
  usedOf,
} from '../test/clients.js';

const servers = await startRedisCluster();
afterAll(() => Promise.all(servers.map((server) => server.stop())));

/** The slot of this tag is on the first node. */
const ON_FIRST_NODE = { prefix: '{b}:' };

/** Reaches the first node through a relay, and the others directly. */
async function relayed(Client: typeof Redis, options = {}) {
  const relay = await relayTo(servers[0]);
  const natMap = { [`${HOST}:${servers[0].port}`]: { host: HOST, port: relay.port } };
  const cluster = opened(new Client.Cluster([servers[1].url], { natMap, ...options }));
  await new Promise((resolve) => cluster.once('ready', resolve));
  const limiter = limiterOn(cluster, 300, ON_FIRST_NODE);
  await usedOf(limiter);
  const nodeAt = (port: number) => cluster.nodes().find((node) => node.options.port === port) as Redis;
  return { relay, cluster, limiter, nodeAt };
}

describe.each(ALL_VERSIONS)('%s', (version, Client) => {
  test("gets past a node's silent connection, and leaves the client's own alone", async () => {
    const { relay, limiter, nodeAt } = await relayed(Client);
    const id = await nodeAt(servers[2].port).client('ID');
    relay.silence();
    await expect(limiter.consume('key')).rejects.toThrow(/no answer/);
    expect(await usedOf(limiter)).toBe(0);
    expect(await nodeAt(servers[2].port).client('ID')).toBe(id);
  });

  // After MOVED, ioredis 5.0 names the node without `natMap`, which this test needs for its relay.
  test.skipIf(version === 'ioredis 5.0')('leaves a server that redirects to its own address', async () => {
    const { relay, limiter, nodeAt } = await relayed(Client);
    relay.target = servers[1];
    relay.cut();
    await eventually(() => expect(limiter.consume('key')).rejects.toThrow(/MOVED/));
    await nodeAt(relay.port).ping();
    relay.target = servers[0];
    expect((await eventually(() => limiter.consume('key'))).remaining).toBe(999);
  });
});

test('a node-redis cluster whose keyPrefix has a hash tag does not wait for a node that lacks its slot', async () => {
  const relay = await relayTo(servers[1]);
  const nodeAddressMap = { [`${HOST}:${servers[1].port}`]: { host: HOST, port: relay.port } };
  const [[, redis]] = ALL_NODE_REDIS_VERSIONS;
  const cluster = await connected(
    redis.createCluster({ rootNodes: [{ url: servers[0].url }], nodeAddressMap, keyPrefix: '{b}' }),
  );
  relay.holdsNew = true;
  relay.cut();
  await eventually(() => expect(cluster.masters.some(({ client }) => !client?.isReady)).toBe(true));
  const limiter = limiterOn(cluster, 2000);
  for (let key = 0; key < 20; key++) expect((await limiter.consume(key)).allowed).toBe(true);
});

test('follows a failover from a primary that froze with its connections open', async () => {
  const standby = await startRedis('--cluster-enabled', 'yes', '--cluster-require-full-coverage', 'no');
  onTestFinished(() => standby.stop());
  const [first, second, promoted] = [servers[0], servers[1], standby].map(({ url }) => opened(new Redis(url)));
  const firstId = await first.cluster('MYID');
  await promoted.cluster('MEET', HOST, servers[0].port);
  await eventually(() => promoted.cluster('REPLICATE', firstId));
  await eventually(async () => expect(await second.cluster('NODES')).toContain('slave'));
  await eventually(async () => expect(await promoted.cluster('INFO')).toContain('cluster_known_nodes:4'));
  // The clients are given only the node that will freeze.
  const rootNodes = [{ url: servers[0].url }];
  const clients = [
    ...ALL_VERSIONS.map(([, Client]) => opened(new Client.Cluster([servers[0].url]))),
    ...(await Promise.all(ALL_NODE_REDIS_VERSIONS.map(([, redis]) => connected(redis.createCluster({ rootNodes }))))),
  ];
  const limiters = clients.map((client) => limiterOn(client, 300, ON_FIRST_NODE));
  for (const limiter of [...limiters, ...limiters]) await usedOf(limiter);
  servers[0].freeze();
  await promoted.cluster('FAILOVER', 'TAKEOVER');
  await Promise.all(limiters.map((limiter) => expect(limiter.consume('key')).rejects.toThrow(/no answer/)));
  for (const limiter of limiters) expect((await eventually(() => limiter.consume('key'))).remaining).toBe(999);
});
