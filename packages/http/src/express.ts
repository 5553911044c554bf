import type { NextFunction, Request, Response } from 'express';
import { callbackMiddleware } from './callback-middleware.js';
import { createGuard } from './guard.js';
import { prepare, sendBody } from './node-response.js';
import type { AddressedOptions } from './options.js';
import { onClose } from './slots.js';

export { decisionOf } from './outcome.js';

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
  const guard = createGuard('rateLimit', options, {
    address: { read: (request) => request.ip, advice: "set Express's 'trust proxy' to the proxy, or give a subject" },
    onLeave: ([, response], listener) => onClose(response, listener),
  });
  return callbackMiddleware<Request, Response>(guard, {
    prepare,
    refuse: (rejection, respond, response, next) => (respond ? respond(next) : sendBody(rejection, response)),
  }) as Middleware;
}
