import { isRecord } from '@sluicegate/core/internal';
import { fail, hasClosed, removeHeader, sendInstead } from '../node-response.js';
import type { IncomingMessage, ServerResponse } from '../node-types.js';
import { checkHandler } from '../options.js';
import type { Rejection } from '../rejection.js';
import { releaseAfterResponse } from '../slots.js';
import { asEvents, mergedHeaders, mergeJson, mergeKind, needsMerging, type RefusedMessage } from './answers.js';
import { checkCharset, checkSize, parseJson, readText, type SizeLimit } from './body.js';
import { createMcpGuard, type McpOptions } from './guard.js';

/** A body parser may have read the request already. */
type ParsedRequest = IncomingMessage & { body?: unknown };

/** A stream with a `readable` listener does not flow. */
const preventFlow = (): void => {};

/**
 * Guards an MCP endpoint on `node:http` or Express. Give the transport the `body` that the handler gets:
 * it contains only the messages that were admitted.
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
    // A logger's `data` listener would let the body flow away while `subject` is awaited. `pause` would stall HTTP/2.
    request.on('readable', preventFlow);
    const { answer, body, refusals, slots } = await guard
      .check((limit) => bodyOf(request, limit), [request, response])
      // Discard the unread rest of the body. Closing the connection instead could lose the client its answer.
      .finally(() => request.off('readable', preventFlow).resume());
    if (slots) releaseAfterResponse(response, slots);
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
      fail(error, response, guard.report);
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

/** Sends the whole response. If earlier middleware has flushed the headers, it sends what still can be. */
function sendAnswer(response: ServerResponse, answer: Rejection, refusals: readonly RefusedMessage[]): void {
  if (hasClosed(response)) return;
  if (response.headersSent) {
    const isStream = mergeKind(response.statusCode, response.getHeader('Content-Type')) === 'events';
    response.end(isStream ? asEvents(refusals) : answer.body);
    return;
  }
  sendInstead(answer, response);
}

/** `writeHead` takes a record, a list of pairs, or one list in which names and values take turns. */
function headerPairs(given: object): [name: string, value: string][] {
  if (!Array.isArray(given)) return Object.entries(given);
  if (Array.isArray(given[0])) return given;
  return given.flatMap((name, at) => (at % 2 === 0 ? [[name, given[at + 1]]] : []));
}

/** The transport writes straight to the response, and Node has no hook for that, so this wraps the writing methods. */
function addRefusals(response: ServerResponse, refusals: readonly RefusedMessage[]): void {
  const { writeHead, write, end, flushHeaders } = response;
  const chunks: Uint8Array[] = [];
  const restore = (): unknown => Object.assign(response, { writeHead, write, end, flushHeaders });
  let isBuffering = false;

  /** Lets a stream or an error go on untouched, and buffers JSON until it is whole. */
  function begin(): void {
    const kind = mergeKind(response.statusCode, response.getHeader('Content-Type'));
    isBuffering = kind === 'json';
    if (!isBuffering) restore();
    if (kind === undefined) return;
    if (!response.headersSent) {
      response.removeHeader('Content-Length');
      for (const [name, value] of Object.entries(mergedHeaders(refusals))) response.setHeader(name, value);
    }
    if (kind === 'events') response.write(asEvents(refusals));
  }

  const relay =
    (method: typeof write | typeof end) =>
    (...args: unknown[]): unknown => {
      if (!isBuffering) begin();
      if (!isBuffering) return Reflect.apply(method, response, args);
      const [chunk] = args;
      if (typeof chunk === 'string' || chunk instanceof Uint8Array) chunks.push(Buffer.from(chunk));
      const callback = args.find((arg) => typeof arg === 'function') as (() => void) | undefined;
      if (callback) queueMicrotask(callback);
      if (method === write) return true;
      restore();
      const body = mergeJson(response.statusCode, Buffer.concat(chunks).toString(), refusals);
      sendAnswer(response, { status: 200, headers: { 'Content-Type': 'application/json' }, body }, refusals);
      return response;
    };

  Object.assign(response, {
    write: relay(write),
    end: relay(end),
    flushHeaders: () => undefined,
    writeHead(status: number, ...rest: unknown[]) {
      response.statusCode = status;
      const given = headerPairs(rest.find((arg) => typeof arg === 'object') ?? {});
      for (const [name] of given) removeHeader(name, response);
      for (const [name, value] of given) response.appendHeader(name, value);
      begin();
      return response;
    },
  });
}
