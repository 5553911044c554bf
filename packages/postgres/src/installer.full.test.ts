import { concurrency } from '@sluicegate/core';
import { runPostgresClient, startPostgres } from '@sluicegate/servers';
import pg from 'pg';
import { afterAll, expect, test, vi } from 'vitest';
import {
  limiterOn,
  many,
  poolOn,
  RULES,
  recordQueries,
  settled,
  skippableClock,
  skippableTime,
  until,
} from '../test/helpers.js';
import { postgresSchema, postgresStore } from './index.js';
import { functionsFor } from './sql/functions.js';
import { namesOf } from './sql/names.js';

const server = await startPostgres('fsync=off');
const admin = new pg.Pool({ connectionString: server.url });
afterAll(async () => {
  await admin.end();
  await server.stop();
});

const SLOTS = concurrency({ limit: 10, lease: '1h' });

const dump = (schema: string) => runPostgresClient(server, 'pg_dump', ['--clean', '--schema', schema]);
const psql = (script: string) => runPostgresClient(server, 'psql', ['-X', '-v', 'ON_ERROR_STOP=1'], script);

/** A dump's statements, each after the settings at its head, since each gets a session of its own. */
function stagesOf(script: string) {
  const statement =
    /^(?:COPY [\s\S]*?^\\\.$|CREATE FUNCTION [\s\S]*?AS (\$\w*\$)[\s\S]*?\1;|(?:ALTER|CREATE|DROP) [^;]*;)/gm;
  const stages = script.match(statement) ?? [];
  return stages.filter((one) => !one.includes(' OWNER TO ')).map((one) => `SET check_function_bodies = off;\n${one}\n`);
}

/** Spends three keys under each algorithm. `traffic` calls on them alone and in batches, and gives the outcomes. */
async function spend(schema: string) {
  const store = postgresStore(poolOn(server.url), { schema });
  const limiters = Object.entries({ ...RULES, slots: SLOTS }).map(([name, rule]) => limiterOn(store, { name, rule }));
  for (const limiter of limiters) await many(3, (key) => limiter.consume(key, { cost: { default: 10 } }));
  const outcome = (limiter: any, key: number) =>
    limiter.consume(key).then(
      ({ allowed }: any) => (allowed ? 'allowed' : 'refused'),
      (error: Error) => /is missing|no primary key/.exec(error.message)?.[0] ?? error.message,
    );
  return async () => {
    const outcomes: string[] = [];
    for (const limiter of limiters) {
      outcomes.push(await outcome(limiter, 0), ...(await many(3, (key) => outcome(limiter, key))));
    }
    return outcomes;
  };
}

test('spent quotas survive calls and clean-up at every stage of a restore', async () => {
  const traffic = await spend('staged');
  await admin.query(`INSERT INTO staged.sluicegate VALUES ('dead', 1, '{0}', 9e15);
    INSERT INTO staged.sluicegate_entries VALUES ('dead', 1, 0)`);
  const stages = stagesOf((await dump('staged')).replace('9000000000000000', '0'));
  const { sweep } = functionsFor(namesOf({ schema: 'staged' }));
  const outcomes = new Set<string>();
  for (const stage of stages) {
    await psql(stage);
    for (const outcome of await traffic()) outcomes.add(outcome);
    await admin.query(sweep.statement.text, [0, 512]).catch(() => {});
  }
  expect(outcomes).toEqual(new Set(['refused', 'is missing', 'no primary key']));
  expect(new Set(await traffic())).toEqual(new Set(['refused']));
  expect((await admin.query('SELECT FROM staged.sluicegate')).rowCount).toBe(12);
  expect((await admin.query('SELECT FROM staged.sluicegate_leases')).rowCount).toBe(3);
  expect((await admin.query('SELECT FROM staged.sluicegate_entries')).rowCount).toBe(3);
});

