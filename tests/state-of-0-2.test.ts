// What release 0.2 stored opens whole. state-of-0-2.ts has the calls that wrote it, and all times count from its start.
import * as current from 'sluicegate';
import { describe, expect, test } from 'vitest';
import {
  HOUR,
  LONG_ENTRIES,
  LONG_FROM,
  limitersOn,
  MINUTE,
  readFixture,
  SECOND,
  START,
  weighing,
} from './state-of-0-2.js';
import { backends } from './stored-state.js';

type Limiter = current.Limiter<string, string>;

const OPENED_AT = 20 * SECOND;
const LEASE = 2 * MINUTE;

async function usageOf(limiter: Limiter, key: string): Promise<Record<string, number>> {
  const { buckets } = await limiter.peek(key);
  return Object.fromEntries(Object.entries(buckets).map(([name, { used }]) => [name, used]));
}

const usedOf = async (limiter: Limiter, key: string) => (await usageOf(limiter, key)).default;

const blockedUntil = (end: number, used: number) => ({
  allowed: false,
  blocked: true,
  retryAfterMs: end - OPENED_AT,
  buckets: { default: { used } },
});

describe.each(Object.entries(backends))('on %s', (name, backend) => {
  const { receipts, stored } = readFixture(name);

  async function opened() {
    await backend.restore(stored);
    const clock = current.manualClock(START + OPENED_AT);
    const at = (ms: number) => clock.set(START + ms);

    /** Each step is a time and the usage from then on. Until its last millisecond, the usage before it must stand. */
    async function expectUsage(limiter: Limiter, key: string, first: number, ...steps: [ms: number, used: number][]) {
      let before = first;
      expect(await usedOf(limiter, key), 'at first').toBe(first);
      for (const [ms, used] of steps) {
        at(ms - 1);
        expect(await usedOf(limiter, key), `just before ${ms}`).toBe(before);
        at(ms);
        expect(await usedOf(limiter, key), `at ${ms}`).toBe(used);
        before = used;
      }
    }
    return { at, expectUsage, ...limitersOn(current, backend.open(clock)) };
  }

  describe('slots', () => {
    const mixedEnds: [number, number][] = [
      [LEASE, 7],
      [LEASE + SECOND, 3],
      [LEASE + 3 * SECOND, 1],
      [LEASE + 5 * SECOND, 0],
    ];
    const mixedEndsBeside = (weight: number) => mixedEnds.map(([ms, used]): [number, number] => [ms, used + weight]);

    test('count by their weights until their leases end, and no longer', async () => {
      const { expectUsage, slots } = await opened();
      await expectUsage(slots, 'mixed', 9, ...mixedEnds);
    });

    test('refuse a call until enough leases have ended', async () => {
      const { at, slots } = await opened();
      expect(await slots.consume('mixed', weighing(4))).toMatchObject({ allowed: false, retryAfterMs: 1000 });
      at(LEASE - 400);
      expect(await slots.consume('mixed', weighing(5))).toMatchObject({ allowed: false, retryAfterMs: 400 });
      at(LEASE + 700);
      expect(await slots.consume('mixed', weighing(9))).toMatchObject({ allowed: false, retryAfterMs: 300 });
      at(LEASE + SECOND);
      expect(await slots.consume('mixed', weighing(9))).toMatchObject({ allowed: true, remaining: 0 });
    });

    test('keep their ends when a new slot is taken, renewed and released', async () => {
      const { at, expectUsage, slots } = await opened();
      const slot = await slots.consume('mixed', weighing(3));
      expect(slot).toMatchObject({ allowed: true, remaining: 0 });
      expect((await slots.consume('mixed')).allowed).toBe(false);
      at(MINUTE);
      expect(await slots.renew(slot)).toBe(true);
      expect(await usedOf(slots, 'mixed')).toBe(12);
      expect([await slots.release(slot), await slots.release(slot)]).toEqual([true, false]);
      await expectUsage(slots, 'mixed', 9, ...mixedEnds);
    });

    test('are outlasted by a new slot that is renewed', async () => {
      const { at, expectUsage, slots } = await opened();
      const slot = await slots.consume('mixed', weighing(2));
      at(MINUTE);
      expect(await slots.renew(slot)).toBe(true);
      await expectUsage(slots, 'mixed', 11, ...mixedEndsBeside(2), [MINUTE + LEASE, 0]);
    });

    test('are all freed by a reset', async () => {
      const { slots } = await opened();
      await slots.reset('mixed');
      expect(await slots.consume('mixed', weighing(12))).toMatchObject({ allowed: true, remaining: 0 });
    });

    test('count only if they were taken after the last reset', async () => {
      const { expectUsage, slots } = await opened();
      expect(await slots.peek('only reset')).toMatchObject({ allowed: true, remaining: 12 });
      await expectUsage(slots, 'reset', 4, [LEASE + 4 * SECOND, 0]);
    });

    test.each([
      ['reset', 4],
      ['only reset', 0],
    ])('of the count %j leave a new slot held when its resets are forgotten', async (key, old) => {
      const { at, slots } = await opened();
      const slot = await slots.consume(key, weighing(2));
      expect(slot).toMatchObject({ allowed: true, remaining: 10 - old });
      at(MINUTE);
      expect(await slots.renew(slot)).toBe(true);
      expect(await usedOf(slots, key)).toBe(old + 2);
      at(LEASE + 30 * SECOND);
      expect(await slots.renew(slot)).toBe(true);
      expect(await usedOf(slots, key)).toBe(2);
      expect(await slots.release(slot)).toBe(true);
      expect(await usedOf(slots, key)).toBe(0);
    });

    test('can be reset again, after which an earlier holder frees no later slot', async () => {
      const { slots } = await opened();
      const earlier = await slots.consume('reset', weighing(2));
      await slots.reset('reset');
      await slots.consume('reset', weighing(3));
      expect([await slots.renew(earlier), await slots.release(earlier)]).toEqual([false, false]);
      expect(await usedOf(slots, 'reset')).toBe(3);
    });

    test('stay blocked until the block ends, and count after it', async () => {
      const { at, expectUsage, slots } = await opened();
      expect(await slots.consume('blocked')).toMatchObject(blockedUntil(MINUTE, 3));
      at(MINUTE - 1);
      expect(await slots.consume('blocked')).toMatchObject({ blocked: true, retryAfterMs: 1 });
      at(MINUTE);
      const slot = await slots.consume('blocked');
      expect(slot).toMatchObject({ allowed: true, remaining: 8 });
      expect([await slots.renew(slot), await slots.release(slot)]).toEqual([true, true]);
      await expectUsage(slots, 'blocked', 3, [LEASE, 0]);
    });

    test('stay blocked after their leases have ended', async () => {
      const { at, expectUsage, slots } = await opened();
      const key = 'blocked past the lease';
      expect(await slots.consume(key)).toMatchObject(blockedUntil(10 * MINUTE, 3));
      await expectUsage(slots, key, 3, [LEASE, 0]);
      expect(await slots.consume(key)).toMatchObject({ blocked: true, retryAfterMs: 8 * MINUTE });
      at(10 * MINUTE);
      expect(await slots.consume(key)).toMatchObject({ allowed: true, remaining: 11 });
    });

    test('still count after unblock', async () => {
      const { slots } = await opened();
      await slots.unblock('blocked');
      expect(await slots.consume('blocked')).toMatchObject({ allowed: true, remaining: 8 });
    });

    // Of 1,540 leases a millisecond apart, numbers 3 and 520 are released, and number 10 is renewed at 12 s.
    test.each(['untouched', 'after a new slot has come and gone'])(
      'more than 1,000 end one by one, %s',
      async (how) => {
        const { at, expectUsage, manySlots } = await opened();
        if (how !== 'untouched') {
          expect((await manySlots.consume('acme', weighing(12))).allowed).toBe(false);
          const slot = await manySlots.consume('acme', weighing(11));
          expect(slot).toMatchObject({ allowed: true, remaining: 0 });
          at(MINUTE);
          expect([await manySlots.renew(slot), await manySlots.release(slot)]).toEqual([true, true]);
        }
        const endOf = (lease: number) => LONG_FROM + lease + LEASE;
        await expectUsage(
          manySlots,
          'acme',
          1538,
          [endOf(0), 1537],
          [endOf(1), 1536],
          [endOf(2), 1535],
          [endOf(4), 1534],
        );
        at(endOf(9));
        await expectUsage(manySlots, 'acme', 1529, [endOf(11), 1528]);
        at(endOf(502));
        await expectUsage(manySlots, 'acme', 1037, [endOf(503), 1036], [endOf(504), 1035]);
        at(endOf(519));
        await expectUsage(manySlots, 'acme', 1020, [endOf(521), 1019]);
        at(endOf(1019));
        await expectUsage(manySlots, 'acme', 521, [endOf(1020), 520], [endOf(1021), 519]);
        at(endOf(LONG_ENTRIES - 2));
        await expectUsage(manySlots, 'acme', 2, [endOf(LONG_ENTRIES - 1), 1], [12 * SECOND + LEASE, 0]);
      },
    );
  });

  // By 20 s, GCRA has given back 3 whole units.
  describe.each([
    ['gcra', { repaid: 3, bookedAt: 24 * SECOND, roomAfterBooking: 0 }],
    ['log', { repaid: 0, bookedAt: MINUTE, roomAfterBooking: 6 }],
    ['window', { repaid: 0, bookedAt: MINUTE, roomAfterBooking: 6 }],
  ] as const)('holds on %s', (algorithm, { repaid, bookedAt, roomAfterBooking }) => {
    test('a block lasts until its end, and keeps the usage', async () => {
      const { at, held } = await opened();
      const limiter = held[algorithm];
      expect(await limiter.consume('only blocked')).toMatchObject(blockedUntil(10 * MINUTE, 0));
      expect(await limiter.consume('blocked')).toMatchObject(blockedUntil(10 * MINUTE, 8 - repaid));
      await limiter.unblock('blocked');
      expect(await limiter.consume('blocked')).toMatchObject({ allowed: true, remaining: 1 + repaid });
      at(10 * MINUTE);
      expect(await limiter.consume('only blocked')).toMatchObject({ allowed: true, remaining: 9 });
    });

    test.each([
      ['count for a day after the lock-out', 25 * HOUR - 1, 3 * HOUR],
      ['are forgotten after that', 25 * HOUR, 5 * MINUTE],
    ])('two strikes %s', async (_, nextStrikeAt, lockedOutFor) => {
      const { at, held } = await opened();
      const limiter = held[algorithm];
      expect(await limiter.consume('locked out')).toMatchObject(blockedUntil(HOUR, 10 - repaid));
      at(nextStrikeAt);
      expect((await limiter.consume('locked out', { cost: 10 })).allowed).toBe(true);
      expect(await limiter.consume('locked out')).toMatchObject({ blocked: true, retryAfterMs: lockedOutFor });
    });

    test('a booking closes the count until its time, and then counts', async () => {
      const { at, held } = await opened();
      const booked = await held[algorithm].peek('booked', { cost: 0 });
      expect(booked).toMatchObject({ reason: 'limited', retryAfterMs: bookedAt - OPENED_AT });
      expect(booked).not.toHaveProperty('blocked');
      at(bookedAt);
      expect((await held[algorithm].peek('booked')).remaining).toBe(roomAfterBooking);
    });
  });

  describe('a blocked day in a time zone', () => {
    test('is blocked in every zone until the block ends, and counts until its midnight', async () => {
      const { at, expectUsage, dailyIn } = await opened();
      for (const zone of ['Asia/Tokyo', 'America/New_York', 'UTC']) {
        expect(await dailyIn(zone).consume('blocked'), zone).toMatchObject(blockedUntil(10 * MINUTE, 40));
      }
      at(10 * MINUTE);
      expect(await dailyIn('Asia/Tokyo').consume('blocked')).toMatchObject({ allowed: true, remaining: 59 });
      await expectUsage(dailyIn('Asia/Tokyo'), 'blocked', 41, [15 * HOUR, 0]);
    });

    test('is unblocked from another zone', async () => {
      const { dailyIn } = await opened();
      await dailyIn('America/New_York').unblock('blocked');
      expect(await dailyIn('Asia/Tokyo').consume('blocked')).toMatchObject({ allowed: true, remaining: 59 });
    });
  });

  // A receipt is for a charge of 30, which one of 20 follows a second later.
  describe('a receipt', () => {
    async function expectToSettleOnce(limiter: Limiter, receipt: string, cost: any) {
      const spent = await Promise.all([limiter.settle(receipt, cost), limiter.settle(receipt, cost)]);
      expect(spent.sort()).toEqual([false, true]);
      expect(await limiter.refund(receipt)).toBe(false);
    }

    test.each([12, 45])('of each algorithm settles once, to %i', async (cost) => {
      const { expectUsage, settled, dailyIn } = await opened();
      const used = cost + 20;
      for (const [algorithm, limiter] of Object.entries(settled)) {
        expect(await usedOf(limiter, 'acme'), algorithm).toBe(50);
        await expectToSettleOnce(limiter, receipts[algorithm], cost);
        expect(await usedOf(limiter, 'acme'), algorithm).toBe(used);
      }
      expect(await usedOf(dailyIn('America/New_York'), 'acme')).toBe(used);
      expect((await settled.gcra.peek('acme')).resetAfterMs).toBe(used * MINUTE - OPENED_AT);
      expect((await settled.window.peek('acme')).resetAfterMs).toBe(HOUR - OPENED_AT);
      expect((await settled.zoned.peek('acme')).resetAfterMs).toBe(15 * HOUR - OPENED_AT);
      // In a log, less comes off the receipt's own entry, and more is charged now.
      const more = Math.max(cost - 30, 0);
      await expectUsage(settled.log, 'acme', used, [HOUR, 20 + more], [HOUR + SECOND, more], [HOUR + OPENED_AT, 0]);
    });

    test('settles a count that this release has charged since', async () => {
      const { settled } = await opened();
      for (const [algorithm, limiter] of Object.entries(settled)) {
        await limiter.consume('acme', { cost: 7 });
        await expectToSettleOnce(limiter, receipts[algorithm], 12);
        expect(await usedOf(limiter, 'acme'), algorithm).toBe(39);
      }
    });

    test('under GCRA refunds only what has not come back by itself', async () => {
      const { at, settled } = await opened();
      at(4 * MINUTE);
      await expectToSettleOnce(settled.gcra, receipts.gcra, 0);
      expect(await settled.gcra.peek('acme')).toMatchObject({ remaining: 80, resetAfterMs: 20 * MINUTE });
    });

    test.each([
      [{ tokens: 12 }, { requests: 21, tokens: 32, images: 20 }],
      [5, { requests: 25, tokens: 25, images: 20 }],
    ])('for several buckets settles to %j, and never pays into the one left out', async (cost, usage) => {
      const { several } = await opened();
      await expect(several.settle(receipts.several, { images: 1 })).rejects.toThrow(TypeError);
      expect(await usageOf(several, 'acme')).toEqual({ requests: 21, tokens: 50, images: 20 });
      await expectToSettleOnce(several, receipts.several, cost);
      expect(await usageOf(several, 'acme')).toEqual(usage);
    });

    test('settles a shadow bucket too', async () => {
      const { shadowed } = await opened();
      expect(await usageOf(shadowed, 'acme')).toEqual({ enforced: 50, trial: 50 });
      await expectToSettleOnce(shadowed, receipts.shadowed, { enforced: 12, trial: 7 });
      expect(await usageOf(shadowed, 'acme')).toEqual({ enforced: 32, trial: 27 });
    });

    test("settles its tenant's bucket and the global one, and no other tenant's", async () => {
      const { partitioned } = await opened();
      expect(await usageOf(partitioned, 'acme')).toEqual({ tenant: 30, platform: 50 });
      await expectToSettleOnce(partitioned, receipts.partitioned, 12);
      expect(await usageOf(partitioned, 'acme')).toEqual({ tenant: 12, platform: 32 });
      expect(await usageOf(partitioned, 'globex')).toEqual({ tenant: 20, platform: 32 });
    });

    test('that is spent stays spent', async () => {
      const { settled } = await opened();
      expect(await settled.log.refund(receipts.spent)).toBe(false);
      expect(await settled.log.settle(receipts.spent, 60)).toBe(false);
      expect(await usedOf(settled.log, 'spent')).toBe(5);
    });

    test('applies for as long as it is valid, and no longer', async () => {
      const { at, settled } = await opened();
      at(10 * MINUTE - 1);
      expect(await settled.log.refund(receipts.log)).toBe(true);
      at(10 * MINUTE);
      expect(await settled.window.refund(receipts.window)).toBe(false);
      expect([await usedOf(settled.log, 'acme'), await usedOf(settled.window, 'acme')]).toEqual([20, 50]);
    });
  });

  // Of 1,540 charges of 3 a millisecond apart, numbers 0 and 520 are refunded, 10 is settled to 1, and 5 has a receipt.
  describe('a long log with deep refunds', () => {
    const UNBLOCKED_AT = 22 * SECOND;
    const endOf = (charge: number) => LONG_FROM + charge + MINUTE;

    /** The time by which this many of the units in use have come back. */
    async function timeToFree(long: Limiter, units: number) {
      const { remaining } = await long.peek('acme');
      const { at, retryAfterMs } = (await long.peek('acme', { cost: remaining + units })) as any;
      return at + retryAfterMs - START;
    }

    test('keeps its block, and the weight of every entry', async () => {
      const { at, expectUsage, long } = await opened();
      expect(await long.consume('acme')).toMatchObject(blockedUntil(UNBLOCKED_AT, 4612));
      at(UNBLOCKED_AT);
      const times = await Promise.all(
        [1, 27, 28, 29, 1555, 1556, 3055, 3056, 4612].map((units) => timeToFree(long, units)),
      );
      expect(times).toEqual([1, 9, 10, 11, 519, 521, 1020, 1021, LONG_ENTRIES - 1].map(endOf));
      await expectUsage(long, 'acme', 4612, [endOf(1), 4609]);
      at(endOf(9));
      await expectUsage(long, 'acme', 4585, [endOf(10), 4584], [endOf(11), 4581]);
      expect(await long.consume('acme', { cost: 2 })).toMatchObject({ allowed: true, remaining: 5000 - 4583 });
      at(endOf(LONG_ENTRIES - 2));
      await expectUsage(long, 'acme', 5, [endOf(LONG_ENTRIES - 1), 2]);
    });

    test('settles a receipt for an entry between them, once', async () => {
      const { at, long } = await opened();
      at(UNBLOCKED_AT);
      expect([await long.settle(receipts.long, 1), await long.refund(receipts.long)]).toEqual([true, false]);
      expect(await usedOf(long, 'acme')).toBe(4610);
      const times = await Promise.all([12, 13, 14, 26, 27].map((units) => timeToFree(long, units)));
      expect(times).toEqual([4, 5, 6, 10, 11].map(endOf));
    });
  });
});
