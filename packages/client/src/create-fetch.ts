import { callHook, holdSlots } from '@sluicegate/core/internal';
import { type Call, captureCall } from './call.js';
import { type FetchOptions, NotSentError, settingsOf } from './options.js';
import { type Pacer, Pacers } from './pacer.js';
import { parseRateLimit, type Quota, type RateLimitInfo } from './parse.js';
import { isRefusal, resetWait } from './refusal.js';
import { releaseAtEnd } from './slots.js';

/**
 * A drop-in `fetch` that slows down before it is refused, and retries when it is.
 * When `maxAttempts` or `maxWait` runs out it returns the last response.
 *
 * @example
 * const politeFetch = createFetch({ maxAttempts: 3, defaultRetryAfter: '60s' });
 * const response = await politeFetch('https://api.example.com/v1/projects');
 */
export function createFetch<Subject = string>(options: FetchOptions<Subject> = {}): typeof fetch {
  const settings = settingsOf(options);
  const { clock, limiter, slowBelow, lowBelow, fetch: send } = settings;
  const pacers = new Pacers(clock);

  /** A time of 0, or in the past, is no reason to ask again at once. */
  function waitAfter(info: RateLimitInfo, refusals: number): number {
    const told = info.retryAfterMs ?? settings.defaultRetryAfter ?? resetWait(info);
    return told || settings.backoff * 2 ** refusals + Math.floor(Math.random() * (settings.jitter + 1));
  }

  /** Sends one attempt and learns from its response. */
  async function attempt(
    call: Call,
    { budget }: Pacer,
    ticket: number,
    refusals: number,
  ): Promise<[Response, refused: boolean]> {
    const response = await send(...call.attempt());
    const info = parseRateLimit(response.headers, clock.now());
    const refused = await isRefusal(response, info);
    const onLow = (quota: Quota): void => callHook(() => settings.onLow?.(quota, call.url));
    if (refused) budget.refused(clock.now() + waitAfter(info, refusals));
    else budget.answered(ticket, info.quotas, clock.now(), { slowBelow, lowBelow, onLow });
    return [response, refused];
  }

  return async (input, init) => {
    const call = captureCall(input, init);
    const { signal } = call;
    const scope = settings.scope(call);
    let last: Response | undefined;
    let waitLeft = settings.maxWait;
    for (let refusals = 0; ; ) {
      const pacer = pacers.for(scope);
      const deadline = clock.now() + waitLeft;
      const timeLeft = (): number => Math.max(Math.floor(deadline - clock.now()), 0);
      let ticket: number | undefined;
      let release: (() => void) | undefined;
      try {
        ticket = await pacer.take({ refusals, deadline, signal });
        if (ticket === undefined && last !== undefined) return last;
        // With no response to return, a call that cannot wait its turn lets the server decide.
        ticket ??= pacer.budget.send(clock.now());
        const decision = await limiter?.wait(settings.subject(call), { maxWait: timeLeft(), signal });
        if (decision?.allowed === false) {
          if (last !== undefined) return last;
          throw new NotSentError(decision);
        }
        waitLeft = timeLeft();
        const { blockedUntil } = pacer.budget;
        if (decision !== undefined && blockedUntil > clock.now() && blockedUntil <= deadline) {
          // Another call was refused while this one waited for the limiter.
          await limiter?.refund(decision);
          continue;
        }
        discard(last);
        release = limiter && decision && holdSlots(limiter, decision);
        const [response, refused] = await attempt(call, pacer, ticket, refusals);
        if (!refused) return release ? releaseAtEnd(response, release) : response;
        release?.();
        if (++refusals >= settings.maxAttempts || !mayRepeat(call, response)) return response;
        last = response;
      } catch (error) {
        release?.();
        discard(last);
        throw error;
      } finally {
        // After this turn of the loop, so that a retry is in line before anyone else is let out.
        if (ticket !== undefined) queueMicrotask(() => pacer.done());
      }
    }
  };
}

function mayRepeat({ replayable, method }: Call, response: Response): boolean {
  // After a redirect, it was another request that was refused, and the first may have taken effect.
  const tookEffect = response.redirected && method !== 'GET' && method !== 'HEAD';
  return replayable && !tookEffect && response.headers.get('x-should-retry') !== 'false';
}

/** Frees the connection of a response that nobody will read. */
function discard(response: Response | undefined): void {
  response?.body?.cancel().catch(() => {});
}
