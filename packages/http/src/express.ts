import type { NextFunction, Request, Response } from 'express';
import { callbackMiddleware } from './callback-middleware.js';
import { createAddressedGuard } from './guard.js';
import { nodeWriter } from './node-writer.js';
import type { AddressedOptions } from './options.js';
import { onClose } from './slots.js';
import { refuse } from './writer.js';

export { decisionOf } from './verdict.js';

/** With `RequestHandler`, a route's other handlers would lose the types of its parameters. */
type Middleware = <Params>(request: Request<Params>, response: Response, next: NextFunction) => void;

/**
 * Express middleware. The default subject is `req.ip`, which follows the app's `trust proxy` setting.
 *
 * @example
 * app.use('/v1', rateLimit({ limiter, subject: (req) => authenticate(req) }));
 */
export function rateLimit<Subject, Name extends string>(
  options: AddressedOptions<
    [request: Request, response: Response],
    Subject,
    Name,
    [request: Request, response: Response, next: NextFunction]
  >,
): Middleware {
  const guard = createAddressedGuard('rateLimit', options, {
    addressOf: (request) => request.ip,
    advice: "set Express's 'trust proxy' to the proxy, or give a subject",
    onLeave: ([, response], listener) => onClose(response, listener),
  });
  return callbackMiddleware<Request, Response>(guard, nodeWriter, (response, verdict, next) =>
    refuse(nodeWriter, response, verdict, next),
  ) as Middleware;
}
