import type { Awaitable } from './awaitable.js';
import { isResponse, isThrownAnswer, toResponse, withHeaders } from './fetch-response.js';
import { holdForHandler, onFetchLeave } from './fetch-slots.js';
import { createGuard } from './guard.js';
import { checkHandler, type MiddlewareOptions } from './options.js';
import { internalError, type Rejection } from './rejection.js';
import { lastVerdict, type Verdict } from './verdict.js';
import { refusalHeaders } from './writer.js';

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
  const guard = createGuard('limitFetch', options, (args, listener) => onFetchLeave(args[0], args, listener));
  checkHandler('limitFetch', handler);
  return async (...args) => {
    const request = args[0];
    let verdict: Verdict | undefined;
    try {
      // Anyone can pass one `Request` many times, as tests do, and each is a call. A rewrite makes a new one anyway.
      const checked = guard.check(args);
      verdict = checked instanceof Promise ? await checked : checked;
    } catch (error) {
      if (isThrownAnswer(error)) throw error;
      guard.report(error);
      return withHeaders(toResponse(internalError()), lastVerdict(request)?.headers);
    }
    if (verdict?.rejection) return refusal(verdict.rejection, await verdict.respond?.());
    const result = await (verdict?.slots
      ? holdForHandler(request, args, () => handler(...args), verdict.slots)
      : handler(...args));
    if (!isResponse(result)) return result;
    if (verdict?.finish && !request.signal.aborted) await verdict.finish(result.status);
    return withHeaders(result, lastVerdict(request)?.headers);
  };
}

function refusal(rejection: Rejection, responded: unknown): Response {
  return isResponse(responded) ? withHeaders(responded, refusalHeaders(rejection)) : toResponse(rejection);
}
