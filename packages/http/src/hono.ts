import type { Context, Env, MiddlewareHandler, Next } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { createGuard } from './guard.js';
import type { MiddlewareOptions } from './options.js';
import { type Release, releaseAfter } from './slots.js';
import { lastVerdict } from './verdict.js';

export { decisionOf } from './verdict.js';

/**
 * Hono middleware. `subject` is required, since each runtime has its own way to the client's address.
 *
 * @example
 * app.use('/v1/*', rateLimit({ limiter, subject: (c) => addressKey(getConnInfo(c).remote.address) }));
 */
export function rateLimit<Subject, Name extends string, E extends Env = Env>(
  options: MiddlewareOptions<[context: Context<E>], Subject, Name>,
): MiddlewareHandler<E> {
  const guard = createGuard('rateLimit', options);
  return async (context, next) => {
    const verdict = await guard.check([context]);
    if (verdict?.rejection) {
      const { body, status, headers } = verdict.rejection;
      return context.body(body, status as ContentfulStatusCode, headers);
    }
    await (verdict?.release ? nextWithSlots(context, next, verdict.release) : next());
    // Only now is the response known, an error's included, and with it the last middleware that ran.
    for (const [name, value] of Object.entries(lastVerdict(context)?.headers ?? {})) context.header(name, value);
    return verdict?.finish?.(context.res.status);
  };
}

async function nextWithSlots(context: Context, next: Next, release: Release): Promise<void> {
  const response = await releaseAfter(context.req.raw, () => next().then(() => context.res), release);
  // Setting a response marks the context as answered, which would hide a handler that forgot to answer.
  if (response !== context.res) context.res = response;
}
