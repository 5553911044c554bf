import { isThenable } from './awaitable.js';
import { createGuard, withAddress } from './guard.js';
import type { IncomingMessage, ServerResponse } from './node-types.js';
import { type AddressedOptions, checkHandler } from './options.js';
import { internalError, type Rejection } from './rejection.js';
import { releaseOnClose } from './slots.js';
import type { Verdict } from './verdict.js';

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
export function applyVerdict(response: ServerResponse, verdict: Verdict): boolean {
  const { earlier, headers, rejection, finish, release } = verdict;
  if (release) releaseOnClose(response, release);
  // Other middleware, such as a timeout, may have answered while the store was deciding.
  if (response.headersSent) return false;
  for (const name in earlier?.headers) response.removeHeader(name);
  if (rejection) {
    send(response, rejection);
    return false;
  }
  for (const name in headers) response.setHeader(name, headers[name]);
  if (finish) response.once('finish', () => finish(response.statusCode));
  return true;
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
      // Each `await` costs a promise and a turn of the microtask queue, even for a value that is there already.
      const checked = guard.check([request, response]);
      const verdict = checked instanceof Promise ? await checked : checked;
      if (verdict !== undefined && !applyVerdict(response, verdict)) return;
      const handled = handler(request, response);
      if (isThenable(handled)) await handled;
    } catch (error) {
      guard.report(error);
      fail(response);
    }
  };
}
