import { CALLS_SHARE_WORK, callHook, holdSlots } from '@sluicegate/core/internal';
import type { Admission, PlannedCall } from './admission.js';
import { discard, MAX_PEEK_MS } from './bodies.js';
import { refundRefused, settleFrom } from './charges.js';
import { withDecision } from './decision-of.js';
import { parseRateLimit } from './headers/parse.js';
import type { Settings } from './options.js';
import { forbidsRetry, mayBeRefusal, mayHaveTakenEffect, type Refusal, refusalIn } from './refusal.js';
import { withOwnBody, withoutRetry } from './responses.js';
import { waitAfter } from './waits.js';

const BAD_GATEWAY = 502;

/** How an attempt ended. */
export interface AttemptResult {
  /** Ready to be returned. */
  readonly response: Response;
  /** When the call may be sent again. `undefined` if it must not be. */
  readonly retryAfterMs: number | undefined;
  /** Settles once what the attempt hands back at once is back: a refused one's charge and slots. */
  readonly handedBack: Promise<unknown> | undefined;
}

/** Sends a call that has been refused `refusals` times, teaches its scope the answer, and ends its admission. */
export async function attempt(
  { call, cost }: PlannedCall,
  admission: Admission,
  refusals: number,
  settings: Settings,
): Promise<AttemptResult> {
  const { scope, pass, decision } = admission;
  const { clock, limiter, classify, settle } = settings;
  const slots = limiter && decision && holdSlots(limiter, decision);
  let response: Response | undefined;
  try {
    const serial = scope.countSend();
    response = await call.sendWith(settings.fetch);
    const now = clock.now();
    const { status, headers } = response;
    const info = parseRateLimit(headers, now);
    if (status === 429) scope.pauseUntil(now + MAX_PEEK_MS);
    let refusal: Refusal | undefined;
    if (classify || mayBeRefusal(response)) {
      response = withOwnBody(response);
      refusal = await refusalIn(response, info, classify);
    }

    let waitMs: number | undefined;
    if (refusal?.isHopeless === false) waitMs = waitAfter(refusal, info, refusals, settings);
    // This call is over, but the wait that was stated holds for the others.
    else if (refusal !== undefined || status >= 500) waitMs = info.retryAfterMs || undefined;
    const isSuccess = status < 400 && refusal === undefined;
    const answer = { headers, quotas: info.quotas, text: refusal?.text ?? '', now, serial, isSuccess, waitMs };
    // A gateway's bare failure says no more of the limit than a network error does.
    const saysNothing = status >= BAD_GATEWAY && waitMs === undefined && info.quotas.length === 0;
    if (!saysNothing) scope.learn(pass, answer, (quota) => callHook(() => settings.onLow?.(quota, call.url)));

    if (refusal === undefined) {
      let released: Promise<void> | undefined;
      const onEnd = (): unknown => {
        released = slots?.release();
        return released;
      };
      if (slots || settle) response = withOwnBody(response, onEnd, slots?.setIdle);
      let settled: Promise<void> | undefined;
      if (settle && limiter && decision) ({ response, settled } = settleFrom(response, settle, limiter, decision));
      // On workerd the request may end with this call, and a response without a body has no end to wait at.
      const handedBack = CALLS_SHARE_WORK || response.body ? undefined : Promise.all([released, settled]);
      return { response: withDecision(response, limiter, decision), retryAfterMs: undefined, handedBack };
    }
    const tookNoEffect = !mayHaveTakenEffect(call, response);
    const mayRepeat = tookNoEffect && call.isReplayable && !refusal.isHopeless && !forbidsRetry(response, info);
    return {
      response: withDecision(withoutRetry(response), limiter, decision),
      retryAfterMs: mayRepeat ? waitMs : undefined,
      handedBack:
        limiter && decision && Promise.all([tookNoEffect && refundRefused(limiter, decision, cost), slots?.release()]),
    };
  } catch (error) {
    const released = slots?.release();
    discard(response);
    if (!CALLS_SHARE_WORK) await released;
    throw error;
  } finally {
    scope.leave(pass);
  }
}
