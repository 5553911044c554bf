import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { concurrency, createLimiter, StoreError } from '@sluicegate/core';
import {
  HOST,
  type Relay,
  SENTINEL_GROUP,
  type Server,
  startRedis,
  startRedisCluster,
  startRedisWithSentinel,
  startRelay,
} from '@sluicegate/servers';
import { Redis } from 'ioredis';
import { afterAll, describe, type TestContext, test } from 'vitest';
import { ALL_NODE_REDIS_VERSIONS, ALL_VERSIONS, eventually, limiterOn, usedOf } from '../test/clients.js';
import { redisStore } from './index.js';

const [primary, nodes, group] = await Promise.all([startRedis(), startRedisCluster(), startRedisWithSentinel()]);
const replica = await startRedis('--replicaof', HOST, `${primary.port}`);
const admin = new Redis(primary.url);
afterAll(() => {
  admin.disconnect();
  return Promise.all([primary, replica, ...nodes, ...Object.values(group)].map((server) => server.stop()));
});

/** The slot of this tag is on a cluster's first node. */
const ON_FIRST_NODE = { prefix: '{b}:' };
const sentinelOptions = { name: SENTINEL_GROUP, sentinelRootNodes: [{ host: HOST, port: group.sentinel.port }] };

type Create = (url: string, nodeAddressMap: object) => any;

const close = (client: any) => ('isOpen' in client ? client.isOpen && client.destroy() : client.disconnect());
const openLinks = ({ links }: Relay) => links.filter(({ isOpen }) => isOpen);

/** A limiter on the client that `create` makes, which reaches the server through a relay. */
async function relayed({ onTestFinished }: TestContext, server: Server, create: Create, prepare = (_: any) => {}) {
  const relay = await startRelay(server);
  const client = create(relay.url, { [`${HOST}:${server.port}`]: { host: HOST, port: relay.port } });
  onTestFinished(async () => {
    await close(client);
    await relay.stop();
  });
  client.on('error', () => {});
  if ('isOpen' in client) await client.connect();
  await prepare(client);
  const limiter = limiterOn(client, 500, ON_FIRST_NODE);
  await usedOf(limiter);
  return { relay, client, limiter };
}

const PLAIN: [string, (url: string, options?: object) => any][] = [
  ...ALL_VERSIONS.map(([name, Client]): any => [name, (url: string, options = {}) => new Client(url, options)]),
  ...ALL_NODE_REDIS_VERSIONS.map(([name, { createClient }]): any => [
    name,
    (url: string, options = {}) => createClient({ url, ...options }),
  ]),
];

