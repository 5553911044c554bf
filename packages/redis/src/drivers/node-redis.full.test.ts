import { scheduler } from 'node:timers/promises';
import { systemClock } from '@sluicegate/core';
import { HOST, SENTINEL_GROUP, startRedis, startRedisCluster, startRedisWithSentinel } from '@sluicegate/servers';
import { Redis } from 'ioredis';
import * as redis6 from 'redis';
import * as redis4 from 'redis4-oldest';
import { afterAll, describe, expect, test } from 'vitest';
import {
  ALL_NODE_REDIS_VERSIONS,
  connected,
  eventually,
  limiterOn,
  opened,
  relayTo,
  usedOf,
} from '../../test/clients.js';
import { redisStore } from '../index.js';

const [server, nodes, group] = await Promise.all([startRedis(), startRedisCluster(), startRedisWithSentinel()]);
afterAll(() => Promise.all([server, ...nodes, ...Object.values(group)].map((one) => one.stop())));
const { url } = server;
const sentinelOptions = { name: SENTINEL_GROUP, sentinelRootNodes: [{ host: HOST, port: group.sentinel.port }] };

const KINDS: [string, (redis: typeof redis6, options?: object) => any, { url: string }[]][] = [
  ['client', (redis, options) => redis.createClient({ url, ...options }), [server]],
  ['pool', (redis, options) => redis.createClientPool({ url, ...options }), [server]],
  ['cluster', (redis, options) => redis.createCluster({ rootNodes: [{ url: nodes[0].url }], ...options }), nodes],
  ['sentinel', (redis, options) => redis.createSentinel({ ...sentinelOptions, ...options }), [group.primary]],
];

/** Empties the servers, and returns how to list their keys. */
async function emptied(servers: { url: string }[]) {
  const admins = servers.map(({ url }) => opened(new Redis(url)));
  await Promise.all(admins.map((admin) => admin.flushall()));
  return async () => (await Promise.all(admins.map((admin) => admin.keysBuffer('*')))).flat();
}

