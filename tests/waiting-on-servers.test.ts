// Queues on real servers. Their clocks and their outages go by real time, so these tests do too.
import { setTimeout as sleep } from 'node:timers/promises';
import { startPostgres, startRedis, startRedisCluster } from '@sluicegate/servers';
import { concurrency, createLimiter, gcra, StoreError } from 'sluicegate';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { connect, type Driver, drivers } from './stores.js';

const [redis, nodes, postgres] = await Promise.all([
  startRedis(),
  startRedisCluster(),
  startPostgres('synchronous_commit=off'),
]);
afterAll(() => Promise.all([redis, postgres, ...nodes].map((server) => server.stop())));

const servers = { redis: [redis], cluster: nodes, postgres: [postgres] };
const names = (Object.keys(drivers) as Driver[]).filter((name) => drivers[name].server !== 'none');
const roomy = { key: String, rule: gcra({ limit: 1e6, period: '1s' }) };
let limiters = 0;

function open(driver: Driver) {
  const connection = connect(driver, servers[drivers[driver].server as keyof typeof servers][0].url);
  onTestFinished(
    () =>
      void Promise.resolve()
        .then(connection.close)
        .catch(() => {}),
  );
  return connection;
}

describe.each(Object.keys(servers) as (keyof typeof servers)[])('on %s', (kind) => {
  const driver = names.find((name) => drivers[name].server === kind) as Driver;
  const partition = kind === 'cluster' ? String : undefined;

  test('queued calls on many keys all get through a stall', async () => {
    const onError = vi.fn();
    const buckets = { user: roomy, all: { rule: concurrency({ limit: 20 }) } };
    const limiter = createLimiter({
      name: `stall${limiters++}`,
      store: open(driver).store,
      buckets,
      partition,
      onError,
    });
    const first = await limiter.consume('first', { cost: { all: 20 } });
    void limiter.wait('second').then(limiter.release);
    await sleep(200);
    let [running, mostRunning, done] = [0, 0, 0];
    async function task() {
      mostRunning = Math.max(mostRunning, ++running);
      await sleep(5);
      running--;
      if (++done === 100) for (const server of servers[kind]) server.freeze();
    }
    const calls = Promise.all(Array.from({ length: 1000 }, (_, call) => limiter.run(call % 200, task)));
    await limiter.release(first);
    await vi.waitFor(() => expect(onError).toHaveBeenCalled(), { timeout: 30_000 });
    for (const server of servers[kind]) server.thaw();
    await calls;
    expect(done).toBe(1000);
    expect(mostRunning).toBeLessThanOrEqual(20);
  });

  test('a large waiter gets in beside the small ones of another process', async () => {
    const options = {
      name: `large${limiters++}`,
      buckets: { user: roomy, all: { rule: concurrency({ limit: 4 }) } },
      partition,
    };
    const [small, large] = [1, 2].map(() => createLimiter({ ...options, store: open(driver).store }));
    let [isOpen, done] = [true, 0];
    const workers = [23, 37, 47, 61, 23, 37].map(async (ms) => {
      while (isOpen) await small.run(ms, () => sleep(ms).then(() => done++));
    });
    await vi.waitFor(() => expect(done).toBeGreaterThan(6), { timeout: 30_000 });
    expect(await large.run('large', ({ remaining }) => remaining, { cost: { all: 4 }, maxWait: '30s' })).toBe(0);
    isOpen = false;
    await Promise.all(workers);
  });
});

test.each(names)('queued waiters fail once the application closes its client of %s', async (driver) => {
  const { store, close } = open(driver);
  const limiter = createLimiter({ name: `closed${limiters++}`, store, rule: concurrency({ limit: 1 }), timeout: '5s' });
  await limiter.consume('key');
  const outcomes = Promise.allSettled([limiter.wait('key'), limiter.wait('key')]);
  expect((await limiter.wait('key', { maxWait: 0 })).allowed).toBe(false);
  await close();
  expect(await outcomes).toEqual(Array(2).fill({ status: 'rejected', reason: expect.any(StoreError) }));
});
