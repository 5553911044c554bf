import { isThenable } from './awaitable.js';
import type { Addressing } from './default-subject.js';
import { createAddressedGuard } from './guard.js';
import type { Http2ServerRequest, Http2ServerResponse, IncomingMessage, ServerResponse } from './node-types.js';
import { fail, nodeWriter } from './node-writer.js';
import { type AddressedOptions, checkHandler } from './options.js';
import { onClose } from './slots.js';
import type { Verdict } from './verdict.js';
import { prepare, refuse, type Step } from './writer.js';

export const socketAddressing: Addressing<IncomingMessage | Http2ServerRequest> = {
  addressOf: (request) => request.socket.remoteAddress,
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
  const guard = createAddressedGuard('limitNode', options, {
    ...socketAddressing,
    onLeave: ([, response], listener) => onClose(response as ServerResponse, listener),
  });
  checkHandler('limitNode', handler);

  function answerFailure(error: unknown, response: Res): void {
    guard.report(error);
    fail(response as ServerResponse);
  }

  // HTTP/2's response has all that is used of the other.
  const stepFor = (verdict: Verdict | undefined, response: Res): Step =>
    verdict === undefined ? 'run' : prepare(nodeWriter, response as ServerResponse, verdict);

  function take(step: Step, verdict: Verdict | undefined, request: Req, response: Res): Promise<void> | undefined {
    if (step === 'nothing') return undefined;
    try {
      const outcome =
        step === 'run'
          ? handler(request, response)
          : refuse(nodeWriter, response as ServerResponse, verdict as Verdict);
      if (isThenable(outcome)) return waitFor(outcome, response);
    } catch (error) {
      answerFailure(error, response);
    }
    return undefined;
  }

  /** A batch's requests all get their headers first, so that their responses then leave in one burst. */
  function proceedLater(pending: Promise<Verdict | undefined>, request: Req, response: Res): Promise<void> {
    let verdict: Verdict | undefined;
    const prepared = pending.then((late) => {
      verdict = late;
      return stepFor(late, response);
    });
    return prepared.then(
      (step) => take(step, verdict, request, response),
      (error) => answerFailure(error, response),
    );
  }

  async function waitFor(outcome: PromiseLike<unknown>, response: Res): Promise<void> {
    try {
      await outcome;
    } catch (error) {
      answerFailure(error, response);
    }
  }

  return (request, response) => {
    try {
      const verdict = guard.checkOnce([request, response]);
      if (verdict instanceof Promise) return proceedLater(verdict, request, response);
      return take(stepFor(verdict, response), verdict, request, response) ?? DONE;
    } catch (error) {
      answerFailure(error, response);
      return DONE;
    }
  };
}
