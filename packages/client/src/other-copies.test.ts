import { expect, test, vi } from 'vitest';

async function load() {
  vi.resetModules();
  return {
    ...(await import('@sluicegate/core')),
    ...(await import('@sluicegate/memory')),
    ...(await import('./index.js')),
  };
}
const [one, other] = [await load(), await load()];

test("another copy's limiter is charged, refunded and released, and its decision and error are known", async () => {
  const limiter = other.createLimiter({
    name: 'out',
    store: other.memoryStore({ clock: other.manualClock() }),
    buckets: {
      tokens: { rule: other.slidingLog({ limit: 10, period: '1h' }) },
      slots: { rule: other.concurrency({ limit: 1 }) },
    },
  });
  const statuses = [429, 200];
  const fetch = async () => new Response('text', { status: statuses.shift() });
  const client = one.createFetch({ limiter, cost: () => ({ tokens: 8 }), fetch, backoff: 1, jitter: 0 });
  const response = await client('http://127.0.0.1/');
  await response.text();
  await expect.poll(async () => (await limiter.peek('any')).buckets.slots.used).toBe(0);
  await limiter.settle(other.decisionOf(response) as any, { tokens: 3 });
  expect((await limiter.peek('any')).buckets.tokens.used).toBe(1 + 3);
  expect(one.NotSentError).not.toBe(other.NotSentError);
  await expect(client('http://127.0.0.1/')).rejects.toBeInstanceOf(other.NotSentError);
});
