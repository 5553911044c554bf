// The calls with which release 0.2 wrote fixtures/release-0.2, and the limiters that open those files.
import { readFileSync } from 'node:fs';
import type { Limiter, ManualClock, Store } from 'sluicegate';

/** 09:00 in Tokyo, and the start of a minute and an hour. */
export const START = Date.UTC(2030, 0, 15);
export const SECOND = 1000;
export const MINUTE = 60_000;
export const HOUR = 3_600_000;
/** The two long counts get an entry each millisecond, from `LONG_FROM` after the start. */
export const LONG_ENTRIES = 1540;
export const LONG_FROM = 10 * SECOND;

export function limitersOn(release: any, store: Store) {
  const { concurrency, createLimiter, fixedWindow, gcra, slidingLog } = release;
  const limiterOf = (name: string, options: object): Limiter<any, string> =>
    createLimiter({ name: `fixture-${name}`, store, timeout: '30s', ...options });
  const under = (name: string, rule: unknown) => limiterOf(name, { rule });
  const strict = { limit: 10, period: '1m', lockout: ['5m', '1h', '3h'] };
  const rules = {
    gcra: gcra({ limit: 100, period: '100m' }),
    log: slidingLog({ limit: 100, period: '1h' }),
    window: fixedWindow({ limit: 100, period: '1h' }),
  };
  const dailyIn = (timeZone: string) => under('daily', fixedWindow({ limit: 100, period: 'day', timeZone }));
  return {
    slots: under('slots', concurrency({ limit: 12, lease: '2m' })),
    manySlots: under('many-slots', concurrency({ limit: 1549, lease: '2m' })),
    long: under('long', slidingLog({ limit: 5000, period: '1m' })),
    held: {
      gcra: under('held', gcra(strict)),
      log: under('held', slidingLog(strict)),
      window: under('held', fixedWindow(strict)),
    },
    settled: {
      gcra: under('settled', rules.gcra),
      log: under('settled', rules.log),
      window: under('settled', rules.window),
      zoned: dailyIn('Asia/Tokyo'),
    },
    dailyIn,
    several: limiterOf('several', {
      buckets: {
        requests: { key: String, rule: rules.gcra },
        tokens: { key: String, rule: rules.log },
        images: { key: String, rule: rules.window },
      },
    }),
    shadowed: limiterOf('shadowed', {
      buckets: { enforced: { key: String, rule: rules.window }, trial: { key: String, rule: rules.log, shadow: true } },
    }),
    partitioned: limiterOf('partitioned', {
      partition: String,
      buckets: { tenant: { key: (_: string) => 'all', rule: rules.log }, platform: { rule: rules.window } },
    }),
  };
}

type Limiters = ReturnType<typeof limitersOn>;
/** Sets the clock to this long after the start. */
type At = (ms: number) => void;

/** The cost of a slot with a weight. */
export const weighing = (weight: number) => ({ cost: { default: weight } });

async function writeHolds({ held, dailyIn }: Limiters, at: At) {
  const strike = async (limiter: Limiter<string>) => {
    await limiter.consume('locked out', { cost: 10 });
    await limiter.consume('locked out');
  };
  at(-10 * MINUTE);
  for (const limiter of Object.values(held)) await strike(limiter);
  at(0);
  for (const limiter of Object.values(held)) {
    await strike(limiter);
    await limiter.block('only blocked', '10m');
    await limiter.consume('blocked', { cost: 8 });
    await limiter.block('blocked', '10m');
    await limiter.consume('booked', { cost: 10 });
    await limiter.reserve('booked', { cost: 4, maxWait: '1h' });
  }
  await dailyIn('Asia/Tokyo').consume('blocked', { cost: 40 });
  await dailyIn('Asia/Tokyo').block('blocked', '10m');
}

async function writeReceipts({ settled, several, shadowed, partitioned }: Limiters, at: At) {
  const receipts: Record<string, string> = {};
  const issue = async (name: string, limiter: Limiter<string, string>, key: string, cost: any) => {
    receipts[name] = await limiter.receipt(await limiter.consume(key, { cost }), { validFor: '10m' });
  };
  at(0);
  for (const [name, limiter] of Object.entries(settled)) await issue(name, limiter, 'acme', 30);
  await issue('several', several, 'acme', { tokens: 30, images: 0 });
  await issue('shadowed', shadowed, 'acme', 30);
  await issue('partitioned', partitioned, 'acme', 30);
  await issue('spent', settled.log, 'spent', 30);
  await settled.log.settle(receipts.spent, 5);
  at(SECOND);
  for (const limiter of [...Object.values(settled), several, shadowed]) await limiter.consume('acme', { cost: 20 });
  await partitioned.consume('globex', { cost: 20 });
  return receipts;
}

async function writeSlots({ slots }: Limiters, at: At) {
  at(0);
  const renewed = await slots.consume('mixed');
  await slots.consume('mixed', weighing(2));
  for (const key of ['reset', 'only reset', 'blocked', 'blocked past the lease']) await slots.consume(key, weighing(3));
  await slots.block('blocked', '1m');
  await slots.block('blocked past the lease', '10m');
  at(SECOND);
  await slots.consume('mixed', weighing(3));
  await slots.consume('mixed');
  await slots.reset('reset');
  await slots.reset('only reset');
  at(2 * SECOND);
  const released = await slots.consume('mixed');
  await slots.consume('reset', weighing(2));
  at(3 * SECOND);
  await slots.consume('mixed', weighing(2));
  await slots.reset('reset');
  at(4 * SECOND);
  await slots.release(released);
  await slots.consume('reset', weighing(4));
  at(5 * SECOND);
  await slots.renew(renewed);
}

/** Each charge that is changed here has more than 1,000 later ones, so Redis and Postgres keep two raises for each count. */
async function writeLongCounts({ manySlots, long }: Limiters, at: At) {
  const [leases, charges] = [[], []] as any[][];
  for (let entry = 0; entry < LONG_ENTRIES; entry++) {
    at(LONG_FROM + entry);
    leases.push(await manySlots.consume('acme', weighing(entry === 3 ? 5 : 1)));
    charges.push(await long.consume('acme', { cost: 3 }));
  }
  at(12 * SECOND);
  await manySlots.release(leases[3]);
  await manySlots.renew(leases[10]);
  await manySlots.release(leases[520]);
  await long.refund(charges[0]);
  await long.settle(charges[10], 1);
  await long.refund(charges[520]);
  await long.block('acme', '10s');
  return { long: await long.receipt(charges[5], { validFor: '10m' }) };
}

/** Fills a store until 12 s after the start, and returns its receipts by name. */
export async function writeState(limiters: Limiters, clock: ManualClock): Promise<Record<string, string>> {
  const at: At = (ms) => clock.set(START + ms);
  await writeHolds(limiters, at);
  const receipts = await writeReceipts(limiters, at);
  await writeSlots(limiters, at);
  return { ...receipts, ...(await writeLongCounts(limiters, at)) };
}

/** To keep the file small, Postgres's entries stand under their count's name, as pairs of `time` and `start`. */
export function readFixture(backend: string): { receipts: Record<string, string>; stored: unknown } {
  const file = new URL(`fixtures/release-0.2/${backend}.json`, import.meta.url);
  const { receipts, stored } = JSON.parse(readFileSync(file, 'utf8'));
  if (backend !== 'postgres') return { receipts, stored };
  const entries = Object.entries<number[][]>(stored.entries).flatMap(([id, pairs]) =>
    pairs.map(([time, start]) => ({ id, time: String(time), start: String(start) })),
  );
  return { receipts, stored: { counts: stored.counts, entries } };
}
