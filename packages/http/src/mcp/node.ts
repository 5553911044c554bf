import { isRecord } from '@sluicegate/core/internal';
import type { IncomingMessage, ServerResponse } from '../node-types.js';
import { fail } from '../node-writer.js';
import { checkHandler } from '../options.js';
import { holdForResponse } from '../slots.js';
import { checkCharset, checkSize, parseJson, readText, type SizeLimit } from './body.js';
import { createMcpGuard } from './guard.js';
import { needsMerging } from './merge.js';
import { addRefusals, sendAnswer } from './node-response.js';
import type { McpOptions } from './options.js';

/** A body parser may have read the request already. */
type ParsedRequest = IncomingMessage & { body?: unknown };

/** A stream with a `readable` listener does not flow. */
const holdBack = (): void => {};

/**
 * Guards an MCP endpoint on `node:http` or Express. Give the transport the `body` that the handler gets:
 * it holds only the messages that were admitted.
 *
 * @example
 * app.all('/mcp', limitMcpNode({ limiter, subject: callerOf }, (req, res, body) => transport.handleRequest(req, res, body)));
 */
export function limitMcpNode<
  Subject,
  Name extends string,
  Req extends IncomingMessage = IncomingMessage,
  Res extends ServerResponse = ServerResponse,
>(
  options: McpOptions<[request: Req, response: Res], Subject, Name>,
  handler: (request: Req, response: Res, body: unknown) => unknown,
): (request: Req, response: Res) => Promise<void> {
  const guard = createMcpGuard('limitMcpNode', options);
  checkHandler('limitMcpNode', handler);

  /** Returns whether the handler should run. It then finds the admitted messages in `request.body`. */
  async function admit(request: Req & ParsedRequest, response: Res): Promise<boolean> {
    // A logger's `data` listener would let the body flow away while `subject` is asked. `pause` would stall HTTP/2.
    request.on('readable', holdBack);
    const { answer, body, refusals, slots } = await guard
      .check((limit) => bodyOf(request, limit), [request, response])
      // What was not read is thrown away as it comes. Closing the connection on it could lose the client its answer.
      .finally(() => request.off('readable', holdBack).resume());
    if (slots && !holdForResponse(response, slots)) return false;
    // Other middleware, such as a timeout, may have answered meanwhile.
    if (response.writableEnded) return false;
    if (answer) {
      sendAnswer(response, answer, refusals);
      return false;
    }
    if (needsMerging(refusals)) addRefusals(response, refusals);
    // A handler that passes req.body on must not run what was refused either.
    request.body = body;
    guard.admitted.add(request);
    return true;
  }

  return async (request: Req & ParsedRequest, response) => {
    try {
      if (request.method !== 'POST') await handler(request, response, undefined);
      else if (guard.admitted.has(request) || (await admit(request, response))) {
        await handler(request, response, request.body);
      }
    } catch (error) {
      guard.report(error);
      fail(response);
    }
  };
}

async function bodyOf(request: ParsedRequest, limit: SizeLimit): Promise<unknown> {
  checkCharset(request.headers['content-type']);
  const { body } = request;
  if (typeof body === 'string') return parseJson(body);
  if (body instanceof Uint8Array) return parseJson(await readText([body], limit));
  if (!isPlaceholder(request)) return body;
  if (request.readableDidRead) {
    throw new TypeError("limitMcpNode: the request's body has been read already; put it in request.body");
  }
  checkSize(Number(request.headers['content-length']), limit);
  return parseJson(await readText(request.iterator({ destroyOnReturn: false }), limit));
}

/** Express 4's parsers set `body` to `{}` even when they leave the request unread. */
function isPlaceholder({ body, readable }: ParsedRequest): boolean {
  return body === undefined || body === null || (readable && isRecord(body) && !('jsonrpc' in body));
}
