// A correction keeps its right when the store knows that it was not applied, and only then.
import { startPostgres } from '@sluicegate/servers';
import pg from 'pg';
import postgres4 from 'postgres';
import postgres3 from 'postgres3';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { limiterOn, many, poolOn, relayTo, settled, until } from '../test/helpers.js';
import { postgresStore } from './index.js';

const server = await startPostgres('fsync=off');
const admin = new pg.Pool({ connectionString: server.url }).on('error', () => {});
afterAll(async () => {
  await admin.end();
  await server.stop();
});

function ended<Sql extends { end(options: { timeout: number }): Promise<void> }>(sql: Sql): Sql {
  onTestFinished(() => sql.end({ timeout: 0 }));
  return sql;
}

let tables = 0;

async function charged(client: any, timeout = 10_000) {
  const table = `unsent${tables++}`;
  const limiter = limiterOn(postgresStore(client, { table }), { timeout });
  await until(() => limiter.peek('key'));
  const decision = await limiter.consume('key', { cost: 5 });
  const settle = () => limiter.settle(decision, 2);
  async function expectToSettle() {
    expect(await until(settle)).toBe(true);
    expect((await limiter.peek('key')).remaining).toBe(8);
  }
  return { table, limiter, settle, expectToSettle };
}

describe.each<[string, (url: string) => unknown]>([
  ['pg', (url) => poolOn(url)],
  ['postgres.js 3', (url) => ended(postgres3(url, { max: 2, backoff: () => 0 }))],
  ['postgres.js 4', (url) => ended(postgres4(url, { max: 2, backoff: () => 0 }))],
])('on %s, a settle', (_, connect) => {
  test('that finds the server down can be made again', async () => {
    const { limiter, settle, expectToSettle } = await charged(connect(server.url));
    await server.kill();
    await until(() => expect(limiter.peek('key')).rejects.toThrow(/ECONNREFUSED/));
    await expect(settle()).rejects.toThrow(/ECONNREFUSED/);
    await server.start();
    await expectToSettle();
  });

  test('that the server rolled back can be made again', async () => {
    const { table, settle, expectToSettle } = await charged(connect(server.url));
    await admin.query(`ALTER TABLE ${table} ADD CONSTRAINT shut CHECK (false) NOT VALID`);
    await expect(settle()).rejects.toThrow(/shut/);
    await admin.query(`ALTER TABLE ${table} DROP CONSTRAINT shut`);
    await expectToSettle();
  });

  test('whose reply was lost is not made twice', async () => {
    const relay = await relayTo(server);
    const { limiter, settle } = await charged(connect(relay.url), 500);
    // postgres.js has a statement described before a connection first runs it, and that reply is not the one to lose.
    for (let call = 0; call < 6; call++) await limiter.refund(await limiter.consume('other'));
    for (let call = 0; call < 3; call++) await many(2, (key) => limiter.peek(key));
    relay.dropsReplies = true;
    await expect(settle()).rejects.toThrow(/no answer/);
    relay.dropsReplies = false;
    relay.cut();
    await until(() => limiter.peek('key'));
    expect(await settle()).toBe(false);
    expect((await limiter.peek('key')).remaining).toBe(8);
  });
});

test('a settle that timed out while it waited for a connection can be made again', async () => {
  const pool = poolOn(server.url, { max: 1 });
  const { settle, expectToSettle } = await charged(pool, 300);
  await settled(pool);
  const holder = await pool.connect();
  await expect(settle()).rejects.toThrow(/the pool is full/);
  holder.release();
  await expectToSettle();
});
