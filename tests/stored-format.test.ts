import { readFileSync } from 'node:fs';
import {
  concurrency,
  createLimiter,
  fixedWindow,
  gcra,
  type ManualClock,
  manualClock,
  type Rule,
  type Store,
  slidingLog,
} from 'sluicegate';
import { describe, expect, test } from 'vitest';
import { releases } from './releases.mjs';
import { backends } from './stored-state.js';

const START = Date.UTC(2030, 0, 15);
const KEY = 'clé \ud800';

function limitersOn(store: Store, { createLimiter, fixedWindow, gcra, slidingLog }: any = releases.current) {
  const bucket = (rule: any) => ({ key: String, rule });
  const buckets = {
    gcra: bucket(gcra({ limit: 7, period: '1m', burst: 100 })),
    log: bucket(slidingLog({ limit: 100, period: '45s' })),
    hour: bucket(fixedWindow({ limit: 100, period: '1h', offset: '10m' })),
    month: bucket(fixedWindow({ limit: 100, period: 'month', timeZone: 'Asia/Tokyo' })),
  };
  return [
    createLimiter({ name: 'fixture', store, buckets, partition: () => 'acme' }),
    createLimiter({ name: 'fixture', store, buckets: { log: buckets.log } }),
    createLimiter({ name: 'fixture', store, rule: buckets.gcra.rule }),
  ] as const;
}

/** The same state, with each count under the name that this gives. One that gets none is left out. */
function renamed(dump: any, nameOf: (id: string) => string | undefined) {
  const rows = (all: any[]) => all.flatMap((row) => (nameOf(row.id) ? [{ ...row, id: nameOf(row.id) }] : []));
  if (dump.counts) return { counts: rows(dump.counts), entries: rows(dump.entries) };
  return Object.fromEntries(
    Object.entries(dump).flatMap(([key, value]) => (nameOf(key) ? [[nameOf(key), value]] : [])),
  );
}

/** These have moved on to format 3. */
const isRedisLog = (backend: string, id: string) => ['redis', 'cluster'].includes(backend) && id.includes('|log:');

// A fixture is never changed. A new format gets new fixtures, and the old ones must go on opening whole.
describe.each(Object.entries(backends))('%s', (name, backend) => {
  const fixture = new URL(`fixtures/format-1/${name}.json`, import.meta.url).pathname;

  test('this release writes format 1', async () => {
    const clock = manualClock(START);
    const limiters = limitersOn(backend.open(clock));
    for (let second = 0; second < 50; second++, clock.advance(1000)) {
      for (const limiter of limiters) await limiter.consume(KEY, { cost: 2 });
    }
    const today = (id: string) => (isRedisLog(name, id) ? undefined : id.replace(':asia/tokyo|', ':utc|'));
    const written = renamed(await backend.dump(), (id) => (isRedisLog(name, id) ? undefined : id));
    expect(written).toEqual(renamed(JSON.parse(readFileSync(fixture, 'utf8')), today));
  });

  test('state written in format 1 opens whole', async () => {
    await backend.restore(JSON.parse(readFileSync(fixture, 'utf8')));
    const clock = manualClock(START + 50_000);
    const limiters = limitersOn(backend.open(clock));
    // The month is under its zone's name, so it takes the changelog's migration.
    const [old] = limitersOn(backend.open(clock, releases.v02), releases.v02);
    await limiters[0].restore(KEY, { month: (await old.peek(KEY)).buckets.month.used });
    const decisions = await Promise.all(limiters.map((limiter) => limiter.consume(KEY, { cost: 20 })));
    const gcra = { used: 95, resetAfterMs: 807_143 };
    const log = { used: 88, resetAfterMs: 44_000 };
    expect(decisions).toMatchObject([
      {
        buckets: {
          gcra,
          log,
          hour: { used: 100, resetAfterMs: 550_000 },
          month: { used: 100, resetAfterMs: 1_436_350_000 },
        },
      },
      { buckets: { log }, retryAfterMs: 4000 },
      { buckets: { default: gcra }, retryAfterMs: 121_429 },
    ]);
  });
});

const MINUTE = 60_000;
const HOUR = 3_600_000;

function format2LimitersOn(store: Store) {
  const limiterOf = (name: string, rule: Rule) => createLimiter({ name: `fixture-${name}`, store, rule });
  const rate = { limit: 10, period: '1m', lockout: ['5m', '1h', '3h'] } as const;
  return {
    long: limiterOf('long', slidingLog({ limit: 5000, period: '1m' })),
    held: {
      gcra: limiterOf('gcra', gcra(rate)),
      log: limiterOf('log', slidingLog(rate)),
      window: limiterOf('window', fixedWindow(rate)),
    },
    slots: limiterOf('slots', concurrency({ limit: 3, lease: '2m' })),
    tokens: limiterOf('tokens', slidingLog({ limit: 100, period: '1h' })),
  };
}

