import { onAbort } from '../abort-listeners.js';
import { recogniseAcrossCopies } from '../sharing.js';
import { autoRenew } from './charges/auto-renew.js';
import type { Decision, Limiter, Task } from './types.js';

/** What `run` rejects with when its call is not admitted. */
export class LimitError<Name extends string = string> extends Error {
  override readonly name = 'LimitError';
  readonly decision: Extract<Decision<Name>, { allowed: false }>;

  static {
    recogniseAcrossCopies(LimitError, 'LimitError');
  }

  constructor(limiter: string, decision: Extract<Decision<Name>, { allowed: false }>) {
    super(`${limiter}: the task did not run, because ${decision.bucket} refused it (${decision.reason})`);
    this.decision = decision;
  }
}

/**
 * Calls the task of `run` and holds its slots meanwhile. `askedAt` is the `steadyTime` just before the slots were asked
 * for. The task's signal aborts with the caller's, or when a lease is lost.
 */
export async function runTask<T>(
  limiter: Limiter<unknown>,
  decision: Decision,
  task: Task<T>,
  askedAt: number,
  signal: AbortSignal | undefined,
): Promise<Awaited<T>> {
  if (!decision.allowed) throw new LimitError(limiter.name, decision);
  const end = new AbortController();
  const slots = autoRenew(limiter, decision, { askedAt, onLost: (reason) => end.abort(reason) });
  if (signal?.aborted) end.abort(signal.reason);
  const stopListening = signal && onAbort(signal, () => end.abort(signal.reason));
  try {
    return await task(decision, end.signal);
  } finally {
    stopListening?.();
    await slots?.release();
  }
}
