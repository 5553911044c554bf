import { setTimeout as sleep } from 'node:timers/promises';
import { systemClock } from '@sluicegate/core';
import { HOST, type Server, startRedis } from '@sluicegate/servers';
import { Redis } from 'ioredis';
import Redis5 from 'ioredis5';
import { afterAll, describe, expect, test } from 'vitest';
import { eventually, limiterOn, opened, relayTo, usedOf, VERSIONS } from '../test/clients.js';

const primary = await startRedis();
const replica = await startRedis('--replicaof', HOST, `${primary.port}`);
afterAll(() => Promise.all([primary.stop(), replica.stop()]));

/** Long enough for the store to have dropped a silent connection, if it were going to. */
const THREE_LOOKS_MS = 3200;

async function connected(Client: any, server: Server, options = {}, storeOptions = {}) {
  const relay = await relayTo(server);
  const client = opened(new Client(relay.port, HOST, options));
  const limiter = limiterOn(client, 300, storeOptions);
  await usedOf(limiter);
  return { relay, client, limiter, socket: client.stream };
}

describe.each(VERSIONS)('%s', (_, Client) => {
  test('leaves a read-only server once the address leads to a primary, and not before', async () => {
    const { relay, client, limiter, socket } = await connected(Client, replica);
    const options = { ...client.options };
    for (let call = 0; call < 50; call++) await expect(limiter.consume('key')).rejects.toThrow(/READONLY/);
    await eventually(() => expect(relay.links[1].isOpen).toBe(false));
    expect(relay.links.length).toBeLessThan(5);
    expect(socket.destroyed).toBe(false);
    relay.target = primary;
    await eventually(() => expect(client.stream).not.toBe(socket));
    await eventually(() => limiter.consume('key'));
    expect(await usedOf(limiter)).toBe(1);
    // iovalkey changes these two by itself at each reconnection.
    expect(client.options).toEqual({
      ...options,
      family: expect.any(Number),
      familyFallback: client.options.familyFallback,
    });
    expect(await client.keys('*trial*')).toEqual([]);
    expect(relay.links.filter(({ isOpen }) => isOpen)).toHaveLength(1);
  });

  test('leaves a silent connection, and then a silent handshake, with no further call', async () => {
    const { relay, client, limiter } = await connected(Client, primary, { db: 1, connectionName: 'app' });
    relay.links[0].loses = 'replies';
    client.once('reconnecting', () => {
      relay.onLink = (link) => {
        link.loses = 'everything';
        relay.onLink = undefined;
      };
    });
    await expect(limiter.consume('key')).rejects.toThrow(/no answer within 300 ms$/);
    await new Promise((resolve) => client.once('ready', resolve));
    expect(relay.links.map(({ loses }) => loses)).toEqual(['replies', 'nothing', 'everything', 'nothing', 'nothing']);
    expect(await usedOf(limiter)).toBe(1);
  }, 20_000);

  test("stays on a read-only server while the application's command is pending, and names the option", async () => {
    const { relay, client, limiter, socket } = await connected(Client, replica);
    relay.target = primary;
    // The application's command follows the store's, so it is pending when the refusal comes.
    let blocked: Promise<unknown> | undefined;
    socket.prependOnceListener('data', () => {
      blocked = client.xread('BLOCK', 1500, 'STREAMS', 'jobs', '$');
    });
    await expect(limiter.consume('key')).rejects.toThrow(/READONLY.*own commands.*reconnectOnError/);
    await blocked;
    expect(client.stream).toBe(socket);
    await eventually(() => limiter.consume('key'));
  });

  test.each([
    ['null', null],
    ['one that gives up at once', () => null],
  ])('stays when retryStrategy is %s, and names it', async (_, retryStrategy) => {
    const { relay, client, limiter } = await connected(Client, replica, { retryStrategy });
    relay.target = primary;
    await expect(limiter.consume('key')).rejects.toThrow(/READONLY.*retryStrategy/);
    await sleep(200);
    expect(await client.ping()).toBe('PONG');
    expect(relay.links).toHaveLength(1);
  });
});

test("stays on a silent connection while the application's command is pending, and names the option", async () => {
  const { relay, client, limiter } = await connected(Redis, primary);
  relay.links[0].loses = 'replies';
  client.incr('orders').catch(() => {});
  await expect(limiter.consume('key')).rejects.toThrow(/no answer.*own commands.*socketTimeout/);
  await eventually(() => expect(relay.links.length).toBeGreaterThan(2));
  expect(relay.links[0].isOpen).toBe(true);
  expect(await opened(new Redis(primary.url)).get('orders')).toBe('1');
});

test('stays while the application watches a key', async () => {
  const { relay, client, limiter, socket } = await connected(Redis, replica);
  relay.target = primary;
  await client.watch('orders');
  await expect(limiter.consume('key')).rejects.toThrow(/own commands/);
  await eventually(() => expect(relay.links[1].isOpen).toBe(false));
  expect(socket.destroyed).toBe(false);
});

test('does not spend the few attempts of a client while new connections fail', async () => {
  const retryStrategy = (attempt: number) => (attempt < 3 ? 10 : null);
  const { relay, client, limiter } = await connected(Redis, primary, { retryStrategy });
  relay.silence();
  relay.onLink = (link) => link.cut();
  await expect(limiter.consume('key')).rejects.toThrow(/no answer/);
  await eventually(() => expect(relay.links.length).toBeGreaterThan(2));
  expect(client.status).toBe('ready');
  relay.onLink = undefined;
  expect(await usedOf(limiter)).toBe(0);
});

test('keeps a connection that was only slow', async () => {
  const { relay, limiter } = await connected(Redis, primary);
  primary.freeze();
  await expect(limiter.consume('key')).rejects.toThrow(/no answer/);
  primary.thaw();
  await sleep(THREE_LOOKS_MS);
  expect(relay.links).toHaveLength(1);
});

test('keeps a connection that answers again during the trial of a new one', async () => {
  const { relay, limiter, socket } = await connected(Redis, primary);
  primary.freeze();
  relay.onLink = () => primary.thaw();
  await expect(limiter.consume('key')).rejects.toThrow(/no answer/);
  await eventually(() => expect(relay.links[1].isOpen).toBe(false));
  expect(socket.destroyed).toBe(false);
});

test('opens nothing once the application has closed the client', async () => {
  const { relay, client, limiter } = await connected(Redis, primary, { disconnectTimeout: 0 });
  relay.silence();
  await expect(limiter.consume('key')).rejects.toThrow(/no answer/);
  client.disconnect();
  await sleep(THREE_LOOKS_MS);
  expect(relay.links).toHaveLength(1);
});

test('stays when ioredis 5 would take the close for the one that the application once asked for', async () => {
  const { relay, client, limiter } = await connected(Redis5, replica, { retryStrategy: () => 10_000 });
  relay.links[0].cut();
  await eventually(() => expect(client.status).toBe('reconnecting'));
  client.disconnect();
  await client.connect();
  relay.target = primary;
  await expect(limiter.consume('key')).rejects.toThrow(/READONLY/);
  await sleep(200);
  expect(client.status).toBe('ready');
});

test('with a clock, and so no deadline, a call that timed out is not charged by the reconnection', async () => {
  const { relay, limiter } = await connected(Redis, primary, {}, { clock: systemClock });
  relay.silence();
  await expect(limiter.consume('key')).rejects.toThrow(/no answer/);
  expect(await usedOf(limiter)).toBe(0);
});
