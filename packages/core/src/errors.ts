import { recogniseAcrossCopies, sharedByCopies } from './sharing.js';

/** `'overloaded'` is a full queue, pool or memory store, and `'damaged'` is state that cannot be read. */
export type StoreErrorCode = 'timeout' | 'overloaded' | 'damaged' | 'failed';

/** A store failed, stayed silent or is full. `cause` holds what went wrong underneath. */
export class StoreError extends Error {
  override readonly name = 'StoreError';
  readonly code: StoreErrorCode;

  static {
    recogniseAcrossCopies(StoreError, 'StoreError');
  }

  constructor(cause: unknown, code: StoreErrorCode = 'failed') {
    super(`The rate-limit store failed: ${describe(cause)}`, { cause });
    this.code = code;
  }
}

/** Under Jest, Node's own errors are of another realm, where `instanceof` fails. */
function describe(cause: unknown): string {
  const { message, errors } = Object(cause) as Partial<AggregateError>;
  // Node reports a refused connection to a dual-stack host as an AggregateError with no message.
  return message || (Array.isArray(errors) ? describe(errors[0]) : String(cause));
}

const inDoubt = sharedByCopies('inDoubt', new WeakSet<object>());

/** Marks a failure after which nobody knows whether the store applied the request. */
export function markInDoubt(error: StoreError): StoreError {
  inDoubt.add(error);
  return error;
}

/** Whether the request that failed with this may have been applied all the same. */
export const isInDoubt = (error: unknown): boolean => inDoubt.has(error as object);

/** The error for state that this release cannot read. `series` is a limiter, a bucket and an algorithm. */
export function unreadableState(series: string): StoreError {
  return new StoreError(
    new Error(`the state stored for ${series} is damaged, or has an unknown format version`),
    'damaged',
  );
}
