// What a limiter must answer. The model shares no code with the product.
import type { Cost, Decision, DecisionFacts } from '@sluicegate/core';
import { Count, ModelBucket, type ModelItem } from './model-buckets.js';
import { type Charge, Settlement, Slots } from './model-charges.js';
import { max } from './model-counts.js';

/** A decision, and what can be done with it later. */
export interface Expected {
  readonly decision: Decision & { delayMs?: number };
  readonly settlement: Settlement;
  readonly slots: Slots;
}

/** A bucket that takes part in a call, with what the call costs it. */
type Part = Omit<Charge, 'refund'>;

/** One call with a cost. Only one of its public methods may charge. */
class Call {
  readonly #buckets: readonly ModelBucket[];
  readonly #cost: Cost;
  readonly #now: bigint;
  /** All buckets but those that are unlimited or were given 0 in a record. */
  readonly #parts: readonly Part[];
  readonly #enforced: readonly Part[];

  constructor(buckets: readonly ModelBucket[], cost: Cost, at: number) {
    this.#buckets = buckets;
    this.#cost = cost;
    this.#now = BigInt(at);
    this.#parts = buckets
      .filter((bucket) => !isUnlimited(bucket) && this.#inRecord(bucket) !== 0)
      .map((bucket) => {
        if (typeof cost !== 'number') return { bucket, cost: cost[bucket.name] ?? 1 };
        return { bucket, cost: bucket.hasSlots ? Math.min(cost, 1) : cost };
      });
    this.#enforced = this.#parts.filter(({ bucket }) => !bucket.shadow);
  }

  consume(): Expected {
    const [wait, shadowDeniedBy] = [this.#wait(), this.#shadowDeniedBy()];
    if (wait === 0) return this.#admit(shadowDeniedBy.length > 0 ? this.#enforced : this.#parts, shadowDeniedBy);
    const mayLockOut = wait < Infinity && !this.#enforced.some(({ bucket }) => bucket.isHeld(this.#now));
    if (mayLockOut) for (const { bucket, cost } of this.#enforced) bucket.lockOut(cost, this.#now);
    const expected = this.peek(shadowDeniedBy);
    if (mayLockOut && this.#isBlocked()) Object.assign(expected.decision, { lockedOut: true });
    return expected;
  }

  peek(shadowDeniedBy: string[] = this.#shadowDeniedBy()): Expected {
    const decision = this.#wait() > 0 ? this.#denied(shadowDeniedBy) : this.#allowed(this.#parts, shadowDeniedBy);
    return { decision, settlement: new Settlement({ charges: [] }, -Infinity), slots: new Slots() };
  }

  charge(): Expected {
    return this.#admit(this.#parts.filter(({ bucket }) => !bucket.hasSlots && bucket.capacity > 0));
  }

  /** Whether `charge` would be cut short at the most that a count can hold. */
  overflows(): boolean {
    return this.#parts.some(({ bucket, cost }) => bucket.overflows(cost, this.#now));
  }

  reserve(maxWait: number): Expected {
    const wait = this.#wait();
    if (wait > maxWait || this.#isBlocked()) return this.peek([]);
    const time = this.#now + BigInt(wait);
    for (const { bucket, cost } of this.#enforced) if (wait > 0 && cost > 0) bucket.count.bookedUntil = time;
    const expected = this.#admit(this.#enforced, [], time);
    return { ...expected, decision: { ...expected.decision, delayMs: wait } };
  }

  /** The cost is the usage to restore, and a record names the buckets. */
  restore(): void {
    for (const { bucket, cost } of this.#parts) {
      const isNamed = typeof this.#cost === 'number' || this.#inRecord(bucket) !== undefined;
      const neverDrains = bucket.rule.algorithm === 'gcra' && bucket.capacity === 0;
      if (isNamed && !neverDrains) bucket.charge(Math.max(cost - Number(bucket.used(this.#now)), 0), this.#now);
    }
  }

  /** What the cost gives a bucket, if the cost is a record that names it. */
  #inRecord({ name }: ModelBucket): number | undefined {
    return typeof this.#cost === 'number' ? undefined : this.#cost[name];
  }

  #wait(): number {
    return Math.max(0, ...this.#enforced.map(({ bucket, cost }) => bucket.wait(cost, this.#now)));
  }

  /** The shadow buckets, or else the enforced ones, that would make the call wait at least this long. */
  #waiting(shadow: boolean, atLeast: number): string[] {
    return this.#parts
      .filter(({ bucket, cost }) => bucket.shadow === shadow && bucket.wait(cost, this.#now) >= atLeast)
      .map(({ bucket }) => bucket.name);
  }

  #shadowDeniedBy(): string[] {
    return this.#waiting(true, 1);
  }

  #isBlocked(): boolean {
    return this.#enforced.some(({ bucket }) => bucket.isBlocked(this.#now));
  }

  /** Charges these parts as of `time`. */
  #admit(parts: readonly Part[], shadowDeniedBy: string[] = [], time = this.#now): Expected {
    const slots = new Slots();
    const charges: Charge[] = [];
    for (const { bucket, cost } of parts) {
      if (!bucket.hasSlots) charges.push({ bucket, cost, refund: bucket.charge(cost, time) });
      else if (cost > 0) slots.take(bucket, cost, time);
    }
    // Shadow buckets that had no room took part too, and so did the unlimited ones that a record names.
    const rates = (shadowDeniedBy.length > 0 ? this.#parts : parts).filter(({ bucket }) => !bucket.hasSlots);
    const unlimited = this.#buckets.filter((bucket) => isUnlimited(bucket) && this.#inRecord(bucket));
    const needsRecord = typeof this.#cost !== 'number' && rates.length + unlimited.length > 1;
    const zeros = this.#buckets.filter((bucket) => !isUnlimited(bucket) && this.#inRecord(bucket) === 0);
    const settlement = new Settlement({ charges, leftOut: zeros.map(({ name }) => name), needsRecord }, Infinity);
    return { decision: this.#allowed(parts, shadowDeniedBy, time), settlement, slots };
  }

  #allowed(parts: readonly Part[], shadowDeniedBy: string[], time = this.#now): Decision {
    const left = (bucket: ModelBucket): number => bucket.status(time, this.#now).remaining;
    const enforced = parts.map(({ bucket }) => bucket).filter(({ shadow }) => !shadow);
    const [tightest] = enforced.sort((one, other) => left(one) - left(other));
    const firstShadow = this.#parts.find(({ bucket }) => bucket.shadow)?.bucket;
    const { name } = tightest ?? this.#buckets.find(isUnlimited) ?? firstShadow ?? this.#buckets[0];
    return { ...this.#facts(name, shadowDeniedBy, time), allowed: true };
  }

  #denied(shadowDeniedBy: string[]): Decision {
    const wait = this.#wait();
    const longest = this.#waiting(false, wait);
    const facts = { ...this.#facts(longest[0], shadowDeniedBy, this.#now), allowed: false as const };
    if (wait === Infinity) return { ...facts, reason: 'exceeds-capacity', deniedBy: longest };
    const blocked = this.#isBlocked() && { blocked: true as const, remaining: 0 };
    return { ...facts, reason: 'limited', deniedBy: this.#waiting(false, 1), retryAfterMs: wait, ...blocked };
  }

  #facts(name: string, shadowDeniedBy: string[], time: bigint): DecisionFacts {
    const buckets = Object.fromEntries(this.#buckets.map((bucket) => [bucket.name, bucket.status(time, this.#now)]));
    const { limit, remaining, resetAfterMs } = buckets[name];
    const facts = { bucket: name, limit, remaining, resetAfterMs, buckets, at: Number(this.#now), degraded: false };
    return shadowDeniedBy.length > 0 ? { ...facts, shadowDeniedBy } : facts;
  }
}

const isUnlimited = ({ rule }: ModelBucket | ModelItem): boolean => rule.algorithm === 'unlimited';

export class Model {
  readonly #counts = new Map<string, Count>();

  call(items: readonly ModelItem[], cost: Cost, at: number): Call {
    const buckets = items.map((item) => this.#bucket(item));
    return new Call(buckets, cost, at);
  }

  block(item: ModelItem, until: number): void {
    const { count } = this.#bucket(item);
    count.blockedUntil = max(count.blockedUntil, BigInt(until));
  }

  unblock(item: ModelItem, at: number): boolean {
    const bucket = this.#bucket(item);
    const wasBlocked = bucket.isBlocked(BigInt(at));
    bucket.count.blockedUntil = 0n;
    bucket.count.strikesUntil = 0n;
    return wasBlocked;
  }

  reset(item: ModelItem): void {
    if (isUnlimited(item)) return;
    this.#bucket(item).count.wasReset = true;
    this.#counts.delete(item.count);
  }

  /** The times from which a store may forget a count or a hold. */
  expiries(): number[] {
    return [...this.#counts.values()].flatMap((count) => count.expiries()).map(Number);
  }

  #bucket(item: ModelItem): ModelBucket {
    if (isUnlimited(item)) return new ModelBucket(item, new Count(item.rule));
    const count = this.#counts.get(item.count) ?? new Count(item.rule);
    this.#counts.set(item.count, count);
    return new ModelBucket(item, count);
  }
}
