import { type HeldSlots, watchBody } from '@sluicegate/core/internal';
import { RETRY_HEADERS } from './providers.js';

const HIGHEST_STATUS = 599;

/** The body, unless something has read it: a wrapper around `fetch`, or an earlier attempt that a mock gave it to. */
export const unreadBodyOf = ({ body, bodyUsed }: Response): ReadableStream<Uint8Array> | null =>
  !body || bodyUsed || body.locked ? null : body;

/**
 * The same response, whose body is safe to clone. `onEnd` and `setIdle` are called as by {@link watchBody}.
 * Once a response from Node's `fetch` has been cloned, an abort empties its body or ends in an unhandled rejection.
 */
export function withOwnBody(
  response: Response,
  onEnd: () => void = () => {},
  setIdle?: HeldSlots['setIdle'],
): Response {
  const body = unreadBodyOf(response);
  if (body !== null) return remake(response, watchBody(body, onEnd, setIdle));
  onEnd();
  return response;
}

/** The same refusal, which tells an SDK that it has been retried enough. */
export function withoutRetry(refusal: Response): Response {
  const headers = new Headers(refusal.headers);
  headers.set('x-should-retry', 'false');
  for (const name of RETRY_HEADERS) if (headers.has(name)) headers.set(name, 'false');
  return remake(refusal, unreadBodyOf(refusal), headers);
}

/** The same response with another body. */
export function remake(original: Response, body: ReadableStream | null, headers: Headers = original.headers): Response {
  const { status } = original;
  // A server may send a status that the constructor refuses.
  return resemble(new Response(body, status > HIGHEST_STATUS ? { headers } : { headers, status }), original);
}

/** Gives a copy, and its clones, what only `fetch` can set. It also keeps the original, whose body dies with it. */
function resemble(copy: Response, original: Response): Response {
  for (const name of ['url', 'redirected', 'type', 'status', 'statusText', 'ok'] as const) {
    Object.defineProperty(copy, name, { value: original[name] });
  }
  return Object.defineProperty(copy, 'clone', { value: () => resemble(Response.prototype.clone.call(copy), original) });
}
