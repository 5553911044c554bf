// Writes to Node's response. Fastify keeps headers of its own, so there the functions also take its reply.

import { type Awaitable, andThen } from './awaitable.js';
import type { Http2ServerResponse, ServerResponse } from './node-types.js';
import type { Outcome } from './outcome.js';
import { internalError, type Rejection, STALE_HEADERS } from './rejection.js';
import { isGone, noteAnswer, releaseAfterResponse } from './slots.js';

/** What is used of Fastify's reply. Fastify's own type is not imported, because Nest's users need not have it. */
export interface FastifyLikeReply {
  readonly raw: ServerResponse;
  header(name: string, value: string): unknown;
  removeHeader(name: string): unknown;
  code(status: number): unknown;
  send(payload?: unknown): unknown;
}

/**
 * Sets the outcome's headers, and arranges its refund and the release of its slots. Returns `false` if the response has
 * ended. Otherwise the caller runs the handler, or sends the rejection.
 */
export function prepare(outcome: Outcome, response: ServerResponse, reply?: FastifyLikeReply): boolean {
  const { rejection, refund, slots } = outcome;
  if (slots !== undefined) {
    releaseAfterResponse(response, slots);
    if (reply !== undefined) onDroppedByFastify(response, slots.release);
  }
  if (!response.headersSent) writeHeaders(outcome, response, reply);
  // Other middleware, such as a timeout, may have answered while the store was deciding.
  else if (response.writableEnded) return false;
  else if (rejection !== undefined) {
    response.end();
    return false;
  }
  // Set on Node's response, because Fastify would keep a status of its own for a redirect.
  if (rejection !== undefined) response.statusCode = rejection.status;
  if (refund !== undefined) onSent(response, refund);
  return true;
}

function onSent(response: ServerResponse, listener: (status: number) => unknown): void {
  // On HTTP/2 the event also comes when the client cancels, with a status that was never sent.
  response.once('finish', () => response.headersSent && response.writableEnded && listener(response.statusCode));
}

/** If the client left during a hook, Fastify waits for a body that never comes, and calls no further hook. */
function onDroppedByFastify(response: ServerResponse, listener: () => void): void {
  const { req } = response;
  req.on('newListener', (event) => event === 'data' && !req.readable && isGone(response) && listener());
}

function writeHeaders(outcome: Outcome, response: ServerResponse, reply: FastifyLikeReply | undefined): void {
  const { earlier, rejection } = outcome;
  if (earlier !== undefined) for (const name in earlier.headers) removeHeader(name, response, reply);
  if (rejection !== undefined) for (const name of STALE_HEADERS) removeHeader(name, response, reply);
  const { headers } = rejection ?? outcome;
  // `Content-Type` waits for the body, since `respond` may send another type.
  for (const name in headers) {
    if (name === 'Content-Type') continue;
    if (reply === undefined) response.setHeader(name, headers[name]);
    else reply.header(name, headers[name]);
  }
}

export function removeHeader(name: string, response: ServerResponse, reply?: FastifyLikeReply): void {
  // Node takes the removal of `Content-Length`, even if there was none, as an order never to send one.
  if (response.hasHeader(name)) response.removeHeader(name);
  // Before 5.12, this alone would leave a header that was set on Node's response, as Nest's middleware sets them.
  reply?.removeHeader(name);
}

/** On HTTP/2, answering a client that has just gone throws. */
export function hasClosed(response: ServerResponse): boolean {
  return (response as Partial<Pick<Http2ServerResponse, 'stream'>>).stream?.closed === true;
}

/** Sends a rejection whose headers {@link prepare} has set. */
export function sendBody(
  { status, headers, body }: Rejection,
  response: ServerResponse,
  reply?: FastifyLikeReply,
): void {
  if (reply !== undefined) {
    reply.header('content-type', headers['Content-Type']);
    reply.code(status);
    reply.send(body);
    return;
  }
  noteAnswer(response);
  if (hasClosed(response)) return;
  response.statusCode = status;
  response.setHeader('Content-Type', headers['Content-Type']);
  response.end(body);
}

/** Sends an answer in place of the one that the response's headers were set for. */
export function sendInstead(answer: Rejection, response: ServerResponse): void {
  for (const name of STALE_HEADERS) removeHeader(name, response);
  for (const name in answer.headers) response.setHeader(name, answer.headers[name]);
  sendBody(answer, response);
}

/** Reports what a handler or an option's function threw, and ends the response unless it is complete already. */
export function fail(error: unknown, response: ServerResponse, report: (error: unknown) => void): void {
  report(error);
  if (!response.headersSent) sendInstead(internalError(), response);
  else if (!response.writableEnded) {
    noteAnswer(response);
    response.destroy();
  }
}

/** Sends what `respond` returned, if it is a payload, as Fastify and Nest do for a handler. */
export function sendReturned(returned: unknown, reply: Pick<FastifyLikeReply, 'send'>): Awaitable<void> {
  return andThen(
    returned,
    (payload) => void (payload === undefined || payload === reply || reply.send(payload)),
    reply,
  );
}
