import { isThenable, onAbort, show } from '@sluicegate/core/internal';
import { type AttemptResult, admit, type PlannedCall, send } from './attempt.js';
import { discard } from './bodies.js';
import { Call } from './call.js';
import { NotSentError } from './not-sent-error.js';
import { type FetchOptions, type Settings, settingsOf } from './options.js';
import { Scope, SweptMap } from './pacing/scope.js';

/** Each refusal adds this to a call's priority: enough to pass its equals, and too little to pass a higher priority. */
const PRIORITY_OF_A_REFUSAL = 2 ** -20;

/**
 * A drop-in `fetch` that slows down before it is refused, and retries when it is. When `maxAttempts` or `maxWait` runs
 * out it returns the last response, or rejects with a `NotSentError` if there is none.
 *
 * @example
 * const politeFetch = createFetch({ maxAttempts: 3, defaultRetryAfter: '60s' });
 * const response = await politeFetch('https://api.example.com/v1/projects');
 */
export function createFetch<Subject = string, Name extends string = string>(
  options: FetchOptions<Subject, Name> = {},
): typeof fetch {
  const settings = settingsOf(options as FetchOptions<unknown>);
  const scopes = new SweptMap(() => new Scope(settings));

  return async (input, init) => {
    const call = new Call(input, init);
    const bodyRead = settings.showsCalls ? call.readText() : undefined;
    if (bodyRead !== undefined) await bodyRead;
    const scopeName = checkScope(settings.scope(call));
    const priority = checkPriority(settings.priority?.(call));
    let subject = settings.limiter && settings.subject(call);
    if (isThenable(subject)) subject = await unlessAborted(subject, call.signal);
    let cost = settings.cost?.(call);
    if (isThenable(cost)) cost = await unlessAborted(cost, call.signal);
    return sendWithRetries({ call, scopeName, priority, subject, cost }, scopes, settings);
  };
}

async function sendWithRetries(plan: PlannedCall, scopes: SweptMap<Scope>, settings: Settings): Promise<Response> {
  const { clock } = settings;
  const { signal } = plan.call;
  let last: AttemptResult | undefined;
  let waitLeft = settings.maxWait;
  try {
    for (let refusals = 0; refusals < settings.maxAttempts; refusals++) {
      const deadline = clock.now() + waitLeft;
      const priority = plan.priority + refusals * PRIORITY_OF_A_REFUSAL;
      const wait = { priority, isRetry: refusals > 0, deadline, signal };
      const admission = await admit(plan, wait, last?.cleanup, scopes, settings);
      if (admission instanceof NotSentError) {
        if (last === undefined) throw admission;
        break;
      }
      waitLeft = Math.max(deadline - clock.now(), 0);
      discard(last?.response);
      last = await send(plan, admission, refusals, settings);
      if (last.retryAfterMs === undefined || last.retryAfterMs > waitLeft) break;
    }
    const { response, cleanup } = last as AttemptResult;
    await cleanup;
    // The abort may have come while the response's body was being inspected.
    signal?.throwIfAborted();
    return response;
  } catch (error) {
    discard(last?.response);
    throw error;
  }
}

/** Each promise or URL would be a scope of its own, and no call would ever be paced. */
function checkScope(name: string): string {
  if (typeof name !== 'object' || name === null) return name;
  throw new TypeError(`createFetch: scope must return a string, got ${show(name)}`);
}

function checkPriority(priority = 0): number {
  if (Number.isFinite(priority)) return priority;
  throw new TypeError(`createFetch: priority must return a finite number, got ${show(priority)}`);
}

/** An abort ends the call at once, however long a function of the user's takes. */
function unlessAborted<Value>(work: PromiseLike<Value>, signal: AbortSignal | undefined): Promise<Value> {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) reject(signal.reason);
    const stopListening = signal && onAbort(signal, () => reject(signal.reason));
    Promise.resolve(work).then(resolve, reject).finally(stopListening);
  });
}