// These tests mostly wait for the store's next probe, so they run side by side.
describe.concurrent.each(PLAIN)('%s', (name, create) => {
  const plain = (context: TestContext, server: Server, options = {}) =>
    relayed(context, server, (url) => create(url, options));

  test('gets past a read-only server once the address leads to a primary, and closes its copy with the client', async (context) => {
    const { expect } = context;
    const { relay, client, limiter } = await plain(context, replica);
    for (let call = 0; call < 50; call++) await expect(limiter.consume('key')).rejects.toThrow(/READONLY/);
    await eventually(() => expect(relay.links[1].isOpen).toBe(false));
    expect(relay.links.length).toBeLessThan(6);
    relay.target = primary;
    expect((await eventually(() => limiter.consume('key'))).remaining).toBe(999);
    expect(await admin.keys('*probe*')).toEqual([]);
    expect(await client.info('replication')).toContain('role:slave');
    await close(client);
    await eventually(() => expect(openLinks(relay)).toEqual([]));
    await expect(limiter.consume('key')).rejects.toThrow(/is closed/);
  });

  test("gets past a silent connection that has the application's GET pending, and then goes back", async (context) => {
    const { expect } = context;
    const { relay, client, limiter } = await plain(context, primary);
    await client.set(`orders ${name}`, '7');
    const [link] = relay.links;
    link.hold();
    const orders = client.get(`orders ${name}`);
    await expect(limiter.consume('key')).rejects.toThrow(/no answer within 500 ms$/);
    expect((await eventually(() => limiter.consume('key'))).remaining).toBe(999);
    await link.deliver();
    expect(await orders).toBe('7');
    await eventually(() => expect(openLinks(relay)).toEqual([link]));
    expect(await usedOf(limiter)).toBe(1);
  });

  test("leaves the application's WATCH in force", async (context) => {
    const { expect } = context;
    const { relay, client, limiter } = await plain(context, primary);
    const key = `balance ${name}`;
    await client.watch(key);
    relay.links[0].hold();
    await expect(limiter.consume('key')).rejects.toThrow(/no answer/);
    await usedOf(limiter);
    await admin.set(key, 'theirs');
    await relay.links[0].deliver();
    // ioredis answers with null, and node-redis throws.
    expect(await client.multi().set(key, 'ours').exec().catch(String)).toSatisfy((result) => !Array.isArray(result));
    expect(await admin.get(key)).toBe('theirs');
  });

  test('gets past a silent handshake, and a silent copy, and charges a call whose reply was lost once', async (context) => {
    const { expect } = context;
    const { relay, limiter } = await plain(context, primary);
    relay.onLink = (link) => {
      link.loses = 'everything';
      relay.onLink = undefined;
    };
    relay.cut();
    await eventually(() => expect(relay.links[1]).toBeDefined());
    await expect(limiter.consume('key')).rejects.toThrow(/no answer/);
    expect(await usedOf(limiter)).toBe(0);
    for (const link of relay.links.slice(2)) link.loses = 'replies';
    await expect(limiter.consume('key')).rejects.toThrow(/no answer/);
    expect(await usedOf(limiter)).toBe(1);
  });

  test("a copy has the client's keyPrefix, and the database that it selected", async (context) => {
    const { expect } = context;
    const withDatabase = (url: string) => create(`${url}/1`, { keyPrefix: 'app:' });
    const { relay, limiter } = await relayed(context, primary, withDatabase, (client) => client.select(2));
    await limiter.consume('key');
    relay.silence();
    await expect(limiter.consume('key')).rejects.toThrow(/no answer/);
    expect(await usedOf(limiter)).toBe(1);
  });

  test('a client that never reconnects gets a copy too', async (context) => {
    const options = { retryStrategy: null, socket: { reconnectStrategy: false } };
    const { relay, limiter } = await plain(context, replica, options);
    relay.target = primary;
    context.expect((await eventually(() => limiter.consume('key'))).remaining).toBe(999);
  });

  test('queued waiters fail when the application closes the client between two attempts to connect', async (context) => {
    const { expect } = context;
    const { relay, client } = await plain(context, primary, { retryStrategy: () => 1000 });
    const limiter = createLimiter({
      name: name.replace(' ', ':'),
      store: redisStore(client),
      rule: concurrency({ limit: 1 }),
      onError() {},
    });
    await eventually(() => limiter.consume('key'));
    const waiting = limiter.wait('key').catch((error) => error);
    expect((await limiter.wait('key', { maxWait: 0 })).allowed).toBe(false);
    relay.onLink = (link) => link.cut();
    const reconnecting = new Promise((resolve) => client.on('reconnecting', resolve));
    relay.cut();
    await reconnecting;
    await close(client);
    expect(await waiting).toBeInstanceOf(StoreError);
  });
});

describe.concurrent.each(ALL_VERSIONS)('%s, already reconnecting when the store is made', (_, Client) => {
  async function reconnecting({ onTestFinished }: TestContext, backOffMs: number) {
    const relay = await startRelay(primary);
    const client = new Client(relay.url, { retryStrategy: () => backOffMs }).on('error', () => {});
    onTestFinished(async () => {
      client.disconnect();
      await relay.stop();
    });
    await client.ping();
    const hasLostConnection = new Promise((resolve) => client.once('reconnecting', resolve));
    relay.cut();
    await hasLostConnection;
    return { relay, client, limiter: limiterOn(client, 500) };
  }

  test('is seen to be closed, and its copy closes too', async (context) => {
    const { expect } = context;
    const { relay, client, limiter } = await reconnecting(context, 9000);
    expect(await usedOf(limiter)).toBe(0);
    expect(openLinks(relay)).toHaveLength(1);
    client.disconnect();
    await eventually(() => expect(limiter.peek('key')).rejects.toThrow(/is closed/));
    await eventually(() => expect(openLinks(relay)).toEqual([]));
  });

  test('is not taken for closed once it has connected', async (context) => {
    const { limiter } = await reconnecting(context, 200);
    await sleep(10_500);
    context.expect((await limiter.consume('key')).remaining).toBe(999);
  });
});

test('a call that finds the client connecting says so', async (context) => {
  const { relay, limiter } = await relayed(context, primary, (url) => new Redis(url));
  relay.holdsNew = true;
  relay.cut();
  await eventually(() => context.expect(relay.links[1]).toBeDefined());
  await context.expect(limiter.consume('key')).rejects.toThrow(/no answer within 500 ms: the client is not connected$/);
});

test('opens nothing once the application has closed the client', async (context) => {
  const { relay, client, limiter } = await relayed(context, primary, (url) => new Redis(url, { disconnectTimeout: 0 }));
  relay.silence();
  const call = limiter.consume('key');
  client.disconnect();
  await context.expect(call).rejects.toThrow(StoreError);
  await sleep(1000);
  context.expect(relay.links).toHaveLength(1);
});

