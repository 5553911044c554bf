import { checkCallback, checkKey, checkName, checkOptions, checkWhole, isRecord, show } from '../input/check.js';
import { parseDuration } from '../input/time.js';
import {
  followUp,
  type Intent,
  type Item,
  isSlots,
  newItem,
  newRequest,
  PLAIN,
  type Role,
  type StoreRequest,
  type Terms,
} from '../model/request.js';
import type { Plan } from '../model/store.js';
import { type BucketPlanner, planBuckets } from './bucket-planner.js';
import { isLifetime } from './lifetimes.js';
import type { BucketOptions, Cost, RuleOptions } from './types.js';

const LOCKING_OUT: Intent = { ...PLAIN, locksOut: true };

/** Turns a limiter's calls into requests. All of the user's functions run here, and all input is checked. */
export class Planner {
  readonly plan: Plan;
  readonly hasShadows: boolean;
  readonly hasRuleFunctions: boolean;
  /** Whether any request so far has had slots. */
  hasMetSlots = false;
  /** Whether any has had a `lifetime` rule. */
  hasMetLifetime = false;
  readonly unannouncedBuckets: readonly string[];
  readonly #buckets: readonly BucketPlanner[];
  readonly #partitionOf: ((subject: unknown) => unknown) | undefined;
  readonly #partitionLabel: string;

  constructor(options: RuleOptions | BucketOptions<unknown>) {
    const { timeout = 1000 } = options;
    const limiter = checkName('createLimiter: name', options.name);
    this.#partitionLabel = `${limiter}: partition`;
    checkCallback(this.#partitionLabel, options.partition);
    this.#partitionOf = options.partition as ((subject: unknown) => unknown) | undefined;
    const buckets = planBuckets(limiter, options);
    this.#buckets = buckets;
    this.hasShadows = buckets.some((bucket) => bucket.isShadow);
    this.hasRuleFunctions = buckets.some((bucket) => bucket.hasRuleFunction);
    this.unannouncedBuckets = Object.freeze(
      buckets.filter((one) => one.isShadow || !one.hasKey).map(({ name }) => name),
    );
    this.plan = Object.freeze({
      limiter,
      buckets: Object.freeze(buckets.map(({ name }) => name)),
      fewestCounts: buckets.filter(({ alwaysCounts }) => alwaysCounts).length,
      partitioned: options.partition !== undefined,
      timeoutMs: parseDuration(`${limiter}: timeout`, timeout),
    });
  }

  /** A request with an item for each of these buckets that is not unlimited. With `locksOut`, a refusal starts lock-outs. */
  request(
    subject: unknown,
    role: Role,
    cost: Cost,
    locksOut = false,
    buckets: readonly BucketPlanner[] = this.#buckets,
  ): StoreRequest {
    const items = new Array<Item>(buckets.length);
    let count = 0;
    let isPlain = typeof cost === 'number' && this.#partitionOf === undefined;
    for (let index = 0; index < buckets.length; index++) {
      const bucket = buckets[index];
      const terms = bucket.termsFor(subject);
      if (terms === undefined) continue;
      isPlain &&= bucket.isPlain;
      items[count++] = newItem(terms, '', bucket.keyFor(subject), role, isPlain ? (cost as number) : 0);
    }
    if (count < items.length) items.length = count;
    return isPlain ? newRequest(items) : this.#refine(items, subject, cost, locksOut);
  }

  /** Gives draft items their tenant, and their own role and cost. */
  #refine(drafts: readonly Item[], subject: unknown, cost: Cost, locksOut: boolean): StoreRequest {
    const items: Item[] = [];
    let tenant: string | undefined;
    let intent = PLAIN;
    for (let index = 0; index < drafts.length; index++) {
      const { terms, key, role } = drafts[index];
      if (!terms.isGlobal) tenant ??= this.#tenantOf(subject);
      const partition = terms.isGlobal ? '' : (tenant as string);
      if (locksOut && terms.rule.lockout !== undefined) intent = LOCKING_OUT;
      if (isSlots(drafts[index])) this.hasMetSlots = true;
      if (isLifetime(drafts[index])) this.hasMetLifetime = true;
      items.push(itemFor(terms, partition, key, role, cost));
    }
    return newRequest(items, intent, typeof cost === 'number' ? undefined : cost);
  }

  #tenantOf(subject: unknown): string {
    const partitionOf = this.#partitionOf;
    return partitionOf === undefined ? '' : checkKey(this.#partitionLabel, partitionOf(subject));
  }

  /** A request that is booked if it does not fit now. */
  booking(subject: unknown, cost: Cost, maxDelayMs: number): StoreRequest {
    const { items: all, costRecord } = this.request(subject, 'fit', cost);
    const items = all.map((item) => (item.role === 'shadow' ? followUp(item, 'report', 0) : item));
    const booked = items.filter(({ role }) => role === 'fit');
    for (const item of booked) {
      const { rule } = item.terms;
      const obstacle =
        rule.algorithm === 'concurrency'
          ? 'holds slots'
          : typeof rule.period !== 'number'
            ? 'has a calendar period'
            : (item.key !== booked[0].key || item.partition !== booked[0].partition) &&
              `has another key than ${booked[0].terms.bucket}`;
      if (obstacle) {
        throw new TypeError(
          `${this.plan.limiter}: reserve closes every count that it books, and ${item.terms.bucket} ${obstacle}; use wait`,
        );
      }
    }
    return newRequest(items, { ...PLAIN, maxDelayMs }, costRecord);
  }

