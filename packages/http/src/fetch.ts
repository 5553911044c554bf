import type { Awaitable } from './awaitable.js';
import { failureResponse, isResponse, toResponse, withHeaders } from './fetch-response.js';
import { createGuard } from './guard.js';
import { checkHandler, type MiddlewareOptions } from './options.js';
import { lastOutcome, type Outcome, responseHeaders } from './outcome.js';
import { onFetchLeave, runWithSlots } from './slots.js';

/**
 * Guards a Fetch-style handler, as used by Bun, Deno, Cloudflare Workers and Next.js. Further arguments pass through.
 * What the handler or `respond` throws is rethrown, and a result that is not a `Response` is returned as it is.
 * If another option's function fails, the answer is a 500 and the error goes to `onError`.
 *
 * @example
 * export default { fetch: limitFetch({ limiter, subject: apiKeyOf }, () => new Response('hello')) };
 */
export function limitFetch<
  Subject,
  Name extends string,
  Req extends Request = Request,
  Rest extends unknown[] = [],
  Result = Response,
>(
  options: MiddlewareOptions<[request: Req, ...rest: Rest], Subject, Name>,
  handler: (request: Req, ...rest: Rest) => Awaitable<Result>,
): (request: Req, ...rest: Rest) => Promise<Result | Response> {
  const guard = createGuard('limitFetch', options, {
    onLeave: (args, listener) => onFetchLeave(args[0], args, listener),
  });
  checkHandler('limitFetch', handler);
  return async (...args) => {
    const request = args[0];
    let outcome: Outcome | undefined;
    try {
      // Not `checkOnce`: tests pass one `Request` many times, and a rewrite makes a new `Request` anyway.
      const checked = guard.check(args);
      outcome = checked instanceof Promise ? await checked : checked;
    } catch (error) {
      return withHeaders(failureResponse(error, guard.report), lastOutcome(request)?.headers);
    }
    if (outcome?.rejection) {
      const responded = await outcome.respond?.();
      return isResponse(responded) ? withHeaders(responded, responseHeaders(outcome)) : toResponse(outcome.rejection);
    }
    const result = await (outcome?.slots
      ? runWithSlots(request, args, () => handler(...args), outcome.slots)
      : handler(...args));
    if (!isResponse(result)) return result;
    if (outcome?.refund && !request.signal.aborted) await outcome.refund(result.status);
    return withHeaders(result, lastOutcome(request)?.headers);
  };
}
