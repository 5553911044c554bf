import type { DefaultContext, DefaultState, Middleware, ParameterizedContext } from 'koa';
import { createAddressedGuard } from './guard.js';
import { nodeWriter } from './node-writer.js';
import { type AddressedOptions, asFailure } from './options.js';
import { noteAnswer, onClose } from './slots.js';
import { lastVerdict } from './verdict.js';
import { headersDue, prepare, refuse, type Writer } from './writer.js';

export { decisionOf } from './verdict.js';

const writer: Writer<ParameterizedContext<unknown, unknown>> = {
  rawOf: (context) => context.res,
  setHeader: (context, name, value) => context.res.setHeader(name, value),
  removeHeader: (context, name) => nodeWriter.removeHeader(context.res, name),
  send(context, { headers, body }) {
    context.set('Content-Type', headers['Content-Type']);
    context.body = body;
  },
};

/**
 * Koa middleware. The default subject is `ctx.ip`, which follows the app's `proxy` and `maxIpsCount` settings.
 *
 * @example
 * app.use(rateLimit({ limiter, subject: (ctx) => ctx.state.user.id }));
 */
export function rateLimit<Subject, Name extends string, State = DefaultState, Custom = DefaultContext>(
  options: AddressedOptions<[context: ParameterizedContext<State, Custom>], Subject, Name>,
): Middleware<State, Custom> {
  const guard = createAddressedGuard('rateLimit', options, {
    addressOf: (context) => context.ip,
    advice: "set Koa's proxy and maxIpsCount, or give a subject",
    onLeave: ([context], listener) => onClose(context.res, listener),
  });
  return async (context, next) => {
    try {
      const checked = guard.checkOnce([context]);
      const verdict = checked instanceof Promise ? await checked : checked;
      const step = verdict === undefined ? 'run' : prepare(writer, context, verdict);
      if (step === 'run') await next();
      else if (step === 'nothing') context.respond = false;
      else if (verdict?.rejection) {
        // Unless Koa itself is told the status, setting a body makes it 200.
        context.status = verdict.rejection.status;
        await refuse(writer, context, verdict);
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
 * Koa strips a response's headers before it answers an error, so ours are set again as the response ends. They do not go
 * in the error's `headers`, which may be an SDK's own, or be shared by other requests.
 */
function keepHeaders(context: ParameterizedContext<unknown, unknown>): void {
  const { res } = context;
  const { end } = res;
  res.end = (...args: unknown[]) => {
    const headers = res.headersSent ? undefined : headersDue(lastVerdict(context));
    for (const name in headers) if (!res.hasHeader(name)) res.setHeader(name, headers[name]);
    return Reflect.apply(end, res, args);
  };
}
