import { manualClock, slidingLog } from '@sluicegate/core';
import { startPgBouncer, startPostgres } from '@sluicegate/servers';
import postgres4 from 'postgres';
import postgres3 from 'postgres3';
import oldestPostgres3 from 'postgres3-oldest';
import oldestPostgres4 from 'postgres4-oldest';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { limiterOn, many, poolOn, RULES, relayTo, skippableClock, until } from '../../test/helpers.js';
import { postgresSchema, postgresStore } from '../index.js';

const [primary, replica] = await Promise.all([
  startPostgres('fsync=off'),
  startPostgres('default_transaction_read_only=on'),
]);
const bouncer = await startPgBouncer(primary);
afterAll(() => Promise.all([primary, replica, bouncer].map((server) => server.stop())));

let names = 0;
const freshLimiter = (store: any, options: object = {}) => limiterOn(store, { name: `js${names++}`, ...options });
const failureOf = (limiter: any) => limiter.consume('key').then(JSON.stringify, (error: Error) => error.message);

function clientOn(postgres: any, url: string, options: object = {}) {
  const sql = postgres(url, options);
  // Cut off while a new connection asks for its types, version 3 leaves that query of its own as an unhandled rejection.
  onTestFinished(() => sql.end({ timeout: 0.5 }));
  return sql;
}

/** Sends lone calls and batches to each of the deciding functions. */
async function expectCounting(sql: any, options: object = {}) {
  const store = postgresStore(sql, options);
  for (const rule of Object.values(RULES)) {
    const limiter = freshLimiter(store, { rule });
    expect((await limiter.consume(0, { cost: 4 })).remaining).toBe(6);
    expect((await many(2, (key) => limiter.consume(key))).map(({ remaining }) => remaining)).toEqual([5, 9]);
    expect((await limiter.consume(0, { cost: 6 })).allowed).toBe(false);
  }
}

/** Opens every connection of the pool. */
const fill = (sql: any) => many(sql.options.max, () => sql`SELECT pg_sleep(0.05)`);

