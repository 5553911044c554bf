const MAX_LIMITS = 1024;
const MAX_RULES_A_LIMIT = 8;

/** Makes a rule from its options as they were given, or throws. */
type Build<R> = (limit: unknown, period: unknown, third: unknown, fourth: unknown) => R;

interface Known<R> {
  readonly period: unknown;
  readonly third: unknown;
  readonly fourth: unknown;
  readonly rule: R;
}

/** Rules are frozen, so equal options can share one. That makes a rule built in every call nearly free. */
export class RuleCache<R> {
  readonly #build: Build<R>;
  readonly #byLimit = new Map<unknown, Known<R>[]>();

  constructor(build: Build<R>) {
    this.#build = build;
  }

  get(limit: unknown, period: unknown, third?: unknown, fourth?: unknown): R {
    const known = this.#byLimit.get(limit);
    for (let index = 0; known !== undefined && index < known.length; index++) {
      const one = known[index];
      if (one.period === period && one.third === third && one.fourth === fourth) return one.rule;
    }
    const made = { period, third, fourth, rule: this.#build(limit, period, third, fourth) };
    if (this.#byLimit.size >= MAX_LIMITS) this.#byLimit.clear();
    if (known !== undefined && known.length < MAX_RULES_A_LIMIT) known.push(made);
    else this.#byLimit.set(limit, [made]);
    return made.rule;
  }
}
