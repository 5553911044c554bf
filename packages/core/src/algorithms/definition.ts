// A rule is plain data with one hidden property. Carrying its own code lets a bundler drop the unused algorithms.
import type { Duration } from '../input/duration.js';
import type { Algorithm } from '../model/algorithm.js';
import type { Rule } from '../model/rule.js';
import type { Span } from './calendar.js';

/** Options of `slidingLog`, and the base of the other rules' options. */
export interface RateOptions {
  /** Units a period. 0 blocks the key. */
  limit: number;
  period: Duration;
}

/** What a limiter needs of a rule beside its fields. */
export interface Definition {
  /** The part of the rule that identifies a count, such as `gcra:60000`. */
  readonly shape: string;
  /** How many units it holds at once. */
  readonly capacity: number;
  /** `undefined` for a rule that keeps no count. */
  readonly algorithm: Algorithm | undefined;
  /** For a calendar rule, the window that was last asked for. */
  lastWindow?: Span;
}

const DEFINITION = Symbol.for('sluicegate.definition');

export function defineRule<R extends Rule>(rule: R, definition: Definition): R {
  return Object.freeze(Object.defineProperty(rule, DEFINITION, { value: definition }));
}

/** `undefined` when the value is not a rule. */
export function definitionOf(value: unknown): Definition | undefined {
  return (value as { [DEFINITION]?: Definition } | undefined)?.[DEFINITION];
}
