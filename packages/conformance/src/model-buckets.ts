// A bucket of the model: its counts and their holds, under the rule of one call.
import type { BucketStatus, CountingRule, Rule, SlidingLogRule, UnlimitedRule } from '@sluicegate/core';
import { type ModelCount, max, min, newCount, type Refund } from './model-counts.js';

const MOST_USED = 2n ** 51n;
const STRIKES_LAST = 86_400_000n;
const LONGEST_SLOT_HINT = 1000n;

/** One bucket of a call. `counts` names its count, or both of those of a calendar window in a time zone. */
export interface ModelItem {
  readonly bucket: string;
  readonly counts: readonly string[];
  readonly rule: Rule;
  readonly shadow: boolean;
}

/** All that is known of one count. */
export class Kept {
  readonly usage: ModelCount;
  readonly #rule: CountingRule;
  blockedUntil = 0n;
  bookedUntil = 0n;
  strikes = 0;
  strikesUntil = 0n;

  constructor(rule: Exclude<Rule, UnlimitedRule>) {
    this.#rule = countedBy(rule);
    this.usage = newCount(this.#rule);
  }

  closedFor(now: bigint): bigint {
    return max(max(this.blockedUntil, this.bookedUntil) - now, 0n);
  }

  /** The times from which a store may forget a part of it. */
  deaths(): bigint[] {
    return [this.usage.diesAt(this.#rule), this.blockedUntil, this.bookedUntil, this.strikesUntil];
  }
}

function countedBy(rule: Exclude<Rule, UnlimitedRule>): CountingRule {
  if (rule.algorithm !== 'concurrency') return rule;
  return { algorithm: 'slidingLog', limit: rule.limit, period: rule.lease } as SlidingLogRule;
}

/** An unlimited bucket has no counts, so it never refuses and is never charged. */
export class ModelBucket {
  readonly name: string;
  readonly rule: Rule;
  readonly shadow: boolean;
  readonly counts: readonly Kept[];
  readonly capacity: number;
  readonly #counting: CountingRule;

  constructor({ bucket, rule, shadow }: ModelItem, counts: readonly Kept[]) {
    this.name = bucket;
    this.rule = rule;
    this.shadow = shadow;
    this.counts = counts;
    this.capacity = rule.algorithm === 'gcra' && rule.limit > 0 ? rule.burst : rule.limit;
    this.#counting = countedBy(rule as CountingRule);
  }

  isHeld(now: bigint): boolean {
    return this.counts.some((count) => count.closedFor(now) > 0n);
  }

  isBlocked(now: bigint): boolean {
    return this.counts.some(({ blockedUntil }) => now < blockedUntil);
  }

  /** 0 if the cost fits now, and `Infinity` if it never will. */
  wait(cost: number, now: bigint): number {
    if (cost > this.capacity || this.capacity === 0) return Infinity;
    return Math.max(
      0,
      ...this.counts.map((count) => Number(max(count.closedFor(now), this.#ownWait(count, cost, now)))),
    );
  }

  #ownWait({ usage }: Kept, cost: number, now: bigint): bigint {
    const room = BigInt(this.capacity - cost);
    if (usage.used(this.#counting, now) <= room) return 0n;
    const wait = usage.waitUntil(this.#counting, now, room);
    return this.rule.algorithm === 'concurrency' ? min(wait, LONGEST_SLOT_HINT) : wait;
  }

  /** Charges whether or not it fits. */
  charge(cost: number, now: bigint): Refund {
    const refunds = this.counts.map(({ usage }): Refund => {
      const taken = min(BigInt(cost), MOST_USED - usage.used(this.#counting, now));
      return taken > 0n ? usage.charge(this.#counting, now, taken) : () => {};
    });
    return (amount, later) => {
      for (const refund of refunds) refund(amount, later);
    };
  }

  /** Whether a charge of this size would be cut short at the most that a count can hold. */
  overflows(cost: number, now: bigint): boolean {
    return this.counts.some(({ usage }) => usage.used(this.#counting, now) + BigInt(cost) > MOST_USED);
  }

  lockOut(cost: number, now: bigint): void {
    const { lockout } = this.#counting;
    for (const count of this.counts) {
      const wait = this.#ownWait(count, cost, now);
      if (lockout === undefined || wait === 0n) continue;
      if (now >= count.strikesUntil) count.strikes = 0;
      count.blockedUntil = now + max(BigInt(lockout[count.strikes++] ?? lockout.at(-1)), wait);
      count.strikesUntil = count.blockedUntil + STRIKES_LAST;
    }
  }

  /** As it stands at `time`, which for a booking is later than `now`. */
  status(time: bigint, now: bigint): BucketStatus {
    const { rule, capacity: limit } = this;
    if (this.counts.length === 0) return { limit, used: 0, remaining: limit, resetAfterMs: 0, rule };
    const readings = this.counts.map((count) => ({
      used: Number(count.usage.used(this.#counting, time)),
      whole: Number(max(count.usage.resetAfter(this.#counting, time), count.closedFor(time))),
      held: count.closedFor(time) > 0n,
    }));
    // The fuller count speaks for the bucket, but a hold on either closes it.
    const [fuller] = readings.sort((one, other) => other.used - one.used || other.whole - one.whole);
    const whole = Math.max(fuller.whole, ...readings.filter(({ held }) => held).map(({ whole }) => whole));
    return {
      limit,
      used: fuller.used,
      remaining: this.isHeld(time) ? 0 : Math.max(limit - fuller.used, 0),
      resetAfterMs: whole === 0 ? 0 : Number(time - now) + whole,
      rule,
    };
  }
}
