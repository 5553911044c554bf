import { concurrency, fixedWindow } from '@sluicegate/core';
import { expectEqual } from '../expect.js';
import { ALGORITHMS, admitted, type Check, isBlocked, retryAfter } from '../trial.js';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;

const SLOTS =
  'A slot is wrong. It is an entry of a log: a release takes its weight back, and a renewal charges it anew.';
const HOLDS =
  'A hold is wrong. A count keeps its block, its booking and its strikes apart, even with no usage, until all have ended.';
const ROLES = 'An item was charged against its role. The items of one request may each have a different one.';
const RECEIPTS = "A receipt is wrong. Its marker is a count like any other, and must outlast the receipt's validFor.";
const WINDOWS = 'A calendar window is wrong. One that is open keeps its stored end, whatever the rule now says.';

/** The main cases of each job beside counting. */
export const jobChecks: Check[] = [
  {
    name: 'a slot is held until it is released or its lease ends',
    advice: SLOTS,
    async run(trial) {
      const limiter = trial.limiter(concurrency({ limit: 2, lease: '10s' }));
      const [first, second] = await Promise.all([limiter.consume('key'), limiter.consume('key', { cost: 50 })]);
      expectEqual('the hint when all are held', retryAfter(await limiter.consume('key')), 1000);
      expectEqual('the first release', await limiter.release(first), true);
      expectEqual('the second release', await limiter.release(first), false);
      expectEqual('admitted after one release', await admitted(3, () => limiter.consume('key')), 1);
      trial.clock.advance(9999);
      expectEqual('the hint just before the leases end', retryAfter(await limiter.consume('key')), 1);
      trial.clock.advance(1);
      expectEqual('admitted after the leases', await admitted(3, () => limiter.consume('key')), 2);
      expectEqual('a late release', await limiter.release(second), false);
      expectEqual('free slots after a late release', (await limiter.peek('key')).remaining, 0);
    },
  },
  {
    name: 'a renewal restarts all of its leases or none',
    advice: SLOTS,
    async run(trial) {
      const limiter = trial.layered({
        short: { key: String, rule: concurrency({ limit: 1, lease: '1s' }) },
        long: { key: String, rule: concurrency({ limit: 1, lease: '5s' }) },
      });
      const decision = await limiter.consume('key');
      for (let round = 0; round < 8; round++) {
        trial.clock.advance(999);
        expectEqual(`renewal ${round}`, await limiter.renew(decision), true);
      }
      trial.clock.advance(1000);
      expectEqual('a renewal after one lease has ended', await limiter.renew(decision), false);
      const { buckets } = await limiter.peek('key');
      expectEqual('slots held under the short lease', buckets.short.used, 0);
      expectEqual('the rest of the long lease', buckets.long.resetAfterMs, 4000);
    },
  },
  {
    name: 'lock-outs grow with each strike, and strikes are forgotten after a day',
    advice: HOLDS,
    async run(trial) {
      for (const algorithm of ALGORITHMS) {
        const limiter = trial.limiter(algorithm({ limit: 2, period: '1s', lockout: ['1m', '1h'] }));
        for (const [pause, lockout] of [
          [0, 60_000],
          [0, HOUR],
          [DAY - 1, HOUR],
          [DAY, 60_000],
        ]) {
          trial.clock.advance(pause);
          const burst = await Promise.all([1, 2, 3, 4].map(() => limiter.consume('key')));
          expectEqual('the waits of a burst', burst.map(retryAfter), [undefined, undefined, lockout, lockout]);
          expectEqual('whether the first refusal is blocked', isBlocked(burst[2]), true);
          trial.clock.advance(lockout - 1);
          expectEqual('the wait just before the end', retryAfter(await limiter.consume('key')), 1);
          trial.clock.advance(1);
        }
      }
    },
  },
  {
    name: 'a block closes a count, used or not, keeps its usage, and is never shortened',
    advice: HOLDS,
    async run(trial) {
      for (const algorithm of ALGORITHMS) {
        const limiter = trial.limiter(algorithm({ limit: 5, period: '1d' }));
        await limiter.block('key', '30d');
        expectEqual('the wait of an unused count', retryAfter(await limiter.consume('key')), 30 * DAY);
        expectEqual('whether a charge passes', (await limiter.charge('key', { cost: 3 })).allowed, true);
        await limiter.block('key', '1s');
        trial.clock.advance(1000);
        expectEqual('the wait after a shorter block', retryAfter(await limiter.peek('key')), 30 * DAY - 1000);
        await limiter.block('key', '30d');
        expectEqual('the wait after a longer block', retryAfter(await limiter.peek('key')), 30 * DAY);
        const ended = await Promise.all([limiter.unblock('key'), limiter.unblock('key')]);
        expectEqual('what unblocking twice gives', ended, [true, false]);
        expectEqual('admitted after unblock', await admitted(5, () => limiter.consume('key')), 2);
        await limiter.block('key', '1m');
        await limiter.reset('key');
        expectEqual('admitted after a reset', await admitted(9, () => limiter.consume('key')), 5);
      }
    },
  },
  {
    name: 'bookings queue up, and neither a refund nor unblock reopens the count',
    advice: HOLDS,
    async run(trial) {
      for (const algorithm of ALGORITHMS) {
        const limiter = trial.limiter(algorithm({ limit: 1, period: '1s' }));
        const bookings = await Promise.all([1, 2, 3, 4].map(() => limiter.reserve('key', { maxWait: '2s' })));
        const delays = bookings.map((booking) => (booking.allowed ? booking.delayMs : 'refused'));
        expectEqual('the delays', delays, [0, 1000, 2000, 'refused']);
        await limiter.refund(bookings[2]);
        await limiter.block('key', '1h');
        expectEqual(
          'whether a blocked count is booked',
          (await limiter.reserve('key', { maxWait: '2h' })).allowed,
          false,
        );
        await limiter.unblock('key');
        const refusal = await limiter.consume('key');
        expectEqual('the wait', retryAfter(refusal), 2000);
        expectEqual('whether a booked count is blocked', isBlocked(refusal), false);
      }
    },
  },
  {
    name: 'shadow buckets count all or none, and never refuse',
    advice: ROLES,
    async run(trial) {
      for (const algorithm of ALGORITHMS) {
        const rule = (limit: number) => algorithm({ limit, period: '1h' });
        const limiter = trial.layered({
          tight: { key: String, rule: rule(2), shadow: true },
          loose: { key: String, rule: rule(9), shadow: true },
          real: { key: String, rule: rule(4) },
        });
        expectEqual('admitted', await admitted(6, () => limiter.consume('key')), 4);
        const { buckets, shadowDeniedBy } = await limiter.peek('key');
        expectEqual('shadowDeniedBy', shadowDeniedBy, ['tight']);
        expectEqual('usage of the loose shadow', buckets.loose.used, 2);
      }
    },
  },
  {
    name: 'a bucket that is given 0 in a record takes no part',
    advice: ROLES,
    async run(trial) {
      for (const algorithm of ALGORITHMS) {
        const bucket = { key: String, rule: algorithm({ limit: 5, period: '1h' }) };
        const limiter = trial.layered({ calls: bucket, exports: bucket });
        await limiter.charge('key', { cost: { calls: 0, exports: 8 } });
        const decision = await limiter.consume('key', { cost: { exports: 0 } });
        expectEqual('whether it passes beside an overdrawn bucket', decision.allowed, true);
        const receipt = await limiter.receipt(decision);
        const refusal = await limiter.settle(receipt, { exports: 1 }).catch((error: Error) => error.name);
        expectEqual('paying into it afterwards', refusal, 'TypeError');
        await limiter.settle(receipt, 3);
        const { buckets } = await limiter.peek('key');
        expectEqual('usage', { calls: buckets.calls.used, exports: buckets.exports.used }, { calls: 3, exports: 8 });
      }
    },
  },
  {
    name: "a global bucket is one ceiling for all tenants, and its refusal spends no tenant's own",
    advice: 'A count is in the wrong partition. Each item names its own, and a global one has none.',
    async run(trial) {
      for (const algorithm of ALGORITHMS) {
        const rule = (limit: number) => algorithm({ limit, period: '1h' });
        const limiter = trial.layered({ own: { key: String, rule: rule(3) }, all: { rule: rule(7) } }, 0, String);
        const first = await limiter.consume('a');
        for (const [tenant, expected] of Object.entries({ a: 2, b: 3, c: 1, d: 0 })) {
          expectEqual(`admitted for tenant ${tenant}`, await admitted(5, () => limiter.consume(tenant)), expected);
        }
        expectEqual("usage of a tenant's own bucket", (await limiter.peek('c')).buckets.own.used, 1);
        expectEqual('a refund by receipt', await limiter.refund(await limiter.receipt(first)), true);
        const { buckets } = await limiter.peek('a');
        expectEqual('usage after it', { own: buckets.own.used, all: buckets.all.used }, { own: 2, all: 6 });
      }
    },
  },
  {
    name: 'a receipt settles on another connection, once, until validFor has passed',
    advice: RECEIPTS,
    async run(trial) {
      for (const algorithm of ALGORITHMS) {
        const [web, worker] = [0, 1].map((side) => trial.limiter(algorithm({ limit: 100, period: '700d' }), side));
        const decisions = [await web.consume('key', { cost: 40 }), await web.consume('key', { cost: 40 })];
        const [prompt, late] = await Promise.all(decisions.map((made) => web.receipt(made, { validFor: '1m' })));
        expectEqual('a refund of the decision itself', await web.refund(decisions[0]), false);
        expectEqual('the first settle', await worker.settle(prompt, 10), true);
        trial.clock.advance(59_999);
        expectEqual('the second settle', await worker.settle(prompt, 10), false);
        trial.clock.advance(1);
        expectEqual('a settle after validFor', await worker.settle(late, 10), false);
        expectEqual('remaining', (await web.peek('key')).remaining, 50);
      }
    },
  },
  {
    name: "a billing cycle starts on its anchor's day, or on a short month's last",
    advice: WINDOWS,
    async run(trial) {
      const limiter = trial.limiter(fixedWindow({ limit: 1, period: 'month', anchor: '2030-01-31T09:00:00Z' }));
      trial.clock.set(Date.parse('2030-02-01T00:00Z'));
      for (const day of ['2030-02-28', '2030-03-31', '2030-04-30']) {
        const end = Date.parse(`${day}T09:00Z`);
        expectEqual('admitted in a new cycle', await admitted(2, () => limiter.consume('key')), 1);
        expectEqual(`the wait for ${day}`, retryAfter(await limiter.consume('key')), end - trial.clock.now());
        trial.clock.set(end);
      }
    },
  },
  {
    name: 'a slot that was reset neither frees nor renews one that was taken in the same millisecond',
    advice: SLOTS,
    async run(trial) {
      const limiter = trial.limiter(concurrency({ limit: 1, lease: '10s' }));
      const first = await limiter.consume('key');
      await limiter.reset('key');
      const second = await limiter.consume('key');
      await limiter.reset('key');
      await limiter.reset('key');
      await limiter.unblock('key');
      const last = await limiter.consume('key');
      expectEqual('the lease after a reset', last.resetAfterMs, 10_000);
      trial.clock.advance(9999);
      for (const ended of [first, second]) {
        expectEqual('renewed after a reset', await limiter.renew(ended), false);
        expectEqual('released after a reset', await limiter.release(ended), false);
      }
      expectEqual('admitted beside the last', await admitted(1, () => limiter.consume('key')), 0);
      expectEqual('the last is renewed', await limiter.renew(last), true);
      trial.clock.advance(1);
      expectEqual('the last is released', await limiter.release(last), true);
    },
  },
  {
    name: 'a block or lock-out that is ended under one time zone stays ended under another',
    advice: HOLDS,
    async run(trial) {
      const [paris, tokyo] = ['Europe/Paris', 'Asia/Tokyo'].map((timeZone) =>
        trial.limiter(fixedWindow({ limit: 3, period: 'day', timeZone, lockout: '3d' })),
      );
      for (const end of ['unblock', 'reset'] as const) {
        await paris.block(end, '3d');
        expectEqual('blocked in another zone', isBlocked(await tokyo.consume(end)), true);
        await tokyo[end](end);
        expectEqual(`admitted after ${end}`, await admitted(4, () => paris.consume(end)), 3);
        trial.clock.advance(DAY);
        expectEqual('locked out in another zone', isBlocked(await tokyo.consume(end)), true);
        await tokyo[end](end);
        expectEqual(`admitted after a lock-out and ${end}`, await admitted(1, () => paris.consume(end)), 1);
      }
    },
  },
  {
    name: 'a change of time zone refills nothing',
    advice: WINDOWS,
    async run(trial) {
      for (const period of ['day', 'month', 'year'] as const) {
        const [paris, tokyo] = ['Europe/Paris', 'Asia/Tokyo'].map((timeZone) =>
          trial.limiter(fixedWindow({ limit: 3, period, timeZone })),
        );
        const { resetAfterMs } = await paris.consume('key', { cost: 3 });
        expectEqual(`the wait for a new ${period}`, retryAfter(await tokyo.consume('key')), resetAfterMs);
        trial.clock.advance(resetAfterMs);
        expectEqual('admitted once the old window has ended', await admitted(5, () => tokyo.consume('key')), 3);
      }
    },
  },
];
