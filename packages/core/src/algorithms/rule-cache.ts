const MAX_LIMITS = 1024;
const MAX_RULES_A_LIMIT = 8;

/** Makes a rule from its options as they were given, or throws. */
type Build<R> = (limit: unknown, period: unknown, a: unknown, b: unknown, c: unknown, d: unknown) => R;

interface Known<R> {
  readonly period: unknown;
  readonly a: unknown;
  readonly b: unknown;
  readonly c: unknown;
  readonly d: unknown;
  readonly rule: R;
}

/** Rules are frozen, so equal options can share one. That makes a rule built in every call nearly free. */
export class RuleCache<R> {
  readonly #build: Build<R>;
  readonly #byLimit = new Map<unknown, Known<R>[]>();

  constructor(build: Build<R>) {
    this.#build = build;
  }

  /** `a` to `d` are the rule's further options, in an order of its own. */
  get(limit: unknown, period: unknown, a?: unknown, b?: unknown, c?: unknown, d?: unknown): R {
    const known = this.#byLimit.get(limit);
    for (let index = 0; known !== undefined && index < known.length; index++) {
      const one = known[index];
      if (one.period === period && one.a === a && one.b === b && one.c === c && one.d === d) return one.rule;
    }
    const made = { period, a, b, c, d, rule: this.#build(limit, period, a, b, c, d) };
    // A list or a date may be changed later.
    if ([a, b, c, d].some((option) => typeof option === 'object')) return made.rule;
    if (this.#byLimit.size >= MAX_LIMITS) this.#byLimit.clear();
    if (known !== undefined && known.length < MAX_RULES_A_LIMIT) known.push(made);
    else this.#byLimit.set(limit, [made]);
    return made.rule;
  }
}
