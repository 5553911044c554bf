import { startPostgres, startRelay } from '@sluicegate/servers';
import pg from 'pg';
import { createLimiter, fixedWindow, gcra, slidingLog } from 'sluicegate';
import { testStore } from 'sluicegate/conformance';
import { postgresSchema, postgresStore } from 'sluicegate/postgres';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { postgresDrivers } from './drivers/postgres.js';
import { runJest } from './packages/jest.js';
import { root, run } from './shell.js';

const server = await startPostgres('fsync=off');
const admin = new pg.Pool({ connectionString: server.url });
afterAll(async () => {
  await admin.end();
  await server.stop();
});

// The package's own tests run the suite on pg, and at greater length.
describe.each(Object.entries(postgresDrivers).filter(([name]) => name !== 'pg'))('%s', (_, driver) => {
  const opened = Array.from({ length: driver.server === 'none' ? 1 : 2 }, () => driver.open(server.url));
  afterAll(() => Promise.all(opened.map(({ close }) => close())));
  testStore(test, (options) => opened.map(({ client }) => postgresStore(client, options)), { runs: 15 });
});

test('different drivers count exactly side by side', async () => {
  const connections = Object.values(postgresDrivers)
    .filter((driver) => driver.server === 'postgres')
    .map((driver) => driver.connect(server.url));
  onTestFinished(async () => void (await Promise.all(connections.map(({ close }) => close()))));
  const buckets = {
    user: { key: (call: number) => call % 7, rule: slidingLog({ limit: 50, period: '1h' }) },
    team: { key: (call: number) => call % 2, rule: gcra({ limit: 1, period: '1d', burst: 200 }) },
    all: { rule: fixedWindow({ limit: 250, period: '700d' }) },
  };
  const limiters = connections.map(({ store }) => createLimiter({ name: 'mixed', store, buckets, timeout: '30s' }));
  const admitted = await Promise.all(
    limiters.map(async (limiter) => {
      let count = 0;
      for (let call = 0; call < 120; call++) if ((await limiter.consume(call)).allowed) count++;
      return count;
    }),
  );
  expect(admitted.reduce((sum, count) => sum + count)).toBe(250);
  for (const limiter of limiters) expect((await limiter.peek(0)).buckets.all.used).toBe(250);
});

/** Runs a program on the build. It fails on an unhandled rejection, and is not done until it exits by itself. */
function runProgram(source: string): Promise<string> {
  const opening = `import { createLimiter, gcra } from 'sluicegate';
    import { postgresStore } from 'sluicegate/postgres';
    const limiterOn = (client, table, timeout = '30s') =>
      createLimiter({ name: 'program', store: postgresStore(client, { table }), rule: gcra({ limit: 10, period: '1d' }), timeout });`;
  return run(process.execPath, ['--input-type=module', '--eval', `${opening}\n${source}`], `${root}tests`);
}

async function relayed() {
  const relay = await startRelay(server);
  onTestFinished(() => relay.stop());
  return relay;
}

describe.each([
  ['pg', 'new driver.Pool({ connectionString: url })'],
  ['postgres', 'driver(url)'],
  ['postgres3', 'driver(url)'],
])('a new process on %s', (name, open) => {
  const programFor = (url: string, table: string) =>
    `import driver from '${name}'; const url = '${url}', client = ${open}, limiter = limiterOn(client, '${table}');`;

  test.each([
    ['ends its client', 'await client.end()'],
    ['exits', 'process.exit()'],
  ])('decides in one round trip, and cleans up though it then %s at once', async (ending, end) => {
    const table = `cold_${name}_${ending.length}`;
    await admin.query(`${postgresSchema({ table })} INSERT INTO ${table} VALUES ('expired', 1, '{1,2,3}', 0)`);
    const relay = await relayed();
    const program = `${programFor(relay.url, table)} console.log((await limiter.consume('key')).remaining); ${end}`;
    expect(await runProgram(program)).toBe('9\n');
    await vi.waitFor(
      async () => expect((await admin.query(`SELECT FROM ${table} WHERE id = 'expired'`)).rowCount).toBe(0),
      10_000,
    );
    expect(relay.links).toHaveLength(1);
    // Left out are the driver's greeting and goodbye, and the question about types that postgres.js 3 asks.
    const sent = relay.links[0].requests
      .slice(1)
      .map(String)
      .filter((request) => !/^X|pg_catalog|^B\0{3}.\0\0/s.test(request));
    expect(sent).toEqual([expect.stringContaining(`${table}_gcra_`), expect.stringContaining(`${table}_sweep_`)]);
  });

  test('opens one connection for calls made in turn', async () => {
    const relay = await relayed();
    const calls = "for (const key of 'abc') await limiter.consume(key); await client.end();";
    await runProgram(`${programFor(relay.url, `turns_${name}`)} ${calls}`);
    expect(relay.links).toHaveLength(1);
  });
});