describe.each(ALL_NODE_REDIS_VERSIONS)('%s', (version, redis) => {
  // node-redis 5.0 lacks `createClientPool`, and writes to a dead socket. It and 5.10 lack a sentinel's `nodeAddressMap`.
  const isOldest = version === 'node-redis 5.0';

  describe.each(KINDS.filter(([kind]) => !isOldest || kind !== 'pool'))('%s', (_, create, servers) => {
    test('names connect() until that is called, and then works', async () => {
      const client = create(redis);
      const limiter = limiterOn(client, 10_000);
      await expect(limiter.consume('key')).rejects.toThrow(/call its connect\(\)/);
      const connecting = connected(client);
      expect((await limiter.consume('key')).remaining).toBe(999);
      await connecting;
    });

    test("leaves the application's replies as text, on RESP 2 and 3", async () => {
      for (const RESP of [2, 3]) {
        const client = await connected(create(redis, { RESP }));
        await client.set('greeting', 'hello');
        expect((await limiterOn(client, 10_000).consume('key')).remaining).toBe(999);
        expect(await client.get('greeting')).toBe('hello');
      }
    });

    test("follows keyPrefix exactly when the application's commands do", async () => {
      const keys = await emptied(servers);
      const client = await connected(create(redis, { keyPrefix: 'app:' }));
      await client.set('sluicegate:own', '1');
      await limiterOn(client, 10_000).consume('key');
      const prefixes = (await keys()).map((key) => `${key}`.split('sluicegate:')[0]);
      expect(prefixes).toEqual(Array(3).fill(redis === redis6 ? 'app:' : ''));
    });
  });

  test('a view with a type mapping of its own works', async () => {
    const client = await connected(redis.createClient({ url }));
    const view = client.withTypeMapping({ [redis6.RESP_TYPES.BLOB_STRING]: String });
    expect((await limiterOn(view, 10_000).consume('key')).remaining).toBe(999);
  });

  test("a sentinel's lease works", async () => {
    const sentinel = await connected(redis.createSentinel(sentinelOptions));
    const decision = await sentinel.use((lease) => limiterOn(lease, 10_000).consume('key'));
    expect(decision.remaining).toBe(999);
  });

  test('a cluster that connects to its nodes only when needed works', async () => {
    const cluster = await connected(KINDS[2][1](redis, { minimizeConnections: true }));
    expect((await limiterOn(cluster, 10_000).consume('key')).remaining).toBe(999);
  });

  test.skipIf(isOldest).each([
    ['a deadline', undefined],
    ['a clock, and so no deadline', systemClock],
  ])('with %s, a call that timed out between connections is never charged', async (_, clock) => {
    const relay = await relayTo(server);
    const client = await connected(redis.createClient({ url: relay.url, socket: { reconnectStrategy: 1000 } }));
    const limiter = limiterOn(client, 300, { clock });
    await usedOf(limiter);
    // The first attempt to reconnect is made at once, and the second after the call has timed out.
    relay.onLink = (link) => link.cut();
    relay.cut();
    await eventually(() => expect(relay.links[1]).toBeDefined());
    await eventually(() => expect(client.isReady).toBe(false));
    await expect(limiter.consume('key')).rejects.toThrow(/no answer/);
    relay.onLink = undefined;
    expect(await usedOf(limiter)).toBe(0);
  });

  /** A limiter whose server has gone, on a client that keeps trying. */
  async function duringOutage(kind: 'client' | 'cluster', timeout: number, options = {}) {
    const relay = await relayTo(kind === 'client' ? server : nodes[0]);
    const nodeAddressMap = { [`${HOST}:${nodes[0].port}`]: { host: HOST, port: relay.port } };
    const client: any =
      kind === 'client'
        ? redis.createClient({ url: relay.url, ...options })
        : redis.createCluster({ rootNodes: [{ url: nodes[1].url }], nodeAddressMap });
    await client.on('error', () => {}).connect();
    const limiter = limiterOn(client, timeout, { prefix: '{b}:' });
    await usedOf(limiter);
    const node = client.slots?.[0].master.client ?? client;
    await relay.stop();
    await eventually(() => expect(node.isReady).toBe(false));
    return { client, limiter };
  }

  test.each(['client', 'cluster'] as const)("calls in an outage do not hold up a %s's close()", async (kind) => {
    const { client, limiter } = await duringOutage(kind, 300);
    await expect(limiter.consume('key')).rejects.toThrow(/no answer/);
    await client.close();
    await eventually(() => expect(limiter.consume('key')).rejects.toThrow(/is closed/));
  });

  test('a call that waits for a connection fails as soon as the client gives up', async () => {
    let delay: number | false = 20;
    const { limiter } = await duringOutage('client', 600_000, { socket: { reconnectStrategy: () => delay } });
    const call = limiter.consume('key');
    await scheduler.yield();
    delay = false;
    await expect(call).rejects.toThrow(/is closed/);
  });

  test('with disableOfflineQueue, a call does not wait for a connection', async () => {
    const { client, limiter } = await duringOutage('client', 600_000, { disableOfflineQueue: true });
    await expect(limiter.consume('key')).rejects.toThrow(/offline/);
    client.destroy();
  });

  test('a lost script leaves no unhandled rejection in a pool', async () => {
    const client = await connected(redis.createClient({ url }));
    const limiter = limiterOn(await connected(client.createPool()), 10_000);
    await limiter.consume('key');
    await client.scriptFlush();
    expect((await limiter.consume('key')).remaining).toBe(998);
  });

  test("a batch is sent again, and charged once, when a cluster closes its node's client", async () => {
    const relay = await relayTo(nodes[0]);
    const nodeAddressMap = { [`${HOST}:${nodes[0].port}`]: { host: HOST, port: relay.port } };
    const cluster = await connected(KINDS[2][1](redis, { nodeAddressMap }));
    // The slot of this tag is on the first node.
    const limiter = limiterOn(cluster, 10_000, { prefix: '{b}:' });
    await limiter.consume('key');
    relay.dropsReplies = true;
    const decision = limiter.consume('key');
    await relay.dropped();
    relay.dropsReplies = false;
    const { master } = cluster.slots[0];
    master.client.destroy();
    master.client = undefined;
    expect((await decision).remaining).toBe(998);
    expect(await usedOf(limiter)).toBe(2);
  });

  test.skipIf(isOldest || version === 'node-redis 5.10')(
    'a batch that a sentinel resends gets the reply that it lost',
    async () => {
      const relay = await relayTo(group.primary);
      const nodeAddressMap = { [`${HOST}:${group.primary.port}`]: { host: HOST, port: relay.port } };
      const sentinel = await connected(redis.createSentinel({ ...sentinelOptions, nodeAddressMap }));
      const limiter = limiterOn(sentinel, 10_000);
      await limiter.consume('key');
      relay.dropsReplies = true;
      const decision = limiter.consume('key');
      await relay.dropped();
      relay.dropsReplies = false;
      relay.cut();
      expect((await decision).remaining).toBe(998);
      expect(await usedOf(limiter)).toBe(2);
    },
  );
});

test.each(KINDS)('a Buffer keyPrefix of a %s is stored byte for byte', async (_, create, servers) => {
  const keys = await emptied(servers);
  const keyPrefix = Buffer.from([0x7b, 0xff, 0x7d]);
  await limiterOn(await connected(create(redis6, { keyPrefix })), 10_000).consume('key');
  expect((await keys()).map((key) => key.subarray(0, 3))).toEqual([keyPrefix, keyPrefix]);
});

test('a cluster of node-redis 4 is refused, since its sendCommand has another shape', () => {
  expect(() => redisStore(redis4.createCluster({ rootNodes: [{ url }] }) as any)).toThrow(/version 5 or later/);
});

test('a connect() that was not awaited is named as a promise', async () => {
  const connecting = connected(redis6.createClient({ url }));
  expect(() => redisStore(connecting as any)).toThrow(/got a promise/);
  await connecting;
});
