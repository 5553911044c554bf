// What middleware needs of a limiter beyond its public interface. It is kept under hidden symbols.
import type { BucketStatus, CallOptions, Decision, Limiter } from './types.js';

type Answer<Name extends string> = Decision<Name> | Promise<Decision<Name>>;

/**
 * Names a form of `consume` that throws in place of rejecting, and makes a promise only if the store does. It is a
 * property of `consume` itself, so an application that wraps `consume` is never bypassed.
 */
export const IMMEDIATE: unique symbol = Symbol.for('sluicegate.immediate');

/** Consumes with no promise where the limiter needs none. Middleware saves a turn of the microtask queue by it. */
export function consumeImmediately<Subject, Name extends string>(
  limiter: Limiter<Subject, Name>,
  subject: Subject,
  options?: CallOptions<Name>,
): Answer<Name> {
  const immediate = (limiter.consume as { [IMMEDIATE]?: (who: Subject, call: unknown) => Answer<Name> })[IMMEDIATE];
  return immediate === undefined ? Promise.resolve(limiter.consume(subject, options)) : immediate(subject, options);
}

const LEFT_OUT: unique symbol = Symbol.for('sluicegate.leftOut');

/** For a bucket that the call's cost record gave 0, which its status does not show. */
export function markLeftOut(status: BucketStatus): void {
  Object.defineProperty(status, LEFT_OUT, { value: true });
}

/** Whether the bucket took no part in the call. */
export const isLeftOut = (status: BucketStatus): boolean => LEFT_OUT in status;

const NEXT_UNIT: unique symbol = Symbol.for('sluicegate.nextUnitAfterMs');

/** When a full log has room again depends on its oldest entry, which its status does not show. */
export function withNextUnit(status: BucketStatus, afterMs: number): BucketStatus {
  return Object.defineProperty(status, NEXT_UNIT, { value: afterMs });
}

/** Known only for a sliding log that the call itself filled. */
export function nextUnitAfterMs(status: BucketStatus): number | undefined {
  return (status as { [NEXT_UNIT]?: number })[NEXT_UNIT];
}
