import type { Http2ServerResponse, ServerResponse } from './node-types.js';
import { internalError, type Rejection } from './rejection.js';
import { STALE_HEADERS, type Writer } from './writer.js';

/** Node takes the removal of `Content-Length`, even if there was none, as an order never to send one. */
function removeHeader(response: ServerResponse, name: string): void {
  if (response.hasHeader(name)) response.removeHeader(name);
}

/** On HTTP/2, answering a client that has just gone throws. Destroying its response frees its slots, as an answer does. */
export function destroyIfClosed(response: ServerResponse): boolean {
  const hasClosed = (response as Partial<Pick<Http2ServerResponse, 'stream'>>).stream?.closed === true;
  if (hasClosed) response.destroy();
  return hasClosed;
}

function send(response: ServerResponse, { status, headers, body }: Rejection): void {
  if (destroyIfClosed(response)) return;
  response.statusCode = status;
  for (const name in headers) response.setHeader(name, headers[name]);
  response.end(body);
}

/** Sends an answer in place of the one that the response's headers were set for. */
export function sendInstead(response: ServerResponse, answer: Rejection): void {
  for (const name of STALE_HEADERS) removeHeader(response, name);
  send(response, answer);
}

/** Ends a response whose handler threw. One that is whole already is left to reach its client. */
export function fail(response: ServerResponse): void {
  if (!response.headersSent) sendInstead(response, internalError());
  else if (!response.writableEnded) response.destroy();
}

export const nodeWriter: Writer<ServerResponse> = {
  rawOf: (response) => response,
  setHeader: (response, name, value) => response.setHeader(name, value),
  removeHeader,
  send,
};
