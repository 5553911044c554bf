import type { HeaderValues } from './headers.js';
import { internalError, type Rejection } from './rejection.js';

/** `instanceof` alone is not enough, since some servers put a class of their own in the global `Response`. */
export function isResponse(value: unknown): value is Response {
  return value instanceof Response || Object.prototype.toString.call(value) === '[object Response]';
}

/** The response when an option's function has thrown. */
export function failureResponse(thrown: unknown, report: (error: unknown) => void): Response {
  // Remix and React Router answer by throwing a response, and Next.js by throwing an error with a `digest`.
  if (isResponse(thrown) || typeof (thrown as { digest?: unknown } | undefined)?.digest === 'string') throw thrown;
  report(thrown);
  return toResponse(internalError());
}

export function toResponse({ body, status, headers }: Rejection): Response {
  return new Response(body, { status, headers });
}

/** A copy, because the headers of a redirect or of what `fetch` returned are immutable, and any response may be shared. */
export function withHeaders(response: Response, headers: HeaderValues | undefined): Response {
  // An upgrade, or a network error, cannot be built anew.
  if (headers === undefined || response.status < 200) return response;
  const copy = new Response(response.body, response);
  for (const name in headers) copy.headers.set(name, headers[name]);
  return copy;
}