describe.concurrent.each(ALL_NODE_REDIS_VERSIONS)('%s', (name, redis) => {
  const createPool = (url: string, options = {}) => redis.createClient({ url, keyPrefix: 'app:' }).createPool(options);

  test('a pool lends a connection once, and is not used after that', async (context) => {
    const { expect } = context;
    const { relay, client: pool, limiter } = await relayed(context, primary, (url) => createPool(url, { maximum: 1 }));
    await pool.execute(() => limiter.consume('key'));
    relay.silence();
    await expect(limiter.consume('key')).rejects.toThrow(/no answer/);
    expect(await usedOf(limiter)).toBe(1);
    expect([pool.totalClients, pool.clientsInUse]).toEqual([1, 0]);
    pool.destroy();
    await eventually(() => expect(openLinks(relay)).toEqual([]));
  });

  test("a pool's copy gets past a read-only server", async (context) => {
    const relay = await startRelay(replica);
    const pool = createPool(relay.url);
    context.onTestFinished(() => Promise.resolve(pool.destroy()).then(relay.stop));
    await pool.connect();
    const limiter = limiterOn(pool, 10_000);
    await context.expect(limiter.consume('key')).rejects.toThrow(/READONLY/);
    relay.target = primary;
    context.expect((await eventually(() => limiter.consume('key'))).remaining).toBe(999);
  });

  test('a pool that is full at the first call is named', async ({ expect, onTestFinished }) => {
    const pool = createPool(primary.url, { maximum: 1 });
    onTestFinished(() => pool.destroy());
    await pool.connect();
    const limiter = limiterOn(pool);
    await pool.execute(async () => {
      await expect(limiter.consume('key')).rejects.toThrow(/the pool has lent no connection/);
    });
    expect(await usedOf(limiter)).toBe(0);
  });

  test("gets past the silent connection of a cluster's node", async (context) => {
    const { relay, limiter } = await relayed(context, nodes[0], (_, nodeAddressMap: any) =>
      redis.createCluster({ rootNodes: [{ url: nodes[1].url }], nodeAddressMap }),
    );
    relay.silence();
    await context.expect(limiter.consume('key')).rejects.toThrow(/no answer/);
    context.expect(await usedOf(limiter)).toBe(0);
  });

  const sentinelWith = (context: TestContext) =>
    relayed(context, group.primary, (_, nodeAddressMap: any) =>
      redis.createSentinel({ ...sentinelOptions, nodeAddressMap }),
    );

  if (name.startsWith('node-redis 6'))
    test("gets past the silent connection of a sentinel's primary", async (context) => {
      const { relay, client, limiter } = await sentinelWith(context);
      relay.silence();
      await context.expect(limiter.consume('key')).rejects.toThrow(/no answer within 500 ms$/);
      context.expect(await usedOf(limiter)).toBe(0);
      await client.destroy();
      await eventually(() => context.expect(openLinks(relay)).toEqual([]));
    });

  if (name === 'node-redis 5')
    test('a sentinel that cannot be copied says so', async (context) => {
      const { relay, limiter } = await sentinelWith(context);
      relay.silence();
      await context.expect(limiter.consume('key')).rejects.toThrow(/no answer.*no duplicate\(\).*node-redis 6/);
    });
});

describe.concurrent.each([
  ['ioredis', 'client'],
  ['ioredis', 'sentinel'],
  ['ioredis', 'cluster'],
  ['ioredis5-oldest', 'client'],
  ['ioredis5', 'sentinel'],
  ['ioredis5', 'cluster'],
  ['iovalkey', 'client'],
  ['iovalkey', 'cluster'],
  ['redis', 'client'],
  ['redis', 'pool'],
  ['redis', 'cluster'],
  ['redis', 'sentinel'],
  ['redis5-oldest', 'client'],
  ['redis5', 'pool'],
  ['redis5', 'cluster'],
])('a process with a %s %s exits once it closes that', (driver, kind) => {
  const script = fileURLToPath(new URL('../test/closing.mjs', import.meta.url));
  const server = { cluster: nodes[0], sentinel: group.primary }[kind] ?? primary;

  // A node-redis sentinel cannot be closed in a silent handshake, and so neither can its copy.
  const moments = ['well', 'on a copy', 'down', ...(driver === 'redis' && kind === 'sentinel' ? [] : ['silent'])];

  test.for(moments)('while all is %s', async (moment, { expect, onTestFinished }) => {
    const relay = await startRelay(server);
    onTestFinished(() => relay.stop());
    const seed = { cluster: nodes[1], sentinel: group.sentinel }[kind] ?? relay;
    const natMap = { [`${HOST}:${server.port}`]: { host: HOST, port: relay.port } };
    const settings = { driver, kind, moment, host: HOST, port: seed.port, name: SENTINEL_GROUP, natMap };
    const exit = promisify(execFile)(process.execPath, [script, JSON.stringify(settings)], { timeout: 40_000 });
    exit.child.stdout?.on('data', (line) => {
      if (line.includes('silence')) relay.silence();
      if (line.includes('down')) relay.onLink = (link) => link.cut();
      if (line.includes('down')) relay.cut();
      if (line.includes('silent')) relay.holdsNew = true;
      if (line.includes('silent')) relay.silence();
      if (!line.includes('closed')) exit.child.stdin?.write('\n');
    });
    expect((await exit).stdout).toContain('closed');
  });
});
