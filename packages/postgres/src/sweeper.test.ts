import { gcra } from '@sluicegate/core';
import { startPostgres } from '@sluicegate/servers';
import pg from 'pg';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { limiterOn, many, poolOn, settled } from '../test/helpers.js';
import { postgresSchema, postgresStore } from './index.js';
import { functionsFor } from './sql/functions.js';
import { namesOf } from './sql/names.js';
import { MOST_REMOVED } from './sql/sweep.js';

const server = await startPostgres('fsync=off', 'autovacuum=off');
const admin = new pg.Pool({ connectionString: server.url });
afterAll(async () => {
  await admin.end();
  await server.stop();
});

const LIVE = 9e15;
const count = async (from: string) => (await admin.query(`SELECT count(*)::int FROM ${from}`)).rows[0].count;

async function addRows(table: string, prefix: string, rows: number, expiresAt: number, format = 1) {
  await admin.query(`${postgresSchema({ table })}
    INSERT INTO ${table} SELECT '${prefix}' || lpad(n::text, 50, '0'), ${format}, '{1,2,3}', ${expiresAt}
    FROM generate_series(1, ${rows}) n`);
}

async function step(table: string, page: number | null = 0, pages = 512, client: any = admin) {
  const { text } = functionsFor(namesOf({ table })).sweep.statement;
  const { rows } = await client.query({ text, values: [page, pages], rowMode: 'array' });
  const [seen, removed, nextPage] = rows[0][0].split(',').map(Number);
  return { seen, removed, nextPage };
}

test.each(['ended', 'idle'])('stores that make one call clean up, when their pool is %s', async (table) => {
  await addRows(table, 'a', 20_000, LIVE);
  await addRows(table, 'z', 5500, 0);
  // No timer fires in a process that ends at once.
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  for (let run = 0; run < 20; run++) {
    const pool = poolOn(server.url);
    await limiterOn(postgresStore(pool, { table })).peek('key');
    await (table === 'ended' ? pool.end() : settled(pool));
  }
  expect(await count(`${table} WHERE expires_at = 0`)).toBe(0);
  expect(await count(table)).toBe(20_000);
});

test('a first step that is slow does not hold up the first call, and the second only for a moment', async () => {
  await addRows('slow', 'z', 1, 0);
  await admin.query(`CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(2); RETURN NULL; END';
    CREATE TRIGGER dawdle AFTER DELETE ON slow EXECUTE FUNCTION dawdle()`);
  const limiter = limiterOn(postgresStore(poolOn(server.url), { table: 'slow' }));
  // With no timer to end it, a wait would last as long as the step.
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  expect((await limiter.consume('key')).remaining).toBe(9);
  vi.advanceTimersByTime(100);
  expect((await limiter.consume('key')).remaining).toBe(8);
  expect(await count('slow WHERE expires_at = 0')).toBe(1);
});

test('a step starts anywhere, goes round the end, and reads only its pages', async () => {
  await addRows('round', 'z', 10, 0);
  await addRows('round', 'a', 10_000, LIVE);
  const [{ pages }] = (await admin.query("SELECT pg_relation_size('round')::int / 8192 AS pages")).rows;
  expect(await step('round', pages - 1, 2)).toMatchObject({ removed: 10, nextPage: 1 });
  expect(new Set((await many(20, () => step('round', null, 1))).map(({ nextPage }) => nextPage)).size).toBeGreaterThan(
    5,
  );

  const client = await poolOn(server.url).connect();
  onTestFinished(() => client.release());
  await client.query('BEGIN');
  await step('round', 5, 4, client);
  const { rows } = await client.query("SELECT pg_stat_get_xact_blocks_fetched('round'::regclass)::int AS blocks");
  expect(rows[0].blocks).toBeLessThan(10);
});

test('expired rows of formats 1 to 3 go, and no others', async () => {
  for (const format of [1, 2, 3, 4]) await addRows('formats', `f${format}`, 1, 0, format);
  await step('formats');
  expect((await admin.query('SELECT format FROM formats')).rows).toEqual([{ format: 4 }]);
});

test('a step removes a bounded number of rows', async () => {
  await addRows('bounded', 'z', 10_000, 0);
  await step('bounded');
  expect(10_000 - (await count('bounded'))).toBeLessThan(2 * MOST_REMOVED);
});

test.each([
  ['entries', 1, 'n, n'],
  ['leases', 3, 'n, n, n, 1'],
])('many %s go in several steps, and their row with the last of them', async (kind, format, columns) => {
  const [counts, list] = [`long${format}`, `long${format}_${kind}`];
  await addRows(counts, 'z', 1, 0, format);
  await admin.query(
    `INSERT INTO ${list} SELECT id, ${columns} FROM ${counts}, generate_series(1, ${MOST_REMOVED + 5}) n`,
  );
  await step(counts);
  expect([await count(list), await count(counts)]).toEqual([5, 1]);
  await step(counts);
  expect([await count(list), await count(counts)]).toEqual([0, 0]);
});

test('a row that is being charged is passed over', async () => {
  await addRows('busy', 'z', 3, 0);
  const client = await poolOn(server.url).connect();
  onTestFinished(() => client.release());
  await client.query(`BEGIN; UPDATE busy SET expires_at = ${LIVE} WHERE id LIKE '%1'`);
  expect((await step('busy')).removed).toBe(2);
  await client.query('COMMIT');
  expect(await count('busy')).toBe(1);
});

test('a few dead rows in a small table do not hurry the next step', async () => {
  await addRows('small', 'z', 3, 0);
  const pool = poolOn(server.url);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  await limiterOn(postgresStore(pool, { table: 'small' })).peek('key');
  await settled(pool);
  const connect = vi.spyOn(pool, 'connect');
  vi.advanceTimersByTime(500);
  expect(connect).not.toHaveBeenCalled();
  vi.advanceTimersByTime(500);
  expect(connect).toHaveBeenCalledOnce();
});

test('under churn, dead rows stay fewer than live ones', async () => {
  await addRows('churn', 'a', 20_000, LIVE);
  const store = postgresStore(poolOn(server.url), { table: 'churn' });
  const limiter = limiterOn(store, { rule: gcra({ limit: 1, period: 1 }) });
  for (let round = 0; round < 80; round++) {
    await many(1000, (key) => limiter.consume(`${round}-${key}`));
    expect(await count(`churn WHERE expires_at < ${LIVE}`)).toBeLessThan(20_000);
  }
});
