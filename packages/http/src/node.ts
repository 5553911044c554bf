import { createGuard, type Verdict, withAddress } from './guard.js';
import type { IncomingMessage, ServerResponse } from './node-types.js';
import { type AddressedOptions, checkHandler } from './options.js';
import { internalError, type Rejection } from './rejection.js';

export function send(response: ServerResponse, { status, headers, body }: Rejection): void {
  response.statusCode = status;
  for (const name in headers) response.setHeader(name, headers[name]);
  response.end(body);
}

/** Ends a response whose handler threw. */
export function fail(response: ServerResponse): void {
  if (response.headersSent) response.destroy();
  else {
    response.removeHeader('Content-Length');
    send(response, internalError());
  }
}

/** Returns whether the handler should run. */
export function applyVerdict(response: ServerResponse, verdict: Verdict | undefined): boolean {
  if (verdict === undefined) return true;
  // Other middleware, such as a timeout, may have answered while the store was deciding.
  if (response.headersSent) return false;
  const { rejection, headers, replaces, finish } = verdict;
  for (const name of replaces) response.removeHeader(name);
  if (rejection) send(response, rejection);
  else for (const name in headers) response.setHeader(name, headers[name]);
  if (finish) response.once('finish', () => finish(response.statusCode));
  return rejection === undefined;
}

/**
 * Guards a `node:http` request listener. The default subject is the socket's address.
 * If the handler or an option's function throws, the answer is a 500 and the error goes to `onError`.
 *
 * @example
 * createServer(limitNode({ limiter }, (request, response) => response.end('hello')));
 */
export function limitNode<
  Subject,
  Name extends string,
  Req extends IncomingMessage = IncomingMessage,
  Res extends ServerResponse = ServerResponse,
>(
  options: AddressedOptions<[request: Req, response: Res], Subject, Name>,
  handler: (request: Req, response: Res) => unknown,
): (request: Req, response: Res) => Promise<void> {
  const guard = createGuard(
    'limitNode',
    withAddress(options, (request) => request.socket.remoteAddress),
  );
  checkHandler('limitNode', handler);
  return async (request, response) => {
    try {
      if (applyVerdict(response, await guard.check(request, response))) await handler(request, response);
    } catch (error) {
      guard.report(error);
      fail(response);
    }
  };
}