  /** A request that closes the named buckets' counts. */
  block(subject: unknown, bucketNames: unknown, blockMs: number): StoreRequest {
    const chosen = this.#named('block', bucketNames);
    const { items } = this.request(subject, 'block', 0, false, chosen);
    const unlimited = chosen.find(({ name }) => items.every(({ terms }) => terms.bucket !== name));
    if (unlimited !== undefined) {
      throw new TypeError(
        `${this.plan.limiter}: ${unlimited.name} is unlimited for this subject, so it has no count to block`,
      );
    }
    return newRequest(items, { ...PLAIN, blockMs });
  }

  /** A request on the named buckets alone. */
  forBuckets(call: string, subject: unknown, bucketNames: unknown, role: Role): StoreRequest {
    return this.request(subject, role, 0, false, this.#named(call, bucketNames));
  }

  /** A request that raises counts to this usage. */
  restore(subject: unknown, givenUsage: unknown): StoreRequest {
    const { limiter, buckets } = this.plan;
    const usage = this.checkCost('restore: usage', givenUsage);
    const chosen = this.#buckets.filter(({ name }) => costIn(usage, name, -1) >= 0);
    if (typeof usage === 'number' ? buckets.length > 1 : chosen.length === 0) {
      throw new TypeError(`${limiter}: restore takes a record with the usage of one or more of ${buckets.join(', ')}`);
    }
    const { items } = this.request(subject, 'restore', usage, false, chosen);
    const slots = items.find(isSlots);
    if (slots !== undefined) {
      throw new TypeError(`${limiter}: restore is for rate buckets, and ${slots.terms.bucket} holds slots`);
    }
    // A GCRA that admits nothing has no rate at which a debt would drain.
    return newRequest(items.filter(({ terms }) => terms.capacity > 0 || terms.rule.algorithm !== 'gcra'));
  }

  #named(call: string, bucketNames: unknown): BucketPlanner[] {
    const { limiter, buckets } = this.plan;
    const names = bucketNames === undefined && buckets.length === 1 ? buckets : bucketNames;
    if (!Array.isArray(names) || names.length === 0) {
      throw new TypeError(
        `${limiter}: ${call} needs bucketNames, an array of one or more of ${buckets.join(', ')}, ` +
          `since a bucket may be shared; got ${Array.isArray(names) ? 'an empty array' : show(names)}`,
      );
    }
    for (const name of names) this.#checkBucket('bucketNames', name);
    return this.#buckets.filter(({ name }) => names.includes(name));
  }

  /** The cost in a call's options. */
  costOf(call: string, options: { cost?: unknown } | undefined, known: readonly string[]): Cost {
    if (options === undefined) return 1;
    checkOptions(call, options, known);
    return options.cost === undefined ? 1 : this.checkCost('cost', options.cost);
  }

  /** Returns a record as a copy, so that what was checked is what is charged. */
  checkCost(option: string, cost: unknown): Cost {
    if (!isRecord(cost)) return checkWhole(option, cost);
    if (Symbol.iterator in cost) {
      throw new TypeError(`${option} must be a whole number or a plain record by bucket name, got a collection`);
    }
    const copy = { ...cost };
    for (const name of Object.keys(copy)) {
      this.#checkBucket(option, name);
      if (copy[name] !== undefined) copy[name] = checkWhole(`${option}.${name}`, copy[name]);
    }
    return copy as Cost;
  }

  #checkBucket(option: string, name: string): void {
    const { limiter, buckets } = this.plan;
    if (!buckets.includes(name)) {
      throw new TypeError(`${option} names the bucket ${show(name)}, but ${limiter} has ${buckets.join(', ')}`);
    }
  }
}

/** A checked cost's share for one bucket. */
export function costIn(cost: Cost, bucket: string, unnamed: number): number {
  if (typeof cost === 'number') return cost;
  return (Object.hasOwn(cost, bucket) ? cost[bucket] : undefined) ?? unnamed;
}

/** The item of a call that asks for `role`, adjusted for shadows, slots and a cost by bucket. */
function itemFor(terms: Terms, partition: string, key: string, role: Role, cost: Cost): Item {
  const isCall = role === 'fit' || role === 'watch' || role === 'force';
  if (!isCall) return newItem(terms, partition, key, role, costIn(cost, terms.bucket, 0));
  const holdsSlots = terms.rule.algorithm === 'concurrency';
  const share = typeof cost === 'number' && holdsSlots ? Math.min(cost, 1) : costIn(cost, terms.bucket, 1);
  const isLeftOut = typeof cost !== 'number' && share === 0;
  if (isLeftOut || (role === 'force' && (holdsSlots || terms.capacity === 0)))
    return newItem(terms, partition, key, 'report', 0);
  return newItem(terms, partition, key, role === 'fit' && terms.isShadow ? 'shadow' : role, share);
}
