import { shapeOf } from '../algorithms/seal.js';
import { checkCallback, checkKey, checkName, checkOptions, checkWhole, isRecord, show } from '../input/check.js';
import { type CountingRule, capacityOf, type Rule, unlimited } from '../rules.js';
import type { Item, Operation } from '../store.js';
import { itemOf } from './shapes.js';
import type { Bucket, BucketOptions, Cost, RuleOptions } from './types.js';

const MAX_BUCKETS = 32;
const RULES = 'a rule made by gcra(), slidingLog() or fixedWindow(), or unlimited';

/** One bucket's way from a subject to an item. */
class BucketPlanner {
  readonly name: string;
  readonly #limiter: string;
  readonly #label: string;
  readonly #keyLabel: string;
  readonly #key: ((subject: unknown) => unknown) | undefined;
  readonly #rule: Bucket<unknown>['rule'];
  // Plans mostly share an algorithm and a period, so the last series is nearly always the next.
  #shape = '';
  #series = '';
  #lastRule: Rule = unlimited;
  #capacity = 0;

  constructor(limiter: string, name: string, rule: Bucket<unknown>['rule'], key?: (subject: unknown) => unknown) {
    this.name = name;
    this.#limiter = limiter;
    this.#label = key ? `buckets.${name}.rule` : 'rule';
    this.#keyLabel = `${limiter}: ${key ? `buckets.${name}.key` : 'the key'}`;
    this.#key = key;
    this.#rule = rule;
    if (typeof rule !== 'function' && shapeOf(rule) === undefined) {
      throw new TypeError(`${limiter}: ${this.#label} must be ${RULES}, or a function giving one, got ${show(rule)}`);
    }
  }

