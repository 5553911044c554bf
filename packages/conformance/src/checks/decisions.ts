import { type Bucket, fixedWindow, gcra, slidingLog } from '@sluicegate/core';
import {
  ALGORITHMS,
  admitted,
  atOnce,
  type Check,
  checks,
  checksOfEachAlgorithm,
  DAY,
  expectEqual,
  retryAfter,
  usage,
} from '../harness.js';

const ADVICE = 'A decision is wrong. If a check of writes, races or expiry failed too, mend that first.';

/** Faults that rate limiters are known to have, and the edges of each algorithm. */
export const decisionChecks: Check[] = [
  ...checks(ADVICE, {
    async 'a refusal spends no other bucket'(harness) {
      const limiter = harness.withBuckets({
        token: { key: String, rule: fixedWindow({ limit: 60, period: '1m' }) },
        minute: { key: () => 'acme', rule: fixedWindow({ limit: 600, period: '1m' }) },
        day: { key: () => 'acme', rule: fixedWindow({ limit: 50_000, period: '1d' }) },
      });
      expectEqual('admitted for token A', await admitted(700, () => limiter.consume('A')), 60);
      expectEqual('admitted for token B', await admitted(10, () => limiter.consume('B')), 10);
      expectEqual("the day's usage", (await limiter.peek('A')).buckets.day.used, 70);
    },

    async 'every number of buckets up to 32 is all or nothing'(harness) {
      for (const algorithms of [[gcra], [gcra, fixedWindow], ALGORITHMS, [gcra, gcra, gcra, gcra, gcra, slidingLog]]) {
        for (const count of [2, 6, 7, 12, 32]) {
          const buckets = Array.from({ length: count }, (_, index): [string, Bucket<string>] => {
            const rule = algorithms[index % algorithms.length]({ limit: index === count - 1 ? 3 : 9, period: '1h' });
            return [`b${index}`, { key: String, rule }];
          });
          const limiter = harness.withBuckets(Object.fromEntries(buckets));
          const key = `${algorithms.length}/${count}`;
          const first = await limiter.consume(key);
          expectEqual('admitted', await admitted(10, (call) => limiter.consume(call % 2 ? key : `${key}/other`)), 5);
          await limiter.refund(first);
          expectEqual(
            `the usage of ${count} buckets`,
            Object.values(usage(await limiter.peek(key))),
            Array(count).fill(2),
          );
        }
      }
    },

    async 'a GCRA count drains over a gap whose product passes 2^63'(harness) {
      const limiter = harness.limiter(gcra({ limit: 2 ** 47, period: 1000, burst: 5 }));
      for (const keys of [['a'], ['a', 'b']]) {
        await admitted(keys.length, (call) => limiter.consume(keys[call], { cost: 5 }));
        harness.clock.advance(600_000);
        const count = await admitted(7 * keys.length, (call) => limiter.consume(keys[call % keys.length]));
        expectEqual('admitted', count, 5 * keys.length);
        harness.clock.advance(1);
      }
    },

    async 'a rolling limit gives no double burst at a boundary'(harness) {
      const limiter = harness.limiter(slidingLog({ limit: 60, period: '1m' }));
      await limiter.consume('key');
      harness.clock.advance(59_000);
      expectEqual('admitted at 59 s', await admitted(59, () => limiter.consume('key')), 59);
      harness.clock.advance(1050);
      expectEqual('admitted at 60.05 s', await admitted(60, () => limiter.consume('key')), 1);
    },

    async 'a GCRA burst is exact for every limit up to 1,000'(harness) {
      const limiter = harness.limiter((limit) => gcra({ limit: Number(limit), period: '1m' }));
      const burst = async (limit: number): Promise<void> => {
        const bulk = Math.max(limit - 7, 0);
        await limiter.consume(limit, { cost: bulk });
        expectEqual(`the burst at ${limit} a minute`, bulk + (await admitted(10, () => limiter.consume(limit))), limit);
      };
      await atOnce(1000, (index) => burst(index + 1));
    },

    async 'a monthly quota follows the calendar'(harness) {
      const limiter = harness.limiter(fixedWindow({ limit: 2, period: 'month' }));
      harness.clock.set(Date.parse('2028-02-29T23:59:59Z'));
      await limiter.consume('key', { cost: 2 });
      expectEqual('the wait', retryAfter(await limiter.consume('key')), 1000);
      harness.clock.advance(1000);
      expectEqual('the length of March', (await limiter.consume('key')).resetAfterMs, 31 * DAY);
    },

    async 'the longest wait is the one reported'(harness) {
      const limiter = harness.withBuckets({
        token: { key: String, rule: fixedWindow({ limit: 1, period: '1m' }) },
        day: { key: String, rule: fixedWindow({ limit: 1, period: '1d' }) },
      });
      await limiter.consume('key');
      const refusal = await limiter.consume('key');
      expectEqual('the bucket', refusal.bucket, 'day');
      expectEqual('the wait', retryAfter(refusal), DAY);
    },

    async 'a GCRA downgrade neither forgives debt nor locks the key out'(harness) {
      await harness.limiter(gcra({ limit: 1000, period: '1m' })).consume('key', { cost: 1000 });
      const refusal = await harness.limiter(gcra({ limit: 1, period: '1m' })).consume('key');
      expectEqual('the wait', retryAfter(refusal), 60_000);
    },

    async 'a GCRA charge after a downgrade keeps the faster rate only while the count is over its limit'(harness) {
      const [pro, free] = [10_000, 10].map((limit) => harness.limiter(gcra({ limit, period: '1h' })));
      const early = await free.consume('settled', { cost: 0 });
      await Promise.all(['charged', 'settled'].map((key) => pro.consume(key, { cost: 5000 })));
      await Promise.all([free.charge('charged'), free.settle(early, 1)]);
      // 4,992 units must come back, at 360 ms each.
      for (const key of ['charged', 'settled']) expectEqual('the wait', retryAfter(await free.peek(key)), 1_797_120);
      harness.clock.advance(1_796_760);
      await free.charge('charged');
      expectEqual('the wait after a charge at the limit', retryAfter(await free.peek('charged')), 720_000);
    },

    async 'GCRA hands back an earlier charge after a later one, less what has come back by itself'(harness) {
      const limiter = harness.limiter(gcra({ limit: 100_000, period: '30d' }));
      const charge = (key: string) => limiter.consume(key, { cost: 40_000 });
      const [first, second] = [await charge('key'), await charge('key')];
      expectEqual('the refunds', [await limiter.refund(second), await limiter.refund(first)], [true, true]);
      expectEqual('usage', (await limiter.peek('key')).buckets.default.used, 0);
      const [slow, cancelled] = [await charge('key'), await charge('key')];
      await limiter.refund(cancelled);
      harness.clock.advance(DAY + 1);
      await charge('key');
      await limiter.refund(slow);
      const { buckets, resetAfterMs } = await limiter.peek('key');
      expectEqual('what the last charge leaves', [buckets.default.used, resetAfterMs], [40_000, 12 * DAY]);
    },

    async 'a GCRA refund allows for the rate that its charge kept, and takes no more than the debt'(harness) {
      const [fast, slow] = [1000, 100].map((limit) => harness.limiter(gcra({ limit, period: '1s', burst: 500 })));
      await fast.charge('key', { cost: 1000 });
      const drained = await slow.charge('key', { cost: 400 });
      harness.clock.advance(1000);
      await slow.refund(await slow.charge('key', { cost: 400 }));
      await slow.refund(drained);
      const outlasting = await slow.charge('key', { cost: 100 });
      expectEqual('usage', outlasting.buckets.default.used, 500);
      await fast.charge('key');
      harness.clock.advance(490);
      await slow.charge('key');
      await slow.refund(outlasting);
      expectEqual('usage after a refund of more than is owed', (await slow.consume('key')).buckets.default.used, 1);
    },

    async 'a GCRA limit of 6 million is exact on a new key'(harness) {
      const limiter = harness.limiter(gcra({ limit: 6_000_000, period: '1m' }));
      for (const keys of [['a'], ['b', 'c']]) {
        const decisions = await Promise.all(keys.map((key) => limiter.consume(key, { cost: 250 })));
        for (const { remaining, resetAfterMs } of decisions) {
          expectEqual('remaining, and the time until it is whole,', [remaining, resetAfterMs], [5_999_750, 3]);
        }
      }
    },

    async 'GCRA refunds do not add up to too much'(harness) {
      const limiter = harness.limiter(gcra({ limit: 10, period: '1s' }));
      const [a, b] = [await limiter.consume('key', { cost: 5 }), await limiter.consume('key', { cost: 5 })];
      await limiter.refund(a);
      harness.clock.advance(500);
      expectEqual('whether 10 pass', (await limiter.consume('key', { cost: 10 })).allowed, true);
      await limiter.refund(b);
      expectEqual('whether 5 more pass', (await limiter.consume('key', { cost: 5 })).allowed, false);
    },

    async 'a GCRA drain is exact when its product passes 2^64'(harness) {
      const period = 30 * DAY;
      const limit = 1000 * period + 1;
      const limiter = harness.limiter(gcra({ limit, period }));
      await limiter.consume('key', { cost: limit });
      // The last unit but 1,000 is then the smallest possible fraction short of coming back.
      harness.clock.advance(period - 1);
      await limiter.consume('key');
      expectEqual('usage', (await limiter.peek('key')).buckets.default.used, 1002);
    },

    async 'running totals stay exact past 2^53'(harness) {
      const cost = 2 ** 47 - 1;
      const rate = { limit: 2 * cost, period: 1000 };
      const limiter = harness.withBuckets({
        gcra: { key: String, rule: gcra(rate) },
        log: { key: String, rule: slidingLog(rate) },
      });
      await limiter.consume('key', { cost: { gcra: 7, log: 0 } });
      for (let round = 0; round < 80; round++) {
        await limiter.settle(await limiter.consume('key', { cost: 5 }), 0);
        await limiter.settle(await limiter.consume('key', { cost: 0 }), cost);
        const { buckets } = await limiter.peek('key');
        expectEqual(`GCRA usage in round ${round}`, buckets.gcra.used, cost + 7);
        expectEqual(`log usage in round ${round}`, buckets.log.used, round ? 2 * cost : cost);
        harness.clock.advance(500);
        if (round > 0) await limiter.refund(await limiter.consume('key', { cost: 1 }));
      }
    },

    async 'a long log finds, refunds and drops the right entries'(harness) {
      const limiter = harness.limiter(slidingLog({ limit: 600, period: 1000 }));
      const waitFor = async (cost: number): Promise<number | undefined> =>
        retryAfter(await limiter.peek('key', { cost }));
      for (let lap = 0; lap < 3; lap++) {
        const charges = [];
        for (let entry = 0; entry < 200; entry++) {
          harness.clock.advance(5);
          charges.push(await limiter.consume('key', { cost: 3 }));
        }
        expectEqual('the waits', await Promise.all([1, 3, 4, 301, 600].map(waitFor)), [5, 5, 10, 505, 1000]);
        await Promise.all([limiter.refund(charges[0]), limiter.settle(charges[70], 1), limiter.refund(charges[199])]);
        const waits = await Promise.all([8, 9, 216, 217, 600].map(waitFor));
        expectEqual('the waits after refunds', waits, [undefined, 10, 355, 360, 995]);
      }
    },
  }),
  ...checksOfEachAlgorithm(ADVICE, {
    async 'a shared count that runs out within a batch admits its callers in order'(harness, algorithm) {
      const limiter = harness.withBuckets({
        token: { key: String, rule: gcra({ limit: 3, period: '1m' }) },
        team: { key: () => 'acme', rule: algorithm({ limit: 20, period: '1m' }) },
      });
      const tokens = [...'aabacabbbcdd'].map((letter) => letter + algorithm.name);
      const costs = [2, 2, 1, 1, 3, 1, 1, 1, 1, 1, 3, 0];
      const calls = tokens.map((token, call) => limiter.consume(token, { cost: { token: costs[call], team: 3 } }));
      const passed = (await Promise.all(calls)).map(({ allowed }) => Number(allowed)).join('');
      expectEqual('the calls that passed', passed, '101110110000');
      expectEqual("the team's usage", (await limiter.peek(tokens[0])).buckets.team.used, 18);
    },

    async 'an oversize cost spends nothing'(harness, algorithm) {
      const limiter = harness.limiter(algorithm({ limit: 100, period: '1m' }));
      const refusal = await limiter.consume('key', { cost: 101 });
      expectEqual('reason', !refusal.allowed && refusal.reason, 'exceeds-capacity');
      expectEqual('remaining', (await limiter.consume('key')).remaining, 99);
    },

    async 'remaining counts down to 0, and looking is free'(harness, algorithm) {
      const limiter = harness.limiter((key) => algorithm({ limit: key === 'small' ? 3 : 10, period: '1m' }));
      for (const left of [2, 1, 0, 0, 0]) expectEqual('remaining', (await limiter.consume('small')).remaining, left);
      await limiter.consume('key', { cost: 3 });
      for (let look = 0; look < 100; look++) expectEqual('remaining', (await limiter.peek('key')).remaining, 7);
      expectEqual('remaining for an unknown key', (await limiter.peek('unknown')).remaining, 10);
    },

    async 'an upgrade arrives at once, and keeps the usage'(harness, algorithm) {
      const [free, pro] = [60, 300].map((limit) => harness.limiter(algorithm({ limit, period: '1m' })));
      expectEqual('admitted before it', await admitted(300, () => free.consume('key')), 60);
      expectEqual('admitted after it', await admitted(300, () => pro.consume('key')), 240);
    },

    async 'a late refund mints no quota'(harness, algorithm) {
      const limiter = harness.limiter(algorithm({ limit: 10, period: '1s' }));
      const first = await limiter.consume('key', { cost: 10 });
      harness.clock.advance(1100);
      await limiter.consume('key', { cost: 10 });
      await limiter.refund(first);
      await limiter.refund(first);
      expectEqual('admitted', await admitted(30, () => limiter.consume('key')), 0);
    },

    async 'parallel estimates settle to their actual costs'(harness, algorithm) {
      const limiter = harness.limiter(algorithm({ limit: 100, period: '1m' }));
      const decisions = await atOnce(5, () => limiter.consume('key', { cost: 40 }));
      const winners = decisions.filter(({ allowed }) => allowed);
      expectEqual('admitted', winners.length, 2);
      await Promise.all([limiter.settle(winners[0], 10), limiter.settle(winners[1], 55)]);
      expectEqual('remaining', (await limiter.peek('key')).remaining, 35);
    },

    async 'settling far past the limit stops at 2^51'(harness, algorithm) {
      const limiter = harness.limiter(algorithm({ limit: 1, period: '1d' }));
      const free = await atOnce(40, () => limiter.consume('key', { cost: 0 }));
      await Promise.all(free.map((decision) => limiter.settle(decision, 2 ** 48 - 1)));
      const refusal = await limiter.consume('key');
      const wait = algorithm === gcra ? 2 ** 52 : DAY;
      expectEqual('usage', refusal.buckets.default.used, 2 ** 51);
      expectEqual('the wait', retryAfter(refusal), wait);
    },
  }),
];
