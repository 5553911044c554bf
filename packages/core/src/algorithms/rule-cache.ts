import { upsert } from '../maps.js';

/** Enough for a few plans in every time zone. */
const MAX_RULES = 4096;
const MAX_RULES_A_LIMIT = 8;

/** Makes a rule from its options as they were given, or throws. */
type Build<R> = (limit: unknown, period: unknown, a: unknown, b: unknown, c: unknown, zone: unknown) => R;

interface Known<R> {
  readonly period: unknown;
  readonly a: unknown;
  readonly b: unknown;
  readonly c: unknown;
  readonly rule: R;
}

/** Rules are frozen, so equal options can share one. That makes a rule built in every call nearly free. */
export class RuleCache<R> {
  readonly #build: Build<R>;
  /** By time zone, and then by limit, since customers differ most in those. */
  readonly #known = new Map<unknown, Map<unknown, Known<R>[]>>();
  #made = 0;

  constructor(build: Build<R>) {
    this.#build = build;
  }

  /** `a` to `c` are the rule's further options, in an order of its own. */
  get(limit: unknown, period: unknown, a?: unknown, b?: unknown, c?: unknown, zone?: unknown): R {
    const known = this.#known.get(zone)?.get(limit);
    for (let index = 0; known !== undefined && index < known.length; index++) {
      const one = known[index];
      if (one.period === period && one.a === a && one.b === b && one.c === c) return one.rule;
    }
    const made = { period, a, b, c, rule: this.#build(limit, period, a, b, c, zone) };
    // A list or a date is not cached, since its owner may change it.
    if ([a, b, c].some((option) => typeof option === 'object')) return made.rule;
    if (++this.#made % MAX_RULES === 0) this.#known.clear();
    else if (known !== undefined && known.length < MAX_RULES_A_LIMIT) known.push(made);
    else upsert(this.#known, zone, () => new Map()).set(limit, [made]);
    return made.rule;
  }
}
