import { setTimeout as sleep } from 'node:timers/promises';
import {
  HOST,
  SENTINEL_GROUP,
  type Server,
  startRedis,
  startRedisCluster,
  startRedisWithSentinel,
  startRelay,
} from '@sluicegate/servers';
import { afterAll, describe, type TestContext, test } from 'vitest';
import { eventually, limiterOn, NODE_REDIS_VERSIONS, usedOf } from '../../test/clients.js';

const [primary, nodes, group] = await Promise.all([startRedis(), startRedisCluster(), startRedisWithSentinel()]);
const replica = await startRedis('--replicaof', HOST, `${primary.port}`);
afterAll(() => Promise.all([primary, replica, ...nodes, ...Object.values(group)].map((server) => server.stop())));

const [, oldest] = NODE_REDIS_VERSIONS[2];

/** The slot of this tag is on a cluster's first node. */
const ON_FIRST_NODE = { prefix: '{b}:' };

/** A limiter on the client that `create` makes, which reaches the server through a relay. */
async function relayed(
  { onTestFinished }: TestContext,
  server: Server,
  create: (relay: any, nodeAddressMap: any) => any,
) {
  const relay = await startRelay(server);
  const client = create(relay, { [`${HOST}:${server.port}`]: { host: HOST, port: relay.port } });
  onTestFinished(async () => {
    await client.destroy();
    await relay.stop();
  });
  await client.on('error', () => {}).connect();
  const limiter = limiterOn(client, 300, ON_FIRST_NODE);
  await usedOf(limiter);
  return { relay, client, limiter };
}

