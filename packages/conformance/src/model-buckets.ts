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
  wasReset = false;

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

  /** The count that has the bucket's hold. Of a calendar window's two, it is the one that every zone shares. */
  get holder(): Kept {
    return this.counts[this.counts.length - 1];
  }

  isHeld(now: bigint): boolean {
    return this.holder.closedFor(now) > 0n;
  }

  isBlocked(now: bigint): boolean {
    return now < this.holder.blockedUntil;
  }

  /** 0 if the cost fits now, and `Infinity` if it never will. */
  wait(cost: number, now: bigint): number {
    if (cost > this.capacity || this.capacity === 0) return Infinity;
    return Number(max(this.holder.closedFor(now), this.#ownWait(cost, now)));
  }

  #ownWait(cost: number, now: bigint): bigint {
    const room = BigInt(this.capacity - cost);
    const full = this.counts.filter(({ usage }) => usage.used(this.#counting, now) > room);
    const wait = full.map(({ usage }) => usage.waitUntil(this.#counting, now, room)).reduce(max, 0n);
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
    const { holder } = this;
    const wait = this.#ownWait(cost, now);
    if (lockout === undefined || wait === 0n) return;
    if (now >= holder.strikesUntil) holder.strikes = 0;
    holder.blockedUntil = now + max(BigInt(lockout[holder.strikes++] ?? lockout.at(-1)), wait);
    holder.strikesUntil = holder.blockedUntil + STRIKES_LAST;
  }

  /** As it stands at `time`, which for a booking is later than `now`. */
  status(time: bigint, now: bigint): BucketStatus {
    const { rule, capacity: limit } = this;
    if (this.counts.length === 0) return { limit, used: 0, remaining: limit, resetAfterMs: 0, rule };
    const readings = this.counts.map((count) => ({
      used: Number(count.usage.used(this.#counting, time)),
      whole: Number(
        max(count.usage.resetAfter(this.#counting, time), count === this.holder ? count.closedFor(time) : 0n),
      ),
    }));
    const held = this.isHeld(time) ? readings[readings.length - 1].whole : 0;
    // The fuller count speaks for the bucket.
    const [fuller] = readings.sort((one, other) => other.used - one.used || other.whole - one.whole);
    const whole = Math.max(fuller.whole, held);
    return {
      limit,
      used: fuller.used,
      remaining: this.isHeld(time) ? 0 : Math.max(limit - fuller.used, 0),
      resetAfterMs: whole === 0 ? 0 : Number(time - now) + whole,
      rule,
    };
  }
}
