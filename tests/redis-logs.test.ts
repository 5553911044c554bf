// Sliding logs on Redis are in format 3, which older releases refuse and never misread.
import { readFileSync } from 'node:fs';
import { startRedis } from '@sluicegate/servers';
import fc from 'fast-check';
import { Redis } from 'ioredis';
import { type ManualClock, manualClock } from 'sluicegate';
import { afterAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { releases } from './releases.mjs';

const server = await startRedis();
const redis = new Redis(server.url);
afterAll(() => redis.quit().then(() => server.stop()));
beforeEach(() => redis.flushall());

const { v01, v02, current } = releases;
const START = Date.UTC(2030, 0, 15);
const LIMIT = 10_000;
const PERIOD = 60_000;

function limiterOf(release: any, clock?: ManualClock, client = redis, name = 'log') {
  const rule = release.slidingLog({ limit: LIMIT, period: PERIOD });
  return release.createLimiter({ name, store: release.redisStore(client, { clock }), rule, timeout: '30s' });
}

const onlyKey = async () => (await redis.keys('*:log|default|*'))[0];
const stored = async () => (await redis.getBuffer(await onlyKey())) as Buffer;
const usedOf = async (limiter: any) => (await limiter.peek('key')).buckets.default.used;

async function fill(limiter: any, clock: ManualClock, entries: number) {
  const charges = [];
  for (let entry = 0; entry < entries; entry++, clock.advance(1))
    charges.push(await limiter.consume('key', { cost: 3 }));
  return charges;
}

/** Leaves a log with a raise, a hold and bytes past its last entry. */
async function writeEverything(limiter: any, clock: ManualClock) {
  const charges = await fill(limiter, clock, 1010);
  await limiter.refund(charges[1]);
  await limiter.block('key', '10s');
  for (const charge of charges.slice(-3)) await limiter.refund(charge);
}

async function expectEverything(limiter: any, clock: ManualClock) {
  expect(await limiter.peek('key')).toMatchObject({ blocked: true, retryAfterMs: 10_000 });
  const usage = [];
  for (const ms of [-1, 0, 1, 2, 600, 1005, 1006]) {
    clock.set(START + PERIOD + ms);
    usage.push(await usedOf(limiter));
  }
  expect(usage).toEqual([3018, 3015, 3015, 3012, 1218, 3, 0]);
}

// A fixture is never changed.
test('the fixture is what this release writes, and opens whole', async () => {
  const clock = manualClock(START);
  await writeEverything(limiterOf(current, clock), clock);
  const fixture = JSON.parse(readFileSync(new URL('fixtures/format-3/redis-log.json', import.meta.url), 'utf8'));
  expect({ [await onlyKey()]: (await stored()).toString('base64') }).toEqual(fixture);
  await expectEverything(limiterOf(current, clock), clock);
});

test('a log of release 0.2 with a raise, a hold and left-over bytes stays whole when a write converts it', async () => {
  const clock = manualClock(START);
  await writeEverything(limiterOf(v02, clock), clock);
  const limiter = limiterOf(current, clock);
  const before = await stored();
  expect(before.length).toBe(41 + 16 * 1010 + 40 + 16);
  expect((await limiter.consume('key')).blocked).toBe(true);
  expect(await stored()).toEqual(before);

  await limiter.block('key', '1s');
  expect((await stored()).length).toBe(1 + 16 * 1007 + 32 + 16 + 69);
  await expectEverything(limiter, clock);
});

test.each([
  ['0.1', v01],
  ['0.2', v02],
])('release %s refuses a log once this release has written to it, and leaves it alone', async (_, release) => {
  for (const entries of [1, 50]) {
    await redis.flushall();
    const clock = manualClock(START);
    const old = limiterOf(release, clock);
    const [charge] = await fill(old, clock, entries);
    expect((await limiterOf(current, clock).consume('key')).remaining).toBe(LIMIT - 3 * entries - 1);

    const before = await stored();
    await expect(old.consume('key')).rejects.toThrow(/unknown format version/);
    await expect(old.peek('key')).rejects.toThrow(/unknown format version/);
    await Promise.allSettled([old.refund(charge), old.reset('key')]);
    expect(await stored()).toEqual(before);
    expect((await old.consume('another key')).allowed).toBe(true);
  }
});

test('after any history under release 0.2, a log goes on as it does under that release', async () => {
  const step = fc.record({
    gap: fc.constantFrom(0, 1, 1, 20, 20, 900),
    cost: fc.integer({ min: 1, max: 200 }),
    refunds: fc.array(fc.nat(60), { maxLength: 1 }),
  });
  const histories = fc.sample(fc.noBias(fc.array(step, { minLength: 300, maxLength: 300 })), { seed: 3, numRuns: 8 });
  for (const [run, steps] of histories.entries()) {
    await redis.flushall();
    const clock = manualClock(START);
    const [model, old, upgraded] = [
      limiterOf(v02, clock, redis, 'model'),
      limiterOf(v02, clock),
      limiterOf(current, clock),
    ];
    const receipts: string[][] = [];
    for (const [index, { gap, cost, refunds }] of steps.entries()) {
      clock.advance(gap * run);
      const pair = [model, index < 10 + 30 * run ? old : upgraded];
      const decisions = await Promise.all(pair.map((limiter) => limiter.consume('key', { cost })));
      const [expected, actual] = decisions.map(({ remaining, resetAfterMs, retryAfterMs }) => [
        remaining,
        resetAfterMs,
        retryAfterMs,
      ]);
      expect(actual).toEqual(expected);
      if (decisions[0].allowed)
        receipts.unshift(await Promise.all(pair.map((limiter, side) => limiter.receipt(decisions[side]))));
      for (const back of refunds)
        await Promise.all(receipts[back]?.map((receipt, side) => pair[side].refund(receipt)) ?? []);
    }
    expect((await stored()).at(-1)).toBe(3);
  }
});

test('a log gives back the room of entries that have ended or been refunded', async () => {
  const clock = manualClock(START);
  const limiter = limiterOf(current, clock);
  for (const charge of (await fill(limiter, clock, 200)).slice(10)) await limiter.refund(charge);
  expect((await stored()).length).toBeLessThanOrEqual(2 * 16 * 10 + 128);
  for (let call = 0; call < 100; call++, clock.advance(PERIOD / 4)) await limiter.consume('key');
  expect((await stored()).length).toBeLessThanOrEqual(2 * 16 * 4 + 128);
});

test.each(['set', 'setrange', 'pexpireat'])(
  'without %s, a batch that converts one log and renews another writes neither',
  async (command) => {
    await redis.call('ACL', 'SETUSER', command, 'on', '>secret', '~*', '+@all');
    const client = new Redis(server.url, { username: command, password: 'secret' });
    onTestFinished(() => client.disconnect());
    const limiter = limiterOf(current, undefined, client);
    const { at } = await limiter.consume('new');
    await limiterOf(v02).consume('old');
    while ((await limiter.peek('new')).at === at);
    await redis.call('ACL', 'SETUSER', command, `-${command}`);

    const keys = await redis.keys('*:log|default|*');
    const before = await redis.mgetBuffer(keys);
    const results = await Promise.allSettled([limiter.consume('old'), limiter.consume('new')]);
    expect(results.map(({ status }) => status)).toEqual(['rejected', 'rejected']);
    expect(await redis.mgetBuffer(keys)).toEqual(before);
  },
);
