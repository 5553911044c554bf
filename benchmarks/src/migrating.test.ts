// The rows of docs/guides/migrating.md that name a difference, on both libraries. They are here because the peers are.
import { once } from 'node:events';
import express from 'express';
import { rateLimit as theirs } from 'express-rate-limit';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { createLimiter, manualClock, memoryStore, slidingLog } from 'sluicegate';
import { rateLimit as ours } from 'sluicegate/http/express';
import { expect, onTestFinished, test, vi } from 'vitest';

const limiterOf = (options = {}, clock = manualClock()) =>
  createLimiter({ name: 'a', store: memoryStore({ clock }), rule: slidingLog({ limit: 5, period: '1m', ...options }) });

/** `/hang` never answers, and tells `onHang` of its response. */
async function serve(middleware: any, onHang?: (response: any) => void) {
  const server: any = express()
    .use(middleware)
    .get('/hang', (_, response) => onHang?.(response))
    .get('/:status', (request, response) => response.sendStatus(Number(request.params.status)))
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return (path: string, init?: RequestInit) => fetch(`http://127.0.0.1:${server.address().port}${path}`, init);
}

async function headerNames(middleware: unknown) {
  const { headers } = await (await serve(middleware))('/200');
  return [...headers.keys()].filter((name) => name.includes('ratelimit'));
}

test.each([
  [false, 'x-unix', []],
  ['draft-6', 'ratelimit', ['ratelimit-policy']],
  ['draft-8', 'ietf', []],
] as const)('standardHeaders %s has the headers of the style %s, and also %j', async (standardHeaders, style, more) => {
  const there = await headerNames(theirs({ standardHeaders, legacyHeaders: !standardHeaders }));
  const here = await headerNames(ours({ limiter: limiterOf(), style }));
  expect([...here, ...more].sort()).toEqual(there);
});

test.each([
  ['skipFailedRequests', () => theirs({ limit: 5, skipFailedRequests: true }), '4'],
  ['refund', () => ours({ limiter: limiterOf(), style: 'x-unix', refund: (status) => status >= 400 }), '3'],
])('%s, after a failure and a client that left', async (_, middleware, remaining) => {
  const client = new AbortController();
  let closed: Promise<unknown> | undefined;
  const get = await serve(middleware(), (response) => {
    closed = once(response, 'close');
    client.abort();
  });
  await get('/500');
  await expect(get('/hang', { signal: client.signal })).rejects.toThrow(/abort/);
  await closed;
  expect((await get('/200')).headers.get('x-ratelimit-remaining')).toBe(remaining);
});

test("blockDuration ends the window early, while a lock-out keeps the rule's own wait", async () => {
  const there = new RateLimiterMemory({ points: 1, duration: 60, blockDuration: 10 });
  await there.consume('key');
  await expect(there.consume('key')).rejects.toMatchObject({ msBeforeNext: 10_000 });
  const here = limiterOf({ limit: 1, lockout: '10s' });
  await here.consume('key');
  expect(await here.consume('key')).toMatchObject({ blocked: true, retryAfterMs: 60_000 });
});

test('around the end of a window, nearly twice the limit passes there, and the limit here', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const clock = manualClock();
  const [there, here] = [new RateLimiterMemory({ points: 5, duration: 60 }), limiterOf({}, clock)];
  const passed = { there: 0, here: 0 };
  await Promise.all([there.consume('key'), here.consume('key')]);
  for (const step of [59_999, 1]) {
    vi.advanceTimersByTime(step);
    clock.advance(step);
    for (let call = 0; call < 10; call++) {
      await there.consume('key').then(() => passed.there++, vi.fn());
      if ((await here.consume('key')).allowed) passed.here++;
    }
  }
  expect(passed).toEqual({ there: 9, here: 5 });
});
