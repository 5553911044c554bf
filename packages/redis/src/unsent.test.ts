// A correction keeps its right while the store knows that nothing of it was written to a connection.
import { createLimiter, fixedWindow } from '@sluicegate/core';
import { startRedis } from '@sluicegate/servers';
import { Redis } from 'ioredis';
import { createClient } from 'redis';
import { afterAll, describe, expect, test } from 'vitest';
import { connected, eventually, opened, relayTo, usedOf } from '../test/clients.js';
import { type RedisClient, redisStore } from './index.js';

const server = await startRedis();
afterAll(() => server.stop());

let limiters = 0;

/** A client, and how to close it and open it again. */
type Connect = (port: number) => Promise<[RedisClient, close: () => unknown, open: () => unknown]>;

const ioredis =
  (options: object): Connect =>
  async (port) => {
    const client = opened(new Redis(port, '127.0.0.1', { lazyConnect: true, retryStrategy: () => 20, ...options }));
    await client.connect();
    const close = () => new Promise((resolve) => client.once('end', resolve).disconnect());
    return [client, close, () => client.connect()];
  };

const nodeRedis =
  (options: object): Connect =>
  async (port) => {
    const socket = { host: '127.0.0.1', port, reconnectStrategy: 20 };
    const client = await connected(createClient({ socket, ...options }));
    return [client, () => client.destroy(), () => client.connect()];
  };

describe.each<[string, Connect]>([
  ['ioredis', ioredis({})],
  ['ioredis without an offline queue', ioredis({ enableOfflineQueue: false })],
  ['node-redis', nodeRedis({})],
  ['node-redis without an offline queue', nodeRedis({ disableOfflineQueue: true })],
])('on %s, a settle', (_, connect) => {
  async function charged() {
    const relay = await relayTo(server);
    const [client, close, open] = await connect(relay.port);
    const rule = fixedWindow({ limit: 100, period: '1h', anchor: Date.now() });
    const limiter = createLimiter({ name: `api${limiters++}`, store: redisStore(client), rule, timeout: 500 });
    const decision = await limiter.consume('key', { cost: 30 });
    return { relay, client, close, open, limiter, settle: () => limiter.settle(decision, 20) };
  }

  test('that finds the client closed can be made again', async () => {
    const { close, open, limiter, settle } = await charged();
    await close();
    await expect(settle()).rejects.toMatchObject({ name: 'StoreError' });
    await open();
    expect([await usedOf(limiter), await settle(), await usedOf(limiter)]).toEqual([30, true, 20]);
  });

  test('that finds Redis down can be made again, and applies once', async () => {
    const { relay, client, limiter, settle } = await charged();
    const isReady = () => (client as any).isReady ?? (client as any).status === 'ready';
    relay.holdsNew = true;
    relay.cut();
    await eventually(() => expect(isReady()).toBe(false));
    await expect(settle()).rejects.toMatchObject({ name: 'StoreError' });
    relay.holdsNew = false;
    relay.cut();
    expect([await usedOf(limiter), await settle(), await usedOf(limiter)]).toEqual([30, true, 20]);
  });

  test('whose reply is lost cannot', async () => {
    const { relay, limiter, settle } = await charged();
    const [link] = relay.links;
    link.loses = 'replies';
    await expect(settle()).rejects.toMatchObject({ name: 'StoreError' });
    link.cut();
    expect([await usedOf(limiter), await settle(), await usedOf(limiter)]).toEqual([20, false, 20]);
  });
});
