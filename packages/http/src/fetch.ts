import type { Awaitable } from './awaitable.js';
import { createGuard } from './guard.js';
import { checkHandler, type MiddlewareOptions } from './options.js';
import { internalError, type Rejection } from './rejection.js';
import { releaseAfter } from './slots.js';
import { lastVerdict, type Verdict } from './verdict.js';

export function toResponse({ body, status, headers }: Rejection): Response {
  return new Response(body, { status, headers });
}

/**
 * Guards a Fetch-style handler, as used by Bun, Deno, Cloudflare Workers and Next.js. Further arguments pass through.
 * If the handler or an option's function throws, the answer is a 500 and the error goes to `onError`.
 *
 * @example
 * export default { fetch: limitFetch({ limiter, subject: apiKeyOf }, () => new Response('hello')) };
 */
export function limitFetch<Subject, Name extends string, Req extends Request = Request, Rest extends unknown[] = []>(
  options: MiddlewareOptions<[request: Req, ...rest: Rest], Subject, Name>,
  handler: (request: Req, ...rest: Rest) => Awaitable<Response>,
): (request: Req, ...rest: Rest) => Promise<Response> {
  const guard = createGuard('limitFetch', options);
  checkHandler('limitFetch', handler);
  return async (request, ...rest) => {
    let verdict: Verdict | undefined;
    let response: Response;
    try {
      verdict = await guard.check([request, ...rest]);
      if (verdict?.rejection) response = toResponse(verdict.rejection);
      else if (verdict?.release)
        response = await releaseAfter(request, () => handler(request, ...rest), verdict.release);
      else response = await handler(request, ...rest);
    } catch (error) {
      guard.report(error);
      response = toResponse(internalError());
    }
    await verdict?.finish?.(response.status);
    const headers = Object.entries(lastVerdict(request)?.headers ?? {});
    // An upgrade, or a network error, cannot be built anew.
    if (headers.length === 0 || response.status < 200) return response;
    // The headers of a redirect, or of what fetch returned, are immutable.
    const copy = new Response(response.body, response);
    for (const [name, value] of headers) copy.headers.set(name, value);
    return copy;
  };
}