// These tests mostly wait for the store's next look, so they run side by side.
describe.concurrent.each(NODE_REDIS_VERSIONS.slice(0, 2))('%s', (_, redis) => {
  const plain = (context: TestContext, server: Server, options = {}) =>
    relayed(context, server, ({ url }) => redis.createClient({ url, ...options }));

  test('leaves a read-only server once the address leads to a primary, and not before', async (context) => {
    const { expect } = context;
    const { relay, client, limiter } = await plain(context, replica, { database: 2 });
    await expect(limiter.consume('key')).rejects.toThrow(/READONLY/);
    await eventually(() => expect(relay.links[1].isOpen).toBe(false));
    expect(relay.links[0].isOpen).toBe(true);
    relay.target = primary;
    await eventually(() => limiter.consume('key'));
    expect(await usedOf(limiter)).toBe(1);
    expect(await client.keys('*trial*')).toEqual([]);
    expect(await client.clientInfo()).toMatchObject({ db: 2 });
    await eventually(() => expect(relay.links.filter(({ isOpen }) => isOpen)).toHaveLength(1));
  });

  test('leaves a silent connection, and then a silent handshake', async (context) => {
    const { expect } = context;
    const { relay, client, limiter } = await plain(context, primary);
    relay.links[0].loses = 'replies';
    client.once('end', () => {
      relay.onLink = (link) => {
        link.loses = 'everything';
        relay.onLink = undefined;
      };
    });
    await expect(limiter.consume('key')).rejects.toThrow(/no answer within 300 ms$/);
    await new Promise((resolve) => client.once('ready', resolve));
    expect(relay.links.map(({ loses }) => loses)).toEqual(['replies', 'nothing', 'everything', 'nothing', 'nothing']);
    expect(await usedOf(limiter)).toBe(1);
  }, 30_000);

  test("stays in a silent handshake that carried the application's command", async (context) => {
    const { expect } = context;
    const { relay, client, limiter } = await plain(context, primary);
    relay.holdsNew = true;
    const order = new Promise((resolve) => client.once('reconnecting', () => resolve(client.incr(`orders ${_}`))));
    relay.cut();
    await eventually(() => expect(relay.links).toHaveLength(2));
    relay.holdsNew = false;
    await expect(limiter.consume('key')).rejects.toThrow(/no answer/);
    await eventually(() => expect(relay.links.length).toBeGreaterThan(3));
    await relay.links[1].deliver();
    expect(await order).toBe(1);
  });

  test("stays on a silent connection while the application's command is pending, and names the option", async (context) => {
    const { expect } = context;
    const { relay, client, limiter } = await plain(context, primary);
    relay.links[0].hold();
    const pong = client.ping();
    await expect(limiter.consume('key')).rejects.toThrow(/no answer.*own commands.*socket.socketTimeout/);
    await eventually(() => expect(relay.links.length).toBeGreaterThan(2));
    await relay.links[0].deliver();
    expect(await pong).toBe('PONG');
  });

  test("takes another store's commands for its own", async (context) => {
    const { expect } = context;
    const { relay, client, limiter } = await plain(context, primary);
    relay.silence();
    const calls = [limiter, limiterOn(client.withTypeMapping({}))].map((one) => one.consume('key').catch(String));
    expect(await Promise.all(calls)).toEqual(Array(2).fill(expect.stringMatching(/no answer within 300 ms$/)));
    expect(await usedOf(limiter)).toBe(0);
  });

  test.for([
    ['watches a key', (client: any) => client.watch('orders')],
    ['is subscribed', (client: any) => client.subscribe('news', () => {})],
  ] as const)('stays while the application %s', async ([, begin], context) => {
    const { expect } = context;
    const { relay, client, limiter } = await plain(context, replica, { RESP: 3 });
    relay.target = primary;
    await begin(client);
    await expect(limiter.consume('key')).rejects.toThrow(/READONLY.*own commands.*a client of its own$/);
    await eventually(() => expect(relay.links[2].isOpen).toBe(false));
    expect(relay.links[0].isOpen).toBe(true);
  });

  test.for([false, () => new Error('enough')])(
    'stays when reconnectStrategy is %s',
    async (reconnectStrategy, context) => {
      const { expect } = context;
      const { relay, limiter } = await plain(context, replica, { socket: { reconnectStrategy } });
      relay.target = primary;
      await expect(limiter.consume('key')).rejects.toThrow(/READONLY.*socket.reconnectStrategy/);
      await sleep(200);
      expect(relay.links).toHaveLength(1);
    },
  );

  test('leaves no connection open when the application closes the client as it reconnects', async ({ expect }) => {
    const relay = await startRelay(replica);
    const client = await redis.createClient({ url: relay.url }).connect();
    relay.target = primary;
    const closed = new Promise((resolve) => client.once('end', resolve)).then(() => client.destroy());
    await expect(limiterOn(client, 10_000).consume('key')).rejects.toThrow(/READONLY/);
    await closed;
    await eventually(() => expect(relay.links.map(({ isOpen }) => isOpen)).toEqual([false, false, false]));
    await relay.stop();
  }, 30_000);

  test("replaces each of a pool's read-only connections", async (context) => {
    const { expect } = context;
    const { relay, limiter } = await relayed(context, replica, ({ url }) =>
      redis.createClientPool({ url }, { minimum: 2, maximum: 2 }),
    );
    relay.target = primary;
    await eventually(async () => {
      await limiter.consume('key');
      await limiter.consume('key');
    });
    expect(relay.links[0].isOpen).toBe(false);
    expect(relay.links[1].isOpen).toBe(false);
  }, 30_000);

  test("replaces a pool's silent connection", async (context) => {
    const { expect } = context;
    const { relay, limiter } = await relayed(context, primary, ({ url }) =>
      redis.createClientPool({ url }, { maximum: 1 }),
    );
    relay.silence();
    await expect(limiter.consume('key')).rejects.toThrow(/no answer/);
    expect(await usedOf(limiter)).toBe(0);
  }, 30_000);

  test("replaces the silent connection of a sentinel's primary", async (context) => {
    const { expect } = context;
    const sentinelRootNodes = [{ host: HOST, port: group.sentinel.port }];
    const { relay, limiter } = await relayed(context, group.primary, (_, nodeAddressMap) =>
      redis.createSentinel({ name: SENTINEL_GROUP, sentinelRootNodes, nodeAddressMap }),
    );
    relay.silence();
    await expect(limiter.consume('key')).rejects.toThrow(/no answer/);
    expect(await usedOf(limiter)).toBe(0);
  });

  test("replaces the silent connection of a cluster's node", async (context) => {
    const { expect } = context;
    const { relay, limiter } = await relayed(context, nodes[0], (_, nodeAddressMap) =>
      redis.createCluster({ rootNodes: [{ url: nodes[1].url }], nodeAddressMap }),
    );
    relay.silence();
    await expect(limiter.consume('key')).rejects.toThrow(/no answer/);
    expect(await usedOf(limiter)).toBe(0);
  });
});

test('node-redis 5.0 stays, and the error names the version that would not', async (context) => {
  const { limiter } = await relayed(context, replica, ({ url }) => oldest.createClient({ url }));
  await context.expect(limiter.consume('key')).rejects.toThrow(/READONLY.*before 5\.12/);
});
