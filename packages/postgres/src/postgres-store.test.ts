import { fixedWindow, gcra, manualClock, slidingLog } from '@sluicegate/core';
import { startPgBouncer, startPostgres } from '@sluicegate/servers';
import pg from 'pg';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { limiterOn, many, poolOn, recordQueries } from '../test/helpers.js';
import { postgresSchema, postgresStore } from './index.js';
import { functionsFor } from './sql/functions.js';
import { namesOf } from './sql/names.js';

const server = await startPostgres();
const pool = new pg.Pool({ connectionString: server.url });
afterAll(async () => {
  await pool.end();
  await server.stop();
});

const rows = async (sql: string) => (await pool.query(sql)).rows;
const sweep = (table: string) => pool.query(functionsFor(namesOf({ table })).sweep.statement.text, [0, 512]);

test('many pools install a new schema at once, also through PgBouncer', async () => {
  const bouncer = await startPgBouncer(server);
  onTestFinished(() => bouncer.stop());
  for (const [schema, url] of [
    ['direct', server.url],
    ['bounced', bouncer.url],
  ]) {
    const limiters = Array.from({ length: 6 }, () => limiterOn(postgresStore(poolOn(url), { schema })));
    const decisions = await many(100, (call) => limiters[call % 6].consume('key'));
    expect(decisions.filter(({ allowed }) => allowed)).toHaveLength(10);
  }
});

test('works on a pool of one', async () => {
  const limiter = limiterOn(postgresStore(poolOn(server.url, { max: 1 }), { table: 'single' }));
  await many(100, (key) => limiter.consume(key));
  expect((await limiter.consume(1)).remaining).toBe(8);
});

test('a role that cannot run DDL is told what to do, and then works', async () => {
  await pool.query('CREATE ROLE app LOGIN');
  const limiter = limiterOn(postgresStore(poolOn(server.url.replace('postgres@', 'app@')), { schema: 'limits' }));
  await expect(limiter.consume('key')).rejects.toThrow(/permission denied.*postgresSchema\(\{ schema: "limits" \}\)/);
  for (let run = 0; run < 2; run++) await pool.query(postgresSchema({ schema: 'limits' }));
  await pool.query(
    'GRANT USAGE ON SCHEMA limits TO app; GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA limits TO app',
  );
  expect((await limiter.consume('key')).remaining).toBe(9);
});

test("Supabase's API roles lose the tables that its default privileges, or an earlier release, gave them", async () => {
  await pool.query(`CREATE ROLE anon; CREATE ROLE authenticated; CREATE ROLE service_role; CREATE ROLE worker LOGIN;
    CREATE SCHEMA api; GRANT ALL ON SCHEMA api TO PUBLIC;
    ALTER DEFAULT PRIVILEGES IN SCHEMA api GRANT ALL ON TABLES TO anon, authenticated, service_role;
    CREATE TABLE api.notes ()`);
  const tablesOf = async (role: string) =>
    (
      await rows(`SELECT relname FROM pg_class WHERE relnamespace = 'api'::regnamespace AND relkind = 'r'
        AND has_table_privilege('${role}', oid, 'SELECT, INSERT, UPDATE, DELETE, TRUNCATE, REFERENCES, TRIGGER')`)
    ).map(({ relname }) => relname);
  async function expectRevoked() {
    for (const role of ['anon', 'authenticated']) expect(await tablesOf(role)).toEqual(['notes']);
    expect(await tablesOf('service_role')).toHaveLength(4);
  }
  await limiterOn(postgresStore(pool, { schema: 'api' })).consume('key');
  await expectRevoked();
  await pool.query('GRANT ALL ON ALL TABLES IN SCHEMA api TO anon, authenticated');
  await pool.query(postgresSchema({ schema: 'api' }));
  await expectRevoked();

  // A role that does not own the tables cannot revoke, and can still install its functions.
  for (const { name } of Object.values(functionsFor(namesOf({ schema: 'api' }))))
    await pool.query(`DROP FUNCTION ${name}`);
  await pool.query('GRANT ALL ON api.sluicegate, api.sluicegate_entries TO worker');
  const store = postgresStore(poolOn(server.url.replace('postgres@', 'worker@')), { schema: 'api' });
  expect((await limiterOn(store).consume('key')).remaining).toBe(8);
});

