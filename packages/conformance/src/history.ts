// What a history is, and what its callers and amounts stand for.
import type { Bucket, Cost, Rule, Store } from '@sluicegate/core';
import { DAY } from './harness.js';
import type { ModelItem } from './model-buckets.js';

export const LARGEST: number = 2 ** 48 - 1;

/** A limiter with only the first is a `rule:` limiter, which stores may treat in a way of their own. */
const NAMES = ['default', 'second', 'third'];

export interface HistoryBucket {
  /** Its rule under each of three plans. Only limits and time zones differ, so the plans share counts. */
  readonly plans: readonly Rule[];
  readonly keyless?: boolean;
  /** Whether it is counted across tenants. */
  readonly global?: boolean;
  readonly shadow?: boolean;
}

/** A number of units: as it is, or in sixteenths of a bucket's capacity. */
export type Amount = { readonly units: number } | { readonly sixteenths: number };

/** A plain cost, or a record with an amount for each bucket that it names. */
export type Amounts = Amount | (Amount | undefined)[];

export interface Caller {
  readonly plan: number;
  readonly tenant: number;
  readonly keys: readonly number[];
}

type Action =
  | { readonly do: 'consume' | 'peek' | 'charge'; readonly caller: Caller; readonly cost: Amounts }
  | { readonly do: 'restore'; readonly caller: Caller; readonly cost: Amounts }
  | { readonly do: 'reserve'; readonly caller: Caller; readonly cost: Amounts; readonly maxWait: number }
  | { readonly do: 'settle'; readonly callsAgo: number; readonly cost: Amounts }
  | { readonly do: 'refund' | 'release' | 'renew'; readonly callsAgo: number }
  | { readonly do: 'receipt'; readonly callsAgo: number; readonly validFor: number }
  | { readonly do: 'redeem'; readonly receiptsAgo: number; readonly cost: Amounts }
  | { readonly do: 'reset' | 'unblock'; readonly caller: Caller; readonly bucket: number }
  | { readonly do: 'block'; readonly caller: Caller; readonly bucket: number; readonly ms: number }
  | { readonly do: 'move'; readonly ms: number; readonly periods: number; readonly bucket: number }
  | { readonly do: 'obey'; readonly early: number };

/**
 * `together` sends a call without waiting for the one before, so that they share a batch. `callsAgo` counts back over
 * the calls that charged, and -1 is the last call of any kind. `redeem` settles by a receipt. `move` moves the clock,
 * and `obey` moves it to the end of the last call's wait, less `early` milliseconds.
 */
export type Step = Action & { readonly together?: boolean };

export interface History {
  readonly start: number;
  readonly partitioned: boolean;
  readonly buckets: readonly HistoryBucket[];
  readonly steps: readonly Step[];
}

/** The options of `createLimiter` that a history fixes. */
export function limiterOptions({ buckets, partitioned }: History): {
  buckets: Record<string, Bucket<Caller>>;
  partition: ((caller: Caller) => number) | undefined;
} {
  const entries = buckets.map(({ plans, keyless, global = false, shadow }, index): [string, Bucket<Caller>] => [
    NAMES[index],
    {
      rule: (caller) => plans[caller.plan],
      ...(!keyless && { key: (caller: Caller) => caller.keys[index] }),
      // The scope is left out where the default is right.
      ...(partitioned && global !== Boolean(keyless) && { scope: global ? 'global' : 'partition' }),
      ...(shadow && { shadow }),
    },
  ]);
  return { buckets: Object.fromEntries(entries), partition: partitioned ? (caller) => caller.tenant : undefined };
}

/** A caller's buckets, for the model. */
export function itemsOf({ buckets, partitioned }: History, { plan, tenant, keys }: Caller): ModelItem[] {
  return buckets.map(({ plans, keyless, global, shadow = false }, index) => {
    const owner = `${partitioned && !global ? tenant : ''}/${keyless ? '' : keys[index]}`;
    return { bucket: NAMES[index], count: `${index}/${owner}`, rule: plans[plan], shadow };
  });
}

function unitsOf(amount: Amount, rule: Rule): number {
  if ('units' in amount) return amount.units;
  const capacity = Math.min(rule.algorithm === 'gcra' ? rule.burst : rule.limit, LARGEST);
  return Math.min(Math.ceil((capacity / 16) * amount.sixteenths) || 1, LARGEST);
}

/** The cost that amounts stand for under these buckets' rules. */
export function costOf(amounts: Amounts, items: readonly ModelItem[]): Cost {
  if (!Array.isArray(amounts)) return unitsOf(amounts, items[0].rule);
  return Object.fromEntries(
    items.map(({ bucket, rule }, index) => [bucket, amounts[index] && unitsOf(amounts[index], rule)]),
  );
}

/** How far a `move` goes. */
export function distanceOf({ buckets }: History, { ms, periods, bucket }: Step & { do: 'move' }): number {
  const [rule] = buckets[bucket % buckets.length].plans;
  if (rule.algorithm === 'unlimited' || rule.algorithm === 'lifetime') return ms;
  const period = rule.algorithm === 'concurrency' ? rule.lease : rule.period;
  const length = typeof period === 'number' ? period : { day: 1, week: 7, month: 30, year: 365 }[period] * DAY;
  return ms + Math.round(periods * length);
}

/** Drops the buckets that a store cannot take at once. A store that would need two steps gets no partitions. */
export function fitToStore(history: History, store: Store): History {
  if (store.synchronous) return history;
  const buckets = history.buckets.slice(0, store.countsAtOnce);
  const isMixed = new Set(buckets.map(({ global }) => global)).size > 1;
  return { ...history, buckets, partitioned: history.partitioned && !(isMixed && store.takesTwoSteps) };
}
