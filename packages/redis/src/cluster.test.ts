import { createLimiter, gcra, slidingLog } from '@sluicegate/core';
import { HOST, startRedisCluster } from '@sluicegate/servers';
import slotOf from 'cluster-key-slot';
import { Cluster, Redis } from 'ioredis';
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { connected, limiterOn, NODE_REDIS_VERSIONS, opened, VERSIONS } from '../test/clients.js';
import { redisStore } from './index.js';

const servers = await startRedisCluster();
const nodes = servers.map(({ url }) => new Redis(url));
const cluster = new Cluster([servers[0].url]);
afterAll(async () => {
  for (const client of [cluster, ...nodes]) client.disconnect();
  await Promise.all(servers.map((server) => server.stop()));
});
beforeEach(() => Promise.all(nodes.map((node) => node.flushall())));

const CLUSTERS: [string, () => any][] = [
  ...VERSIONS.map(([name, Client]): any => [name, () => opened(new Client.Cluster([servers[0].url]))]),
  ...NODE_REDIS_VERSIONS.map(([name, redis]): any => [
    name,
    () => connected(redis.createCluster({ rootNodes: [{ url: servers[0].url }] })),
  ]),
];

const rule = slidingLog({ limit: 1_000_000, period: '1h' });
const buckets = {
  token: { key: (tenant: string) => `${tenant}-token`, rule: gcra({ limit: 1, period: '1d', burst: 1e6 }) },
  workspace: { key: String, rule },
};
const partitioned = (timeout: string | number, client = cluster) =>
  createLimiter({ name: 'api', store: redisStore(client), buckets, partition: String, timeout });
const tenants = Array.from({ length: 300 }, (_, tenant) => `tenant-${tenant}`);
const countsByNode = () => Promise.all(nodes.map((node) => node.keys('*api|*')));

test('partitions and single keys spread over the nodes, and unpartitioned buckets share a slot', async () => {
  const store = redisStore(cluster);
  for (const limiter of [partitioned('10s'), createLimiter({ name: 'api', store, rule })]) {
    await Promise.all(tenants.map((tenant) => limiter.consume(tenant)));
    const sizes = (await countsByNode()).map((keys) => keys.length);
    expect(Math.min(...sizes) / Math.max(...sizes)).toBeGreaterThan(0.6);
    await Promise.all(nodes.map((node) => node.flushall()));
  }
  const limiter = createLimiter({ name: 'api', store, buckets });
  await Promise.all([...tenants, 'a{b}', '}'].map((tenant) => limiter.consume(tenant)));
  const keys = (await countsByNode()).flat();
  expect(keys).toHaveLength(604);
  expect(new Set(keys.map((key) => slotOf(key))).size).toBe(1);
});

test('a prefix that would split a batch over slots is refused', () => {
  expect(() => redisStore(cluster, { prefix: 'a{}' })).toThrow(/empty hash tag/);
});

test.each([1, 3, 16, 4096])('with %i shards, tenants lie in that many evenly spaced slots', async (shards) => {
  const store = redisStore(cluster, { shards });
  const limiter = createLimiter({ name: 'api', store, buckets, partition: String, timeout: '10s' });
  await Promise.all(tenants.map((tenant) => limiter.consume(tenant)));
  const slots = new Set((await countsByNode()).flat().map((key) => slotOf(key)));
  if (shards < tenants.length) expect(slots.size).toBe(shards);
  else expect(slots.size).toBeGreaterThan(250);
  const width = 16_384 / shards;
  for (const slot of slots) expect(Math.abs((slot % width) - width / 2)).toBeLessThan(130);
});

test('a tenant keeps its hash tag from release to release, with shards and without', async () => {
  const tagOf = async (shards?: number) => {
    const prefix = `${shards}:`;
    await createLimiter({ name: 'api', store: redisStore(cluster, { prefix, shards }), rule }).consume('acme');
    return /\{..\}/.exec((await countsByNode()).flat().find((key) => key.startsWith(prefix)) as string)?.[0];
  };
  expect([await tagOf(), await tagOf(3), await tagOf(16)]).toMatchInlineSnapshot(`
    [
      "{wX}",
      "{ju}",
      "{NC}",
    ]
  `);
});

test('under shards, a receipt settles once, in another store, also with a global bucket', async () => {
  const options = { name: 'api', buckets: { ...buckets, all: { rule } }, partition: String, timeout: '10s' } as const;
  const [first, second] = [1, 2].map(() => createLimiter({ ...options, store: redisStore(cluster, { shards: 3 }) }));
  for (const [turn, tenant] of tenants.slice(0, 12).entries()) {
    const receipt = await first.receipt(await first.consume(tenant, { cost: 10 }));
    expect([await second.settle(receipt, 4), await first.settle(receipt, 1)]).toEqual([true, false]);
    expect((await first.peek(tenant)).buckets).toMatchObject({ workspace: { used: 4 }, all: { used: 4 * (turn + 1) } });
  }
});

