import { definitionOf } from '../algorithms/definition.js';
import { checkCallback, checkKey, checkName, checkOptions, checkWhole, isRecord, show } from '../input/check.js';
import { parseDuration } from '../input/duration.js';
import { type Item, newItem, newRequest, type Role, type StoreRequest, type Terms } from '../model/request.js';
import type { CountingRule, Rule } from '../model/rule.js';
import type { Plan } from '../model/store.js';
import type { Bucket, BucketOptions, Cost, RuleOptions } from './types.js';

const MAX_BUCKETS = 32;
const RULES = 'a rule made by gcra(), slidingLog() or fixedWindow(), or unlimited';

/** One bucket's way from a subject to an item. */
class BucketPlanner {
  readonly name: string;
  readonly #limiter: string;
  readonly #ruleLabel: string;
  readonly #keyLabel: string;
  readonly #keyOf: ((subject: unknown) => unknown) | undefined;
  readonly #ruleOf: ((subject: unknown) => Rule) | undefined;
  /** Those of the bucket's one rule, or of the last that its function gave. `undefined` for `unlimited`. */
  #terms: Terms | undefined;
  // Plans mostly share an algorithm and a period, so the last series is nearly always the next.
  #shape = '';
  #series = '';

  constructor(limiter: string, name: string, rule: Bucket<unknown>['rule'], keyOf?: (subject: unknown) => unknown) {
    this.name = name;
    this.#limiter = limiter;
    this.#ruleLabel = `${limiter}: ${keyOf ? `buckets.${name}.rule` : 'rule'}`;
    this.#keyLabel = `${limiter}: ${keyOf ? `buckets.${name}.key` : 'the key'}`;
    this.#keyOf = keyOf;
    if (typeof rule === 'function') this.#ruleOf = rule;
    else if (definitionOf(rule) !== undefined) this.#terms = this.#termsOf(rule);
    else throw new TypeError(`${this.#ruleLabel} must be ${RULES}, or a function giving one, got ${show(rule)}`);
  }

  get alwaysCounts(): boolean {
    return this.#ruleOf === undefined && this.#terms !== undefined;
  }

  /** `undefined` when the subject is unlimited here. */
  item(subject: unknown, role: Role, cost: Cost): Item | undefined {
    const ruleOf = this.#ruleOf;
    const terms = ruleOf === undefined ? this.#terms : this.#choose(ruleOf(subject));
    if (terms === undefined) return undefined;
    const keyOf = this.#keyOf;
    const key = checkKey(this.#keyLabel, keyOf === undefined ? subject : keyOf(subject));
    return newItem(terms, key, role, typeof cost === 'number' ? cost : costIn(cost, this.name, 1));
  }

  #choose(rule: Rule): Terms | undefined {
    if (this.#terms === undefined || this.#terms.rule !== rule) this.#terms = this.#termsOf(rule);
    return this.#terms;
  }

  #termsOf(rule: Rule): Terms | undefined {
    const definition = definitionOf(rule);
    if (definition === undefined) {
      // A function that hands its subject back would otherwise have the key quoted.
      const got = typeof rule === 'string' || typeof rule === 'number' ? `a ${typeof rule}` : show(rule);
      throw new TypeError(`${this.#ruleLabel} must return ${RULES}, got ${got}`);
    }
    const { shape, capacity, algorithm } = definition;
    if (algorithm === undefined) return undefined;
    if (shape !== this.#shape) {
      this.#shape = shape;
      this.#series = [this.#limiter, this.name, shape].join('|');
    }
    return { bucket: this.name, series: this.#series, rule: rule as CountingRule, capacity, algorithm };
  }
}

/** Turns a limiter's calls into requests. All of the user's functions run here, and all input is checked. */
export class Planner {
  readonly plan: Plan;
  /** Whether some bucket has a rule that counts, whatever the subject. */
  readonly alwaysCounts: boolean;
  readonly #buckets: readonly BucketPlanner[];
  readonly #partitionOf: ((subject: unknown) => unknown) | undefined;
  readonly #partitionLabel: string;

  constructor(options: RuleOptions | BucketOptions<unknown>) {
    const { timeout = 1000 } = options;
    const limiter = checkName('createLimiter: name', options.name);
    this.#buckets = planBuckets(limiter, options);
    this.alwaysCounts = this.#buckets.some((bucket) => bucket.alwaysCounts);
    this.#partitionLabel = `${limiter}: partition`;
    checkCallback(this.#partitionLabel, options.partition);
    this.#partitionOf = options.partition as ((subject: unknown) => unknown) | undefined;
    this.plan = Object.freeze({
      limiter,
      buckets: Object.freeze(this.#buckets.map(({ name }) => name)),
      partitioned: options.partition !== undefined,
      timeoutMs: parseDuration(`${limiter}: timeout`, timeout),
    });
  }

  request(subject: unknown, role: Role, cost: Cost, buckets: readonly BucketPlanner[] = this.#buckets): StoreRequest {
    const items = new Array<Item>(buckets.length);
    let count = 0;
    for (let index = 0; index < buckets.length; index++) {
      const item = buckets[index].item(subject, role, cost);
      if (item !== undefined) items[count++] = item;
    }
    if (count < items.length) items.length = count;
    const partitionOf = this.#partitionOf;
    const partition =
      partitionOf === undefined || count === 0 ? '' : checkKey(this.#partitionLabel, partitionOf(subject));
    return newRequest(partition, items);
  }

  resetRequest(subject: unknown, bucketNames: unknown): StoreRequest {
    const { limiter, buckets } = this.plan;
    const names = bucketNames === undefined && buckets.length === 1 ? buckets : bucketNames;
    if (!Array.isArray(names) || names.length === 0) {
      throw new TypeError(
        `${limiter}: reset needs bucketNames, an array of one or more of ${buckets.join(', ')}, ` +
          `since a bucket may be shared; got ${Array.isArray(names) ? 'an empty array' : show(names)}`,
      );
    }
    for (const name of names) this.#checkBucket('bucketNames', name);
    const chosen = this.#buckets.filter(({ name }) => names.includes(name));
    return this.request(subject, 'clear', 0, chosen);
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
