// A fleet of `run` workers on a real server that stalls. Only real time can show that, so these tests use it.
import { setTimeout as sleep } from 'node:timers/promises';
import { startPostgres, startRedis } from '@sluicegate/servers';
import { concurrency, createLimiter, StoreError } from 'sluicegate';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connect, type Driver, drivers } from './stores.js';

const SLOTS = 10;
const firstDriverOf = (server: string) =>
  Object.keys(drivers).find((name) => drivers[name as Driver].server === server);

test.each([
  ['redis', startRedis],
  ['postgres', startPostgres],
])('on %s, workers are back at full use long before a lease ends, and never over the limit', async (kind, start) => {
  const server = await start();
  let [running, mostRunning, failures, isOpen] = [0, 0, 0, true];
  async function task() {
    mostRunning = Math.max(mostRunning, ++running);
    await sleep(200);
    running--;
  }
  const connections = [1, 2, 3].map(() => connect(firstDriverOf(kind) as Driver, server.url));
  const workers = connections.flatMap(({ store }) => {
    const rule = concurrency({ limit: SLOTS, lease: '10m' });
    const limiter = createLimiter({ name: 'jobs', store, rule, onError: () => failures++ });
    return Array.from({ length: SLOTS }, async () => {
      while (isOpen)
        await limiter
          .run('all', task)
          .catch((error) => (error instanceof StoreError ? sleep(50) : Promise.reject(error)));
    });
  });
  onTestFinished(async () => {
    isOpen = false;
    await Promise.all(workers);
    await Promise.all(connections.map(({ close }) => close()));
    await server.stop();
  });
  const fullUse = () => vi.waitFor(() => expect(running).toBe(SLOTS), { timeout: 30_000, interval: 5 });

  await fullUse();
  server.freeze();
  await sleep(1500);
  expect([running, failures > 0]).toEqual([0, true]);
  server.thaw();
  await fullUse();
  expect(mostRunning).toBe(SLOTS);
});
