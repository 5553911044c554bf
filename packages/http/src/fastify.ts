import type { FastifyReply, FastifyRequest } from 'fastify';
import { createGuard, withAddress } from './guard.js';
import { type AddressedOptions, asFailure } from './options.js';

export { decisionOf } from './verdict.js';

/**
 * A Fastify hook, for `onRequest`, or for `preHandler` when the subject or cost needs the body.
 * The default subject is `request.ip`, which follows the server's `trustProxy` setting.
 *
 * @example
 * app.addHook('onRequest', rateLimit({ limiter }));
 */
export function rateLimit<Subject, Name extends string>(
  options: AddressedOptions<[request: FastifyRequest, reply: FastifyReply], Subject, Name>,
): (request: FastifyRequest, reply: FastifyReply, done: (error?: Error) => void) => void {
  const guard = createGuard(
    'rateLimit',
    withAddress(options, (request) => request.ip),
  );
  // With a callback, the handler cannot run after a rejection, even if the client leaves before it is sent.
  return (request, reply, done) => {
    guard.check(request, reply).then(
      (verdict) => {
        if (verdict === undefined) return done();
        const { rejection, headers, replaces, finish } = verdict;
        for (const name of replaces) reply.removeHeader(name);
        reply.headers(headers);
        if (finish) reply.raw.once('finish', () => finish(reply.statusCode));
        if (rejection) reply.code(rejection.status).send(rejection.body);
        else done();
      },
      (error) => done(asFailure(error)),
    );
  };
}
