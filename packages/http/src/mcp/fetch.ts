import type { Awaitable } from '../awaitable.js';
import { failureResponse, isResponse, toResponse } from '../fetch-response.js';
import { checkHandler } from '../options.js';
import { lastOutcome, setLastOutcome } from '../outcome.js';
import { runWithSlots } from '../slots.js';
import { asEvents, mergedHeaders, mergeJson, mergeKind, needsMerging, type RefusedMessage } from './answers.js';
import { checkCharset, checkSize, parseJson, readText, type SizeLimit } from './body.js';
import { createMcpGuard, type McpOptions, type McpOutcome } from './guard.js';
import { repeatsAName } from './repeated-names.js';

/**
 * Guards a Fetch-style MCP endpoint. Each message of a POST is counted, and the handler sees only those admitted.
 * Whatever the handler throws is rethrown.
 *
 * @example
 * const mcp = limitMcp({ limiter, subject: callerOf }, (request) => transport.handleRequest(request));
 */
export function limitMcp<Subject, Name extends string, Rest extends unknown[] = []>(
  options: McpOptions<[request: Request, ...rest: Rest], Subject, Name>,
  handler: (request: Request, ...rest: Rest) => Awaitable<Response>,
): (request: Request, ...rest: Rest) => Promise<Response> {
  const guard = createMcpGuard('limitMcp', options);
  checkHandler('limitMcp', handler);
  return async (request, ...rest) => {
    if (request.method !== 'POST' || guard.admitted.has(request)) return handler(request, ...rest);
    let text = '';
    const readBody = async (limit: SizeLimit): Promise<unknown> => {
      text = await textOf(request, limit);
      return parseJson(text);
    };
    let outcome: McpOutcome;
    try {
      outcome = await guard.check(readBody, [request, ...rest]);
    } catch (error) {
      return failureResponse(error, guard.report);
    }
    const { answer, body, refusals, slots } = outcome;
    if (answer) return toResponse(answer);

    const forward = async (): Promise<Response> => {
      // Forward the client's own text if possible, because it keeps numbers that JavaScript would round.
      const isAsCounted = refusals.length === 0 && !repeatsAName(text, body as object);
      const forwarded = withBody(request, isAsCounted ? text : JSON.stringify(body));
      guard.admitted.add(forwarded);
      const outerOutcome = lastOutcome(request);
      if (outerOutcome !== undefined) setLastOutcome(forwarded, outerOutcome);
      const response = await handler(forwarded, ...rest);
      return needsMerging(refusals) && isResponse(response) ? merge(response, refusals) : response;
    };
    return slots ? runWithSlots(request, rest, forward, slots) : forward();
  };
}

function textOf({ headers, body, bodyUsed }: Request, limit: SizeLimit): Promise<string> {
  if (bodyUsed) throw new TypeError("limitMcp: the request's body has been read already; read a clone() of it instead");
  checkCharset(headers.get('Content-Type'));
  checkSize(Number(headers.get('Content-Length')), limit);
  return readText(body ?? [], limit);
}

function withBody({ url, headers, signal }: Request, body: string): Request {
  const request = new Request(url, { method: 'POST', headers, body, signal });
  // The body is the plain text that was counted, and the server must not decode it into anything else.
  request.headers.delete('Content-Encoding');
  request.headers.delete('Content-Length');
  return request;
}

async function merge(response: Response, refusals: readonly RefusedMessage[]): Promise<Response> {
  const kind = mergeKind(response.status, response.headers.get('Content-Type'));
  if (kind === undefined) return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(mergedHeaders(refusals))) headers.set(name, value);
  headers.delete('Content-Length');
  if (kind === 'events') {
    const prefixed = new TransformStream({ start: (stream) => stream.enqueue(asEvents(refusals)) });
    return new Response(response.body?.pipeThrough(prefixed), { headers });
  }
  headers.set('Content-Type', 'application/json');
  return new Response(mergeJson(response.status, await response.text(), refusals), { headers });
}
