// What the build for workerd does differently. tests/runtimes.full.test.ts runs it on workerd itself.
import { expect, test, vi } from 'vitest';
import { ADDRESS, quota, respond, setUp, tally } from '../test/simulation.js';

vi.mock('../../core/src/runtime.js', () => import('../../core/src/runtime.workerd.js'));

test("a call sees another request's answer on a timer of its own", async () => {
  const { client, get, times, clock } = setUp(() => clock.sleep(60).then(() => respond(200)));
  client(ADDRESS);
  await get();
  expect(times).toEqual([0, 75]);
});

test('requests still share a budget, and one probe', async () => {
  const { get, many } = setUp(() => respond(429, { 'retry-after': 3600 }));
  await get();
  expect(tally(await many(100))).toEqual({ 429: 1, NotSentError: 99 });
});

test('the probe of a request that was cancelled is forgotten after a minute', async () => {
  const { client, get, many, clock, finish } = setUp((attempt) =>
    attempt === 1 ? new Promise(() => {}) : respond(200, quota(0, 3600)),
  );
  await get();
  client(ADDRESS);
  expect(await many(1)).toEqual(['NotSentError']);
  await finish(clock.sleep(60_000));
  expect(await many(1)).toEqual([200]);
});
