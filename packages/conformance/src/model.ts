import type { Cost } from '@sluicegate/core';
import { Kept, ModelBucket, type ModelItem } from './model-buckets.js';
import { Call, type Verdict } from './model-call.js';
import { max } from './model-counts.js';

/** What a limiter must answer. */
export class Model {
  readonly #counts = new Map<string, Kept>();

  consume(items: readonly ModelItem[], cost: Cost, at: number): Verdict {
    const call = this.#call(items, cost, at);
    const { wait, shadowsRefusing, enforced, now } = call;
    if (wait === 0) return call.admit(shadowsRefusing.length > 0 ? enforced : call.parts, shadowsRefusing);
    const mayLockOut = wait < Infinity && !enforced.some(({ bucket }) => bucket.isHeld(now));
    for (const part of mayLockOut ? enforced : []) part.bucket.lockOut(part.cost, now);
    const verdict = call.look(shadowsRefusing);
    return mayLockOut && call.isBlocked
      ? { ...verdict, decision: Object.assign(verdict.decision, { lockedOut: true }) }
      : verdict;
  }

  peek(items: readonly ModelItem[], cost: Cost, at: number): Verdict {
    const call = this.#call(items, cost, at);
    return call.look(call.shadowsRefusing);
  }

  charge(items: readonly ModelItem[], cost: Cost, at: number): Verdict {
    const call = this.#call(items, cost, at);
    const recorded = call.parts.filter(({ bucket }) => bucket.rule.algorithm !== 'concurrency' && bucket.capacity > 0);
    return call.admit(recorded, []);
  }

  reserve(items: readonly ModelItem[], cost: Cost, at: number, maxWait: number): Verdict {
    const call = this.#call(items, cost, at);
    const { wait, enforced } = call;
    if (wait > maxWait || call.isBlocked) return call.look([]);
    const time = call.now + BigInt(wait);
    for (const part of enforced) {
      if (wait > 0 && part.cost > 0) part.bucket.count.bookedUntil = time;
    }
    const verdict = call.admit(enforced, [], time);
    return { ...verdict, decision: { ...verdict.decision, delayMs: wait } };
  }

  /** A record names the buckets to restore. */
  restore(items: readonly ModelItem[], usage: Cost, at: number): void {
    for (const { bucket, cost } of this.#call(items, usage, at).parts) {
      const isNamed = typeof usage === 'number' || usage[bucket.name] !== undefined;
      const neverDrains = bucket.rule.algorithm === 'gcra' && bucket.capacity === 0;
      if (isNamed && !neverDrains) bucket.charge(Math.max(cost - Number(bucket.used(BigInt(at))), 0), BigInt(at));
    }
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
    if (item.rule.algorithm === 'unlimited') return;
    this.#bucket(item).count.wasReset = true;
    this.#counts.delete(item.count);
  }

  /** Whether `charge` would be cut short at the most that a count can hold. */
  overflows(items: readonly ModelItem[], cost: Cost, at: number): boolean {
    return this.#call(items, cost, at).parts.some((part) => part.bucket.overflows(part.cost, BigInt(at)));
  }

  /** The latest time, up to `now`, at which a count or a hold died. Stores may differ if a clock steps back past it. */
  lastDeath(now: number): number {
    const deaths = [...this.#counts.values()].flatMap((count) => count.deaths()).map(Number);
    return Math.max(0, ...deaths.filter((time) => time <= now));
  }

  #call(items: readonly ModelItem[], cost: Cost, at: number): Call {
    const buckets = items.map((item) => this.#bucket(item));
    return new Call(buckets, cost, at);
  }

  #bucket(item: ModelItem): ModelBucket {
    if (item.rule.algorithm === 'unlimited') return new ModelBucket(item, new Kept(item.rule));
    const count = this.#counts.get(item.count) ?? new Kept(item.rule);
    this.#counts.set(item.count, count);
    return new ModelBucket(item, count);
  }
}
