import type { Cost, Decision } from '@sluicegate/core';
import type { Call } from './call.js';
import { refund } from './charges.js';
import { NotSentError } from './not-sent-error.js';
import type { Settings } from './options.js';
import type { TurnRequest } from './pacing/queue.js';
import type { Pass, Scope } from './pacing/scope.js';
import type { SweptMap } from './pacing/swept-map.js';

/** A call, with what the user's functions have said of it. */
export interface PlannedCall {
  readonly call: Call;
  readonly scopeName: string;
  readonly subject: unknown;
  readonly cost: Cost | undefined;
}

/** An attempt that is waiting to go out. */
export interface PendingAttempt extends TurnRequest {
  /** Settles once the attempt before it has handed back its charge, which this one may need. */
  readonly handedBack: Promise<unknown> | undefined;
}

/** What lets one attempt go out. */
export interface Admission {
  readonly scope: Scope;
  readonly pass: Pass;
  readonly decision: Decision | undefined;
}

/**
 * Waits for a turn in the scope and then for the limiter. In that order, the limiter is charged at the moment of
 * sending, and no slot is held during the server's wait.
 */
export async function admit(
  { call, scopeName, subject, cost }: PlannedCall,
  request: PendingAttempt,
  scopes: SweptMap<Scope>,
  { limiter, clock }: Settings,
): Promise<Admission | NotSentError> {
  const { priority, deadline, signal, handedBack } = request;
  for (;;) {
    const scope = scopes.get(scopeName, clock.now());
    const pass = await scope.enter(call, request);
    if (typeof pass === 'number') return new NotSentError(pass);
    let decision: Decision | undefined;
    let isStillHeld = true;
    try {
      if (handedBack !== undefined) await handedBack;
      if (limiter !== undefined && scope.honours(pass)) {
        const maxWait = Math.max(Math.floor(deadline - clock.now()), 0);
        const endLoan = scope.lend(pass, priority);
        try {
          decision = await limiter.wait(subject, { cost, maxWait, signal, priority });
        } finally {
          isStillHeld = endLoan();
        }
      }
    } catch (error) {
      scope.leave(pass);
      throw error;
    }
    const isCharged = limiter === undefined || decision?.allowed;
    if (isCharged && isStillHeld && scope.honours(pass) && !signal?.aborted) return { scope, pass, decision };
    scope.leave(pass);
    if (decision?.allowed === false) return new NotSentError(decision);
    // Another call has learned of a limit or taken the turn while this one waited, so it starts again.
    if (limiter && decision) await refund(limiter, decision);
  }
}
