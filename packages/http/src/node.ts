import { createGuard, type Verdict, withAddress } from './guard.js';
import { type AddressedOptions, checkHandler } from './options.js';
import { internalError, type Rejection } from './rejection.js';

/** What the adapters need of an `IncomingMessage`. */
export interface NodeRequest {
  readonly method?: string | undefined;
  readonly url?: string | undefined;
  readonly headers: Record<string, string | string[] | undefined>;
  readonly socket: { readonly remoteAddress?: string | undefined };
}

/** What the adapters need of a `ServerResponse`. */
export interface NodeResponse {
  statusCode: number;
  readonly headersSent: boolean;
  setHeader(name: string, value: string): unknown;
  removeHeader(name: string): void;
  once(event: 'finish', listener: () => void): unknown;
  end(body: string): unknown;
  destroy(): unknown;
}

export function send(response: NodeResponse, { status, headers, body }: Rejection): void {
  response.statusCode = status;
  for (const name in headers) response.setHeader(name, headers[name]);
  response.end(body);
}

/** Ends a response whose handler threw. */
export function fail(response: NodeResponse): void {
  if (response.headersSent) response.destroy();
  else {
    response.removeHeader('Content-Length');
    send(response, internalError());
  }
}

/** Returns whether the handler should run. */
export function applyVerdict(response: NodeResponse, verdict: Verdict | undefined): boolean {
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
export function limitNode<Subject, Name extends string, Req extends NodeRequest, Res extends NodeResponse>(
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