test.each([0, -1, 1.5, 4097, Number.NaN, '16', null])('shards: %o is refused', (shards: any) => {
  expect(() => redisStore(cluster, { shards })).toThrow(/shards must be a whole number from 1 to 4096, got/);
});

test('shards is refused for a client that is not a cluster', () => {
  expect(() => redisStore(nodes[0], { shards: 16 })).toThrow(/shards is only for a cluster client/);
});

test.each(VERSIONS)('%s: a plain client is told of the hash tag, which works', async (_, Client) => {
  const client = opened(new Client(servers[0].url));
  await expect(limiterOn(client, 10_000).consume('key')).rejects.toThrow(/CROSSSLOT.*hash tag in prefix/);
  // The first node has the slot of {b}, and not that of {a}.
  await expect(limiterOn(client, 10_000, { prefix: '{a}:' }).consume('key')).rejects.toThrow(
    /MOVED.*use a cluster client/,
  );
  const limiter = limiterOn(client, 10_000, { prefix: '{b}:' });
  const decisions = await Promise.all(tenants.map((tenant) => limiter.consume(tenant)));
  expect(decisions.filter(({ allowed }) => allowed)).toHaveLength(tenants.length);
});

test.each(VERSIONS)('%s: a Buffer keyPrefix with a hash tag goes straight to its node', async (_, Client) => {
  const keyPrefix: any = Buffer.from([0x7b, 0xff, 0x7d]);
  const client = opened(new Client.Cluster([servers[0].url], { keyPrefix, maxRedirections: 0 } as any));
  expect((await limiterOn(client, 10_000).consume('key')).allowed).toBe(true);
  const [key] = (await Promise.all(nodes.map((node) => node.keysBuffer('*')))).flat();
  expect(key.subarray(0, 3)).toEqual(keyPrefix);
});

/** Starts to move the slot of the only tenant stored. */
async function beginMigration() {
  const stored = await countsByNode();
  const from = stored.findIndex((keys) => keys.length > 0);
  const to = (from + 1) % 3;
  const slot = slotOf(stored[from][0]);
  const [fromId, toId] = await Promise.all([from, to].map((node) => nodes[node].cluster('MYID')));
  await nodes[to].cluster('SETSLOT', slot, 'IMPORTING', fromId);
  await nodes[from].cluster('SETSLOT', slot, 'MIGRATING', toId);
  const moveKey = async () => {
    const [key] = await nodes[from].cluster('GETKEYSINSLOT', slot, 1);
    return key !== undefined && nodes[from].call('MIGRATE', HOST, servers[to].port, key, 0, 5000);
  };
  const finish = async () => {
    while (await moveKey());
    for (const node of [to, from, 3 - to - from]) await nodes[node].cluster('SETSLOT', slot, 'NODE', toId);
  };
  return { moveKey, finish, to };
}

test.each(CLUSTERS)(
  '%s: live traffic rides out a slot migration with no error and no lost charge',
  async (_, connect) => {
    const limiter = partitioned('10s', await connect());
    await limiter.consume('acme');
    let [calls, running] = [1, true];
    const traffic = Array.from({ length: 8 }, async () => {
      for (; running && calls < 200_000; calls++) await limiter.consume('acme');
    });
    const { finish, to } = await beginMigration();
    await finish();
    const atFinish = calls;
    await vi.waitFor(() => expect(calls).toBeGreaterThan(atFinish + 50), { timeout: 10_000 });
    running = false;
    await Promise.all(traffic);
    expect((await limiter.peek('acme')).buckets).toMatchObject({ token: { used: calls }, workspace: { used: calls } });
    expect((await countsByNode())[to]).toHaveLength(2);
  },
);

const ONE_OF_EACH = CLUSTERS.filter(([name]) => name.endsWith(' 6'));

test.each(ONE_OF_EACH)(
  '%s: a stalled migration fails its own tenant without a charge, and no other',
  async (_, connect) => {
    const limiter = partitioned(500, await connect());
    await limiter.consume('stuck');
    const { moveKey, finish } = await beginMigration();
    await moveKey();
    await expect(limiter.consume('stuck')).rejects.toThrow(/no answer/);
    for (const tenant of tenants.slice(0, 30)) expect((await limiter.consume(tenant)).allowed).toBe(true);
    await finish();
    const { buckets } = await vi.waitFor(() => limiter.peek('stuck'), { timeout: 10_000 });
    expect(buckets).toMatchObject({ token: { used: 1 }, workspace: { used: 1 } });
  },
);

test.each(ONE_OF_EACH)('%s: a frozen node fails its own tenants, and no others', async (_, connect) => {
  const limiter = partitioned('1s', await connect());
  await Promise.all(tenants.map((tenant) => limiter.consume(tenant)));
  const onFrozenNode = (await countsByNode())[1].length / 2;
  servers[1].freeze();
  onTestFinished(() => servers[1].thaw());
  for (let round = 0; round < 2; round++) {
    const results = await Promise.allSettled(tenants.map((tenant) => limiter.consume(tenant)));
    expect(results.filter(({ status }) => status === 'rejected')).toHaveLength(onFrozenNode);
  }
});
