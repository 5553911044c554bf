import { CALLS_SHARE_WORK, type RenewedSlots } from '@sluicegate/core/internal';
import type { Context, Env, MiddlewareHandler, Next } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { isResponse, withHeaders } from './fetch-response.js';
import { createGuard } from './guard.js';
import type { HeaderValues } from './headers.js';
import type { MiddlewareOptions } from './options.js';
import { lastOutcome, type Outcome, responseHeaders } from './outcome.js';
import { type Rejection, STALE_HEADERS } from './rejection.js';
import { onFetchLeave, runWithSlots } from './slots.js';

export { decisionOf } from './outcome.js';

/**
 * Hono middleware. `subject` is required, since each runtime has its own way to the client's address.
 *
 * @example
 * app.use('/v1/*', rateLimit({ limiter, subject: (c) => addressKey(getConnInfo(c).remote.address) }));
 */
export function rateLimit<Subject, Name extends string, E extends Env = Env>(
  options: MiddlewareOptions<[context: Context<E>], Subject, Name>,
): MiddlewareHandler<E> {
  const guard = createGuard('rateLimit', options, {
    onLeave: ([context], listener) => onFetchLeave(context.req.raw, platformArgsOf(context), listener),
  });
  return async (context, next) => {
    const checked = guard.checkOnce([context]);
    const outcome = checked instanceof Promise ? await checked : checked;
    if (outcome === undefined) return next();
    // Set now, the headers go into what `c.json` and its like build. Set later, each would cost a copy of the response.
    const headers = responseHeaders(outcome);
    for (const name in outcome.earlier?.headers) context.header(name, undefined);
    for (const name in headers) context.header(name, headers[name]);
    if (outcome.rejection) return refuse(context, outcome.rejection, outcome.respond, headers);
    await (outcome.slots ? nextWithSlots(context, next, outcome.slots) : next());
    // Later middleware may have changed the headers, and an error handler may have made the response.
    ensureHeaders(context, responseHeaders(lastOutcome(context)));
    if (outcome.refund && !context.req.raw.signal.aborted) await outcome.refund(context.res.status);
  };
}

async function refuse(
  context: Context,
  rejection: Rejection,
  respond: Outcome['respond'],
  headers: HeaderValues | undefined,
): Promise<void> {
  const status = rejection.status as ContentfulStatusCode;
  context.status(status);
  for (const name of STALE_HEADERS) context.header(name, undefined);
  // The headers that `respond` sets must stay. Without `respond` the removal comes last, when `res` exists already.
  if (respond !== undefined) removeStaleHeaders(context);
  const responded = await respond?.();
  if (isResponse(responded)) context.res = withHeaders(responded, headers);
  else if (!context.finalized) context.res = context.body(rejection.body, status, rejection.headers);
  if (respond === undefined) removeStaleHeaders(context);
  ensureHeaders(context, headers);
}

/** Before Hono 4.8, `header` does not reach what earlier middleware has set on `res`. */
function removeStaleHeaders(context: Context): void {
  for (const name of STALE_HEADERS) context.res.headers.delete(name);
}

/** A response that was not built through the context lacks the headers that were set before the handler. */
function ensureHeaders(context: Context, headers: HeaderValues | undefined): void {
  for (const name in headers) {
    if (context.res.headers.get(name) === headers[name]) continue;
    replaceResponse(context, withHeaders(context.res, headers));
    return;
  }
}

function replaceResponse(context: Context, response: Response): void {
  // Setting a response marks the context as answered, which would hide a handler that forgot to answer.
  if (!context.finalized || response === context.res) return;
  // Otherwise Hono would lay the old response's headers over the new one's.
  context.res = undefined;
  context.res = response;
}

async function nextWithSlots(context: Context, next: Next, slots: RenewedSlots): Promise<void> {
  const handler = (): Promise<Response | undefined> => next().then(() => (context.finalized ? context.res : undefined));
  const response = await runWithSlots(context.req.raw, platformArgsOf(context), handler, slots);
  if (response !== undefined) replaceResponse(context, response);
}

/** Node's response is in `env`. Hono throws when workerd's context is missing, as in `app.request`. */
function platformArgsOf(context: Context): unknown[] {
  try {
    return CALLS_SHARE_WORK ? [context.env] : [context.executionCtx];
  } catch {
    return [];
  }
}
