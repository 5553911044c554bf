// One call as the model sees it: which buckets take part, how long it must wait, and the decision that says so.
import type { Cost, Decision, DecisionFacts } from '@sluicegate/core';
import type { ModelBucket } from './model-buckets.js';
import { type RateCharge, Right, Slots } from './model-charges.js';

/** A decision, and what can be done with it later. */
export interface Verdict {
  readonly decision: Decision & { delayMs?: number };
  readonly right: Right;
  readonly slots: Slots;
}

/** A bucket that takes part in a call, with what the call costs it. */
interface Part {
  readonly bucket: ModelBucket;
  readonly cost: number;
}

export class Call {
  readonly buckets: readonly ModelBucket[];
  readonly now: bigint;
  /** All but those that are unlimited or were given 0 in a record. */
  readonly parts: readonly Part[];
  /** The buckets that were given 0 in a record. */
  readonly #leftOut: readonly string[];
  readonly #isRecord: boolean;
  /** How many unlimited buckets a record gave more than 0. */
  readonly #namedUnlimited: number;

  constructor(buckets: readonly ModelBucket[], cost: Cost, at: number) {
    this.buckets = buckets;
    this.now = BigInt(at);
    const isZero = ({ name }: ModelBucket): boolean => typeof cost !== 'number' && cost[name] === 0;
    const counting = buckets.filter(({ rule }) => rule.algorithm !== 'unlimited');
    this.parts = counting
      .filter((bucket) => !isZero(bucket))
      .map((bucket) => {
        if (typeof cost !== 'number') return { bucket, cost: cost[bucket.name] ?? 1 };
        return { bucket, cost: bucket.rule.algorithm === 'concurrency' ? Math.min(cost, 1) : cost };
      });
    this.#leftOut = counting.filter(isZero).map(({ name }) => name);
    this.#isRecord = typeof cost !== 'number';
    const isNamed = ({ name }: ModelBucket): boolean => typeof cost !== 'number' && (cost[name] ?? 0) > 0;
    this.#namedUnlimited = buckets.filter((bucket) => !counting.includes(bucket) && isNamed(bucket)).length;
  }

  get enforced(): Part[] {
    return this.parts.filter(({ bucket }) => !bucket.shadow);
  }

  get shadows(): Part[] {
    return this.parts.filter(({ bucket }) => bucket.shadow);
  }

  waitOf({ bucket, cost }: Part): number {
    return bucket.wait(cost, this.now);
  }

  get wait(): number {
    return Math.max(0, ...this.enforced.map((part) => this.waitOf(part)));
  }

  get isBlocked(): boolean {
    return this.enforced.some(({ bucket }) => bucket.isBlocked(this.now));
  }

  get shadowsRefusing(): string[] {
    return this.shadows.filter((part) => this.waitOf(part) > 0).map(({ bucket }) => bucket.name);
  }

  /** Charges these parts as of `time`. */
  admit(parts: readonly Part[], shadowDeniedBy: string[], time: bigint = this.now): Verdict {
    const slots = new Slots();
    const charges: RateCharge[] = [];
    for (const { bucket, cost } of parts) {
      if (bucket.rule.algorithm !== 'concurrency') charges.push({ bucket, cost, refund: bucket.charge(cost, time) });
      else if (cost > 0) slots.take(bucket, cost, time);
    }
    const decision = this.#allowed(parts, shadowDeniedBy, time);
    // Shadow buckets that had no room took part too.
    const tookPart = shadowDeniedBy.length > 0 ? this.parts : parts;
    const rates = tookPart.filter(({ bucket }) => bucket.rule.algorithm !== 'concurrency');
    const shape = { leftOut: this.#leftOut, needsRecord: this.#isRecord && rates.length + this.#namedUnlimited > 1 };
    return { decision, right: new Right(charges, shape, Infinity), slots };
  }

  /** Charges nothing, and says how things stand. */
  look(shadowDeniedBy: string[]): Verdict {
    const decision = this.wait > 0 ? this.#denied(shadowDeniedBy) : this.#allowed(this.parts, shadowDeniedBy, this.now);
    return { decision, right: Right.none(), slots: new Slots() };
  }

  #allowed(parts: readonly Part[], shadowDeniedBy: string[], time: bigint): Decision {
    const left = (bucket: ModelBucket): number => bucket.status(time, this.now).remaining;
    const enforced = parts.map(({ bucket }) => bucket).filter(({ shadow }) => !shadow);
    const [tightest] = enforced.sort((one, other) => left(one) - left(other));
    const free = this.buckets.find(({ rule }) => rule.algorithm === 'unlimited');
    return {
      ...this.#facts(tightest ?? free ?? this.shadows[0]?.bucket ?? this.buckets[0], shadowDeniedBy, time),
      allowed: true,
    };
  }

  #denied(shadowDeniedBy: string[]): Decision {
    const { wait } = this;
    const waiting = (atLeast: number): ModelBucket[] =>
      this.enforced.filter((part) => this.waitOf(part) >= atLeast).map(({ bucket }) => bucket);
    const facts = { ...this.#facts(waiting(wait)[0], shadowDeniedBy, this.now), allowed: false as const };
    const deniedBy = waiting(wait === Infinity ? Infinity : 1).map(({ name }) => name);
    if (wait === Infinity) return { ...facts, reason: 'exceeds-capacity', deniedBy };
    return {
      ...facts,
      reason: 'limited',
      deniedBy,
      retryAfterMs: wait,
      ...(this.isBlocked && { blocked: true, remaining: 0 }),
    };
  }

  #facts({ name }: ModelBucket, shadowDeniedBy: string[], time: bigint): DecisionFacts {
    const buckets = Object.fromEntries(this.buckets.map((bucket) => [bucket.name, bucket.status(time, this.now)]));
    const { limit, remaining, resetAfterMs } = buckets[name];
    const facts = { bucket: name, limit, remaining, resetAfterMs, buckets, at: Number(this.now), degraded: false };
    return shadowDeniedBy.length > 0 ? { ...facts, shadowDeniedBy } : facts;
  }
}
