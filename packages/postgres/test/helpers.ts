import { createLimiter, fixedWindow, gcra, type Store, slidingLog } from '@sluicegate/core';
import { type Relay, type Server, startRelay } from '@sluicegate/servers';
import pg from 'pg';
import { onTestFinished, vi } from 'vitest';

/** Ten units each, of which none comes back during a test. */
export const RULES = {
  gcra: gcra({ limit: 1, period: '1d', burst: 10 }),
  window: fixedWindow({ limit: 10, period: '700d' }),
  log: slidingLog({ limit: 10, period: '1h' }),
};

/** A pool that is ended with the test, which does not wait for connections that it has left stuck. */
export function poolOn(connectionString: string, options: pg.PoolConfig = {}, Pool = pg.Pool) {
  const pool = new Pool({ connectionString, ...options }).on('error', () => {});
  onTestFinished(() => void (pool.ending || pool.end()));
  return pool;
}

export const limiterOn = (store: Store, options: object = {}) =>
  createLimiter({ name: 'api', store, rule: RULES.log, timeout: '10s', ...options });

export const many = <T>(count: number, call: (index: number) => Promise<T>) =>
  Promise.all(Array.from({ length: count }, (_, index) => call(index)));

export const until = <T>(check: () => T | Promise<T>) => vi.waitFor(check, { timeout: 10_000, interval: 10 });

/** Waits until the pool has nothing out, as when the sweeper's first step is over. */
export async function settled(pool: pg.Pool) {
  while (pool.idleCount < pool.totalCount) await new Promise(setImmediate);
}

/** Time passes as usual, and `vi.advanceTimersByTime` adds to it. */
export function skippableTime() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
}

/** Returns a function that moves `performance.now()` on. */
export function skippableClock() {
  const now = performance.now.bind(performance);
  let skipped = 0;
  performance.now = () => now() + skipped;
  onTestFinished(() => void Reflect.deleteProperty(performance, 'now'));
  return (ms: number) => {
    skipped += ms;
  };
}

/** Returns a function that lists the queries sent since, but for the sweeper's. */
export function recordQueries() {
  const spy = vi.spyOn(pg.Client.prototype, 'query');
  onTestFinished(() => spy.mockRestore());
  return (): { text: string; name?: string }[] =>
    spy.mock.calls
      .map(([config]) => config as unknown as pg.QueryConfig)
      .filter(({ text }) => text && !/SELECT \S+_sweep_/.test(text));
}

/** A relay that stops with the test. */
export async function relayTo(server: Server): Promise<Relay> {
  const relay = await startRelay(server);
  onTestFinished(() => relay.stop());
  return relay;
}
