import type { DefaultContext, DefaultState, Middleware, ParameterizedContext } from 'koa';
import { createGuard } from './guard.js';
import { prepare } from './node-response.js';
import { type AddressedOptions, asFailure } from './options.js';
import { lastOutcome, responseHeaders } from './outcome.js';
import { noteAnswer, onClose } from './slots.js';

export { decisionOf } from './outcome.js';

/**
 * Koa middleware. The default subject is `ctx.ip`, which follows the app's `proxy` and `maxIpsCount` settings.
 *
 * @example
 * app.use(rateLimit({ limiter, subject: (ctx) => ctx.state.user.id }));
 */
export function rateLimit<Subject, Name extends string, State = DefaultState, Custom = DefaultContext>(
  options: AddressedOptions<[context: ParameterizedContext<State, Custom>], Subject, Name>,
): Middleware<State, Custom> {
  const guard = createGuard('rateLimit', options, {
    address: { read: (context) => context.ip, advice: "set Koa's proxy and maxIpsCount, or give a subject" },
    onLeave: ([context], listener) => onClose(context.res, listener),
  });
  return async (context, next) => {
    try {
      const checked = guard.checkOnce([context]);
      const outcome = checked instanceof Promise ? await checked : checked;
      if (outcome !== undefined && !prepare(outcome, context.res)) context.respond = false;
      else if (outcome?.rejection === undefined) await next();
      else {
        const { status, headers, body } = outcome.rejection;
        // Unless Koa itself is told the status, setting a body makes it 200.
        context.status = status;
        if (outcome.respond) await outcome.respond();
        else {
          context.set('Content-Type', headers['Content-Type']);
          context.body = body;
        }
      }
    } catch (thrown) {
      keepHeaders(context);
      throw asFailure(thrown);
    } finally {
      // The handler has answered, but Koa may write nothing to a client that has gone.
      if (context.respond !== false) noteAnswer(context.res);
    }
  };
}

/**
 * Koa removes a response's headers before it answers an error, and has no hook after that, so this wraps `res.end` to
 * set ours again. Koa would send `error.headers`, but that field may be an SDK's own, and requests may share an error.
 */
function keepHeaders(context: ParameterizedContext<unknown, unknown>): void {
  const { res } = context;
  const { end } = res;
  res.end = (...args: unknown[]) => {
    const headers = res.headersSent ? undefined : responseHeaders(lastOutcome(context));
    for (const name in headers) if (!res.hasHeader(name)) res.setHeader(name, headers[name]);
    return Reflect.apply(end, res, args);
  };
}