test('refusals, peeks and free calls rewrite no row and add none', async () => {
  const limiter = limiterOn(postgresStore(pool, { table: 'still' }));
  await limiter.consume('key', { cost: 10 });
  const versions = () => rows('SELECT ctid, xmin FROM still UNION ALL SELECT ctid, xmin FROM still_entries');
  const before = await versions();
  await many(1000, () => limiter.consume('key'));
  await Promise.all([limiter.peek('a'), limiter.consume('b', { cost: 11 }), limiter.consume('c', { cost: 0 })]);
  expect(before).toHaveLength(2);
  expect(await versions()).toEqual(before);
});

test('expired rows go by themselves, and live ones stay', async () => {
  const store = postgresStore(pool, { table: 'swept' });
  const frozen = postgresStore(pool, { table: 'swept', clock: manualClock(0) });
  await limiterOn(store).consume('live');
  await limiterOn(frozen, { rule: gcra({ limit: 1, period: 1 }) }).consume('live');
  const brief = limiterOn(store, { rule: slidingLog({ limit: 1, period: 300 }) });
  await many(3000, (key) => brief.consume(key));
  const left =
    'SELECT (SELECT count(*)::int FROM swept) AS counts, (SELECT count(*)::int FROM swept_entries) AS entries';
  await vi.waitFor(async () => expect(await rows(left)).toEqual([{ counts: 2, entries: 1 }]), { timeout: 20_000 });
});

test('buckets declared in opposite orders do not deadlock, even during clean-up', async () => {
  const a = { key: () => 'a', rule: slidingLog({ limit: 1000, period: '1h' }) };
  const b = { key: () => 'b', rule: gcra({ limit: 1, period: '1d', burst: 1000 }) };
  const brief = { key: (call: number) => call % 7, rule: fixedWindow({ limit: 1000, period: 1 }) };
  const limiters = [
    { a, b, brief },
    { brief, b, a },
  ].map((buckets) => limiterOn(postgresStore(poolOn(server.url), { table: 'crossed' }), { rule: undefined, buckets }));
  await limiters[0].peek(0);
  const sweeps = many(4, async () => {
    for (let step = 0; step < 25; step++) await sweep('crossed');
  });
  await Promise.all([sweeps, ...limiters.map((limiter) => many(100, (call) => limiter.consume(call)))]);
  expect((await limiters[0].peek(0)).buckets).toMatchObject({ a: { used: 200 }, b: { used: 200 } });
  expect(await rows('SELECT sum(deadlocks)::int AS deadlocks FROM pg_stat_database')).toEqual([{ deadlocks: 0 }]);
});

test.each(['SELECT FROM $ WHERE id LIKE # FOR UPDATE', 'UPDATE $ SET format = 1 WHERE id LIKE #'])(
  'a tenant locked by %s fails alone, is not charged, and recovers',
  async (statement) => {
    const table = statement.slice(0, 6).toLowerCase().concat('_lock');
    const roomy = slidingLog({ limit: 10_000, period: '1h' });
    const buckets = { all: { key: () => 'all', rule: roomy }, tenant: { key: String, rule: roomy } };
    const limiter = limiterOn(postgresStore(pool, { table }), { rule: undefined, buckets, timeout: '1s' });
    await limiter.consume('locked');
    const holder = await pool.connect();
    onTestFinished(() => holder.release(true));
    await holder.query(`BEGIN; ${statement.replace('$', table).replace('#', "'api|tenant|%'")}`);

    let others = 0;
    let waiting = true;
    const locked = many(2000, () => limiter.consume('locked').catch((error) => error.message)).finally(() => {
      waiting = false;
    });
    for (; waiting && others < 5000; others += 5) await many(5, (tenant) => limiter.consume(`tenant-${tenant}`));
    expect(new Set(await locked)).toEqual(new Set(['The rate-limit store failed: a count stayed locked for 1000 ms']));
    expect(others).toBeGreaterThan(25);

    const late = limiter.consume('locked');
    await holder.query('ROLLBACK');
    expect((await late).buckets).toMatchObject({ all: { used: others + 2 }, tenant: { used: 2 } });
  },
);

