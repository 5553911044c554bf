// Aborts over a real socket, since what they do to a body is decided inside the platform's fetch.
import type { ServerResponse } from 'node:http';
import { concurrency, createLimiter, fixedWindow, manualClock } from '@sluicegate/core';
import { memoryStore } from '@sluicegate/memory';
import { expect, test } from 'vitest';
import { collect } from '../test/collect.js';
import { listen } from '../test/loopback.js';
import { createFetch } from './index.js';

const REASON = new Error('stop');
const readsCopy = { classify: async (copy: Response) => void (await copy.json()) };

/** A server that starts a body and never ends it. */
async function setUp(status: number, options: object, abortsAtHeaders: boolean) {
  const open: ServerResponse[] = [];
  const url = await listen((_, response) => {
    open.push(response);
    response.writeHead(status).write('{');
  });
  const controller = new AbortController();
  const limiter = createLimiter({
    name: 'out',
    store: memoryStore({ clock: manualClock() }),
    buckets: {
      calls: { rule: fixedWindow({ limit: 9, period: '1d' }) },
      slots: { rule: concurrency({ limit: 1 }) },
    },
  });
  async function send(...args: Parameters<typeof fetch>) {
    const response = await fetch(...args);
    if (abortsAtHeaders) setImmediate(() => controller.abort(REASON));
    return response;
  }
  const call = createFetch({ fetch: send, limiter, cost: () => 3, ...options })(url, { signal: controller.signal });
  const used = async (bucket: 'calls' | 'slots') => (await limiter.peek('any')).buckets[bucket].used;
  return { call, controller, open, used };
}

test.each([
  [429, {}, 1],
  [429, { maxAttempts: 1 }, 1],
  [403, {}, 3],
  [200, readsCopy, 3],
])('an abort while the body of a %i is looked into rejects with its reason', async (status, options, charged) => {
  const { call, open, used } = await setUp(status, options, true);
  await expect(call).rejects.toBe(REASON);
  await expect.poll(() => used('slots')).toBe(0);
  await expect.poll(() => used('calls')).toBe(charged);
  await expect.poll(() => open[0].destroyed).toBe(true);
  expect(open).toHaveLength(1);
});

test.each([
  [429, { maxAttempts: 1 }],
  [403, {}],
  [200, { classify: () => {}, limiter: undefined, cost: undefined }],
])('an abort after a %i has been looked into fails its body, and nothing else', async (status, options) => {
  const { call, controller } = await setUp(status, options, false);
  const response = await call;
  controller.abort(REASON);
  // An unhandled rejection would surface now, and fail the run.
  await collect();
  await expect(response.text()).rejects.toThrow('stop');
});
