import { type Definition, definitionOf } from '../algorithms/definition.js';
import { checkKey, checkName, checkOptions, isRecord, show } from '../input/check.js';
import type { Algorithm } from '../model/algorithm.js';
import type { Terms } from '../model/request.js';
import type { CountingRule, Rule } from '../model/rule.js';
import type { Bucket, BucketOptions, RuleOptions } from './types.js';

const MAX_BUCKETS = 32;
const RULES =
  'a rule made by gcra(), slidingLog(), fixedWindow(), concurrency(), lifetime() or parseRule(), or unlimited';

/** How a bucket is declared, once that is checked. */
interface Declaration {
  readonly name: string;
  /** What errors call its options: `buckets.day.` or `''`. */
  readonly path: string;
  readonly rule: Bucket<unknown>['rule'];
  readonly key: ((subject: unknown) => unknown) | 'the subject' | 'none';
  readonly isShadow: boolean;
  readonly isGlobal: boolean;
}

const seriesOf = (limiter: string, bucket: string, rule: Rule): string =>
  [limiter, bucket, (definitionOf(rule) as Definition).shape].join('|');

/** A bucket under a rule that one of the rules' own functions made. */
export function termsOf(
  limiter: string,
  { name: bucket, isShadow, isGlobal }: Pick<Declaration, 'name' | 'isShadow' | 'isGlobal'>,
  rule: CountingRule,
  series: string = seriesOf(limiter, bucket, rule),
): Terms {
  const { capacity, algorithm } = definitionOf(rule) as Definition;
  return { bucket, series, rule, capacity, algorithm: algorithm as Algorithm, isShadow, isGlobal, digested: undefined };
}

/** Finds one bucket's terms and key for a subject. */
export class BucketPlanner {
  readonly name: string;
  readonly isShadow: boolean;
  readonly isGlobal: boolean;
  readonly hasKey: boolean;
  /** Whether the last terms need no special handling: no shadow, slots, lifetime, lock-out or limit of 0. */
  isPlain = false;
  readonly #limiter: string;
  readonly #ruleLabel: string;
  readonly #keyLabel: string;
  readonly #keyOf: ((subject: unknown) => unknown) | undefined;
  readonly #ruleOf: ((subject: unknown) => Rule) | undefined;
  /** Those of the bucket's one rule, or of the last that its function gave. `undefined` for `unlimited`. */
  #terms: Terms | undefined;
  #rule: Rule | undefined;
  #shape = '';

  constructor(limiter: string, { name, path, rule, key, isShadow, isGlobal }: Declaration) {
    this.name = name;
    this.isShadow = isShadow;
    this.isGlobal = isGlobal;
    this.#limiter = limiter;
    this.#ruleLabel = `${limiter}: ${path}rule`;
    this.#keyLabel = `${limiter}: ${path ? `${path}key` : 'the key'}`;
    this.hasKey = key !== 'none';
    this.#keyOf = typeof key === 'function' ? key : undefined;
    if (typeof rule === 'function') this.#ruleOf = rule;
    else if (definitionOf(rule) !== undefined) this.#adopt(rule);
    else throw new TypeError(`${this.#ruleLabel} must be ${RULES}, or a function giving one, got ${show(rule)}`);
  }

  get hasRuleFunction(): boolean {
    return this.#ruleOf !== undefined;
  }

  get alwaysCounts(): boolean {
    return this.#ruleOf === undefined && this.#terms !== undefined;
  }

