import { recogniseAcrossCopies, sharedByCopies } from './across-copies.js';

/** A store failed, stayed silent or is full. `cause` holds what went wrong underneath. */
export class StoreError extends Error {
  override readonly name = 'StoreError';

  static {
    recogniseAcrossCopies(StoreError, 'StoreError');
  }

  constructor(cause: unknown) {
    super(`The rate-limit store failed: ${describe(cause)}`, { cause });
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
export function leavingDoubt(error: StoreError): StoreError {
  inDoubt.add(error);
  return error;
}

/** Whether the request that failed with this may have been applied all the same. */
export const leavesDoubt = (error: unknown): boolean => inDoubt.has(error as object);

const DAMAGE = 'DamagedStateError';

/** The error for state that this release cannot read. `series` is a limiter, a bucket and an algorithm. */
export function unreadableState(series: string): Error {
  const message = `the state stored for ${series} is damaged, or has an unknown format version`;
  return Object.assign(new Error(message), { name: DAMAGE });
}

/** Whether the failure is due to stored state, which no wait will mend. */
export const isDamage = ({ cause }: StoreError): boolean => (cause as Error | undefined)?.name === DAMAGE;
