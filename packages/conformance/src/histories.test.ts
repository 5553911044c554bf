import { createStore, manualClock } from '@sluicegate/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { histories } from './histories.js';
import { replay } from './replay.js';

function mapStore(clock) {
  const values = new Map();
  const transact = (keys, step) => {
    const { result, writes } = step(keys.map((key) => values.get(key)));
    for (const { key, value } of writes) values.set(key, value);
    return result;
  };
  return createStore({ transact }, { clock });
}

/** What a step's answer shows to have happened. */
function* signsOf(history, { step, result }) {
  if (typeof result !== 'object') {
    yield `${step.do}: ${result}`;
    return;
  }
  yield `${step.do}: ${result.blocked ? 'blocked' : (result.reason ?? 'allowed')}`;
  if (result.delayMs > 0) yield 'booked for later';
  if (result.shadowDeniedBy) yield 'a shadow would have refused';
  for (const [index, [name, { rule, used, limit, remaining }]] of Object.entries<any>(result.buckets).entries()) {
    const { keyless, global, plans } = history.buckets[index];
    if (result.allowed && remaining === 0 && step.cost[index]?.units === 0) yield 'passed a full bucket with 0';
    if (step.do === 'charge' && used > limit) yield 'charged past the limit';
    if (!result.deniedBy?.includes(name) || result.reason !== 'limited') continue;
    yield `refused by ${rule.algorithm}`;
    if (result.blocked && rule.lockout?.[0] === result.retryAfterMs) yield 'a first lock-out';
    if (result.blocked && rule.lockout?.[1] === result.retryAfterMs) yield 'a second lock-out';
    if (keyless) yield 'refused by a bucket without a key';
    if (global && history.partitioned) yield 'refused by a global bucket';
    if (rule.anchor !== undefined) yield 'refused by a billing cycle';
    if (rule.period === 'year') yield 'refused by a year';
    if (rule.timeZone !== plans[0].timeZone) yield 'refused in another zone';
  }
}

test('random histories reach every feature, and each of its answers', async () => {
  const seen = new Map<string, number>();
  for (const history of fc.sample(histories, { seed: 1, numRuns: 500 })) {
    const clock = manualClock();
    const outcomes = await replay(history, 'reach', mapStore(clock), clock);
    const signs = new Set(outcomes.flatMap((outcome) => [...signsOf(history, outcome)]));
    for (const sign of signs) seen.set(sign, (seen.get(sign) ?? 0) + 1);
  }
  const wanted = [
    ...['consume', 'peek', 'reserve'].flatMap((call) =>
      ['allowed', 'limited', 'blocked', 'exceeds-capacity'].map((answer) => `${call}: ${answer}`),
    ),
    ...['settle', 'refund', 'redeem', 'release', 'renew', 'unblock'].flatMap((call) => [
      `${call}: true`,
      `${call}: false`,
    ]),
    ...['gcra', 'slidingLog', 'fixedWindow', 'concurrency'].map((algorithm) => `refused by ${algorithm}`),
    'settle: TypeError',
    'redeem: TypeError',
    'booked for later',
    'a shadow would have refused',
    'passed a full bucket with 0',
    'charged past the limit',
    'a first lock-out',
    'a second lock-out',
    'refused by a bucket without a key',
    'refused by a global bucket',
    'refused by a billing cycle',
    'refused by a year',
    'refused in another zone',
  ];
  for (const sign of wanted) expect.soft(seen.get(sign) ?? 0, `histories with "${sign}"`).toBeGreaterThanOrEqual(5);
});
