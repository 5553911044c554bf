import type { BucketStatus, CountingRule, Decision, Rule } from '@sluicegate/core';
import { type ModelCount, min, newCount } from './model-counts.js';

const MOST_USED = 2n ** 51n;

/** One bucket of a call. `count` tells its counts apart. */
export interface ModelItem {
  readonly bucket: string;
  readonly count: string;
  readonly rule: Rule;
  readonly cost: number;
}

/** A decision, and the way to correct its charge. */
export interface Verdict {
  readonly decision: Decision;
  settle(actualCosts: readonly number[], now: number): void;
}

const capacity = (rule: CountingRule): bigint =>
  BigInt(rule.limit === 0 || rule.algorithm !== 'gcra' ? rule.limit : rule.burst);

/** What a limiter must answer. */
export class Model {
  readonly #counts = new Map<string, { rule: CountingRule; count: ModelCount }>();

  #count(name: string, rule: CountingRule): ModelCount {
    const known = this.#counts.get(name) ?? { rule, count: newCount(rule) };
    this.#counts.set(name, known);
    return known.count;
  }

  decide(items: readonly ModelItem[], at: number, charging: boolean): Verdict {
    const now = BigInt(at);
    const waits = items.map((item) => this.#wait(item, now));
    const longest = Math.max(...waits);
    const refunds = items.map(({ count, rule, cost }) =>
      charging && longest === 0 && cost > 0 && rule.algorithm !== 'unlimited'
        ? this.#count(count, rule).charge(rule, now, BigInt(cost))
        : undefined,
    );

    const statuses = items.map((item) => this.#status(item, now));
    const least = Math.min(...statuses.map(({ remaining }) => remaining));
    const chosen = longest > 0 ? waits.indexOf(longest) : statuses.findIndex(({ remaining }) => remaining === least);
    const { limit, remaining, resetAfterMs } = statuses[chosen];
    const buckets = Object.fromEntries(items.map(({ bucket }, index) => [bucket, statuses[index]]));
    const facts = { bucket: items[chosen].bucket, limit, remaining, resetAfterMs, buckets, at, degraded: false };
    const waiting = (atLeast: number): string[] =>
      items.filter((_, index) => waits[index] >= atLeast).map(({ bucket }) => bucket);

    let decision: Decision = { ...facts, allowed: true };
    if (longest === Infinity) {
      decision = { ...facts, allowed: false, reason: 'exceeds-capacity', deniedBy: waiting(Infinity) };
    } else if (longest > 0) {
      decision = { ...facts, allowed: false, reason: 'limited', deniedBy: waiting(1), retryAfterMs: longest };
    }

    let open = charging && decision.allowed;
    const settle = (actualCosts: readonly number[], later: number): void => {
      items.forEach(({ count: name, rule, cost }, index) => {
        if (!open || rule.algorithm === 'unlimited') return;
        const count = this.#count(name, rule);
        const extra = min(BigInt(actualCosts[index] - cost), MOST_USED - count.used(rule, BigInt(later)));
        if (extra > 0n) count.charge(rule, BigInt(later), extra);
        if (actualCosts[index] < cost) refunds[index]?.(BigInt(cost - actualCosts[index]), BigInt(later));
      });
      open = false;
    };
    return { decision, settle };
  }

  reset(count: string): void {
    this.#counts.delete(count);
  }

  /** The latest time, up to `now`, at which a count died. Stores may differ if a clock steps back past it. */
  lastDeath(now: number): number {
    const deaths = [...this.#counts.values()].map(({ rule, count }) => Number(count.diesAt(rule)));
    return Math.max(0, ...deaths.filter((time) => time <= now));
  }

  #wait({ count: name, rule, cost }: ModelItem, now: bigint): number {
    if (rule.algorithm === 'unlimited') return 0;
    const room = capacity(rule) - BigInt(cost);
    if (room < 0n || capacity(rule) === 0n) return Infinity;
    const count = this.#count(name, rule);
    return count.used(rule, now) <= room ? 0 : Number(count.waitUntil(rule, now, room));
  }

  #status({ count: name, rule }: ModelItem, now: bigint): BucketStatus {
    if (rule.algorithm === 'unlimited') return { limit: Infinity, used: 0, remaining: Infinity, resetAfterMs: 0, rule };
    const count = this.#count(name, rule);
    const [limit, used] = [Number(capacity(rule)), Number(count.used(rule, now))];
    return {
      limit,
      used,
      remaining: Math.max(limit - used, 0),
      resetAfterMs: Number(count.resetAfter(rule, now)),
      rule,
    };
  }
}
