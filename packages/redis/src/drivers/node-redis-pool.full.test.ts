import { setTimeout as sleep } from 'node:timers/promises';
import { startRedis, startRelay } from '@sluicegate/servers';
import { afterAll, describe, type TestContext, test } from 'vitest';
import { eventually, limiterOn, NODE_REDIS_VERSIONS, usedOf } from '../../test/clients.js';

const server = await startRedis();
afterAll(() => server.stop());

// These tests mostly wait for the store's next look, so they run side by side.
describe.concurrent.each(NODE_REDIS_VERSIONS.slice(0, 2))('a pool of %s', { timeout: 30_000 }, (_, redis) => {
  async function relayed({ onTestFinished }: TestContext, options: object, clientOptions = {}) {
    const relay = await startRelay(server);
    const pool = redis.createClientPool({ url: relay.url, ...clientOptions }, options);
    onTestFinished(async () => {
      pool.destroy();
      await relay.stop();
    });
    await pool.on('error', () => {}).connect();
    const limiter = limiterOn(pool, 300);
    await usedOf(limiter);
    return { relay, pool, limiter };
  }

  /** Each new limiter has its own breaker and store, so that every call reaches the pool. */
  const failureOn = (pool: any) => limiterOn(pool, 100).consume('key').then(JSON.stringify, String);

  test('opens no connection in a stall, and gets its silent one back', async (context) => {
    const { expect } = context;
    const { relay, pool, limiter } = await relayed(context, { maximum: 10 });
    relay.holdsNew = true;
    relay.silence();
    await expect(limiter.consume('key')).rejects.toThrow(/no answer within 300 ms$/);
    for (let call = 0; call < 10; call++) expect(await failureOn(pool)).toMatch(/no answer within 100 ms$/);
    expect(pool.totalClients).toBe(1);
    relay.holdsNew = false;
    expect(await usedOf(limiter)).toBe(0);
    await eventually(() => expect(pool.clientsInUse).toBe(0));
  });

  test('lends three silent connections at most, and has the idle ones replaced with them', async (context) => {
    const { expect } = context;
    const { relay, pool, limiter } = await relayed(context, { minimum: 10, maximum: 10 });
    const silent = [...relay.links];
    relay.holdsNew = true;
    relay.silence();
    for (let call = 0; call < 10; call++) expect(await failureOn(pool)).toMatch(/no answer/);
    expect(pool.clientsInUse).toBe(3);
    relay.holdsNew = false;
    await eventually(() => expect(silent.filter(({ isOpen }) => isOpen)).toEqual([]));
    await eventually(() => expect(pool.clientsInUse).toBe(0));
    expect(await usedOf(limiter)).toBe(0);
  });

  test("keeps a silent connection that has the application's command", async (context) => {
    const { expect } = context;
    const { relay, pool } = await relayed(context, { minimum: 5, maximum: 5 });
    const held = [...relay.links];
    for (const link of held) link.hold();
    let order: Promise<number> | undefined;
    for (let call = 0; call < 3; call++) await failureOn(pool);
    // The client goes back to the pool while its command is pending.
    await pool.execute((client) => {
      order = client.incr(`orders ${_}`);
    });
    await eventually(() => expect(held.filter(({ isOpen }) => isOpen)).toHaveLength(1));
    await Promise.all(held.map((link) => link.deliver()));
    expect(await order).toBe(1);
  });

  test.for([3000, 50, 0])('loses one place to silent handshakes, with acquireTimeout: %i', async (ms, context) => {
    const { expect } = context;
    const { relay, pool, limiter } = await relayed(context, { maximum: 10, acquireTimeout: ms });
    await pool.execute(async () => {
      relay.holdsNew = true;
      for (let call = 0; call < 10; call++) expect(await failureOn(pool)).toMatch(/has not finished opening$/);
      expect(pool.totalClients).toBe(2);
      relay.holdsNew = false;
      expect(await usedOf(limiter)).toBe(0);
    });
  });

  test('raises no error event for a silent handshake while nothing listens', async (context) => {
    const { expect } = context;
    const { relay, pool, limiter } = await relayed(context, { maximum: 1 });
    // The object that node-redis hands out only inherits from the one that emits.
    pool._self.removeAllListeners('error');
    relay.silence();
    // The first link is the silent one, the second is a trial, and the third replaces the first.
    relay.onLink = (link) => relay.links.length === 3 && link.hold();
    await expect(limiter.consume('key')).rejects.toThrow(/no answer/);
    await eventually(() => expect(relay.links[2]).toBeDefined());
    await expect(limiter.consume('key')).rejects.toThrow(/no answer/);
    await eventually(() => expect(relay.links[3].isOpen).toBe(false));
    await relay.links[2].deliver();
    expect(await usedOf(limiter)).toBe(0);
    expect(relay.links[2].isOpen).toBe(true);
  });

  test('goes on with a new connection when it may not replace the silent one', async (context) => {
    const { expect } = context;
    const { relay, limiter } = await relayed(context, {}, { socket: { reconnectStrategy: false } });
    relay.silence();
    await expect(limiter.consume('key')).rejects.toThrow(/no answer.*reconnectStrategy/);
    expect(await usedOf(limiter)).toBe(0);
  });

  test.for([3000, 50])(
    "is named when it is full of the application's work, acquireTimeout: %i",
    async (ms, context) => {
      const { expect } = context;
      const { pool, limiter } = await relayed(context, { minimum: 2, maximum: 2, acquireTimeout: ms });
      const cause = /the pool is full \(all 2 connections are in use\); give the store a client of its own$/;
      await pool.execute(() =>
        pool.execute(async () => {
          await expect(limiter.consume('key')).rejects.toThrow(cause);
          for (let call = 0; call < 3; call++) expect(await failureOn(pool)).toMatch(cause);
          expect(pool.tasksQueueLength).toBeLessThanOrEqual(1);
        }),
      );
      expect(await usedOf(limiter)).toBe(0);
    },
  );

  test('takes turns with the application on its only connection', async (context) => {
    const { expect } = context;
    const { relay, pool } = await relayed(context, { maximum: 1, acquireTimeout: 0 });
    relay.links[0].hold();
    relay.links[0].requests.length = 0;
    const first = limiterOn(pool, 10_000).peek('key');
    await eventually(() => expect(relay.links[0].requests).not.toEqual([]));
    const pong = pool.ping();
    relay.links[0].requests.length = 0;
    const second = limiterOn(pool, 10_000).peek('key');
    // Time for the second call to be written, if the store were to send it ahead of the application's.
    await sleep(50);
    await relay.links[0].deliver();
    await Promise.all([first, pong, second]);
    expect(String(relay.links[0].requests[0])).toContain('PING');
  });
});
