import type { Awaitable } from '../awaitable.js';
import { toResponse } from '../fetch.js';
import { checkHandler } from '../options.js';
import { releaseAfter } from '../slots.js';
import { parseJson, readText } from './body.js';
import { createMcpGuard, type McpOptions, type McpVerdict } from './guard.js';
import { asEvents, mergeJson, mergeKind } from './merge.js';

/**
 * Guards a Fetch-style MCP endpoint. Each message of a POST is counted, and the handler sees only those admitted.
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
    try {
      if (request.method !== 'POST') return await handler(request, ...rest);
      const text = await readText(request.body ?? []);
      const body = parseJson(text);
      const verdict = await guard.check(body, request, ...rest);
      if (verdict.answer) return toResponse(verdict.answer);
      const respond = async (): Promise<Response> => {
        const headers = new Headers(request.headers);
        headers.delete('Content-Length');
        const admitted = verdict.body === body ? text : JSON.stringify(verdict.body);
        const forwarded = new Request(request.url, { method: 'POST', headers, body: admitted, signal: request.signal });
        return merge(await handler(forwarded, ...rest), verdict);
      };
      return await releaseAfter(request, respond, verdict.release);
    } catch (error) {
      return toResponse(guard.answerTo(error));
    }
  };
}

async function merge(response: Response, { refusals, headers: added }: McpVerdict): Promise<Response> {
  const kind = mergeKind(response.status, response.headers.get('Content-Type'));
  if (refusals.length === 0 || kind === undefined) return response;
  const headers = new Headers([...response.headers, ...Object.entries(added)]);
  headers.delete('Content-Length');
  if (kind === 'events') {
    const prefixed = new TransformStream({ start: (stream) => stream.enqueue(asEvents(refusals)) });
    return new Response(response.body?.pipeThrough(prefixed), { headers });
  }
  headers.set('Content-Type', 'application/json');
  return new Response(mergeJson(response.status, await response.text(), refusals), { headers });
}
