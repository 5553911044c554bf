import { startPostgres } from '@sluicegate/servers';
import pg from 'pg';
import oldestPg from 'pg-oldest';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { limiterOn, many, poolOn, recordQueries, relayTo, settled, skippableTime, until } from '../test/helpers.js';
import { driverFor } from './drivers/clients.js';
import { postgresSchema, postgresStore } from './index.js';

const [primary, replica] = await Promise.all([startPostgres(), startPostgres('default_transaction_read_only=on')]);
afterAll(() => Promise.all([primary.stop(), replica.stop()]));

const installOnReplica = (table: string) =>
  poolOn(replica.url, { options: '-c default_transaction_read_only=off' }).query(postgresSchema({ table }));
const fill = (pool: any) => many(pool.options.max, () => pool.connect()) as Promise<any[]>;

/** Makes a call time out, and then lets the rest that follows an outage pass. */
async function timeOut(limiter: any) {
  const failure = limiter.consume('key').catch((error: Error) => error.message);
  await new Promise(setImmediate);
  await new Promise(setImmediate);
  await vi.advanceTimersByTimeAsync(800);
  return failure;
}

test.each([
  ['has', true],
  ['lacks', false],
])('one call gets past a whole pool of connections to a replica that %s the schema', async (table, isInstalled) => {
  if (isInstalled) await installOnReplica(table);
  const relay = await relayTo(replica);
  const pool = poolOn(relay.url);
  const limiter = limiterOn(postgresStore(pool, { table }));
  await expect(limiter.consume('key')).rejects.toThrow(/read-only transaction\)?$/);
  for (const connection of await fill(pool)) connection.release();
  relay.target = primary;
  expect((await limiter.consume('key')).remaining).toBe(9);
});

test('a store that may not install also leaves a replica that lacks the schema', async () => {
  await poolOn(primary.url).query(postgresSchema({ table: 'lagging' }));
  const relay = await relayTo(replica);
  const limiter = limiterOn(postgresStore(poolOn(relay.url), { table: 'lagging', install: false }));
  await expect(limiter.consume('key')).rejects.toThrow(/is missing/);
  relay.target = primary;
  expect((await limiter.consume('key')).remaining).toBe(9);
});

test('while the server stays read-only, a call opens one connection', async () => {
  await installOnReplica('stays');
  const relay = await relayTo(replica);
  const limiter = limiterOn(postgresStore(poolOn(relay.url), { table: 'stays' }));
  for (let call = 0; call < 3; call++) await expect(limiter.consume('key')).rejects.toThrow(/read-only/);
  expect(relay.links).toHaveLength(3);
});

