import { getEventListeners } from 'node:events';
import { manualClock } from '@sluicegate/core';
import { expect, test, vi } from 'vitest';
import { collect } from '../../test/collect.js';
import { ADDRESS, respond } from '../../test/simulation.js';
import { createFetch } from '../index.js';

test('100,000 calls on one signal share a listener and a timer, take under 4 kB each, and go in order', async () => {
  const manual = manualClock();
  const sleep = vi.fn(manual.sleep);
  const { signal } = new AbortController();
  const responses = [respond(429, { 'retry-after': 60 })];
  const success = respond(200);
  let next = 0;
  let outOfOrder = 0;
  const fetch = async (_: unknown, { place }: any) => {
    if (place !== undefined && place !== next++) outOfOrder++;
    return responses.shift() ?? success;
  };
  const client = createFetch({ fetch: fetch as any, clock: { now: manual.now, sleep }, maxAttempts: 1 });
  await client(ADDRESS);
  await collect();
  const before = process.memoryUsage().heapUsed;
  const calls = Array.from({ length: 100_000 }, (_, place) => client(ADDRESS, { signal, place } as any));
  await collect();
  expect((process.memoryUsage().heapUsed - before) / 100_000).toBeLessThan(4000);
  expect(getEventListeners(signal, 'abort')).toHaveLength(1);
  expect(sleep).toHaveBeenCalledOnce();
  manual.advance(60_000);
  await Promise.all(calls);
  expect(next).toBe(100_000);
  expect(outOfOrder).toBe(0);
  expect(getEventListeners(signal, 'abort')).toHaveLength(0);
});

test('an abort rejects a whole queue, sends none of it, and stops its timer', async () => {
  const manual = manualClock();
  const sleep = vi.fn(manual.sleep);
  const fetch = vi.fn(async () => respond(429, { 'retry-after': 60 }));
  const client = createFetch({ fetch, clock: { now: manual.now, sleep }, maxAttempts: 1 });
  await client(ADDRESS);
  const controller = new AbortController();
  const calls = Array.from({ length: 1000 }, () => client(ADDRESS, { signal: controller.signal }).catch(String));
  controller.abort('stop');
  expect(new Set(await Promise.all(calls))).toEqual(new Set(['stop']));
  expect(fetch).toHaveBeenCalledOnce();
  expect(sleep.mock.calls.map(([, signal]) => signal?.aborted)).toEqual([true]);
});

test('scopes that have nothing to remember are dropped, and one that is blocked is kept', async () => {
  const clock = manualClock();
  const fetch = async (url: any) => (url.endsWith('blocked') ? respond(429, { 'retry-after': 10 ** 8 }) : respond(200));
  const client = createFetch({ fetch, clock, scope: ({ url }) => url.pathname });
  await client(`${ADDRESS}/blocked`);
  await collect();
  const before = process.memoryUsage().heapUsed;
  for (let scope = 0; scope < 10_000; scope++) {
    await client(`${ADDRESS}/${scope}`);
    clock.advance(1000);
  }
  await collect();
  expect(process.memoryUsage().heapUsed - before).toBeLessThan(3_000_000);
  await expect(Promise.all([client(`${ADDRESS}/blocked`), client(`${ADDRESS}/blocked`)])).rejects.toThrow('not sent');
});