  /** `undefined` when the subject is unlimited here. */
  termsFor(subject: unknown): Terms | undefined {
    const ruleOf = this.#ruleOf;
    if (ruleOf === undefined) return this.#terms;
    const rule = ruleOf(subject);
    if (this.#rule !== rule || rule === undefined) this.#adopt(rule);
    return this.#terms;
  }

  /** No user's key is empty, so a bucket without a key shares its count with none. */
  keyFor(subject: unknown): string {
    const keyOf = this.#keyOf;
    return this.hasKey ? checkKey(this.#keyLabel, keyOf === undefined ? subject : keyOf(subject)) : '';
  }

  #adopt(given: Rule): void {
    const definition = definitionOf(given);
    if (definition === undefined) {
      // Text is not quoted, since the function may have returned its subject, which is a key.
      const got = typeof given === 'string' || typeof given === 'number' ? `a ${typeof given}` : show(given);
      throw new TypeError(`${this.#ruleLabel} must return ${RULES}, got ${got}`);
    }
    const rule = definition.countsAs ?? (given as CountingRule);
    if (rule.lockout !== undefined && !this.hasKey) {
      throw new TypeError(
        `${this.#ruleLabel} has a lockout but the bucket has no key, so any caller could lock out all`,
      );
    }
    this.#rule = given;
    if (definition.algorithm === undefined) {
      this.#terms = undefined;
      return;
    }
    // Plans mostly share an algorithm and a period, so the last series is nearly always the next.
    const series = definition.shape === this.#shape ? this.#terms?.series : undefined;
    this.#shape = definition.shape;
    this.#terms = termsOf(this.#limiter, this, rule, series);
    const isOrdinary = rule === given && rule.algorithm !== 'concurrency';
    this.isPlain = isOrdinary && !this.isShadow && definition.capacity > 0 && !rule.lockout;
  }
}

function checkShadow(option: string, shadow: unknown): boolean {
  if (shadow === undefined || typeof shadow === 'boolean') return shadow === true;
  throw new TypeError(`${option} must be true or false, got ${show(shadow)}`);
}

export function planBuckets(limiter: string, options: RuleOptions | BucketOptions<unknown>): BucketPlanner[] {
  const { rule, buckets } = options;
  if ((rule === undefined) === (buckets === undefined)) {
    throw new TypeError(`${limiter}: give either rule or buckets, got ${rule === undefined ? 'neither' : 'both'}`);
  }
  const isShadow = checkShadow(`${limiter}: shadow`, options.shadow);
  if (buckets === undefined) {
    const only = { name: 'default', path: '', rule: rule as Declaration['rule'], isShadow, isGlobal: false };
    return [new BucketPlanner(limiter, { ...only, key: 'the subject' })];
  }
  if (!isRecord(buckets)) {
    throw new TypeError(`${limiter}: buckets must be a record of { key, rule } by name, got ${show(buckets)}`);
  }
  const entries = Object.entries(buckets);
  if (entries.length === 0 || entries.length > MAX_BUCKETS) {
    throw new RangeError(`${limiter}: buckets must hold 1 to ${MAX_BUCKETS} buckets, got ${entries.length}`);
  }
  const isPartitioned = options.partition !== undefined;
  return entries.map(([name, bucket]) => {
    const declared = declarationOf(limiter, name, bucket, isPartitioned);
    return new BucketPlanner(limiter, { ...declared, isShadow: isShadow || declared.isShadow });
  });
}

function declarationOf(limiter: string, name: string, bucket: Bucket<unknown>, isPartitioned: boolean): Declaration {
  checkName(`${limiter}: a bucket's name`, name);
  const path = `buckets.${name}.`;
  checkOptions(`${limiter}: buckets.${name}`, bucket, ['key', 'rule', 'scope', 'shadow']);
  const { rule, key, scope = key === undefined ? 'global' : undefined } = bucket;
  // A key that is there but undefined is more likely a slip than a wish for one count for everybody.
  if ('key' in bucket && typeof key !== 'function') {
    throw new TypeError(`${limiter}: ${path}key must be a function of the subject, or left out, got ${typeof key}`);
  }
  if (scope !== undefined && scope !== 'partition' && scope !== 'global') {
    throw new TypeError(`${limiter}: ${path}scope must be 'partition' or 'global', got ${show(scope)}`);
  }
  if (scope === 'partition' && !isPartitioned) {
    throw new TypeError(`${limiter}: ${path}scope is 'partition', but the limiter has no partition`);
  }
  if (isPartitioned && scope === undefined && key?.length === 0) {
    throw new TypeError(
      `${limiter}: ${path}key takes no argument, so under partition it needs a scope: ` +
        "'global' for one count across tenants, or 'partition' for one count each",
    );
  }
  const isShadow = checkShadow(`${limiter}: ${path}shadow`, bucket.shadow);
  return { name, path, rule, key: key ?? 'none', isShadow, isGlobal: isPartitioned && scope === 'global' };
}
