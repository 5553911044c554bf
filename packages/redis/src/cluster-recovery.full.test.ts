import { HOST, startRedis, startRedisCluster } from '@sluicegate/servers';
import { Redis } from 'ioredis';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import {
  connected,
  eventually,
  limiterOn,
  NODE_REDIS_VERSIONS,
  opened,
  relayTo,
  usedOf,
  VERSIONS,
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

describe.each(VERSIONS)('%s', (version, Client) => {
  test("replaces a node's silent connection, and no other", async () => {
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

test('names the options of a cluster when it cannot reconnect', async () => {
  const closing = await relayed(Redis, { clusterRetryStrategy: null });
  closing.relay.silence();
  await expect(closing.limiter.consume('key')).rejects.toThrow(/no answer.*clusterRetryStrategy/);

  const shared = await relayed(Redis);
  shared.relay.silence();
  shared.cluster.incr('{b}orders').catch(() => {});
  await expect(shared.limiter.consume('key')).rejects.toThrow(/no answer.*redisOptions.socketTimeout/);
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
  const rootNodes = [{ url: servers[1].url }];
  const clients = [
    opened(new Redis.Cluster([servers[1].url])),
    ...(await Promise.all(
      NODE_REDIS_VERSIONS.slice(0, 2).map(([, redis]) => connected(redis.createCluster({ rootNodes }))),
    )),
  ];
  const limiters = clients.map((client) => limiterOn(client, 300, ON_FIRST_NODE));
  for (const limiter of [...limiters, ...limiters]) await usedOf(limiter);
  servers[0].freeze();
  await promoted.cluster('FAILOVER', 'TAKEOVER');
  for (const limiter of limiters) await expect(limiter.consume('key')).rejects.toThrow(/no answer/);
  for (const limiter of limiters) expect((await eventually(() => limiter.consume('key'))).remaining).toBe(999);
});
