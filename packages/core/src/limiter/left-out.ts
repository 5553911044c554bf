// A bucket that a call's cost record gave 0 still has a status, which does not show that. Headers need it.
import type { BucketStatus } from './types.js';

const LEFT_OUT: unique symbol = Symbol.for('sluicegate.leftOut');

/** It is hidden, so that every status has the same fields. */
export function markLeftOut(status: BucketStatus): void {
  Object.defineProperty(status, LEFT_OUT, { value: true });
}

/** Whether the bucket took no part in the call. */
export const isLeftOut = (status: BucketStatus): boolean => LEFT_OUT in status;
