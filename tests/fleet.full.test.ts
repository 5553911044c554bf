// Four processes share one provider's budget through Redis. The provider is a stand-in with its own counts.
import { setTimeout as sleep } from 'node:timers/promises';
import { startRedis } from '@sluicegate/servers';
import { Redis } from 'ioredis';
import { createLimiter, gcra } from 'sluicegate';
import { redisStore } from 'sluicegate/redis';
import { afterAll, expect, test } from 'vitest';
import { listen } from '../packages/client/test/loopback.js';
import { answerOf, ask, startProcess } from './processes.js';

const SLOTS = 4;
const CALLS_EACH = 30;
const LARGEST_ESTIMATE = 140;
/** A burst is this many seconds' worth and all but one are spent at the start, so a stall of some seconds wastes nothing. */
const BURST_SECONDS = 10;

const redis = await startRedis();
const client = new Redis(redis.url);
const callers = Array.from({ length: 4 }, () => startProcess('fleet-caller.mjs', redis.url));
afterAll(() => {
  for (const caller of callers) caller.kill();
  client.disconnect();
  return redis.stop();
});
await Promise.all(callers.map(answerOf));

const ruleOf = (perSecond: number) => ({ limit: perSecond, period: '1s' as const, burst: perSecond * BURST_SECONDS });

/**
 * The provider's token bucket. Calls that hold a slot may be held up on their way and then arrive together, so it has
 * room for that many on top of the fleet's burst.
 */
function bucket(perSecond: number, largestCost: number) {
  const size = perSecond * BURST_SECONDS + SLOTS * largestCost;
  let level = perSecond;
  let used = 0;
  let offered = level;
  let lastAt = performance.now();
  return {
    /** Returns whether there was room. */
    take(cost: number, now: number) {
      const refill = ((now - lastAt) / 1000) * perSecond;
      lastAt = now;
      offered += refill;
      used += cost;
      level = Math.min(level + refill, size) - cost;
      return level >= 0;
    },
    share: () => used / offered,
  };
}

test.each([
  { scarce: 'tokens', requests: 25, tokens: 1500 },
  { scarce: 'requests', requests: 15, tokens: 2500 },
] as const)('four processes are never refused, and use 90% of the $scarce', async ({ scarce, requests, tokens }) => {
  const buckets = { requests: bucket(requests, 1), tokens: bucket(tokens, LARGEST_ESTIMATE) };
  const shares: number[] = [];
  let open = 0;
  let mostOpen = 0;
  let refusals = 0;
  const url = await listen(async (request, response) => {
    const { usage } = JSON.parse(Buffer.concat(await request.toArray()).toString());
    const now = performance.now();
    const fits = [buckets.requests.take(1, now), buckets.tokens.take(usage, now), open < SLOTS];
    if (fits.includes(false)) {
      refusals++;
      response.writeHead(429, { 'retry-after': 1 }).end();
      return;
    }
    shares.push(buckets[scarce].share());
    mostOpen = Math.max(mostOpen, ++open);
    response.write('{"usage":');
    await sleep(40);
    open--;
    response.end(`${usage}}`);
  });

  // Each estimate is a quarter too high, so 90% is out of reach unless the rest is handed back.
  const calls = Array.from({ length: CALLS_EACH }, (_, index) => 88 + (index % 4) * 8).map((usage) => ({
    usage,
    estimate: usage * 1.25,
  }));
  const fleet = createLimiter({
    name: scarce,
    store: redisStore(client),
    timeout: '1m',
    buckets: { requests: { rule: gcra(ruleOf(requests)) }, tokens: { rule: gcra(ruleOf(tokens)) } },
  });
  await fleet.charge('all', {
    cost: { requests: requests * (BURST_SECONDS - 1), tokens: tokens * (BURST_SECONDS - 1) },
  });
  const work = { name: scarce, url, requests: ruleOf(requests), tokens: ruleOf(tokens), slots: SLOTS, calls };
  const statuses = await Promise.all(callers.map((caller) => ask(caller, work)));

  expect(statuses.flat()).toEqual(Array(4 * CALLS_EACH).fill(200));
  expect(refusals).toBe(0);
  expect(mostOpen).toBeGreaterThan(1);
  // A stall just before the last call wastes nothing, but would count as if it did.
  expect(Math.max(...shares.slice(-CALLS_EACH))).toBeGreaterThanOrEqual(0.9);
});
