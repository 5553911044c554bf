import { isThenable } from '@sluicegate/core/internal';
import type { AddressSource } from './address.js';
import { createGuard } from './guard.js';
import { fail, prepare, sendBody } from './node-response.js';
import type { Http2ServerRequest, Http2ServerResponse, IncomingMessage, ServerResponse } from './node-types.js';
import { type AddressedOptions, checkHandler } from './options.js';
import type { Outcome } from './outcome.js';
import { onClose } from './slots.js';

export const socketAddress: AddressSource<IncomingMessage | Http2ServerRequest> = {
  read: (request) => request.socket.remoteAddress,
  advice: 'give a subject that reads the address from your proxy',
};

/** What a listener returns when nothing had to wait. */
const DONE = /* @__PURE__ */ Promise.resolve();

/**
 * Guards a `node:http` or `node:http2` request listener. The default subject is the socket's address.
 * If the handler or an option's function throws, the answer is a 500 and the error goes to `onError`.
 *
 * @example
 * createServer(limitNode({ limiter }, (request, response) => response.end('hello')));
 */
export function limitNode<
  Subject,
  Name extends string,
  Req extends IncomingMessage | Http2ServerRequest = IncomingMessage,
  Res extends ServerResponse | Http2ServerResponse = ServerResponse,
>(
  options: AddressedOptions<[request: Req, response: Res], Subject, Name>,
  handler: (request: Req, response: Res) => unknown,
): (request: Req, response: Res) => Promise<void> {
  const guard = createGuard('limitNode', options, {
    address: socketAddress,
    onLeave: ([, response], listener) => onClose(response as ServerResponse, listener),
  });
  checkHandler('limitNode', handler);

  // HTTP/2's response has all that is used of `ServerResponse`.
  const answerFailure = (error: unknown, response: Res): void => fail(error, response as ServerResponse, guard.report);

  function answer(outcome: Outcome | undefined, request: Req, response: Res): unknown {
    if (outcome !== undefined && !prepare(outcome, response as ServerResponse)) return undefined;
    if (outcome?.rejection === undefined) return handler(request, response);
    return outcome.respond ? outcome.respond() : sendBody(outcome.rejection, response as ServerResponse);
  }

  function proceed(outcome: Outcome | undefined, request: Req, response: Res): Promise<void> | undefined {
    try {
      const result = answer(outcome, request, response);
      if (isThenable(result))
        return Promise.resolve(result).then(
          () => {},
          (error) => answerFailure(error, response),
        );
    } catch (error) {
      answerFailure(error, response);
    }
    return undefined;
  }

  return (request, response) => {
    try {
      const outcome = guard.checkOnce([request, response]);
      if (!(outcome instanceof Promise)) return proceed(outcome, request, response) ?? DONE;
      return outcome.then(
        (late) => proceed(late, request, response),
        (error) => answerFailure(error, response),
      );
    } catch (error) {
      answerFailure(error, response);
      return DONE;
    }
  };
}