test('a reset or a refund fails while a restore has yet to bring the entries of a log', async () => {
  const limiter = limiterOn(postgresStore(poolOn(server.url), { schema: 'partial' }));
  const decision = await limiter.consume('key', { cost: 10 });
  const stages = stagesOf(await dump('partial'));
  const entriesAt = stages.findIndex((stage) => stage.includes('COPY partial.sluicegate_entries'));
  await psql(stages.slice(0, entriesAt).join(''));
  await expect(limiter.reset('key')).rejects.toThrow(/no primary key/);
  await expect(limiter.refund(decision)).rejects.toThrow(/no primary key/);
  await psql(stages.slice(entriesAt).join(''));
  expect((await limiter.peek('key')).remaining).toBe(0);
});

test('no slot is taken, renewed, released or reset while a restore has yet to bring the leases', async () => {
  const limiter = limiterOn(postgresStore(poolOn(server.url), { schema: 'leased' }), { rule: SLOTS });
  const [kept, released] = await many(2, () => limiter.consume('key'));
  const stages = stagesOf(await dump('leased'));
  const leasesAt = stages.findIndex((stage) => stage.includes('COPY leased.sluicegate_leases'));
  await psql(stages.slice(0, leasesAt).join(''));
  await expect(limiter.consume('key')).rejects.toThrow(/no primary key/);
  await expect(limiter.renew(kept)).rejects.toThrow(/no primary key/);
  await expect(limiter.release(released)).rejects.toThrow(/no primary key/);
  await expect(limiter.reset('key')).rejects.toThrow(/no primary key/);
  await psql(stages.slice(leasesAt).join(''));
  expect(await limiter.renew(kept)).toBe(true);
  // The failed release is sent again in the background.
  await until(async () => expect((await limiter.peek('key')).remaining).toBe(9));
});

test('spent quotas survive a restore under traffic', async () => {
  const traffic = await spend('live');
  const script = await dump('live');
  const outcomes = new Set<string>();
  let restoring = true;
  const calls = many(2, async () => {
    while (restoring) for (const outcome of await traffic()) outcomes.add(outcome);
  });
  try {
    for (let run = 0; run < 8; run++) await psql(script);
  } finally {
    restoring = false;
    await calls;
  }
  expect(outcomes).not.toContain('allowed');
  expect(new Set(await traffic())).toEqual(new Set(['refused']));
});

test.each([
  ['tables', 'DROP TABLE tables, tables_entries'],
  ['part', 'DROP TABLE part_entries'],
  ['code', `DROP FUNCTION ${functionsFor(namesOf({ table: 'code' })).slidingLog.name}`],
])('what is dropped is installed again after a minute: %s', async (table, drop) => {
  const skip = skippableClock();
  const store = postgresStore(poolOn(server.url), { table });
  const limiter = limiterOn(store);
  await limiter.consume('first');
  await admin.query(drop);
  await expect(limiter.consume('key')).rejects.toThrow(/is missing.*after a minute/);
  skip(50_000);
  await Promise.allSettled([limiterOn(store, { rule: RULES.gcra }).consume('unaffected')]);
  await expect(limiter.consume('key')).rejects.toThrow(/is missing/);
  skip(10_000);
  expect((await limiter.consume('key')).remaining).toBe(9);
});

test('each restore gets a minute of its own', async () => {
  const skip = skippableClock();
  const limiter = limiterOn(postgresStore(poolOn(server.url), { schema: 'twice' }));
  await limiter.consume('key');
  const script = await dump('twice');
  for (let restore = 0; restore < 2; restore++) {
    await admin.query('DROP SCHEMA twice CASCADE');
    await expect(limiter.consume('key')).rejects.toThrow(/is missing/);
    await psql(script.replace(/^(DROP|ALTER TABLE ONLY \S+ DROP) .*/gm, ''));
    expect((await limiter.consume('key')).remaining).toBe(8);
    skip(61_000);
  }
});

