import type { FastifyReply, FastifyRequest } from 'fastify';
import { callbackMiddleware } from './callback-middleware.js';
import { createGuard, withAddress } from './guard.js';
import type { AddressedOptions } from './options.js';
import { releaseOnClose } from './slots.js';
import type { Verdict } from './verdict.js';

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
  return callbackMiddleware(guard, applyVerdict);
}

/** Returns whether the handler should run. */
function applyVerdict(reply: FastifyReply, { earlier, headers, rejection, finish, release }: Verdict): boolean {
  if (release) releaseOnClose(reply.raw, release);
  for (const name in earlier?.headers) reply.removeHeader(name);
  if (rejection) {
    reply.headers(rejection.headers).code(rejection.status).send(rejection.body);
    return false;
  }
  for (const name in headers) reply.header(lowerCase(name), headers[name]);
  if (finish) reply.raw.once('finish', () => finish(reply.statusCode));
  return true;
}

const lowerCaseNames = new Map<string, string>();

/**
 * Fastify keeps headers under lower-case names. Left to convert ours, it makes a new string for every response, which
 * V8 must then intern, at about 15% of the hook's time. The map holds only the names of the header styles.
 */
function lowerCase(name: string): string {
  let lower = lowerCaseNames.get(name);
  if (lower === undefined) {
    lower = name.toLowerCase();
    lowerCaseNames.set(name, lower);
  }
  return lower;
}