describe.each([
  ['4', postgres4],
  ['4_1', oldestPostgres4],
  ['3', postgres3],
  ['3_4_0', oldestPostgres3],
])('postgres.js %s', (version, postgres: any) => {
  const isVersion3 = version.startsWith('3');
  const open = (url: string, options?: object) => clientOn(postgres, url, options);
  const spoil = () => 'spoiled';

  test.each([
    ['camel case', { transform: postgres.camel }],
    ['transforms', { transform: { column: spoil, value: spoil, row: (row: object) => ({ ...row, extra: 1 }) } }],
    ['no fetched types', { fetch_types: false }],
    ['two connections', { max: 2 }],
    ...[16, 20, 23, 25, 1016].map((oid): [string, object] => [
      `its own parser and serializer for type ${oid}`,
      { types: { own: { to: oid, from: [oid], serialize: spoil, parse: oid === 25 ? spoil : Number } } },
    ]),
  ])('counts on a client with %s', (_, options) => expectCounting(open(primary.url, options)));

  test('sends a flag as it is, so that a refusal locks out', async () => {
    const rule = slidingLog({ limit: 1, period: '1s', lockout: '1h' });
    const limiter = freshLimiter(postgresStore(open(primary.url), { clock: manualClock(0) }), { rule });
    await limiter.consume('key');
    await limiter.consume('key');
    expect((await limiter.peek('key')).retryAfterMs).toBe(3_600_000);
  });

  test('installing over what is there prints no notice', async () => {
    const onnotice = vi.fn();
    await poolOn(primary.url).query(`${postgresSchema({ table: `quiet${version}` })} DROP TABLE quiet${version}`);
    await expectCounting(open(primary.url, { onnotice }), { table: `quiet${version}` });
    expect(onnotice).not.toHaveBeenCalled();
  });

  test.each([true, false])('with prepare: %s, a call is one round trip', async (prepare) => {
    const relay = await relayTo(primary);
    const sql = open(relay.url, { prepare });
    const limiter = freshLimiter(postgresStore(sql));
    await limiter.consume('key');
    // Each connection prepares the statement for itself.
    for (let call = 0; call < 6; call++) await limiter.consume('key');
    for (const { requests } of relay.links) requests.length = 0;
    await limiter.consume('key');
    const sent = relay.links
      .flatMap(({ requests }) => requests.map(String))
      .filter((request) => !request.includes('_sweep_'));
    // The protocol's messages begin with a letter: B binds a prepared statement, and Q is plain text.
    expect(sent.map((request) => request[0])).toEqual([prepare && !isVersion3 ? 'B' : 'Q']);
  });

  test.each([true, false])('counts exactly through PgBouncer, with prepare: %s', async (prepare) => {
    const name = `bounced${version}${prepare}`;
    const limiters = [1, 2, 3, 4].map(() => limiterOn(postgresStore(open(bouncer.url, { prepare })), { name }));
    let admitted = 0;
    await many(4, async (index) => {
      for (let call = 0; call < 30; call++) if ((await limiters[index].consume(call % 5)).allowed) admitted++;
    });
    expect(admitted).toBe(50);
  });

  test.each([
    ['has', true],
    ['lacks', false],
  ])('one call gets past a whole pool of connections to a replica that %s the schema', async (table, isInstalled) => {
    const writable = poolOn(replica.url, { options: '-c default_transaction_read_only=off' });
    if (isInstalled) await writable.query(postgresSchema({ table }));
    const skip = skippableClock();
    const relay = await relayTo(replica);
    const sql = open(relay.url);
    const limiter = freshLimiter(postgresStore(sql, { table }));
    for (let call = 0; call < 3; call++) expect(await failureOf(limiter)).toMatch(/read-only transaction\)?$/);
    // A connection that is slow to close is sent a cancel request, which has a link of its own and names no user.
    const sessions = relay.links.filter(({ requests }) => requests[0]?.includes('user'));
    expect(sessions.length).toBeGreaterThanOrEqual(3);
    expect(sessions.length).toBeLessThanOrEqual(isVersion3 ? 25 : 7);
    await fill(sql);
    const toReplica = [...relay.links];
    relay.target = primary;
    skip(1000);
    expect((await limiter.consume('key')).remaining).toBe(9);
    // Version 3 never ends if the server closes a connection after `end`, so first let it see the discarded ones close.
    const discarded = toReplica.filter(({ requests }) => requests.some((sent) => sent.includes('idle_in_transaction')));
    await until(() => expect(discarded.filter(({ isOpen }) => isOpen)).toEqual([]));
    await fill(sql);
    await expect(sql.end()).resolves.toBeUndefined();
  });

  test("leaving a replica harms none of the application's queries or settings", async () => {
    const relay = await relayTo(replica);
    const sql = open(relay.url, { max: 4 });
    const limiter = freshLimiter(postgresStore(sql));
    await fill(sql);
    relay.target = primary;
    const running = sql`SELECT 1 AS one FROM pg_sleep(0.3)`.execute();
    const reading = sql.begin((inside: any) => inside`SELECT 1 AS one FROM pg_sleep(0.3)`);
    await until(() => limiter.consume('key'));
    expect([await running, await reading]).toEqual([[{ one: 1 }], [{ one: 1 }]]);
    const settings = await many(20, () => sql`SELECT current_setting('idle_in_transaction_session_timeout') AS ms`);
    expect(settings).toEqual(Array(20).fill([{ ms: '0' }]));
  });

  test('gets past silent connections', async () => {
    const relay = await relayTo(primary);
    const sql = open(relay.url);
    const limiter = freshLimiter(postgresStore(sql), { timeout: 300 });
    await until(() => limiter.peek('key'));
    await many(3, () => sql`SELECT pg_sleep(0.05)`);
    relay.silence();
    expect(await failureOf(limiter)).toMatch(
      isVersion3 ? /keep_alive and connect_timeout/ : /no answer within 300 ms$/,
    );
    expect((await until(() => limiter.peek('key'))).remaining).toBe(10);
  });

  test.skipIf(isVersion3)('gets past a whole pool of silent connections, and its places come back', async () => {
    const relay = await relayTo(primary);
    const sql = open(relay.url, { max: 4, cancel_timeout: 0.5 });
    const limiter = freshLimiter(postgresStore(sql), { timeout: 200 });
    await until(() => limiter.peek('key'));
    await fill(sql);
    relay.silence();
    const silent = [...relay.links];
    await until(async () => {
      await limiter.peek('key');
      expect(silent.filter(({ isOpen }) => isOpen)).toEqual([]);
    });
    await fill(sql);
  });

  test('gets past a black hole at its connect_timeout, and calls that timed out are not charged', async () => {
    await poolOn(primary.url).query(postgresSchema());
    const relay = await relayTo(primary);
    const limiter = freshLimiter(postgresStore(open(relay.url, { max: 2, connect_timeout: 2 })), { timeout: 100 });
    relay.holdsNew = true;
    for (let probe = 0; probe < 4; probe++)
      expect(await failureOf(limiter)).toMatch(/has not finished opening.*connect_timeout/);
    relay.holdsNew = false;
    expect((await until(() => limiter.peek('key'))).remaining).toBe(10);
  });

  test.skipIf(isVersion3)(
    'attempts that do not finish opening leave most of the pool, and their calls are never sent',
    async () => {
      await poolOn(primary.url).query(postgresSchema());
      const skip = skippableClock();
      const relay = await relayTo(primary);
      const sql = open(relay.url);
      // With a clock there is no deadline, so only the driver can keep a call from being charged late.
      const limiter = freshLimiter(postgresStore(sql, { clock: manualClock(0) }), { timeout: 50 });
      relay.holdsNew = true;
      for (let probe = 0; probe < 8; probe++, skip(1000))
        expect(await failureOf(limiter)).toMatch(/has not finished opening/);
      expect(relay.links.length).toBeLessThanOrEqual(3);
      relay.holdsNew = false;
      for (const link of relay.links) await link.deliver();
      await fill(sql);
      expect((await until(() => limiter.peek('key'))).remaining).toBe(10);
    },
  );

  test('a client with one connection is refused', () => {
    const message =
      /with postgres.js's max: 1, .* a rollback would undo charges; pass a client with a max of 2 or more/;
    expect(() => postgresStore(open(primary.url, { max: 1 }))).toThrow(message);
    expect(() => postgresStore(open(`${primary.url}?max=1`))).toThrow(message);
  });

  test.each<[string, (sql: any, wait: string) => Promise<unknown>]>([
    ['transactions', (sql, wait) => sql.begin((inside: any) => inside.unsafe(wait))],
    ['queries', (sql, wait) => sql.unsafe(wait).execute()],
  ])("a pool that is full of the application's %s is named, and they are unharmed", async (_, run) => {
    const sql = open(primary.url, { max: 2 });
    const limiter = freshLimiter(postgresStore(sql), { timeout: 300 });
    await until(() => limiter.peek('key'));
    const admin = poolOn(primary.url, { max: 1 });
    await admin.query('SELECT pg_advisory_lock(1)');
    const running = many(2, () => run(sql, 'SELECT pg_advisory_xact_lock_shared(1)'));
    await until(async () => expect((await admin.query('SELECT FROM pg_locks WHERE NOT granted')).rowCount).toBe(2));
    const cause = /the pool is full \(all 2 connections are in use\); give the store a postgres.js client of its own/;
    for (let probe = 0; probe < 3; probe++) expect(await failureOf(limiter)).toMatch(cause);
    await admin.query('SELECT pg_advisory_unlock(1)');
    expect(await running).toHaveLength(2);
    expect((await until(() => limiter.peek('key'))).remaining).toBe(10);
  });

  test('a call that arrives after its timeout is not charged', async () => {
    const relay = await relayTo(primary);
    const limiter = freshLimiter(postgresStore(open(relay.url)), { timeout: 300 });
    for (let call = 0; call < 4; call++) await until(() => limiter.consume('warm-up'));
    const held = [...relay.links];
    for (const link of held) link.hold();
    expect(await failureOf(limiter)).toMatch(/no answer/);
    await Promise.all(held.map((link) => link.deliver()));
    for (let look = 0; look < 3; look++) expect((await until(() => limiter.peek('key'))).remaining).toBe(10);
  });

  test('a transaction or a reserved connection is refused', async () => {
    const sql = open(primary.url);
    const message = /takes a pg.Pool, a postgres.js sql or a PGlite, got a postgres.js transaction or reserved/;
    await expect(sql.begin(postgresStore)).rejects.toThrow(message);
    await expect(sql.reserve().then(postgresStore)).rejects.toThrow(message);
  });

  test('the client can end after a call has timed out', async () => {
    const relay = await relayTo(primary);
    const sql = open(relay.url);
    const limiter = freshLimiter(postgresStore(sql), { timeout: 300 });
    for (let call = 0; call < 4; call++) await until(() => limiter.consume('key'));
    const held = [...relay.links];
    for (const link of held) link.hold();
    expect(await failureOf(limiter)).toMatch(/no answer/);
    await Promise.all(held.map((link) => link.deliver()));
    await expect(sql.end()).resolves.toBeUndefined();
  });

  test('a client that has ended fails calls at once', async () => {
    const sql = open(primary.url);
    const limiter = freshLimiter(postgresStore(sql));
    await limiter.consume('key');
    await sql.end();
    expect(await failureOf(limiter)).toMatch(/CONNECTION_ENDED/);
  });
});

const wrapsRows = { transform: { row: (row: object) => ({ row }) } };

test('postgres.js 4 counts whatever becomes of rows', () =>
  expectCounting(clientOn(postgres4, primary.url, wrapsRows)));

test.each([
  ['3', postgres3],
  ['4.1', oldestPostgres4],
])('postgres.js %s is refused if its transform of rows would hide a reply', (_, postgres) => {
  expect(() => postgresStore(clientOn(postgres, primary.url, wrapsRows))).toThrow(/transform.row would spoil/);
});
