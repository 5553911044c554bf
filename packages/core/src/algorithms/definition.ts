// A rule is plain data with one hidden property. Carrying its own code lets a bundler drop the unused algorithms.
import { type Duration, parseDuration } from '../input/time.js';
import type { Algorithm } from '../model/algorithm.js';
import type { CountingRule, Rule, UnlimitedRule } from '../model/rule.js';
import type { Span } from './calendar.js';

/** Options of `slidingLog`, and the base of the other rules' options. */
export interface RateOptions {
  /** Units a period. 0 blocks the key. */
  limit: number;
  period: Duration;
  /** When it refuses a `consume`, the key is blocked this long. With a list, each strike takes the next, and the last repeats. */
  lockout?: Duration | readonly Duration[] | undefined;
}

/** What a limiter needs of a rule beside its fields. */
export interface Definition {
  /** The part of the rule that identifies a count, such as `gcra:60000`. */
  readonly shape: string;
  /** How many units it holds at once. */
  readonly capacity: number;
  /** `undefined` for a rule that keeps no count. */
  readonly algorithm: Algorithm | undefined;
  /** For `lifetime`: the rule that stores count by. The `standsFor` of that rule gives the `lifetime` back. */
  readonly countsAs?: CountingRule;
  readonly standsFor?: () => Rule;
  /** For a calendar rule, the window that was last asked for. */
  lastWindow?: Span;
}

const DEFINITION = Symbol.for('sluicegate.definition');

const MAX_LOCKOUTS = 16;

/** `fields` that are `undefined` are left out. */
export function defineRule<R extends Rule>(
  fields: { [Field in keyof R]: R[Field] | undefined },
  definition: Definition,
): R {
  const rule: Partial<R> = {};
  for (const field in fields) if (fields[field] !== undefined) rule[field] = fields[field];
  return Object.freeze(Object.defineProperty(rule, DEFINITION, { value: definition })) as R;
}

export function checkLockout(owner: string, lockout: unknown): readonly number[] | undefined {
  if (lockout === undefined) return undefined;
  const durations: unknown[] = Array.isArray(lockout) ? lockout : [lockout];
  if (durations.length === 0 || durations.length > MAX_LOCKOUTS) {
    throw new RangeError(
      `${owner}: lockout must be a duration or a list of 1 to ${MAX_LOCKOUTS}, got ${durations.length}`,
    );
  }
  return Object.freeze(Array.from(durations, (duration) => parseDuration(`${owner}: lockout`, duration)));
}

/** `undefined` when the value is not a rule. */
export function definitionOf(value: unknown): Definition | undefined {
  return (value as { [DEFINITION]?: Definition } | undefined)?.[DEFINITION];
}

/**
 * Admits everything and touches no store. Its bucket's `key` is not called.
 *
 * @example
 * const rule = (caller: Caller) => (caller.internal ? unlimited : plans[caller.plan]);
 */
export const unlimited: UnlimitedRule = defineRule<UnlimitedRule>(
  { algorithm: 'unlimited', limit: Infinity },
  { shape: 'unlimited', capacity: Infinity, algorithm: undefined },
);
