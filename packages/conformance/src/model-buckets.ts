// A bucket of the model: its count and that count's hold, under the rule of one call.
import type { BucketStatus, CountingRule, Rule, SlidingLogRule } from '@sluicegate/core';
import { max, min, newUsage, type Refund, type Usage } from './model-counts.js';

const MOST_USED = 2n ** 51n;
const STRIKES_LAST = 86_400_000n;
const LONGEST_SLOT_HINT = 1000n;

/** One bucket of a call, with the name of its count. */
export interface ModelItem {
  readonly bucket: string;
  readonly count: string;
  readonly rule: Rule;
  readonly shadow: boolean;
}

/** All that is known of one count. */
export class Count {
  readonly usage: Usage;
  readonly #rule: CountingRule;
  blockedUntil = 0n;
  bookedUntil = 0n;
  strikes = 0;
  strikesUntil = 0n;
  wasReset = false;

  constructor(rule: Rule) {
    this.#rule = countedBy(rule);
    this.usage = newUsage(this.#rule);
  }

  closedFor(now: bigint): bigint {
    return max(max(this.blockedUntil, this.bookedUntil) - now, 0n);
  }

  /** The times from which a store may forget a part of the count. */
  expiries(): bigint[] {
    return [this.usage.expiresAt(this.#rule), this.blockedUntil, this.bookedUntil, this.strikesUntil];
  }
}

/** Slots are counted as a log whose period is the lease. */
function countedBy(rule: Rule): CountingRule {
  if (rule.algorithm !== 'concurrency') return rule as CountingRule;
  return { algorithm: 'slidingLog', limit: rule.limit, period: rule.lease } as SlidingLogRule;
}

export class ModelBucket {
  readonly name: string;
  readonly rule: Rule;
  readonly shadow: boolean;
  readonly count: Count;
  readonly capacity: number;
  readonly hasSlots: boolean;
  readonly #counting: CountingRule;

  constructor({ bucket, rule, shadow }: ModelItem, count: Count) {
    this.name = bucket;
    this.rule = rule;
    this.shadow = shadow;
    this.count = count;
    this.capacity = rule.algorithm === 'gcra' && rule.limit > 0 ? rule.burst : rule.limit;
    this.hasSlots = rule.algorithm === 'concurrency';
    this.#counting = countedBy(rule);
  }

  used(now: bigint): bigint {
    return this.count.usage.used(this.#counting, now);
  }

  isHeld(now: bigint): boolean {
    return this.count.closedFor(now) > 0n;
  }

  isBlocked(now: bigint): boolean {
    return now < this.count.blockedUntil;
  }

  /** 0 if the cost fits now, and `Infinity` if it never will. */
  wait(cost: number, now: bigint): number {
    if (cost > this.capacity || this.capacity === 0) return Infinity;
    return Number(max(this.count.closedFor(now), this.#ownWait(cost, now)));
  }

  #ownWait(cost: number, now: bigint): bigint {
    const room = BigInt(this.capacity - cost);
    const wait = this.used(now) > room ? this.count.usage.waitUntil(this.#counting, now, room) : 0n;
    return this.hasSlots ? min(wait, LONGEST_SLOT_HINT) : wait;
  }

  /** Charges whether or not it fits. */
  charge(cost: number, now: bigint): Refund {
    const taken = min(BigInt(cost), MOST_USED - this.used(now));
    return taken > 0n ? this.count.usage.charge(this.#counting, now, taken) : () => {};
  }

  /** Whether a charge of this size would be cut short at the most that a count can hold. */
  overflows(cost: number, now: bigint): boolean {
    return this.used(now) + BigInt(cost) > MOST_USED;
  }

  lockOut(cost: number, now: bigint): void {
    const { lockout } = this.#counting;
    const { count } = this;
    const wait = this.#ownWait(cost, now);
    if (lockout === undefined || wait === 0n) return;
    if (now >= count.strikesUntil) count.strikes = 0;
    count.blockedUntil = now + max(BigInt(lockout[count.strikes++] ?? lockout.at(-1)), wait);
    count.strikesUntil = count.blockedUntil + STRIKES_LAST;
  }

  /** As it stands at `time`, which for a booking is later than `now`. */
  status(time: bigint, now: bigint): BucketStatus {
    const { rule, count, capacity: limit } = this;
    const used = Number(this.used(time));
    // A window has an end even while it is empty.
    const hasReset = used > 0 || rule.algorithm === 'fixedWindow';
    const whole = max(hasReset ? count.usage.waitUntil(this.#counting, time, 0n) : 0n, count.closedFor(time));
    return {
      limit,
      used,
      remaining: this.isHeld(time) ? 0 : Math.max(limit - used, 0),
      resetAfterMs: whole === 0n ? 0 : Number(time - now + whole),
      rule,
    };
  }
}
