// Promises that are checked from the calls alone, so that they hold even if the model is wrong too.
import { concurrency, type Decision, gcra, slidingLog } from '@sluicegate/core';
import fc from 'fast-check';
import {
  type Algorithm,
  atOnce,
  type Check,
  checks,
  checksOfEachAlgorithm,
  expectEqual,
  type Harness,
  retryAfter,
} from '../harness.js';
import { NOT_ATOMIC } from './storage.js';

const LOST_BOOKING =
  'A booking was lost. It must close its count until the booked time, through blocks, refunds and upgrades.';

const PERIOD = 1000;

/** An admitted call, with the limit under which it was admitted. */
interface Job {
  readonly decision: Decision<'default'>;
  readonly runsAt: number;
  readonly cost: number;
  readonly limit: number;
}

/** The most that a rule lets run from the time of one job to that of a later one. */
function mostBetween(algorithm: Algorithm, from: number, to: number, limit: number): number {
  if (algorithm === gcra) return limit + ((to - from) * limit) / PERIOD;
  const together =
    algorithm === slidingLog ? to - from < PERIOD : Math.floor(from / PERIOD) === Math.floor(to / PERIOD);
  return together ? limit : Infinity;
}

const events = fc.record({
  event: fc.constantFrom(
    ...(['reserve', 'reserve', 'reserve', 'reserve', 'consume', 'consume', 'pause', 'pause', 'pause'] as const),
    ...(['block', 'unblock', 'unblock', 'cancel', 'upgrade'] as const),
  ),
  size: fc.integer({ min: 1, max: 4 }),
});

/** The jobs that were not cancelled, in the order in which they were admitted. */
async function bookAtRandom(harness: Harness, algorithm: Algorithm, seed: number): Promise<Job[]> {
  let limit = 4;
  const limiter = harness.limiter(() => algorithm({ limit, period: PERIOD }));
  const jobs: Job[] = [];
  for (const { event, size: cost } of fc.sample(fc.noBias(events), { seed, numRuns: 60 })) {
    if (event === 'pause') harness.clock.advance(cost * 170);
    else if (event === 'upgrade') limit++;
    else if (event === 'block') await limiter.block(seed, cost * 50);
    else if (event === 'unblock') await limiter.unblock(seed);
    else if (event === 'cancel') for (const job of jobs.splice(-cost, 1)) await limiter.refund(job.decision);
    else {
      const decision = await (event === 'reserve'
        ? limiter.reserve(seed, { cost, maxWait: '5s' })
        : limiter.consume(seed, { cost }));
      const delay = 'delayMs' in decision ? Number(decision.delayMs) : 0;
      if (decision.allowed) jobs.push({ decision, runsAt: decision.at + delay, cost, limit });
    }
  }
  return jobs;
}

export const propertyChecks: Check[] = [
  ...checksOfEachAlgorithm(LOST_BOOKING, {
    async 'calls that run at their booked times never break a rule'(harness, algorithm) {
      let delayed = 0;
      for (const seed of [1, 2, 3, 4]) {
        const jobs = await bookAtRandom(harness, algorithm, seed);
        delayed += jobs.filter(({ decision, runsAt }) => runsAt > decision.at).length;
        jobs.forEach(({ runsAt, limit }, last) => {
          let total = 0;
          for (const earlier of jobs.slice(0, last + 1).reverse()) {
            total += earlier.cost;
            const excess = Math.max(total - mostBetween(algorithm, earlier.runsAt, runsAt, limit), 0);
            expectEqual(`whether job ${last} of seed ${seed} keeps its place`, earlier.runsAt <= runsAt, true);
            expectEqual(`the excess over ${algorithm.name} at job ${last} of seed ${seed}`, excess, 0);
          }
        });
      }
      expectEqual('whether more than 10 calls were booked for later', delayed > 10, true);
    },
  }),
  ...checks(NOT_ATOMIC, {
    async 'slots held never pass the limit when connections race'(harness) {
      const limiters = harness.limiters(concurrency({ limit: 3 }));
      let held = 0;
      let most = 0;
      const work = async (worker: number): Promise<void> => {
        const limiter = limiters[worker % 4];
        for (let call = 0; call < 15; call++) {
          const decision = await limiter.consume('key');
          if (!decision.allowed) continue;
          most = Math.max(most, ++held);
          harness.clock.advance(call % 2);
          expectEqual('a renewal', await limiter.renew(decision), true);
          held--;
          expectEqual('a release', await (call % 3 ? limiter.release(decision) : limiter.refund(decision)), true);
        }
      };
      await atOnce(16, work);
      expectEqual('the most slots held at once, or 3 if fewer,', Math.max(most, 3), 3);
      expectEqual('whether any slot was taken', most > 0, true);
      expectEqual('free slots at the end', (await limiters[0].peek('key')).remaining, 3);
    },
  }),
  ...checksOfEachAlgorithm(NOT_ATOMIC, {
    async 'a receipt applies once when connections race'(harness, algorithm) {
      const limiters = harness.limiters(algorithm({ limit: 100, period: '1h' }));
      await limiters[0].consume('key', { cost: 50 });
      let used = 50;
      for (const actualCost of [0, 3, 12]) {
        const receipt = await limiters[0].receipt(await limiters[0].consume('key', { cost: 10 }));
        const racing = await atOnce(24, (call) => limiters[call % 4].settle(receipt, actualCost));
        expectEqual('the number that applied', racing.filter(Boolean).length, 1);
        used += actualCost;
        expectEqual('usage', (await limiters[1].peek('key')).buckets.default.used, used);
      }
    },

    async 'a burst is one strike when connections race'(harness, algorithm) {
      const limiters = harness.limiters(algorithm({ limit: 5, period: '1s', lockout: ['1m', '2m', '1h'] }));
      for (const lockout of [60_000, 120_000]) {
        const burst = await atOnce(40, (call) => limiters[call % 4].consume('key'));
        const waits = burst.filter(({ allowed }) => !allowed).map(retryAfter);
        expectEqual('the waits of the refused', waits, Array(35).fill(lockout));
        harness.clock.advance(lockout);
      }
    },
  }),
];
