import type { Cost } from '@sluicegate/core';
import { Kept, ModelBucket, type ModelItem } from './model-buckets.js';
import { Call, type Verdict } from './model-call.js';
import type { LogCount } from './model-counts.js';

/** What a limiter must answer. */
export class Model {
  readonly #counts = new Map<string, Kept>();
  /** A store must remember a reset of slots for a lease, to know the slots that it ended. */
  readonly #resetsEnd: number[] = [];

  consume(items: readonly ModelItem[], cost: Cost, at: number): Verdict {
    const call = this.#call(items, cost, at);
    const { wait, shadowsRefusing, enforced, now } = call;
    if (wait === 0) return call.admit(shadowsRefusing.length > 0 ? enforced : call.parts, shadowsRefusing);
    if (wait < Infinity && !enforced.some(({ bucket }) => bucket.isHeld(now))) {
      for (const part of enforced) part.bucket.lockOut(part.cost, now);
    }
    return call.look(shadowsRefusing);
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
      if (wait > 0 && part.cost > 0) part.bucket.holder.bookedUntil = time;
    }
    const verdict = call.admit(enforced, [], time);
    return { ...verdict, decision: { ...verdict.decision, delayMs: wait } };
  }

  block(item: ModelItem, until: number): void {
    this.#bucket(item).holder.blockedUntil = BigInt(until);
  }

  unblock(item: ModelItem): void {
    for (const count of this.#bucket(item).counts.slice(-1)) {
      count.blockedUntil = 0n;
      count.strikesUntil = 0n;
    }
  }

  reset(item: ModelItem, at: number): void {
    const { rule } = item;
    for (const count of this.#bucket(item).counts) {
      count.wasReset = true;
      if (rule.algorithm !== 'concurrency') continue;
      this.#resetsEnd.push(Number((count.usage as LogCount).time(BigInt(at))) + rule.lease);
    }
    for (const name of item.counts) this.#counts.delete(name);
  }

  /** Whether `charge` would be cut short at the most that a count can hold. */
  overflows(items: readonly ModelItem[], cost: Cost, at: number): boolean {
    return this.#call(items, cost, at).parts.some((part) => part.bucket.overflows(part.cost, BigInt(at)));
  }

  /** The latest time, up to `now`, at which a count or a hold died. Stores may differ if a clock steps back past it. */
  lastDeath(now: number): number {
    const deaths = [...this.#counts.values()].flatMap((count) => count.deaths()).map(Number);
    return Math.max(0, ...[...deaths, ...this.#resetsEnd].filter((time) => time <= now));
  }

  #call(items: readonly ModelItem[], cost: Cost, at: number): Call {
    const buckets = items.map((item) => this.#bucket(item));
    return new Call(buckets, cost, at);
  }

  #bucket(item: ModelItem): ModelBucket {
    const { rule } = item;
    if (rule.algorithm === 'unlimited') return new ModelBucket(item, []);
    const counts = item.counts.map((name) => {
      const count = this.#counts.get(name) ?? new Kept(rule);
      this.#counts.set(name, count);
      return count;
    });
    return new ModelBucket(item, counts);
  }
}
