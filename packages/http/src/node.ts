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

const ignore = (): void => {};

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

  /** Returns whether the response is still open. */
  const setHeaders = (outcome: Outcome | undefined, response: Res): boolean =>
    outcome === undefined || prepare(outcome, response as ServerResponse);

  function answer(outcome: Outcome | undefined, request: Req, response: Res): unknown {
    if (outcome?.rejection === undefined) return handler(request, response);
    return outcome.respond ? outcome.respond() : sendBody(outcome.rejection, response as ServerResponse);
  }

  async function answerLater(pending: Promise<Outcome | undefined>, request: Req, response: Res): Promise<void> {
    const outcome = await pending;
    // With this `await`, a batch's requests all get their headers first, and their responses then leave in one burst.
    if (await setHeaders(outcome, response)) await answer(outcome, request, response);
  }

  return (request, response) => {
    try {
      const outcome = guard.checkOnce([request, response]);
      const result =
        outcome instanceof Promise
          ? answerLater(outcome, request, response)
          : setHeaders(outcome, response) && answer(outcome, request, response);
      if (isThenable(result)) return Promise.resolve(result).then(ignore, (error) => answerFailure(error, response));
    } catch (error) {
      answerFailure(error, response);
    }
    return DONE;
  };
}
