import type { Decision } from '@sluicegate/core';
import { recogniseAcrossCopies } from '@sluicegate/core/internal';

type Denial = Extract<Decision, { allowed: false }>;

function reasonFor(cause: Denial | number): string {
  if (typeof cause === 'number') return `the server's limit holds for another ${cause} ms, which is past maxWait`;
  const { reason, bucket, retryAfterMs } = cause;
  if (reason === 'store-unavailable') return `the limiter's store is unavailable; try again in ${retryAfterMs} ms`;
  const state =
    reason === 'exceeds-capacity'
      ? 'cannot hold its cost, and no wait will help (exceeds-capacity)'
      : `${cause.blocked ? 'is blocked' : 'has no room'} for another ${retryAfterMs} ms, which is past maxWait`;
  return `the limiter's bucket '${bucket}' ${state}`;
}

/** A call could not go out within `maxWait`, so there is no response to return. The server has not seen it. */
export class NotSentError extends Error {
  override readonly name = 'NotSentError';
  /** The denial, if it was `limiter` that held the call back and not the server's own limit. */
  readonly decision: Denial | undefined;
  /** How long it would still have had to wait, at least. `undefined` if no wait would do. */
  readonly retryAfterMs: number | undefined;

  static {
    recogniseAcrossCopies(NotSentError, 'NotSentError');
  }

  /** It takes the limiter's denial, or the wait that the server asks for. */
  constructor(cause: Denial | number) {
    super(`The request was not sent: ${reasonFor(cause)}`);
    const isWait = typeof cause === 'number';
    this.decision = isWait ? undefined : cause;
    this.retryAfterMs = isWait ? cause : cause.retryAfterMs;
  }
}
