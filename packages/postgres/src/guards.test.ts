// What keeps a call from being charged twice, or after it has failed, and what gets a store going again.
import { startPgBouncer, startPostgres } from '@sluicegate/servers';
import pg from 'pg';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { limiterOn, many, poolOn, RULES, recordQueries, relayTo, settled, until } from '../test/helpers.js';
import { driverFor } from './drivers/clients.js';
import { postgresStore } from './index.js';

const server = await startPostgres();
const admin = new pg.Pool({ connectionString: server.url });
afterAll(async () => {
  await admin.end();
  await server.stop();
});

const rows = async (sql: string) => (await admin.query(sql)).rows;
const sleepers = () => rows("SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep'");

/** Makes each update of a table sleep, and counts them, even those that are rolled back. */
async function watchWrites(table: string, seconds: number) {
  await admin.query(`CREATE SEQUENCE ${table}_writes;
    CREATE FUNCTION ${table}_watch() RETURNS trigger LANGUAGE plpgsql
      AS 'BEGIN PERFORM nextval(''${table}_writes''), pg_sleep(${seconds}); RETURN NULL; END';
    CREATE TRIGGER watch AFTER UPDATE ON ${table} EXECUTE FUNCTION ${table}_watch()`);
  return async () => (await rows(`SELECT last_value::int * is_called::int AS count FROM ${table}_writes`))[0].count;
}

describe.each([
  ['gcra', RULES.gcra, 1],
  ['set', RULES.gcra, 2],
  ['order', RULES.log, 2],
])('the function %s', (name, rule, keys) => {
  async function prepare(table: string) {
    const relay = await relayTo(server);
    const pool = poolOn(relay.url, { max: 1 });
    const limiter = limiterOn(postgresStore(pool, { table }), { rule, timeout: 500 });
    await until(() => many(keys, (key) => limiter.peek(key)));
    await many(keys, (key) => limiter.consume(key));
    await settled(pool);
    const used = async () => 10 - (await limiterOn(postgresStore(admin, { table }), { rule }).peek(0)).remaining;
    return { relay, used, charge: () => many(keys, (key) => limiter.consume(key)) };
  }

  test('writes nothing for a batch that arrives after its deadline', async () => {
    const { relay, charge, used } = await prepare(`late_${name}`);
    const writes = await watchWrites(`late_${name}`, 0);
    const sent = recordQueries();
    const link = relay.links.at(-1) as any;
    link.hold();
    await expect(charge()).rejects.toThrow(/no answer/);
    expect(sent()[0].text).toContain(`late_${name}_${name}_`);
    await until(() => expect(link.isOpen).toBe(false));
    await link.deliver();
    expect(await writes()).toBe(0);
    expect(await used()).toBe(1);
  });

  test('undoes a write that outlasts its deadline', async () => {
    const { charge, used } = await prepare(`slow_${name}`);
    const writes = await watchWrites(`slow_${name}`, 0.8);
    await expect(charge()).rejects.toThrow(/no answer/);
    await until(async () => expect(await sleepers()).toEqual([]));
    expect(await writes()).toBe(1);
    expect(await used()).toBe(1);
  });
});

test('a batch that comes too early or too late leaves no row behind', async () => {
  const limiter = limiterOn(postgresStore(poolOn(server.url), { table: 'mistimed' }));
  // The first batch goes by this machine's clock, so it comes too late and is sent again.
  const skewed = vi.spyOn(Date, 'now').mockReturnValue(Date.now() - 60_000);
  onTestFinished(() => skewed.mockRestore());
  await many(2, (key) => limiter.consume(key));
  expect(await rows('SELECT cardinality(state) AS fields FROM mistimed')).toEqual([{ fields: 5 }, { fields: 5 }]);
});

test('work that is abandoned while the pool hands over a connection is not sent', async () => {
  const pool = poolOn(server.url);
  await pool.query('SELECT 1');
  const sent = recordQueries();
  const work = { abandoned: false, onAbandon: undefined };
  const query = driverFor(pool).query({ text: 'SELECT 1' }, work);
  work.abandoned = true;
  await expect(query).rejects.toThrow(/given up/);
  expect(sent()).toEqual([]);
  expect(pool.idleCount).toBe(1);
});

test('work that is abandoned already asks for no connection', async () => {
  const pool = poolOn(server.url);
  const query = driverFor(pool).query({ text: 'SELECT 1' }, { abandoned: true, onAbandon: undefined });
  await expect(query).rejects.toThrow(/given up/);
  expect(pool.totalCount).toBe(0);
});

