import { memoryStore } from '@sluicegate/memory';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createLimiter, fixedWindow, gcra, manualClock, type Rule, slidingLog } from '../index.js';

const settings = { seed: 2027, numRuns: 300 };
const rates = fc.record({ limit: fc.integer({ min: 1, max: 20 }), period: fc.constantFrom(7, 100, 997, 60_000) });
const traffic = fc.array(fc.record({ gap: fc.double({ min: -0.1, max: 0.4, noNaN: true }), cost: fc.nat(7) }), {
  maxLength: 60,
  size: 'max',
});
const forward = traffic.map((calls) => calls.map(({ gap, cost }) => ({ gap: Math.max(gap, 0), cost })));
type Calls = { gap: number; cost: number }[];

function play(rules: Rule[], period: number, calls: Calls, skip: (index: number) => boolean = () => false) {
  const clock = manualClock(6_000_000);
  const buckets = Object.fromEntries(rules.map((rule, index) => [`b${index}`, { key: String, rule }]));
  const limiter = createLimiter({ name: 'test', store: memoryStore({ clock }), buckets });
  const decisions = calls.map(({ gap, cost }, index) => {
    clock.set(clock.now() + Math.round(gap * period));
    return skip(index) ? undefined : limiter.consumeSync('a', { cost });
  });
  return { clock, limiter, decisions };
}

describe.each([gcra, slidingLog, fixedWindow])('%o', (algorithm) => {
  test('no interval admits more than the rule allows', () => {
    const property = fc.property(rates, forward, ({ limit, period }, calls) => {
      const { decisions } = play([algorithm({ limit, period })], period, calls);
      const charges = decisions.flatMap((decision, index) =>
        decision?.allowed ? [{ at: decision.at, cost: calls[index].cost }] : [],
      );
      for (const [index, first] of charges.entries()) {
        let total = 0;
        for (const { at, cost } of charges.slice(index)) {
          total += cost;
          let allowance = limit + Math.floor(((at - first.at) * limit) / period);
          if (algorithm === slidingLog) allowance = limit * (1 + Math.floor((at - first.at) / period));
          if (algorithm === fixedWindow)
            allowance = limit * (1 + Math.floor(at / period) - Math.floor(first.at / period));
          if (total > allowance) throw new Error(`${total} admitted from ${first.at} to ${at}`);
        }
      }
    });
    fc.assert(property, settings);
  });

  test('no refund lets in more than if the charge had never been made', async () => {
    const property = fc.asyncProperty(rates, forward, fc.uniqueArray(fc.nat(20)), async (rate, calls, regrets) => {
      const made = play([algorithm(rate)], rate.period, calls);
      const never = play(
        [algorithm(rate)],
        rate.period,
        calls,
        (index) => regrets.includes(index) || !made.decisions[index]?.allowed,
      );
      for (const index of regrets) if (made.decisions[index]) await made.limiter.refund(made.decisions[index]);
      const [refunded, unmade] = [await made.limiter.peek('a'), await never.limiter.peek('a')];
      expect(refunded.remaining).toBeLessThanOrEqual(unmade.remaining);
      expect(refunded.resetAfterMs).toBeGreaterThanOrEqual(unmade.resetAfterMs);
    });
    await fc.assert(property, settings);
  });
});

const mixes = fc.array(fc.tuple(fc.constantFrom(gcra, slidingLog, fixedWindow), rates), { minLength: 1, maxLength: 3 });

test('a denial changes nothing', () => {
  const property = fc.property(mixes, forward, (mix, calls) => {
    const rules = mix.map(([algorithm, rate]) => algorithm(rate));
    const all = play(rules, mix[0][1].period, calls).decisions;
    const spared = play(rules, mix[0][1].period, calls, (index) => !all[index]?.allowed).decisions;
    expect(spared.filter(Boolean)).toEqual(all.filter((decision) => decision?.allowed));
  });
  fc.assert(property, settings);
});

test('a retry hint is tight to 1 ms, even after the clock went back', () => {
  let hints = 0;
  const property = fc.property(mixes, traffic, fc.integer({ min: 1, max: 10 }), (mix, calls, cost) => {
    const { clock, limiter } = play(
      mix.map(([algorithm, rate]) => algorithm(rate)),
      mix[0][1].period,
      calls,
    );
    const denial = limiter.consumeSync('a', { cost });
    if (denial.allowed || denial.reason !== 'limited') return;
    hints++;
    clock.advance(denial.retryAfterMs - 1);
    expect(limiter.consumeSync('a', { cost })).toMatchObject({ retryAfterMs: 1 });
    clock.advance(1);
    expect(limiter.consumeSync('a', { cost }).allowed).toBe(true);
  });
  fc.assert(property, { ...settings, numRuns: 1000 });
  expect(hints).toBeGreaterThan(200);
});
