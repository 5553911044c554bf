import { createServer } from 'node:http';
import { concurrency, fixedWindow, lifetime, manualClock, slidingLog } from '@sluicegate/core';
import { memoryStore } from '@sluicegate/memory';
import OpenAI from 'openai';
import { expect, test, vi } from 'vitest';
import { clientOf } from '../test/client.js';
import { limiterOf, perMinute } from '../test/limiters.js';
import { limitNode, rejection } from './index.js';

test.each([
  [perMinute(1), 'Too little of the quota is left. Try again in 60 s.', undefined],
  [slidingLog({ limit: 1, period: 60_001 }), 'Too little of the quota is left. Try again in 61 s.', 'false'],
  [slidingLog({ limit: 1, period: '1m', lockout: '15m' }), 'The client is blocked. Try again in 900 s.', 'false'],
  [concurrency({ limit: 1 }), 'Too many requests are in progress. Try again in 1 s.', undefined],
  [perMinute(0), 'The request costs more than the limit allows. Waiting will not help.', 'false'],
  [lifetime({ limit: 1 }), 'Too little of the quota is left, and it does not refill. Waiting will not help.', 'false'],
])('refusal %# has its detail, and tells SDKs whether to retry', (rule, detail, shouldRetry) => {
  const limiter = limiterOf(0, { rule });
  limiter.consumeSync('a');
  const denial: any = limiter.consumeSync('a');
  expect(JSON.parse(rejection(denial).body).detail).toBe(detail);
  expect(rejection(denial).headers['x-should-retry']).toBe(shouldRetry);
  expect(rejection(denial, { style: 'none', body: () => 'No' }).headers['x-should-retry']).toBe(shouldRetry);
});

test('a block is told from a spent quota', async () => {
  const limiter = limiterOf(5);
  await limiter.block('a', '30s');
  const { body } = rejection(limiter.consumeSync('a') as any);
  expect(JSON.parse(body).detail).toBe('The client is blocked. Try again in 30 s.');
});

test('the openai SDK throws on a spent daily budget, in place of sleeping', async () => {
  const onDecision = vi.fn();
  const store = memoryStore({ clock: manualClock(Date.UTC(2030, 0, 1, 11)) });
  const limiter = limiterOf(0, { store, rule: fixedWindow({ limit: 1, period: 'day' }), onDecision });
  const server = createServer(limitNode({ limiter }, (_, response) => response.end()));
  await (await clientOf(server)).get();
  const sdk = new OpenAI({ apiKey: 'test', baseURL: `http://127.0.0.1:${(server.address() as any).port}` });
  const error = await sdk.models.list().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(OpenAI.RateLimitError);
  expect(error.headers.get('Retry-After')).toBe(`${13 * 3600}`);
  expect(onDecision).toHaveBeenCalledTimes(2);
});