/** Does what made the fixture's holds and raises, over 11 s. */
async function writeFormat2(store: Store, clock: ManualClock): Promise<void> {
  const { long, held } = format2LimitersOn(store);
  for (const limiter of Object.values(held)) {
    await limiter.block('only blocked', '10m');
    await limiter.consume('blocked', { cost: 4 });
    await limiter.block('blocked', '10m');
    await limiter.consume('locked out', { cost: 10 });
    await limiter.consume('locked out');
    await limiter.consume('booked', { cost: 10 });
    await limiter.reserve('booked', { cost: 4, maxWait: '1h' });
  }
  const charges = [];
  for (let entry = 0; entry < 1100; entry++, clock.advance(10)) charges.push(await long.consume(KEY, { cost: 3 }));
  await long.refund(charges[0]);
  await long.settle(charges[50], 1);
}

describe.each(['redis', 'postgres', 'custom'])('format 2 on %s', (name) => {
  const backend = backends[name];
  const fixture = new URL(`fixtures/format-2/${name}.json`, import.meta.url).pathname;

  test('is what this release writes', async () => {
    await backend.restore(name === 'postgres' ? { counts: [], entries: [] } : {});
    const clock = manualClock(START);
    await writeFormat2(backend.open(clock), clock);
    // Slots and receipts have moved on to format 3. Only a server has raises, so elsewhere a log's totals start lower.
    const changed = name === 'custom' ? /fixture-(slots|tokens|long)/ : /fixture-(slots|tokens)/;
    const unchanged = (dump: unknown) =>
      renamed(dump, (id) => (changed.test(id) || isRedisLog(name, id) ? undefined : id));
    expect(unchanged(await backend.dump())).toEqual(unchanged(JSON.parse(readFileSync(fixture, 'utf8')).stored));
  });

  async function opened() {
    const { receipts, stored } = JSON.parse(readFileSync(fixture, 'utf8'));
    await backend.restore(stored);
    const clock = manualClock(START + 11_000);
    return { clock, receipts, ...format2LimitersOn(backend.open(clock)) };
  }

  test('refunds behind more than 1,000 entries open whole', async () => {
    const { long } = await opened();
    const waitToFree = async (units: number) => (await long.peek(KEY, { cost: 1705 + units })) as any;
    expect(await waitToFree(1)).toMatchObject({ remaining: 1705, resetAfterMs: 59_990, retryAfterMs: 49_010 });
    expect((await waitToFree(148)).retryAfterMs).toBe(49_500);
    expect((await waitToFree(149)).retryAfterMs).toBe(49_510);
    expect((await waitToFree(3295)).retryAfterMs).toBe(59_990);
  });

  test.each([
    ['gcra', { used: 3, bookedAt: 24_000, roomAfterBooking: 0 }],
    ['log', { used: 4, bookedAt: MINUTE, roomAfterBooking: 6 }],
    ['window', { used: 4, bookedAt: MINUTE, roomAfterBooking: 6 }],
  ] as const)('blocks, strikes and bookings open whole on %s', async (algorithm, expected) => {
    const { clock, held } = await opened();
    const limiter = held[algorithm];
    const blocked = (endsAt: number, used: number) => ({
      blocked: true,
      retryAfterMs: endsAt - 11_000,
      buckets: { default: { used } },
    });
    expect(await limiter.peek('only blocked')).toMatchObject(blocked(10 * MINUTE, 0));
    expect(await limiter.peek('blocked')).toMatchObject(blocked(10 * MINUTE, expected.used));
    expect(await limiter.peek('locked out')).toMatchObject(blocked(5 * MINUTE, expected.used + 6));

    const booked = await limiter.peek('booked', { cost: 0 });
    expect(booked).toMatchObject({ reason: 'limited', retryAfterMs: expected.bookedAt - 11_000 });
    expect(booked).not.toHaveProperty('blocked');
    clock.set(START + expected.bookedAt);
    expect((await limiter.peek('booked')).remaining).toBe(expected.roomAfterBooking);

    clock.set(START + 24 * HOUR);
    await limiter.consume('locked out', { cost: 10 });
    expect(await limiter.consume('locked out'), 'a second strike').toMatchObject({ retryAfterMs: HOUR });
  });

  test('slots open whole', async () => {
    const { clock, slots } = await opened();
    const freeAt = async (ms: number) => {
      clock.set(START + ms);
      return (await slots.peek(KEY)).remaining;
    };
    expect(await freeAt(2 * MINUTE - 1)).toBe(1);
    expect(await freeAt(2 * MINUTE)).toBe(2);
    expect(await freeAt(2 * MINUTE + 11_000)).toBe(3);
  });

  test('a stored receipt applies once, and a spent one does not', async () => {
    const { receipts, tokens } = await opened();
    expect(await tokens.refund(receipts[1])).toBe(false);
    expect(await tokens.settle(receipts[0], 12)).toBe(true);
    expect(await tokens.refund(receipts[0])).toBe(false);
    expect((await tokens.peek(KEY)).buckets.default.used).toBe(17);
  });
});
