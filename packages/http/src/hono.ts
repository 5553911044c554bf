import { CALLS_SHARE_WORK, type HeldSlots } from '@sluicegate/core/internal';
import type { Context, Env, MiddlewareHandler, Next } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { isResponse, withHeaders } from './fetch-response.js';
import { holdForHandler, onFetchLeave } from './fetch-slots.js';
import { createGuard } from './guard.js';
import type { MiddlewareOptions } from './options.js';
import type { Rejection } from './rejection.js';
import { lastVerdict, type Verdict } from './verdict.js';
import { type HeaderWriter, headersDue, refusalHeaders, STALE_HEADERS, writeHeaders } from './writer.js';

export { decisionOf } from './verdict.js';

const writer: HeaderWriter<Context> = {
  setHeader: (context, name, value) => context.header(name, value),
  removeHeader: (context, name) => context.header(name, undefined),
};

/**
 * Hono middleware. `subject` is required, since each runtime has its own way to the client's address.
 *
 * @example
 * app.use('/v1/*', rateLimit({ limiter, subject: (c) => addressKey(getConnInfo(c).remote.address) }));
 */
export function rateLimit<Subject, Name extends string, E extends Env = Env>(
  options: MiddlewareOptions<[context: Context<E>], Subject, Name>,
): MiddlewareHandler<E> {
  const guard = createGuard('rateLimit', options, ([context], listener) =>
    onFetchLeave(context.req.raw, platformArgsOf(context), listener),
  );
  return async (context, next) => {
    const checked = guard.checkOnce([context]);
    const verdict = checked instanceof Promise ? await checked : checked;
    if (verdict === undefined) return next();
    // Set ahead, the headers go into what `c.json` and its like build. Set afterwards, each costs a copy of the response.
    writeHeaders(writer, context, verdict);
    if (verdict.rejection) return refuse(context, verdict.rejection, verdict.respond);
    await (verdict.slots ? nextWithSlots(context, next, verdict.slots) : next());
    // Only now is the response known, an error's included, and with it the last middleware that ran.
    ensureHeaders(context, headersDue(lastVerdict(context)));
    if (verdict.finish && !context.req.raw.signal.aborted) await verdict.finish(context.res.status);
  };
}

async function refuse(context: Context, rejection: Rejection, respond: Verdict['respond']): Promise<void> {
  const status = rejection.status as ContentfulStatusCode;
  context.status(status);
  // What `respond` sets must stay. Without one the removal comes last, where reading `res` costs no second response.
  if (respond !== undefined) removeStaleHeaders(context);
  const responded = await respond?.();
  if (isResponse(responded)) context.res = withHeaders(responded, refusalHeaders(rejection));
  else if (!context.finalized) context.res = context.body(rejection.body, status, rejection.headers);
  if (respond === undefined) removeStaleHeaders(context);
  ensureHeaders(context, refusalHeaders(rejection));
}

/** Before Hono 4.8, `header` does not reach what earlier middleware has set on `res`. */
function removeStaleHeaders(context: Context): void {
  for (const name of STALE_HEADERS) context.res.headers.delete(name);
}

/** A response that was not built through the context lacks the headers that were set ahead. */
function ensureHeaders(context: Context, headers: Verdict['headers']): void {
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

async function nextWithSlots(context: Context, next: Next, slots: HeldSlots): Promise<void> {
  const respond = (): Promise<Response | undefined> => next().then(() => (context.finalized ? context.res : undefined));
  const response = await holdForHandler(context.req.raw, platformArgsOf(context), respond, slots);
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