/** Makes each write of a table take 300 ms, and counts them. */
async function slowDown(table: string) {
  await pool.query(`CREATE SEQUENCE ${table}_writes;
    CREATE FUNCTION ${table}_dawdle() RETURNS trigger LANGUAGE plpgsql
      AS 'BEGIN PERFORM pg_sleep(0.3), nextval(''${table}_writes''); RETURN NULL; END';
    CREATE TRIGGER dawdle AFTER UPDATE ON ${table} FOR EACH ROW EXECUTE FUNCTION ${table}_dawdle()`);
  return async () => Number((await rows(`SELECT last_value FROM ${table}_writes`))[0].last_value);
}

test('calls for a row that is being decided wait in the process, in order, and then share a transaction', async () => {
  const limiter = limiterOn(postgresStore(poolOn(server.url), { table: 'hot' }));
  await limiter.consume('key');
  const writes = await slowDown('hot');
  const calls = [];
  for (let call = 0; call < 9; call++, await new Promise(setImmediate)) calls.push(limiter.consume('key'));
  expect((await Promise.all(calls)).map(({ remaining }) => remaining)).toEqual([8, 7, 6, 5, 4, 3, 2, 1, 0]);
  expect(await writes()).toBe(2);
});

test("on a server that commits slowly, another process's turn is not taken for a stuck row", async () => {
  const own = poolOn(server.url);
  const limiters = [own, poolOn(server.url)].map((each) => limiterOn(postgresStore(each, { table: 'slow' })));
  await limiters[0].consume('key');
  await slowDown('slow');
  for (const limiter of limiters) await limiter.consume('key');
  const failures: unknown[] = [];
  own.on('acquire', (client: any) => client.connection.once('errorMessage', (error: unknown) => failures.push(error)));
  const first = limiters[1].consume('key');
  await vi.waitFor(
    async () => expect(await rows("SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'")).toHaveLength(1),
    { interval: 5 },
  );
  expect((await limiters[0].consume('key')).remaining).toBe(5);
  expect((await first).remaining).toBe(6);
  expect(failures).toEqual([]);
});

test('a locked table fails calls at the timeout, and charges none of them later', async () => {
  const limiter = limiterOn(postgresStore(pool, { table: 'shut' }), { timeout: 500 });
  await limiter.consume('key');
  const holder = await pool.connect();
  await holder.query('BEGIN; LOCK shut IN SHARE MODE');
  await expect(limiter.consume('key')).rejects.toThrow(/locked for 500 ms/);
  await holder.query('ROLLBACK');
  holder.release();
  expect((await limiter.peek('key')).remaining).toBe(9);
});

test('a row of an unknown format fails its own calls clearly, and is left alone', async () => {
  const limiter = limiterOn(postgresStore(pool, { table: 'future' }));
  await limiter.consume('key');
  await pool.query('UPDATE future SET format = 4, expires_at = 0');
  await sweep('future');
  const [spoiled, other] = await Promise.allSettled([limiter.consume('key'), limiter.consume('other')]);
  expect(spoiled).toMatchObject({ reason: { message: expect.stringMatching(/unknown format version/) } });
  expect(other).toMatchObject({ value: { allowed: true } });
});

test("a session's settings neither matter nor change", async () => {
  const own = poolOn(server.url, { max: 1, options: '-c standard_conforming_strings=off' });
  const limiter = limiterOn(postgresStore(own, { table: 'back\\slash' }));
  expect((await limiter.consume('key')).remaining).toBe(9);
  expect((await limiter.peek('key')).remaining).toBe(9);
  const settings =
    "SELECT current_setting('lock_timeout') || current_setting('synchronous_commit') || current_setting('enable_seqscan') AS all";
  expect((await own.query(settings)).rows).toEqual([{ all: '0onon' }]);
});

test.each([
  ['parsers', { types: { getTypeParser: () => () => 'spoiled' } }],
  ['binary', { binary: true }],
  ['pipeline', { pipeline: true }],
])("a pool's %s option does not touch a reply", async (table, options) => {
  const own = poolOn(server.url, options);
  expect((await limiterOn(postgresStore(own, { table })).consume('key')).remaining).toBe(9);
});

