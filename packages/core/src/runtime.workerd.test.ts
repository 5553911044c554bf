// What differs in the build for workerd. `tests/runtimes.full.test.ts` runs that build on workerd itself.
import { memoryStore } from '@sluicegate/memory';
import { expect, test, vi } from 'vitest';
import { userEngine } from '../test/user-engine.js';
import { concurrency, createBatchStore, createLimiter, gcra, manualClock } from './index.js';

vi.mock('./runtime.js', () => import('./runtime.workerd.js'));

test('calls made at once share a batch, and a later call does not wait behind it', async () => {
  const clock = manualClock();
  const run = vi.fn(userEngine(clock)).mockReturnValueOnce(new Promise(() => {}));
  const store = createBatchStore({ batchSize: 8, concurrency: 1, run }, { clock });
  const limiter = createLimiter({ name: 'test', store, rule: gcra({ limit: 5, period: '1h' }), timeout: '1m' });
  for (const key of 'abc') limiter.consume(key).catch(() => {});
  await clock.advanceAsync(0);
  expect((await limiter.consume('a')).allowed).toBe(true);
  expect(run.mock.calls.map(([batch]) => batch.runs.length)).toEqual([3, 1]);
});

test("a waiter notices another request's release by itself", async () => {
  const clock = manualClock();
  const limiter = createLimiter({ name: 'test', store: memoryStore({ clock }), rule: concurrency({ limit: 1 }) });
  const held = await limiter.consume('a');
  const waiting = limiter.wait('a');
  await clock.advanceAsync(10);
  await limiter.release(held);
  await clock.advanceAsync(250);
  expect((await waiting).at).toBeGreaterThan(10);
  expect((await waiting).at).toBeLessThanOrEqual(260);
});

test("a waiter's claim is gone by the time that it is answered", async () => {
  const clock = manualClock();
  const decide = userEngine(clock);
  let inFlight = 0;
  async function run(batch: any) {
    inFlight++;
    await clock.sleep(1);
    inFlight--;
    return decide(batch);
  }
  const store = createBatchStore({ batchSize: 8, concurrency: 1, run }, { clock });
  const limiter = createLimiter({ name: 'test', store, rule: concurrency({ limit: 1, lease: '2s' }), timeout: '1m' });
  void limiter.consume('a');
  await clock.advanceAsync(5);
  const leftInFlight = limiter.wait('a').then(async () => {
    for (let turn = 0; turn < 20; turn++) await undefined;
    return inFlight;
  });
  await clock.advanceAsync(2100);
  expect(await leftInFlight).toBe(0);
});
