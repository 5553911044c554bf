/** A store failed, stayed silent or is full. `cause` holds what went wrong underneath. */
export class StoreError extends Error {
  override readonly name = 'StoreError';

  constructor(cause: unknown) {
    super(`The rate-limit store failed: ${describe(cause)}`, { cause });
  }
}

function describe(cause: unknown): string {
  // Node reports a refused connection to a dual-stack host as an AggregateError with no message.
  if (cause instanceof AggregateError && !cause.message) return describe(cause.errors[0]);
  return cause instanceof Error ? cause.message : String(cause);
}

/** The error for state that this release cannot read. `series` is a limiter, a bucket and an algorithm. */
export function unreadableState(series: string): Error {
  return new Error(`the state stored for ${series} is damaged, or has an unknown format version`);
}
