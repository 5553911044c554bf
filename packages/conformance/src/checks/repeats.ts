// Equal calls reach a store as one run with `repeats`, which must come to the same as applying each in turn.
import { concurrency, type Decision, type Limiter, type Rule } from '@sluicegate/core';
import { ALGORITHMS, atOnce, type Check, DAY, expectEqual } from '../harness.js';

/** Makes a call so many times, and returns the results. */
type Repeat = typeof atOnce;
type Scenario = (limiter: Limiter<string, 'default'>, key: string, repeat: Repeat) => Promise<unknown>;

const oneByOne: Repeat = async (times, call) => {
  const results = [];
  for (let index = 0; index < times; index++) results.push(await call(index));
  return results;
};

function check(calls: string, rules: readonly Rule[], scenarios: readonly Scenario[]): Check {
  return {
    name: `equal ${calls} made at once are decided as they are one by one`,
    advice: 'A run with repeats above 1 stands for that many requests, each applied after the one before.',
    async run(harness) {
      for (const [number, scenario] of scenarios.entries()) {
        for (const limiter of rules.map((rule) => harness.limiter(rule))) {
          const [alone, together] = [`alone ${number}`, `together ${number}`];
          await Promise.all([limiter.consume(alone), limiter.consume(together)]);
          harness.clock.advance(1000);
          expectEqual(
            'the results',
            await scenario(limiter, together, atOnce),
            await scenario(limiter, alone, oneByOne),
          );
          expectEqual('what is stored', await limiter.peek(together), await limiter.peek(alone));
        }
      }
    },
  };
}

const charging =
  (cost: number): Scenario =>
  (limiter, key, repeat) =>
    repeat(12, () => limiter.charge(key, { cost }));

const restoring: Scenario = (limiter, key, repeat) => repeat(3, () => limiter.restore(key, 5));

/** Some fit, some are booked, and the rest would wait too long. */
const booking: Scenario = (limiter, key, repeat) =>
  repeat(16, () => limiter.reserve(key, { cost: 2, maxWait: 2.5 * DAY }));

/** These wait for a count that is over its limit, and leave it open. */
const bookingNothing: Scenario = async (limiter, key, repeat) => {
  await limiter.charge(key, { cost: 9 });
  return repeat(3, () => limiter.reserve(key, { cost: 0, maxWait: 2 * DAY }));
};

const handingBack =
  (method: 'refund' | 'release'): Scenario =>
  async (limiter, key, repeat) => {
    const decisions = await oneByOne(5, () => limiter.consume(key));
    return repeat(4, (index) => limiter[method](decisions[index]));
  };

/** A reset leaves two charges with the same mark, of which the count holds only the second. */
const settlingAcrossReset: Scenario = async (limiter, key, repeat) => {
  const decisions = await oneByOne(2, async () => {
    await limiter.reset(key);
    return limiter.consume(key, { cost: 3 });
  });
  return repeat(2, (index) => limiter.settle(decisions[index], 2));
};

/** A slot that is taken after the resets, in the same batch, must outlast them all. */
const resetting: Scenario = async (limiter, key, repeat) => {
  const results = await repeat<unknown>(4, (index) => (index < 3 ? limiter.reset(key) : limiter.consume(key)));
  return limiter.release(results[3] as Decision);
};

const blocking: Scenario = async (limiter, key, repeat) => {
  await repeat(3, () => limiter.block(key, '1h'));
  const blocked = await limiter.peek(key);
  return [blocked, await repeat(3, () => limiter.unblock(key))];
};

const rateRules = ALGORITHMS.map((algorithm) => algorithm({ limit: 7, period: DAY }));
const allRules = [...rateRules, concurrency({ limit: 7 })];

export const repeatChecks: Check[] = [
  check('charges and restores', rateRules, [charging(2), charging(2 ** 48 - 1), restoring]),
  check('bookings', rateRules, [booking, bookingNothing]),
  check('refunds and releases', allRules, [handingBack('refund'), handingBack('release'), settlingAcrossReset]),
  check('resets and blocks', allRules, [resetting, blocking]),
];