test('a silent connection is discarded', async () => {
  const relay = await relayTo(server);
  const pool = poolOn(relay.url, { max: 1 });
  const limiter = limiterOn(postgresStore(pool), { timeout: 300 });
  await until(() => limiter.peek('silent'));
  await settled(pool);
  relay.links.at(-1)?.hold();
  await expect(limiter.consume('silent')).rejects.toThrow(/no answer/);
  expect((await until(() => limiter.peek('silent'))).remaining).toBe(10);
});

test('a call whose connection breaks after the commit is not sent again', async () => {
  const relay = await relayTo(server);
  const pool = poolOn(relay.url, { max: 1 });
  const limiter = limiterOn(postgresStore(pool));
  await limiter.peek('broken');
  await settled(pool);
  relay.dropsReplies = true;
  const call = limiter.consume('broken');
  await relay.dropped();
  relay.dropsReplies = false;
  relay.cut();
  await expect(call).rejects.toThrow(/terminated|ECONNRESET/);
  expect((await limiter.peek('broken')).remaining).toBe(9);
});

test("a connection that pg's own query_timeout has given up on is discarded", async () => {
  const relay = await relayTo(server);
  const pool = poolOn(relay.url, { max: 1, query_timeout: 500 });
  const limiter = limiterOn(postgresStore(pool));
  await limiter.peek('timed');
  await settled(pool);
  relay.links[0].hold();
  await expect(limiter.consume('timed')).rejects.toThrow(/Query read timeout/);
  expect((await limiter.peek('timed')).remaining).toBe(10);
});

test('losing an idle connection does not end the process', async () => {
  const relay = await relayTo(server);
  const pool = poolOn(relay.url, { max: 1 }).removeAllListeners('error');
  const limiter = limiterOn(postgresStore(pool));
  await limiter.consume('idle');
  await settled(pool);
  relay.links[0].cut();
  await until(() => expect(pool.totalCount).toBe(0));
  expect((await limiter.consume('idle')).remaining).toBe(8);
});

test('a prepared statement that is lost costs one try, and plain text follows', async () => {
  const pool = poolOn(server.url, { max: 1 });
  const limiter = limiterOn(postgresStore(pool));
  await limiter.peek('lost');
  await limiter.consume('lost');
  await pool.query('DEALLOCATE ALL');
  const sent = recordQueries();
  await limiter.consume('lost');
  expect((await limiter.consume('lost')).remaining).toBe(7);
  expect(sent().map(({ name }) => name !== undefined)).toEqual([true, false, false]);
});

test("a pooler that keeps another client's statement gets plain text", async () => {
  const bouncer = await startPgBouncer(server);
  onTestFinished(() => bouncer.stop());
  for (const remaining of [9, 8, 7, 6]) {
    const pool = poolOn(bouncer.url, { max: 1 });
    const limiter = limiterOn(postgresStore(pool));
    await limiter.peek('kept');
    expect((await limiter.consume('kept')).remaining).toBe(remaining);
    await pool.end();
  }
});

test('a write that meets another under repeatable read is tried again at read committed', async () => {
  const pool = poolOn(server.url, { options: '-c default_transaction_isolation=repeatable\\ read' });
  const limiter = limiterOn(postgresStore(pool, { table: 'strict' }));
  await limiter.consume('key');
  await watchWrites('strict', 0.05);
  const other = limiterOn(postgresStore(admin, { table: 'strict' }));
  await other.peek('key');
  await many(2, async (index) => {
    for (let call = 0; call < 3; call++) await [limiter, other][index].consume('key');
  });
  expect((await limiter.peek('key')).remaining).toBe(3);
});

test('a set that Postgres cancels, as it may for a lock timeout, is decided in order and charged once', async () => {
  const limiter = limiterOn(postgresStore(poolOn(server.url), { table: 'cancelled' }), { rule: RULES.gcra });
  await many(2, (key) => limiter.consume(key));
  await watchWrites('cancelled', 0.5);
  const calls = many(2, (key) => limiter.consume(key));
  await until(async () => expect(await sleepers()).toHaveLength(1));
  await admin.query('SELECT pg_cancel_backend($1)', [(await sleepers())[0].pid]);
  expect((await calls).map(({ remaining }) => remaining)).toEqual([8, 8]);
});