  /** `undefined` when the subject is unlimited here. */
  item(subject: unknown, cost: number): Item | undefined {
    const choice = this.#rule;
    const rule = typeof choice === 'function' ? choice(subject) : choice;
    if (rule === unlimited) return undefined;
    if (rule !== this.#lastRule && !this.#adopt(rule)) return undefined;
    const series = this.#series;
    const capacity = this.#capacity;
    const keyOf = this.#key;
    const key = checkKey(this.#keyLabel, keyOf === undefined ? subject : keyOf(subject));
    return itemOf(this.name, series, key, rule as CountingRule, capacity, cost);
  }

  /** Checks a rule that differs from the last. Returns whether it counts. */
  #adopt(rule: Rule): boolean {
    const shape = shapeOf(rule);
    if (shape === undefined) {
      // A function that hands its subject back would otherwise have the key quoted.
      const got = typeof rule === 'string' || typeof rule === 'number' ? `a ${typeof rule}` : show(rule);
      throw new TypeError(`${this.#limiter}: ${this.#label} must return ${RULES}, got ${got}`);
    }
    if (rule.algorithm === 'unlimited') return false;
    // A property name is interned, and so is compared by its address.
    if (shape !== this.#shape) [this.#series] = Object.keys({ [`${this.#limiter}|${this.name}|${shape}`]: 0 });
    this.#shape = shape;
    this.#lastRule = rule;
    this.#capacity = capacityOf(rule);
    return true;
  }
}

/** Turns a limiter's calls into operations. All checks of a call's input happen here, before any store. */
export class Planner {
  readonly limiter: string;
  readonly names: readonly string[];
  /** Whether it is one bucket named `default`, with no partition. */
  readonly sole: boolean;
  readonly #buckets: readonly BucketPlanner[];
  readonly #partition: ((subject: unknown) => unknown) | undefined;
  readonly #partitionLabel: string;
  readonly #spreads: boolean;

  constructor(options: RuleOptions | BucketOptions<unknown>) {
    this.limiter = checkName('createLimiter: name', options.name);
    this.#buckets = planBuckets(this.limiter, options);
    this.names = this.#buckets.map(({ name }) => name);
    this.#partitionLabel = `${this.limiter}: partition`;
    checkCallback(this.#partitionLabel, options.partition);
    this.#partition = options.partition as ((subject: unknown) => unknown) | undefined;
    this.#spreads = this.names.length === 1 && this.names[0] === 'default';
    this.sole = this.#spreads && this.#partition === undefined;
  }

  plan(
    kind: Operation['kind'],
    subject: unknown,
    cost: Cost,
    buckets: readonly BucketPlanner[] = this.#buckets,
  ): Operation {
    const items = new Array<Item>(buckets.length);
    let count = 0;
    for (let index = 0; index < buckets.length; index++) {
      const item = buckets[index].item(subject, costFor(cost, buckets[index].name, 1));
      if (item !== undefined) items[count++] = item;
    }
    if (count < items.length) items.length = count;
    const partitionOf = this.#partition;
    const partition =
      partitionOf === undefined || count === 0 ? '' : checkKey(this.#partitionLabel, partitionOf(subject));
    return { kind, limiter: this.limiter, partition, spreads: this.#spreads, items };
  }

  /** For a {@link sole} limiter, the first half of planning a consume... */
  soleItem(subject: unknown, cost: number): Item | undefined {
    return this.#buckets[0].item(subject, cost);
  }

  /** ...and the second. */
  soleOperation(item: Item | undefined): Operation {
    return { kind: 'consume', limiter: this.limiter, partition: '', spreads: true, items: item ? [item] : [] };
  }

  planReset(subject: unknown, names: unknown = this.names.length === 1 ? this.names : undefined): Operation {
    if (!Array.isArray(names) || names.length === 0) {
      throw new TypeError(
        `${this.limiter}: reset needs bucketNames, an array of one or more of ${this.names.join(', ')}, ` +
          `since a bucket may be shared; got ${Array.isArray(names) ? 'an empty array' : show(names)}`,
      );
    }
    for (const name of names) this.#checkBucket('bucketNames', name);
    const chosen = this.#buckets.filter(({ name }) => names.includes(name));
    return this.plan('reset', subject, 0, chosen);
  }

  /** The cost in a call's options. */
  costIn(call: string, options: { cost?: unknown } | undefined, known: readonly string[]): Cost {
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
    if (!this.names.includes(name)) {
      throw new TypeError(`${option} names the bucket ${show(name)}, but ${this.limiter} has ${this.names.join(', ')}`);
    }
  }
}

/** A checked cost's share for one bucket. */
export function costFor(cost: Cost, bucket: string, unnamed: number): number {
  if (typeof cost === 'number') return cost;
  return (Object.hasOwn(cost, bucket) ? cost[bucket] : undefined) ?? unnamed;
}

function planBuckets(limiter: string, { rule, buckets }: RuleOptions | BucketOptions<unknown>): BucketPlanner[] {
  if ((rule === undefined) === (buckets === undefined)) {
    throw new TypeError(`${limiter}: give either rule or buckets, got ${rule === undefined ? 'neither' : 'both'}`);
  }
  if (buckets === undefined) return [new BucketPlanner(limiter, 'default', rule as Bucket<unknown>['rule'])];
  if (!isRecord(buckets)) {
    throw new TypeError(`${limiter}: buckets must be a record of { key, rule } by name, got ${show(buckets)}`);
  }
  const entries = Object.entries(buckets);
  if (entries.length === 0 || entries.length > MAX_BUCKETS) {
    throw new RangeError(`${limiter}: buckets must hold 1 to ${MAX_BUCKETS} buckets, got ${entries.length}`);
  }
  return entries.map(([name, bucket]) => {
    checkName(`${limiter}: a bucket's name`, name);
    checkOptions(`${limiter}: buckets.${name}`, bucket, ['key', 'rule']);
    if (typeof bucket.key !== 'function') {
      throw new TypeError(
        `${limiter}: buckets.${name}.key must be a function of the subject, got ${typeof bucket.key}`,
      );
    }
    return new BucketPlanner(limiter, name, bucket.rule, bucket.key);
  });
}
