// The algorithms, written as plainly as possible in BigInt. They share no code with the product.
import type { CountingRule, FixedWindowRule, GcraRule, SlidingLogRule } from '@sluicegate/core';
import { windowEnd } from './model-calendar.js';

const LONGEST_WAIT = 2n ** 52n;

export const max = (a: bigint, b: bigint): bigint => (a > b ? a : b);
export const min = (a: bigint, b: bigint): bigint => (a < b ? a : b);
const divideUp = (a: bigint, b: bigint): bigint => (a + b - 1n) / b;

/** Refunds up to `amount` of one charge. */
export type Refund = (amount: bigint, now: bigint) => void;

/** What one count has used, by one algorithm. */
export interface Usage<R extends CountingRule = CountingRule> {
  used(rule: R, now: bigint): bigint;
  /** Milliseconds until at most `target` is used, given that more is now. */
  waitUntil(rule: R, now: bigint, target: bigint): bigint;
  charge(rule: R, now: bigint, cost: bigint): Refund;
  /** From when a store may drop the usage. */
  expiresAt(rule: R): bigint;
}

/** Debts are counted in 1/period of a unit, so that `limit` of them drain each millisecond. */
class GcraUsage implements Usage<GcraRule> {
  #debt = 0n;
  #chargedAt = 0n;
  #chargedUnder = 0n;
  /** All that was charged since the debt was last 0 at a charge. Each new debt has a new list. */
  #charges: bigint[] = [];

  #rate(rule: GcraRule): bigint {
    return max(BigInt(rule.limit), this.#chargedUnder);
  }

  #owed(rule: GcraRule, now: bigint): bigint {
    return max(this.#debt - max(now - this.#chargedAt, 0n) * this.#rate(rule), 0n);
  }

  used(rule: GcraRule, now: bigint): bigint {
    return divideUp(this.#owed(rule, now), BigInt(rule.period));
  }

  waitUntil(rule: GcraRule, now: bigint, target: bigint): bigint {
    const excess = this.#owed(rule, now) - target * BigInt(rule.period);
    return max(this.#chargedAt - now, 0n) + min(divideUp(excess, this.#rate(rule)), LONGEST_WAIT);
  }

  charge(rule: GcraRule, now: bigint, cost: bigint): Refund {
    const period = BigInt(rule.period);
    const isOverLimit = this.used(rule, now) > rule.burst;
    const rate = isOverLimit ? this.#rate(rule) : BigInt(rule.limit);
    const time = max(now, this.#chargedAt);
    if (this.#owed(rule, now) === 0n) this.#charges = [];
    this.#debt = this.#owed(rule, now) + cost * period;
    this.#chargedAt = time;
    this.#chargedUnder = rate;
    const charges = this.#charges;
    const next = charges.push(cost * period);
    return (amount, later) => {
      if (charges !== this.#charges) return;
      const owed = this.#owed(rule, later);
      const besideLaterCharges = charges.slice(next).reduce((left, charge) => left - charge, owed);
      const leftOfItself = cost * period - (max(later, this.#chargedAt) - time) * max(rate, this.#rate(rule));
      this.#debt -= [amount * period, owed, max(max(besideLaterCharges, leftOfItself), 0n)].reduce(min);
    };
  }

  expiresAt(): bigint {
    return this.#chargedAt + (this.#debt === 0n ? 0n : divideUp(this.#debt, this.#chargedUnder));
  }
}

/** It counts slots too: a lease is a charge that goes back whole. */
export class LogUsage implements Usage<SlidingLogRule> {
  readonly #charges: { at: bigint; weight: bigint }[] = [];

  /** A log's time never goes back past its last charge. */
  time(now: bigint): bigint {
    return this.#charges.reduce((time, { at }) => max(time, at), now);
  }

  used(rule: SlidingLogRule, now: bigint): bigint {
    const time = this.time(now);
    return this.#charges.reduce((sum, { at, weight }) => (time < at + BigInt(rule.period) ? sum + weight : sum), 0n);
  }

  waitUntil(rule: SlidingLogRule, now: bigint, target: bigint): bigint {
    const ends = this.#charges.map(({ at }) => at + BigInt(rule.period));
    return (ends.find((end) => this.used(rule, end) <= target) as bigint) - now;
  }

  charge(rule: SlidingLogRule, now: bigint, cost: bigint): Refund {
    const charge = { at: this.time(now), weight: cost };
    this.#charges.push(charge);
    return (amount, later) => {
      if (this.time(later) < charge.at + BigInt(rule.period)) charge.weight -= amount;
    };
  }

  expiresAt(rule: SlidingLogRule): bigint {
    const ends = this.#charges.filter(({ weight }) => weight > 0n).map(({ at }) => at + BigInt(rule.period));
    return ends.reduce(max, this.time(0n));
  }
}

/** A window stays open until the end that it had when it was first charged, whatever zone the rule has since. */
class WindowUsage implements Usage<FixedWindowRule> {
  readonly #charges: { end: bigint; weight: bigint }[] = [];

  #end(rule: FixedWindowRule, now: bigint): bigint {
    return now < this.expiresAt() ? this.expiresAt() : windowEnd(rule, now);
  }

  used(_rule: FixedWindowRule, now: bigint): bigint {
    const open = this.#charges.filter(({ end }) => now < end && end === this.expiresAt());
    return open.reduce((sum, { weight }) => sum + weight, 0n);
  }

  waitUntil(rule: FixedWindowRule, now: bigint): bigint {
    return this.#end(rule, now) - now;
  }

  charge(rule: FixedWindowRule, now: bigint, cost: bigint): Refund {
    const charge = { end: this.#end(rule, now), weight: cost };
    this.#charges.push(charge);
    return (amount) => {
      charge.weight -= amount;
    };
  }

  expiresAt(): bigint {
    return this.#charges.at(-1)?.end ?? 0n;
  }
}

/** An unlimited bucket gets a log, which stays empty. */
export function newUsage({ algorithm }: CountingRule): Usage {
  if (algorithm === 'gcra') return new GcraUsage();
  return algorithm === 'fixedWindow' ? new WindowUsage() : new LogUsage();
}
