import { startPostgres, startRedis } from '@sluicegate/servers';
import fc from 'fast-check';
import { createLimiter, createStore, manualClock, memoryStore, type Store, slidingLog } from 'sluicegate';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { mapEngine } from './map-engine.js';
import { connect, type Driver } from './stores.js';

const [redis, postgres] = await Promise.all([startRedis(), startPostgres('synchronous_commit=off')]);
afterAll(() => Promise.all([redis.stop(), postgres.stop()]));

const LIMIT = 100_000;
const PERIOD = 10_000;
/** A refund behind more than 1,000 entries is stored in another way, and this leaves room for several such. */
const ENTRIES = 2700;
/** From here on, every charge is refunded whole. */
const TAIL = 1900;
let logs = 0;

/** A log beside the plain list of its charges. */
function watchedLog(open: (options: any) => Store) {
  const clock = manualClock(1e12);
  const rule = slidingLog({ limit: LIMIT, period: PERIOD });
  const limiter = createLimiter({ name: `deep${logs++}`, store: open({ clock }), rule, timeout: '30s' });
  const charges: { decision: any; weight: number; isSettled?: boolean }[] = [];
  return {
    clock,
    charges,
    async add(weight: number, gapMs = 1) {
      clock.advance(gapMs);
      charges.push({ decision: await limiter.consume('key', { cost: weight }), weight });
    },
    async settle(places: number[], weight: number) {
      const settling = places.map((place) => {
        const charge = charges[place];
        if (charge === undefined || charge.isSettled) return undefined;
        Object.assign(charge, { weight: place < TAIL ? Math.min(weight, charge.weight) : 0, isSettled: true });
        return limiter.settle(charge.decision, charge.weight);
      });
      await Promise.all(settling);
    },
    /** Compares the usage, and the wait for `share` of it to end. */
    async compare(share: number) {
      const live = charges.filter(({ decision, weight }) => weight > 0 && decision.at + PERIOD > clock.now());
      const endOf = (charge: any) => charge.decision.at + PERIOD - clock.now();
      const used = live.reduce((sum, { weight }) => sum + weight, 0);
      const excess = Math.ceil(used * share);
      let ended = 0;
      const blocker = live.find(({ weight }) => {
        ended += weight;
        return ended >= excess;
      });
      expect(await limiter.consume('key', { cost: LIMIT - used + excess })).toMatchObject({
        remaining: LIMIT - used,
        resetAfterMs: endOf(live.at(-1)),
        retryAfterMs: endOf(blocker),
      });
    },
  };
}

const onServer = (driver: Driver, url: string) => (options: any) => {
  const { store, close } = connect(driver, url, options);
  onTestFinished(() => void close());
  return store;
};

const stores: [string, (options: any) => Store][] = [
  ['memory', memoryStore],
  ['Redis', onServer('ioredis 6', redis.url)],
  ['Postgres', onServer('pg', postgres.url)],
  ['createStore', (options) => createStore(mapEngine(), options)],
];

async function longLog(open: (options: any) => Store) {
  const log = watchedLog(open);
  for (let entry = 0; entry < ENTRIES; entry++) await log.add(1 + (entry % 3));
  return log;
}

test.each(stores)('refunds are exact while the dead half of a log goes, on %s', async (_, open) => {
  const log = await longLog(open);
  const places = log.charges.map((_, place) => place);
  await log.settle([1400], 0);
  await log.settle(places.slice(1905).toReversed(), 0);
  log.clock.set(log.charges[1889].decision.at + PERIOD);
  await Promise.all([log.add(2, 0), log.settle([1892], 1)]);
  for (let share = 0.01; share < 1; share += 0.07) await log.compare(share);
});

test.each(stores)('a log goes on exactly after its emptied end was uncovered, on %s', async (_, open) => {
  const log = await longLog(open);
  const places = log.charges.map((_, place) => place);
  await log.settle(places.slice(1500, 1510), 0);
  await log.settle(places.slice(1510).toReversed(), 0);
  await log.settle([1499], 1);
  for (let call = 0; call < 3; call++) await log.add(1);
  for (let units = 0.5; units < 8; units++) await log.compare(1 - units / 3001);
});

test.each(stores)('refunds anywhere in a log of thousands of entries are exact, on %s', async (_, open) => {
  const log = await longLog(open);
  const step = fc.record({
    places: fc.array(fc.noBias(fc.nat(ENTRIES + 50)), { minLength: 1, maxLength: 4 }),
    weight: fc.nat(1),
    share: fc.noBias(fc.integer({ min: 1, max: 1000 })),
  });
  const steps = fc.sample(step, { seed: 1, numRuns: 120 });
  async function play(from: number, to: number, gapMs: number) {
    for (const { places, weight, share } of steps.slice(from, to)) {
      await log.settle(places, weight);
      await log.compare(share / 1000);
      await log.compare(Number.MIN_VALUE);
      await Promise.all([log.add(2, gapMs), log.settle([places[0] + 1], 0)]);
      await log.compare(1 - share / 1001);
    }
  }
  await log.settle([0, 1690, 1689, 1688], 0);
  await play(0, 40, 1);

  // The end goes last, and uncovers entries that were emptied where they lay.
  const tail = log.charges.map((_, place) => place).slice(TAIL);
  await log.settle(tail.slice(0, 300), 0);
  await log.compare(1);
  await log.settle(tail.toReversed(), 0);
  await log.compare(1);

  log.clock.set(log.charges[0].decision.at + PERIOD);
  await play(40, 120, 30);
});