test("a process that has needed pg's spare pool exits once it ends its own", async () => {
  await admin.query(postgresSchema());
  const relay = await relayed();
  relay.holdsNew = true;
  relay.onLink = () => {
    relay.holdsNew = false;
    // The stuck attempt fails once the spare is in use, as it does when TCP gives up.
    if (relay.links.length === 2) relay.links[0].cut();
  };
  const output = await runProgram(`import pg from 'pg';
    import { setTimeout as sleep } from 'node:timers/promises';
    const pool = new pg.Pool({ connectionString: '${relay.url}', max: 2 }), limiter = limiterOn(pool, undefined, 500);
    while (!(await limiter.consume('spare').catch(() => sleep(100))));
    await pool.end();
    setTimeout(() => console.log('still running'), 5000).unref();`);
  expect(output).toBe('');
  expect(relay.links.length).toBeGreaterThan(1);
});

test("with OpenTelemetry's instrumentation of pg, every span of the store's queries ends", async () => {
  const output = await runProgram(`import { createRequire } from 'node:module';
    import { PgInstrumentation } from '@opentelemetry/instrumentation-pg';
    import { BasicTracerProvider } from '@opentelemetry/sdk-trace-base';
    const spans = [];
    const recorder = { onStart: (span) => spans.push(span), onEnd() {} };
    new PgInstrumentation().setTracerProvider(new BasicTracerProvider({ spanProcessors: [recorder] }));
    const { Pool } = createRequire(process.cwd() + '/')('pg');
    const pool = new Pool({ connectionString: '${server.url}' }), limiter = limiterOn(pool, 'traced');
    for (let call = 0; call < 5; call++) await limiter.consume('key');
    await pool.end();
    console.log(JSON.stringify(spans.map(({ ended, attributes }) => ({ ended, text: attributes['db.query.text'] ?? attributes['db.statement'] }))));`);
  const spans: { ended: boolean; text?: string }[] = JSON.parse(output);
  expect(spans.filter(({ text }) => text?.startsWith('SELECT "traced_gcra_'))).toHaveLength(4);
  expect(spans.filter(({ ended }) => !ended)).toEqual([]);
});

test("calls settle under Jest's fake timers", async () => {
  vi.stubEnv('DATABASE_URL', server.url);
  // PGlite loads its parts by `import()`.
  vi.stubEnv('NODE_OPTIONS', '--experimental-vm-modules');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await runJest('jest30', `${root}tests/jest-postgres`, '--testTimeout', '30000')).toBe(5);
});

test("calls on postgres.js 4 settle under vitest's fake timers", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { store, close } = postgresDrivers['postgres.js 4'].connect(server.url);
  onTestFinished(() => void close());
  const limiter = createLimiter({
    name: 'faked',
    store,
    rule: slidingLog({ limit: 10, period: '1h' }),
    timeout: '30s',
  });
  const decisions = await Promise.all([limiter.consume('a'), limiter.consume('a')]);
  expect(decisions.map(({ remaining }) => remaining)).toEqual([9, 8]);
});
