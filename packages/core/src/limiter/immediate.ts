import type { CallOptions, Decision, Limiter } from './types.js';

/** `consume`, but it throws in place of rejecting, and makes a promise only if the store does. */
export type ImmediateConsume<Subject, Name extends string> = (
  subject: Subject,
  options?: CallOptions<Name>,
) => Decision<Name> | Promise<Decision<Name>>;

/** Kept on `consume` itself, so that an application that wraps or spies on `consume` is never bypassed. */
export const IMMEDIATE: unique symbol = Symbol.for('sluicegate.immediate');

/** Consumes with no promise where the limiter needs none. Middleware saves a turn of the microtask queue by it. */
export function consumeImmediately<Subject, Name extends string>(
  limiter: Limiter<Subject, Name>,
  subject: Subject,
  options?: CallOptions<Name>,
): Decision<Name> | Promise<Decision<Name>> {
  const immediate = (limiter.consume as { [IMMEDIATE]?: ImmediateConsume<Subject, Name> })[IMMEDIATE];
  return immediate === undefined ? Promise.resolve(limiter.consume(subject, options)) : immediate(subject, options);
}
