// One attempt of a call: `admit` waits until it may go out, and `send` sends it and reads the response.
import type { Cost, Decision } from '@sluicegate/core';
import { autoRenew, CALLS_SHARE_WORK, callHook, type RenewedSlots } from '@sluicegate/core/internal';
import { discard, MAX_PEEK_MS, withOwnBody } from './bodies.js';
import type { Call } from './call.js';
import { type AttemptCharge, refund, refundRefused, settleFrom, withCharge } from './charges.js';
import { parseRateLimit } from './headers/parse.js';
import { NotSentError } from './not-sent-error.js';
import type { Settings } from './options.js';
import type { Wait } from './pacing/queue.js';
import { type Permits, release, type Scope, type SweptMap, setPreemptible } from './pacing/scope.js';
import { forbidsRetry, mayBeRefusal, mayHaveTakenEffect, type Refusal, refusalIn, withoutRetry } from './refusal.js';
import { waitAfter } from './waits.js';

const BAD_GATEWAY = 502;

/** A call, with what the user's functions have said of it. */
export interface PlannedCall {
  readonly call: Call;
  readonly scopeName: string;
  readonly priority: number;
  readonly subject: unknown;
  readonly cost: Cost | undefined;
}

/** What lets one attempt go out. */
interface Admission {
  readonly scope: Scope;
  readonly permits: Permits;
  readonly charge?: AttemptCharge;
}

/** How an attempt ended. */
export interface AttemptResult {
  /** Ready to be returned. */
  readonly response: Response;
  /** When the call may be sent again. Absent if it must not be. */
  readonly retryAfterMs?: number;
  /** What must finish before the call goes on, such as the refund of a refused attempt, which a retry may need. */
  readonly cleanup?: Promise<unknown>;
}

/**
 * Waits for the server's limit and then for the limiter. In that order, the limiter is charged at the moment of
 * sending, and no slot is held during the server's wait. `cleanup` is that of the attempt before.
 */
export async function admit(
  { call, scopeName, subject, cost }: PlannedCall,
  wait: Wait,
  cleanup: AttemptResult['cleanup'],
  scopes: SweptMap<Scope>,
  { limiter, clock }: Settings,
): Promise<Admission | NotSentError> {
  const { priority, deadline, signal } = wait;
  for (;;) {
    const scope = scopes.get(scopeName, clock.now());
    const permits = await scope.acquire(call, wait);
    if (typeof permits === 'number') return new NotSentError(permits);
    let decision: Decision | undefined;
    if (limiter !== undefined) {
      try {
        if (cleanup !== undefined) await cleanup;
        if (scope.areValid(call, permits)) {
          const maxWait = Math.max(Math.floor(deadline - clock.now()), 0);
          setPreemptible(permits, true);
          decision = await limiter.wait(subject, { cost, maxWait, signal, priority });
          setPreemptible(permits, false);
        }
      } catch (error) {
        release(permits);
        throw error;
      }
    }
    const charge = limiter && decision?.allowed ? { limiter, decision } : undefined;
    if ((charge || !limiter) && scope.areValid(call, permits) && !signal?.aborted) return { scope, permits, charge };
    release(permits);
    if (decision?.allowed === false) return new NotSentError(decision);
    // Another call has learned of a limit or taken the permit while this one waited, so it starts again.
    if (charge) await refund(charge);
  }
}

/** Sends a call that has been refused `refusals` times, tells its scope the answer, and releases its permits. */
export async function send(
  { call, cost }: PlannedCall,
  { scope, permits, charge }: Admission,
  refusals: number,
  settings: Settings,
): Promise<AttemptResult> {
  const slots = charge && autoRenew(charge.limiter, charge.decision);
  let response: Response | undefined;
  try {
    const serial = ++scope.sent;
    response = await call.sendWith(settings.fetch);
    const now = settings.clock.now();
    const { status, headers } = response;
    const info = parseRateLimit(headers, now);
    const { quotas } = info;
    if (status === 429) scope.pauseUntil(now + MAX_PEEK_MS);
    let refusal: Refusal | undefined;
    if (settings.classify || mayBeRefusal(response)) {
      response = withOwnBody(response);
      refusal = await refusalIn(response, info, settings.classify);
    }

    let waitMs: number | undefined;
    if (refusal?.isPermanent === false) waitMs = waitAfter(refusal.text, info, refusals, settings);
    // This call is over, but the wait that was stated applies to the others.
    else if (refusal !== undefined || status >= 500) waitMs = info.retryAfterMs || undefined;
    const isSuccess = status < 400 && refusal === undefined;
    const answer = {
      headers,
      quotas,
      text: refusal?.text ?? '',
      now,
      serial,
      sentSoFar: scope.sent,
      isSuccess,
      waitMs,
    };
    // A gateway's bare failure says no more of the limit than a network error does.
    const saysNothing = status >= BAD_GATEWAY && waitMs === undefined && quotas.length === 0;
    if (!saysNothing) scope.learn(call, permits, answer, (quota) => callHook(() => settings.onLow?.(quota, call.url)));

    if (refusal === undefined) return charge ? accept(response, charge, slots, settings) : { response };
    const tookNoEffect = !mayHaveTakenEffect(call, response);
    const mayRepeat = tookNoEffect && call.isReplayable && !refusal.isPermanent && !forbidsRetry(response, info);
    return {
      response: withCharge(withoutRetry(response), charge),
      retryAfterMs: mayRepeat ? waitMs : undefined,
      cleanup: charge && Promise.all([tookNoEffect && refundRefused(charge, cost), slots?.release()]),
    };
  } catch (error) {
    const released = slots?.release();
    discard(response);
    if (!CALLS_SHARE_WORK) await released;
    throw error;
  } finally {
    release(permits);
  }
}

/** For a response that is no refusal: frees the slots when its body ends, and settles the charge. */
function accept(
  response: Response,
  charge: AttemptCharge,
  slots: RenewedSlots | undefined,
  { settle }: Settings,
): AttemptResult {
  let released: Promise<void> | undefined;
  let settled: Promise<void> | undefined;
  if (slots || settle) response = withOwnBody(response, () => (released = slots?.release()), slots?.setIdle);
  if (settle) ({ response, settled } = settleFrom(response, settle, charge));
  // On workerd the request may end with this call, and a response without a body has no end to wait at.
  const cleanup = CALLS_SHARE_WORK || response.body ? undefined : Promise.all([released, settled]);
  return { response: withCharge(response, charge), cleanup };
}