describe.each<[string, typeof pg]>([
  ['newest', pg],
  ['oldest', oldestPg],
])('on the %s pg', (version, { Pool, Client }) => {
  /** Leaves the store with all the attempts to connect that it may have, and none of them will ever finish. */
  async function inBlackHole(options: pg.PoolConfig = {}) {
    await poolOn(primary.url).query(postgresSchema());
    skippableTime();
    const relay = await relayTo(primary);
    const pool = poolOn(relay.url, options, Pool);
    const store = postgresStore(pool);
    const name = `${version}${relay.port}`;
    relay.holdsNew = true;
    const hasty = limiterOn(store, { name, timeout: 200 });
    for (let probe = 0; probe < 12; probe++)
      expect(await timeOut(hasty)).toMatch(/has not finished opening; the pg.Pool's connectionTimeoutMillis/);
    relay.holdsNew = false;
    await vi.advanceTimersByTimeAsync(5000);
    return { relay, pool, hasty, limiter: limiterOn(store, { name }) };
  }

  test.each([
    [10, 3],
    [2, 1],
    [1, 1],
  ])('a black hole takes of a pool of %i at most %i, and calls work after it', async (max, most) => {
    const { pool, limiter } = await inBlackHole({ max });
    expect((await until(() => limiter.consume('key'))).remaining).toBe(9);
    expect(await many(200, (key) => limiter.consume(key))).toHaveLength(200);
    expect(pool.totalCount + pool.waitingCount).toBe(most);
    expect(pool.options.connectionTimeoutMillis).toBeUndefined();
  });

  test('the spare pool has the password and the set-up of the pool', async () => {
    await poolOn(primary.url).query(postgresSchema({ schema: version }));
    const passwords = new Set();
    class Recording extends Client {
      constructor(options?: pg.ClientConfig) {
        super(options);
        passwords.add(options?.password);
      }
    }
    const { pool, limiter } = await inBlackHole({ password: 'secret', Client: Recording });
    pool.on('connect', (client) => void client.query(`SET search_path = ${version}`));
    await until(() => limiter.consume('key'));
    expect((await poolOn(primary.url).query(`SELECT FROM ${version}.sluicegate`)).rowCount).toBe(1);
    expect([...passwords]).toEqual(['secret']);
  });

  test('the store goes back to the pool once that answers, and the spare connections close', async () => {
    const { relay, pool, limiter } = await inBlackHole();
    await until(() => limiter.consume('key'));
    for (const link of relay.links.slice(0, 3)) await link.deliver();
    await until(() => expect(pool.idleCount).toBe(3));
    const released = vi.fn();
    pool.on('release', released);
    expect((await limiter.consume('key')).remaining).toBe(8);
    expect(released).toHaveBeenCalled();
    await until(async () => {
      await vi.advanceTimersByTimeAsync(5000);
      expect(relay.links.slice(3).filter(({ isOpen }) => isOpen)).toEqual([]);
    });
  });

  test('the spare pool is not used once the pool has ended', async () => {
    const { relay, pool, hasty } = await inBlackHole();
    const attempts = relay.links.length;
    void pool.end();
    expect(await timeOut(hasty)).toMatch(/no answer/);
    expect(relay.links).toHaveLength(attempts);
  });

  test('each timeout gets past one silent connection, and leaves the others to the application', async () => {
    await poolOn(primary.url).query(postgresSchema());
    skippableTime();
    const relay = await relayTo(primary);
    const pool = poolOn(relay.url, { max: 4, idleTimeoutMillis: 0 }, Pool);
    for (const connection of await fill(pool)) connection.release();
    relay.silence();
    const store = postgresStore(pool);
    const hasty = limiterOn(store, { name: `silent${version}`, timeout: 200 });
    for (const left of [3, 2, 1, 0]) {
      expect(await timeOut(hasty)).toMatch(/no answer/);
      expect(pool.totalCount).toBe(left);
    }
    expect((await limiterOn(store, { name: `silent${version}` }).consume('key')).remaining).toBe(9);
  });
});

test('a connection that opens after the timeout is kept, and the call that gave up is not sent', async () => {
  skippableTime();
  const relay = await relayTo(primary);
  const pool = poolOn(relay.url);
  const sent = recordQueries();
  relay.holdsNew = true;
  await timeOut(limiterOn(postgresStore(pool), { timeout: 200 }));
  await until(() => expect(relay.links).toHaveLength(1));
  await vi.advanceTimersByTimeAsync(2000);
  await relay.links[0].deliver();
  await until(() => expect(pool.idleCount).toBe(1));
  await vi.advanceTimersByTimeAsync(5000);
  expect(sent()).toEqual([]);
  await pool.query('SELECT 1');
  expect(relay.links).toHaveLength(1);
});

test('a connection may take as long to open as its call will wait', async () => {
  skippableTime();
  const relay = await relayTo(primary);
  relay.holdsNew = true;
  const call = limiterOn(postgresStore(poolOn(relay.url)), { timeout: '30s' }).consume('patient');
  await until(() => expect(relay.links).toHaveLength(1));
  await vi.advanceTimersByTimeAsync(8000);
  relay.holdsNew = false;
  await relay.links[0].deliver();
  expect((await call).remaining).toBe(9);
});

test('a query whose own attempt is stuck takes a connection that another has finished with', async () => {
  const relay = await relayTo(primary);
  const pool = poolOn(relay.url);
  await pool.query('SELECT 1');
  relay.holdsNew = true;
  const query = () => driverFor(pool).query({ text: "SELECT 'done'" }, { abandoned: false, onAbandon: undefined });
  expect(await many(2, query)).toEqual(['done', 'done']);
});

test('each read-only answer restarts the timeout, since a distant pool takes long to go through', async () => {
  const pool = poolOn(replica.url, { max: 4 });
  for (const connection of await fill(pool)) connection.release();
  const work = { abandoned: false, onAbandon: undefined, renew: vi.fn() };
  await expect(driverFor(pool).query({ text: 'CREATE TABLE never ()' }, work)).rejects.toThrow(/read-only/);
  expect(work.renew).toHaveBeenCalledTimes(4);
});

test('a full pool is named in the errors, gets no spare, and its waiting list stays short', async () => {
  skippableTime();
  const pool = poolOn(primary.url);
  const limiter = limiterOn(postgresStore(pool), { timeout: 200 });
  const held = await fill(pool);
  const cause = /the pool is full \(all 10 connections are in use\); give the store a pg.Pool of its own/;
  for (let probe = 0; probe < 8; probe++) expect(await timeOut(limiter)).toMatch(cause);
  await expect(limiter.consume('key')).rejects.toThrow(cause);
  await expect(limiter.consume('key')).rejects.toMatchObject({ code: 'overloaded' });
  expect(pool.waitingCount).toBe(3);
  for (const connection of held) connection.release();
  expect((await until(() => limiter.peek('key'))).remaining).toBe(10);
});

test("a pool that the store's own silent query fills is not blamed", async () => {
  const relay = await relayTo(primary);
  const pool = poolOn(relay.url, { max: 1 });
  const store = postgresStore(pool);
  await limiterOn(store).peek('key');
  await settled(pool);
  relay.links[0].hold();
  const limiter = limiterOn(store, { timeout: 200 });
  const calls = many(40, (key) => limiter.consume(key).catch((error) => error.message));
  expect((await calls)[0]).toMatch(/no answer within 200 ms$/);
});
