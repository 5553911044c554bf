import { startPostgres } from '@sluicegate/servers';
import { createLimiter, fixedWindow, gcra, slidingLog } from 'sluicegate';
import { testStore } from 'sluicegate/conformance';
import { postgresStore } from 'sluicegate/postgres';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { postgresDrivers } from './drivers/postgres.js';
import { runJest } from './packages/jest.js';
import { root } from './shell.js';

const server = await startPostgres('fsync=off');
afterAll(() => server.stop());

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