test('a lone call, and a batch whose calls fit or are refused, each take one prepared statement', async () => {
  const own = poolOn(server.url, { max: 1 });
  const buckets = {
    token: { key: String, rule: gcra({ limit: 3, period: '1h' }) },
    day: { key: String, rule: fixedWindow({ limit: 100, period: 'day' }) },
  };
  const store = postgresStore(own, { table: 'quick' });
  const [single, layered] = [limiterOn(store), limiterOn(store, { rule: undefined, buckets })];
  await Promise.all([single.consume('first'), layered.consume('first')]);
  const queries = vi.spyOn(pg.Client.prototype, 'query');
  onTestFinished(() => queries.mockRestore());
  await single.consume('key');
  for (const admitted of [16, 8, 0]) {
    const decisions = await many(16, (call) => layered.consume(call % 8));
    expect(decisions.filter(({ allowed }) => allowed)).toHaveLength(admitted);
  }
  const sent = queries.mock.calls.map(([config]: any) => config).filter(({ text }) => !text.includes('_sweep_'));
  expect(sent.map(({ name, text }) => name && /quick_(\w+)_/.exec(text)?.[1])).toEqual(['log', 'set', 'set', 'set']);
});

test('a set takes calls that share several counts beside a call that is refused, until a shared count runs out', async () => {
  const buckets = {
    team: { key: (user: string) => user[0], rule: gcra({ limit: 1, period: '1d', burst: 5 }) },
    user: { key: String, rule: fixedWindow({ limit: 3, period: '700d' }) },
  };
  const limiter = limiterOn(postgresStore(pool, { table: 'shared' }), { rule: undefined, buckets });
  await limiter.consume('c1', { cost: 2 });
  const sent = recordQueries();
  const users = ['a1', 'b1', 'a2', 'b2', 'c1', 'c1'];
  const round = async () => (await many(6, (index) => limiter.consume(users[index]))).map(({ allowed }) => +allowed);
  const functions = () => sent().map(({ text }) => /shared_(\w+)_/.exec(text)?.[1]);

  expect(await round()).toEqual([1, 1, 1, 1, 1, 0]);
  expect(await round()).toEqual([1, 1, 1, 1, 0, 0]);
  expect(functions()).toEqual(['set', 'set']);
  expect(await round()).toEqual([1, 1, 0, 0, 0, 0]);
  expect(functions().slice(2)).toEqual(['set', 'order']);
  const used = await many(6, async (index) => (await limiter.peek(users[index])).buckets);
  expect(used.map(({ team, user }) => `${team.used} ${user.used}`)).toEqual(['5 3', '5 3', '5 2', '5 2', '3 3', '3 3']);
});

test('under a repeatable-read default, racing processes are counted exactly and none fails', async () => {
  const options = '-c default_transaction_isolation=repeatable\\ read';
  const pools = [1, 2, 3].map(() => poolOn(server.url, { options }));
  const roomy = gcra({ limit: 1, period: '1d', burst: 1000 });
  const limiters = pools.map((each) => limiterOn(postgresStore(each, { table: 'strict' }), { rule: roomy }));
  await many(3, async (index) => {
    for (let call = 0; call < 100; call++) await limiters[index].consume('key');
  });
  expect((await limiters[0].peek('key')).remaining).toBe(700);
});

test('a function is named by its source, so that a changed one is installed anew', () => {
  const hashes = (table: string) => Object.values(functionsFor(namesOf({ table }))).map(({ name }) => name.slice(-8));
  expect(hashes('a')).toEqual(hashes('a'));
  expect(hashes('a').filter((hash) => hashes('b').includes(hash))).toEqual([]);
});

test('all functions have one hash, so that no release finds only some of its own installed', () => {
  expect(new Set(Object.values(functionsFor(namesOf({}))).map(({ name }) => name.slice(-8))).size).toBe(1);
});

test('bad options are refused', () => {
  for (const table of ['', 'a\0', 'x'.repeat(49)])
    expect(() => postgresStore(pool, { table })).toThrow(/table must be text of 1 to 48 bytes/);
  expect(() => postgresStore(pool, { install: 'no' } as any)).toThrow(/install must be a boolean/);
  expect(() => postgresStore(pool, { tableName: 'a' } as any)).toThrow(/no option 'tableName'/);
});

test("a receipt's digests do not go through Web Crypto, which is slow", async () => {
  const digest = vi.spyOn(crypto.subtle, 'digest');
  onTestFinished(() => digest.mockRestore());
  const limiter = limiterOn(postgresStore(pool), { name: 'receipts' });
  await limiter.refund(await limiter.receipt(await limiter.consume('key', { cost: 4 })));
  expect((await limiter.peek('key')).remaining).toBe(10);
  expect(digest).not.toHaveBeenCalled();
});
