import { concurrency, type Decision, fixedWindow, lifetime } from '@sluicegate/core';
import {
  admitted,
  atOnce,
  type Check,
  checks,
  checksOfEachAlgorithm,
  DAY,
  expectEqual,
  HOUR,
  retryAfter,
  usage,
} from '../harness.js';

const LIFETIMES =
  'A count that never ends was lost. Its ttlMs is over 100,000 years, so a store must not cut that short or overflow.';
const SLOTS = 'A slot is wrong. Each lease has an id, and a release or a renewal touches that lease or nothing.';
const RESTORES = 'A restore is wrong. It reads the usage and charges what that lacks of its cost, in one step.';
const HOLDS =
  'A hold is wrong. A count keeps its block, its booking and its strikes apart, even with no usage, until all have ended.';
const ROLES = 'An item was charged against its role. The items of one request may each have a different one.';
const PARTITIONS = 'A count is in the wrong partition. Each item names its own, and a global one has none.';
const RECEIPTS = "A receipt is wrong. Its flag is a count like any other, and must outlast the receipt's validFor.";
const WINDOWS = 'A calendar window is wrong. One that is open keeps its stored end, whatever the rule now says.';

const isBlocked = (decision: Decision): boolean => !decision.allowed && decision.blocked === true;

/** The main cases of each feature beside plain counting. */
export const featureChecks: Check[] = [
  ...checks(LIFETIMES, {
    async 'a lifetime never refills, and a higher limit adds to it'(harness) {
      let bought = 10;
      const limiter = harness.withBuckets({ credits: { key: String, rule: () => lifetime({ limit: bought }) } });
      await limiter.settle(await limiter.consume('key', { cost: 9 }), 7);
      harness.clock.advance(20 * 365 * DAY);
      const refusal = await limiter.consume('key', { cost: 4 });
      const facts = [!refusal.allowed && refusal.reason, refusal.remaining, refusal.resetAfterMs];
      expectEqual('the refusal', facts, ['exceeds-capacity', 3, Infinity]);
      bought += 5;
      expectEqual('left after a purchase', (await limiter.consume('key', { cost: 4 })).remaining, 4);
    },
  }),
  ...checks(SLOTS, {
    async 'a slot is held until it is released or its lease ends'(harness) {
      const limiter = harness.limiter(concurrency({ limit: 2, lease: '10s' }));
      const [first, second] = await Promise.all([limiter.consume('key'), limiter.consume('key', { cost: 50 })]);
      expectEqual('the hint when all are held', retryAfter(await limiter.consume('key')), 1000);
      expectEqual('the first release', await limiter.release(first), true);
      expectEqual('the second release', await limiter.release(first), false);
      expectEqual('admitted after one release', await admitted(3, () => limiter.consume('key')), 1);
      harness.clock.advance(9999);
      expectEqual('the hint just before the leases end', retryAfter(await limiter.consume('key')), 1);
      harness.clock.advance(1);
      expectEqual('admitted after the leases', await admitted(3, () => limiter.consume('key')), 2);
      expectEqual('a late release', await limiter.release(second), false);
      expectEqual('free slots after a late release', (await limiter.peek('key')).remaining, 0);
    },

    async 'a renewal restarts all of its leases or none, whatever has become of shadow ones'(harness) {
      const limiter = harness.withBuckets({
        short: { key: String, rule: concurrency({ limit: 1, lease: '1s' }) },
        long: { key: String, rule: concurrency({ limit: 1, lease: '5s' }) },
        shadow: { key: String, rule: concurrency({ limit: 1, lease: 500 }), shadow: true },
      });
      const decision = await limiter.consume('key');
      for (let round = 0; round < 8; round++) {
        harness.clock.advance(999);
        expectEqual(`renewal ${round}`, await limiter.renew(decision), true);
      }
      harness.clock.advance(1000);
      expectEqual('a renewal after one lease has ended', await limiter.renew(decision), false);
      const { buckets } = await limiter.peek('key');
      expectEqual('slots held under the short lease', buckets.short.used, 0);
      expectEqual('the rest of the long lease', buckets.long.resetAfterMs, 4000);
    },

    async 'a lease that was reset or has ended neither frees nor renews one that was taken in the same millisecond'(
      harness,
    ) {
      const limiter = harness.limiter(concurrency({ limit: 2, lease: '10s' }));
      for (const key of ['reset', 'ended']) {
        const lost = await limiter.consume(key);
        if (key === 'reset') await limiter.reset(key);
        const neighbour = await limiter.consume(key);
        harness.clock.advance(key === 'reset' ? 0 : 9999);
        await limiter.renew(neighbour);
        harness.clock.advance(1);
        const late = [await limiter.renew(lost), await limiter.release(lost)];
        expectEqual('a late renewal and release', late, [false, false]);
        const { remaining, resetAfterMs } = await limiter.peek(key);
        expectEqual("free slots, and the rest of the neighbour's lease,", [remaining, resetAfterMs], [1, 9999]);
        expectEqual("the neighbour's release", await limiter.release(neighbour), true);
      }
    },

    async 'hundreds of leases on one key are released and renewed in any order'(harness) {
      const limiter = harness.withBuckets({ slots: { key: String, rule: concurrency({ limit: 600, lease: '10s' }) } });
      const used = async (): Promise<number> => (await limiter.peek('key')).buckets.slots.used;
      const leases: Decision[] = [];
      for (const slots of [1, 2, 3]) {
        leases.push(...(await atOnce(100, () => limiter.consume('key', { cost: { slots } }))));
        harness.clock.advance(1000);
      }
      const shuffled = leases.map((_, index) => (index * 77) % 300);
      const succeeding = async (call: (index: number) => Promise<boolean> | false): Promise<number[]> => {
        const results = await Promise.all(shuffled.map(call));
        return shuffled.filter((_, place) => results[place]);
      };
      // Of every four, the first is released, the second is renewed, and the others are left to end.
      const first = await succeeding(
        (index) => index % 4 < 2 && limiter[index % 4 ? 'renew' : 'release'](leases[index]),
      );
      expectEqual('the calls that succeeded, and the slots held,', [first.length, await used()], [150, 450]);
      harness.clock.advance(8000);
      expectEqual('slots held once two rounds have ended', await used(), 300);
      const held = shuffled.filter((index) => index % 4 === 1 || (index % 4 > 1 && index >= 200));
      expectEqual('the leases renewed', await succeeding((index) => limiter.renew(leases[index])), held);
      harness.clock.advance(9999);
      expectEqual('the leases released', await succeeding((index) => limiter.release(leases[index])), held);
      expectEqual('slots held at the end', await used(), 0);
    },
  }),
  ...checksOfEachAlgorithm(RESTORES, {
    async 'restore raises usage, past a booking, a block and the limit, and never lowers it or adds up'(
      harness,
      algorithm,
    ) {
      const limiters = harness.limiters(algorithm({ limit: 100, period: '1h' }));
      const restoring = async (units: number): Promise<number> => {
        await atOnce(12, (call) => limiters[call % 4].restore('key', units));
        return (await limiters[0].peek('key')).buckets.default.used;
      };
      expectEqual('usage of a new count', await restoring(30), 30);
      await limiters[0].consume('key', { cost: 10 });
      expectEqual('usage after a lower restore', await restoring(35), 40);
      await limiters[0].reserve('key', { cost: 100, maxWait: '1h' });
      expectEqual('usage under a booking', await restoring(150), 150);
      await limiters[0].block('key', '2h');
      expectEqual('usage past a block and the limit', await restoring(777), 777);
      expectEqual('whether the block stands', await limiters[0].unblock('key'), true);
    },
  }),
  ...checksOfEachAlgorithm(HOLDS, {
    async 'lock-outs grow with each strike, and strikes are forgotten after a day'(harness, algorithm) {
      const limiter = harness.limiter(algorithm({ limit: 2, period: '1s', lockout: ['1m', '1h'] }));
      for (const [pause, lockout] of [
        [0, 60_000],
        [0, HOUR],
        [DAY - 1, HOUR],
        [DAY, 60_000],
      ]) {
        harness.clock.advance(pause);
        const burst = await atOnce(4, () => limiter.consume('key'));
        expectEqual('the waits of a burst', burst.map(retryAfter), [undefined, undefined, lockout, lockout]);
        expectEqual('whether the first refusal is blocked', isBlocked(burst[2]), true);
        harness.clock.advance(lockout - 1);
        expectEqual('the wait just before the end', retryAfter(await limiter.consume('key')), 1);
        harness.clock.advance(1);
      }
    },

    async 'a block closes a count, used or not, keeps its usage, and is never shortened'(harness, algorithm) {
      const limiter = harness.limiter(algorithm({ limit: 5, period: '1d' }));
      await limiter.block('key', '30d');
      expectEqual('the wait of an unused count', retryAfter(await limiter.consume('key')), 30 * DAY);
      expectEqual('whether a charge passes', (await limiter.charge('key', { cost: 3 })).allowed, true);
      await limiter.block('key', '1s');
      harness.clock.advance(1000);
      expectEqual('the wait after a shorter block', retryAfter(await limiter.peek('key')), 30 * DAY - 1000);
      await limiter.block('key', '30d');
      expectEqual('the wait after a longer block', retryAfter(await limiter.peek('key')), 30 * DAY);
      const ended = await Promise.all([limiter.unblock('key'), limiter.unblock('key')]);
      expectEqual('what unblocking twice gives', ended, [true, false]);
      expectEqual('admitted after unblock', await admitted(5, () => limiter.consume('key')), 2);
      await limiter.block('key', '1m');
      await limiter.reset('key');
      expectEqual('admitted after a reset', await admitted(9, () => limiter.consume('key')), 5);
    },

    async 'bookings queue up, and neither a refund nor unblock reopens the count'(harness, algorithm) {
      const limiter = harness.limiter(algorithm({ limit: 1, period: '1s' }));
      const bookings = await atOnce(4, () => limiter.reserve('key', { maxWait: '2s' }));
      const delays = bookings.map((booking) => (booking.allowed ? booking.delayMs : 'refused'));
      expectEqual('the delays', delays, [0, 1000, 2000, 'refused']);
      await limiter.refund(bookings[2]);
      expectEqual('whether unblock ends a booking', await limiter.unblock('key'), false);
      await limiter.block('key', '1h');
      const whileBlocked = await limiter.reserve('key', { maxWait: '2h' });
      expectEqual('whether a blocked count is booked', whileBlocked.allowed, false);
      await limiter.unblock('key');
      const refusal = await limiter.consume('key');
      expectEqual('the wait', retryAfter(refusal), 2000);
      expectEqual('whether a booked count is blocked', isBlocked(refusal), false);
    },
  }),
  ...checksOfEachAlgorithm(ROLES, {
    async 'shadow buckets count all or none, and never refuse'(harness, algorithm) {
      const rule = (limit: number) => algorithm({ limit, period: '1h' });
      const limiter = harness.withBuckets({
        tight: { key: String, rule: rule(2), shadow: true },
        loose: { key: String, rule: rule(9), shadow: true },
        real: { key: String, rule: rule(4) },
      });
      expectEqual('admitted', await admitted(6, () => limiter.consume('key')), 4);
      const { buckets, shadowDeniedBy } = await limiter.peek('key');
      expectEqual('shadowDeniedBy', shadowDeniedBy, ['tight']);
      expectEqual('usage of the loose shadow', buckets.loose.used, 2);
    },

    async 'a bucket that is given 0 in a record takes no part'(harness, algorithm) {
      const bucket = { key: String, rule: algorithm({ limit: 5, period: '1h' }) };
      const limiter = harness.withBuckets({ calls: bucket, exports: bucket });
      await limiter.charge('key', { cost: { calls: 0, exports: 8 } });
      const decision = await limiter.consume('key', { cost: { exports: 0 } });
      expectEqual('whether it passes beside an overdrawn bucket', decision.allowed, true);
      const receipt = await limiter.receipt(decision);
      const refusal = await limiter.settle(receipt, { exports: 1 }).catch((error: Error) => error.name);
      expectEqual('paying into it afterwards', refusal, 'TypeError');
      await limiter.settle(receipt, 3);
      expectEqual('usage', usage(await limiter.peek('key')), { calls: 3, exports: 8 });
    },
  }),
  ...checksOfEachAlgorithm(PARTITIONS, {
    async "a global bucket is one ceiling for all tenants, and its refusal spends no tenant's own"(harness, algorithm) {
      const rule = (limit: number) => algorithm({ limit, period: '1h' });
      const limiter = harness.withBuckets({ own: { key: String, rule: rule(3) }, all: { rule: rule(7) } }, 0, String);
      const first = await limiter.consume('a');
      for (const [tenant, expected] of Object.entries({ a: 2, b: 3, c: 1, d: 0 })) {
        expectEqual(`admitted for tenant ${tenant}`, await admitted(5, () => limiter.consume(tenant)), expected);
      }
      expectEqual("usage of a tenant's own bucket", (await limiter.peek('c')).buckets.own.used, 1);
      expectEqual('a refund by receipt', await limiter.refund(await limiter.receipt(first)), true);
      expectEqual('usage after it', usage(await limiter.peek('a')), { own: 2, all: 6 });
    },
  }),
  ...checksOfEachAlgorithm(RECEIPTS, {
    async 'a receipt settles on another connection, once, until validFor has passed'(harness, algorithm) {
      const [web, worker] = harness.limiters(algorithm({ limit: 100, period: '700d' }));
      const decisions = [await web.consume('key', { cost: 40 }), await web.consume('key', { cost: 40 })];
      const [prompt, late] = await Promise.all(decisions.map((made) => web.receipt(made, { validFor: '1m' })));
      expectEqual('a refund of the decision itself', await web.refund(decisions[0]), false);
      expectEqual('the first settle', await worker.settle(prompt, 10), true);
      harness.clock.advance(59_999);
      expectEqual('the second settle', await worker.settle(prompt, 10), false);
      harness.clock.advance(1);
      expectEqual('a settle after validFor', await worker.settle(late, 10), false);
      expectEqual('remaining', (await web.peek('key')).remaining, 50);
    },
  }),
  ...checks(WINDOWS, {
    async "a billing cycle starts on its anchor's day, or on a short month's last"(harness) {
      const limiter = harness.limiter(fixedWindow({ limit: 1, period: 'month', anchor: '2030-01-31T09:00:00Z' }));
      harness.clock.set(Date.parse('2030-02-01T00:00Z'));
      for (const day of ['2030-02-28', '2030-03-31', '2030-04-30']) {
        const end = Date.parse(`${day}T09:00Z`);
        expectEqual('admitted in a new cycle', await admitted(2, () => limiter.consume('key')), 1);
        expectEqual(`the wait for ${day}`, retryAfter(await limiter.consume('key')), end - harness.clock.now());
        harness.clock.set(end);
      }
    },

    async 'a change of time zone refills nothing'(harness) {
      for (const period of ['day', 'month', 'year'] as const) {
        const [paris, tokyo] = ['Europe/Paris', 'Asia/Tokyo'].map((timeZone) =>
          harness.limiter(fixedWindow({ limit: 3, period, timeZone })),
        );
        const { resetAfterMs } = await paris.consume('key', { cost: 3 });
        expectEqual(`the wait for a new ${period}`, retryAfter(await tokyo.consume('key')), resetAfterMs);
        harness.clock.advance(resetAfterMs);
        expectEqual('admitted once the old window has ended', await admitted(5, () => tokyo.consume('key')), 3);
      }
    },
  }),
];