test('a restore gets a minute of its own though no call saw the last one end', async () => {
  skippableTime();
  const pool = poolOn(server.url);
  const limiter = limiterOn(postgresStore(pool, { schema: 'unseen' }));
  await limiter.consume('key');
  const script = (await dump('unseen')).replace(/^(DROP|ALTER TABLE ONLY \S+ DROP) .*/gm, '');
  await admin.query('DROP SCHEMA unseen CASCADE');
  await expect(limiter.consume('key')).rejects.toThrow(/is missing/);
  await psql(script);
  await vi.advanceTimersByTimeAsync(1000);
  await settled(pool);
  await vi.advanceTimersByTimeAsync(1000);
  await settled(pool);
  await vi.advanceTimersByTimeAsync(61_000);
  await admin.query('DROP SCHEMA unseen CASCADE');
  await expect(limiter.consume('key')).rejects.toThrow(/is missing/);
});

test('a process that was suspended starts the minute again', async () => {
  const skip = skippableClock();
  const limiter = limiterOn(postgresStore(poolOn(server.url), { schema: 'suspended' }));
  await limiter.consume('key');
  await admin.query('DROP SCHEMA suspended CASCADE');
  await expect(limiter.consume('key')).rejects.toThrow(/is missing/);
  skip(600_000);
  await expect(limiter.consume('key')).rejects.toThrow(/is missing/);
});

test('a store whose calls are rare installs again without one', async () => {
  const skip = skippableClock();
  const limiter = limiterOn(postgresStore(poolOn(server.url), { schema: 'rare' }));
  await limiter.consume('key');
  await admin.query('DROP SCHEMA rare CASCADE');
  await expect(limiter.consume('key')).rejects.toThrow(/is missing/);
  skip(60_000);
  await until(() => admin.query('SELECT FROM rare.sluicegate'));
  skip(600_000);
  expect((await limiter.consume('key')).remaining).toBe(9);
});

test('with install: false no DDL is ever sent, and the error says what to run', async () => {
  const skip = skippableClock();
  const names = { schema: 'by hand', table: 'a"b' };
  const limiter = limiterOn(postgresStore(poolOn(server.url), { ...names, install: false }));
  const sent = recordQueries();
  for (let call = 0; call < 2; call++, skip(61_000))
    await expect(limiter.consume('key')).rejects.toThrow('postgresSchema({ schema: "by hand", table: "a\\"b" })');
  expect(sent().filter(({ text }) => text.includes('CREATE'))).toEqual([]);
  await admin.query(postgresSchema(names));
  expect((await limiter.consume('key')).remaining).toBe(9);
});

test('an install that failed is tried again', async () => {
  await admin.query('CREATE ROLE app LOGIN; CREATE SCHEMA granted; GRANT USAGE ON SCHEMA granted TO app');
  const limiter = limiterOn(postgresStore(poolOn(server.url.replace('postgres@', 'app@')), { schema: 'granted' }));
  await expect(limiter.consume('key')).rejects.toThrow(/permission denied/);
  await admin.query('GRANT CREATE ON SCHEMA granted TO app');
  expect((await limiter.consume('key')).remaining).toBe(9);
});

test('a server that reports version 13 is told the minimum, with no advice on roles', async () => {
  // A schema that comes before pg_catalog can answer for it.
  await admin.query(`CREATE SCHEMA old; CREATE FUNCTION old.current_setting(text) RETURNS text LANGUAGE sql
    AS $$ SELECT CASE $1 WHEN 'server_version_num' THEN '130016' ELSE '13.16' END $$`);
  const pool = poolOn(server.url, { options: '-c search_path=old,pg_catalog' });
  const message = /needs Postgres 14 or later, and this server is 13.16\)?$/;
  await expect(limiterOn(postgresStore(pool)).consume('key')).rejects.toThrow(message);
  await expect(pool.query(postgresSchema())).rejects.toThrow(message);
});
