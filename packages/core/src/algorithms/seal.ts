// A rule is plain data with two hidden properties. Carrying its own code lets a bundler drop the unused algorithms.
import type { CountingRule, Rule } from '../rules.js';
import type { Algorithm } from './algorithm.js';

const SHAPE = Symbol.for('sluicegate.shape');
const ALGORITHM = Symbol.for('sluicegate.algorithm');

export function seal<R extends Rule>(rule: R, shape: string, algorithm?: Algorithm): R {
  return Object.freeze(Object.defineProperties(rule, { [SHAPE]: { value: shape }, [ALGORITHM]: { value: algorithm } }));
}

/** The part of a rule that identifies a count, such as `gcra:60000`. `undefined` when the value is not a rule. */
export function shapeOf(value: unknown): string | undefined {
  return (value as { [SHAPE]?: string } | undefined)?.[SHAPE];
}

/** The code behind a rule. */
export function algorithmOf(rule: CountingRule): Algorithm {
  return (rule as CountingRule & { [ALGORITHM]: Algorithm })[ALGORITHM];
}
