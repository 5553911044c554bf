import type { Request, RequestHandler, Response } from 'express';
import { callbackMiddleware } from './callback-middleware.js';
import { createGuard, withAddress } from './guard.js';
import { applyVerdict } from './node.js';
import type { AddressedOptions } from './options.js';

export { decisionOf } from './verdict.js';

/**
 * Express middleware. The default subject is `req.ip`, which follows the app's `trust proxy` setting.
 *
 * @example
 * app.use('/v1', rateLimit({ limiter, subject: (req) => authenticate(req) }));
 */
export function rateLimit<Subject, Name extends string>(
  options: AddressedOptions<[request: Request, response: Response], Subject, Name>,
): RequestHandler {
  const guard = createGuard(
    'rateLimit',
    withAddress(options, (request) => request.ip),
  );
  return callbackMiddleware(guard, applyVerdict);
}
