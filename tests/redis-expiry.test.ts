import { startRedis } from '@sluicegate/servers';
import fc from 'fast-check';
import { Redis } from 'ioredis';
import { createLimiter, fixedWindow, gcra, type Rule, slidingLog } from 'sluicegate';
import { redisStore } from 'sluicegate/redis';
import { afterAll, describe, expect, test } from 'vitest';

const server = await startRedis();
const client = new Redis(server.url);
afterAll(async () => {
  await client.quit();
  await server.stop();
});

let named = 0;

describe("on Redis's own time, a key lasts as long as it counts", () => {
  const families: [string, (limit: number) => Rule][] = [
    ['GCRA', (limit) => gcra({ limit, period: '1h' })],
    ['GCRA that drains meanwhile', (limit) => gcra({ limit, period: 100 })],
    ['a log', (limit) => slidingLog({ limit, period: '1h' })],
    ['a log that expires meanwhile', (limit) => slidingLog({ limit, period: 20 })],
    ['a calendar window', (limit) => fixedWindow({ limit, period: 'month' })],
    ['a window that turns over meanwhile', (limit) => fixedWindow({ limit, period: 20 })],
  ];
  const charges = fc.record({
    limit: fc.constantFrom(1000, 1000, 1000, 400),
    cost: fc.constantFrom(1, 1, 2, 5, 20),
    actualCost: fc.constantFrom(undefined, undefined, undefined, 0, 0, 1, 30),
  });

  test.each(families)('with %s', async (_, ruleOf) => {
    const name = `expiry_${named++}`;
    const buckets = { only: { key: () => 'key', rule: ruleOf } };
    const limiter = createLimiter({ name, store: redisStore(client), timeout: '30s', buckets });
    let key: string | undefined;
    let checked = 0;

    async function expectKeyToOutlast({ at, resetAfterMs, buckets }: any): Promise<void> {
      if (buckets.only.used === 0) return;
      key ??= (await client.keys(`*${name}|only|*`))[0];
      // The time is read after the TTL, so a slow machine cannot make the expiry seem early.
      const ttl = key === undefined ? -2 : await client.pttl(key);
      const [seconds, micros] = await client.time();
      const expiresAt = Number(seconds) * 1000 + Math.ceil(Number(micros) / 1000) + Math.max(ttl, 0);
      expect(ttl, 'a key must have a TTL').not.toBe(-1);
      expect(expiresAt).toBeGreaterThanOrEqual(at + resetAfterMs);
      checked++;
    }

    for (const { limit, cost, actualCost } of fc.sample(fc.noBias(charges), { seed: 2029, numRuns: 120 })) {
      const decision = await limiter.consume(limit, { cost });
      if (!decision.allowed) continue;
      await expectKeyToOutlast(decision);
      if (actualCost === undefined) continue;
      await limiter.settle(decision, actualCost);
      await expectKeyToOutlast(await limiter.peek(limit));
    }
    expect(checked).toBeGreaterThan(50);
  });
});

test('a log in use has its TTL set once, a quarter of its period late', async () => {
  const limiter = createLimiter({
    name: 'lazy',
    store: redisStore(client),
    rule: slidingLog({ limit: 1e6, period: '1h' }),
  });
  const first = await limiter.consume('key');
  while ((await limiter.consume('key')).at === first.at);
  await client.config('RESETSTAT');
  for (let call = 0; call < 50; call++) await limiter.consume('key');
  expect(await client.info('commandstats')).not.toContain('pexpire');
  const ttl = await client.pttl((await client.keys('*:lazy|*'))[0]);
  expect(ttl).toBeGreaterThan(70 * 60_000);
  expect(ttl).toBeLessThanOrEqual(75 * 60_000);
});
