// What the build for workerd does differently. tests/runtimes.full.test.ts runs it on workerd itself.
import { createLimiter, lifetime } from '@sluicegate/core';
import { memoryStore } from '@sluicegate/memory';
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

test('calls that are made at once share a queue, and so go by priority', async () => {
  const order: string[] = [];
  const { many } = setUp((_, __, url) => respond(order.push(url.slice(-1)) && 200, quota(0, 1, 1)), {
    priority: ({ url }: any) => Number(url.href.slice(-1)),
  });
  await many(4, (index) => `${ADDRESS}/${index}`);
  expect(order).toEqual(['0', '3', '2', '1']);
});

test.each(['text', null])('a response whose body is %j ends only once it is settled', async (body) => {
  const limiter = createLimiter({ name: 'out', store: memoryStore(), rule: lifetime({ limit: 9 }) });
  const settle = (copy: Response) => copy.text().then(() => clock.sleep(50).then(() => 7));
  const { client, finish, clock } = setUp(() => respond(200, {}, body), { limiter, subject: () => 'api', settle });
  await finish(client(ADDRESS).then((response) => response.text()));
  expect((await limiter.peek('api')).remaining).toBe(2);
});
