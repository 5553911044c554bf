import { fail, send } from '../node.js';
import type { IncomingMessage, ServerResponse } from '../node-types.js';
import { checkHandler } from '../options.js';
import { releaseOnClose } from '../slots.js';
import { parseJson, readText } from './body.js';
import { createMcpGuard, type McpOptions, type McpVerdict } from './guard.js';
import { asEvents, mergeJson, mergeKind } from './merge.js';

/** A body parser may have read the request already. */
type ParsedRequest = IncomingMessage & { body?: unknown };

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
  return async (request, response) => {
    try {
      if (request.method !== 'POST') return void (await handler(request, response, undefined));
      const verdict = await guard.check(await bodyOf(request), request, response);
      if (verdict.release) releaseOnClose(response, verdict.release);
      if (verdict.answer) return send(response, verdict.answer);
      if (verdict.refusals.length > 0) addRefusals(response, verdict);
      // A handler that passes req.body on must not run what was refused either.
      (request as ParsedRequest).body = verdict.body;
      await handler(request, response, verdict.body);
    } catch (error) {
      const answer = guard.answerTo(error);
      if (answer.status === 500) fail(response);
      else send(response, { ...answer, headers: { ...answer.headers, Connection: 'close' } });
    }
  };
}

async function bodyOf(request: ParsedRequest): Promise<unknown> {
  const { body } = request;
  if (typeof body === 'string') return parseJson(body);
  if (body instanceof Uint8Array) return parseJson(await readText([body]));
  return body ?? parseJson(await readText(request.iterator({ destroyOnReturn: false })));
}

/** The transport writes straight to the response, so the refusals can only be added on the way out. */
function addRefusals(response: ServerResponse, { refusals, headers }: McpVerdict): void {
  const { writeHead, write, end, flushHeaders } = response;
  const chunks: Uint8Array[] = [];
  const restore = (): unknown => Object.assign(response, { writeHead, write, end, flushHeaders });
  let held = false;

  /** Lets a stream or an error go on untouched, and holds JSON back until it is whole. */
  function begin(): void {
    const kind = mergeKind(response.statusCode, response.getHeader('Content-Type'));
    held = kind === 'json';
    if (!held) restore();
    if (kind === undefined) return;
    response.removeHeader('Content-Length');
    for (const name in headers) response.setHeader(name, headers[name]);
    if (kind === 'events') response.write(asEvents(refusals));
  }

  const relay =
    (method: typeof write | typeof end) =>
    (...args: unknown[]): unknown => {
      if (!held) begin();
      if (!held) return Reflect.apply(method, response, args);
      const [chunk] = args;
      if (typeof chunk === 'string' || chunk instanceof Uint8Array) chunks.push(Buffer.from(chunk));
      const callback = args.find((arg) => typeof arg === 'function') as (() => void) | undefined;
      if (callback) queueMicrotask(callback);
      if (method === write) return true;
      restore();
      const body = mergeJson(response.statusCode, Buffer.concat(chunks).toString(), refusals);
      send(response, { status: 200, headers: { 'Content-Type': 'application/json' }, body });
      return response;
    };

  Object.assign(response, {
    write: relay(write),
    end: relay(end),
    flushHeaders: () => undefined,
    writeHead(status: number, ...rest: unknown[]) {
      response.statusCode = status;
      const given = rest.find((arg) => typeof arg === 'object') ?? {};
      for (const [name, value] of Object.entries(given)) response.setHeader(name, value as string);
      begin();
      return response;
    },
  });
}
