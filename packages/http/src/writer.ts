// Puts a verdict on a response that the framework makes before its handler runs.

import type { HeldSlots } from '@sluicegate/core/internal';
import type { ServerResponse } from './node-types.js';
import type { Rejection } from './rejection.js';
import { holdForResponse } from './slots.js';
import type { Verdict } from './verdict.js';

/** How a framework's response takes headers. */
export interface HeaderWriter<Res> {
  setHeader(response: Res, name: string, value: string): void;
  removeHeader(response: Res, name: string): void;
}

/** How a response that stands on Node's is written. */
export interface Writer<Res> extends HeaderWriter<Res> {
  rawOf(response: Res): ServerResponse;
  send(response: Res, rejection: Rejection): void;
  /** For a framework that may keep a handler's answer from Node's response once the client has gone. */
  onAnswer?(response: Res, listener: () => void): void;
}

/**
 * Set for the handler's response, these would be wrong on one that is sent in its place. CDNs obey their own over
 * `Cache-Control`, and with the last two a client could not read the body.
 */
export const STALE_HEADERS: readonly string[] = [
  'CDN-Cache-Control',
  'Cloudflare-CDN-Cache-Control',
  'Netlify-CDN-Cache-Control',
  'Vercel-CDN-Cache-Control',
  'Surrogate-Control',
  'Content-Encoding',
  'Content-Length',
];

/** The headers of a refusal that do not depend on its body. */
export function refusalHeaders({ headers }: Rejection): Record<string, string> {
  const { 'Content-Type': _, ...others } = headers;
  return others;
}

/** The headers that any response to the verdict's request should have. */
export function headersDue(verdict: Verdict | undefined): Verdict['headers'] {
  return verdict?.rejection === undefined ? verdict?.headers : refusalHeaders(verdict.rejection);
}

/** Sets the verdict's headers in place of the earlier verdict's. */
export function writeHeaders<Res>(writer: HeaderWriter<Res>, response: Res, verdict: Verdict): void {
  const { earlier, rejection } = verdict;
  if (earlier !== undefined) for (const name in earlier.headers) writer.removeHeader(response, name);
  if (rejection !== undefined) for (const name of STALE_HEADERS) writer.removeHeader(response, name);
  const headers = headersDue(verdict);
  if (rejection === undefined && headers?.RateLimit !== undefined) {
    // These two are all that an admitted request gets by default. Naming them saves 3% of a hook's time.
    writer.setHeader(response, 'RateLimit-Policy', headers['RateLimit-Policy']);
    writer.setHeader(response, 'RateLimit', headers.RateLimit);
  } else for (const name in headers) writer.setHeader(response, name, headers[name]);
}

/** To run the handler, to send the verdict's refusal, or nothing, since the response has ended or its client has gone. */
export type Step = 'run' | 'refuse' | 'nothing';

/** Readies a response, and says what is left to do. */
export function prepare<Res>(writer: Writer<Res>, response: Res, verdict: Verdict): Step {
  const { rejection, finish, slots } = verdict;
  const raw = writer.rawOf(response);
  if (slots !== undefined && !holdFor(writer, response, slots)) return 'nothing';
  if (!raw.headersSent) writeHeaders(writer, response, verdict);
  // Other middleware, such as a timeout, may have answered while the store was deciding.
  else if (raw.writableEnded) return 'nothing';
  if (rejection === undefined) {
    if (finish !== undefined) finishWhenSent(raw, finish);
    return 'run';
  }
  if (raw.headersSent) {
    raw.end();
    return 'nothing';
  }
  // Set on Node's response, because Fastify would keep a status of its own for a redirect.
  raw.statusCode = rejection.status;
  return 'refuse';
}

function holdFor<Res>(writer: Writer<Res>, response: Res, slots: HeldSlots): boolean {
  return holdForResponse(writer.rawOf(response), slots, (listener) => writer.onAnswer?.(response, listener));
}

function finishWhenSent(response: ServerResponse, finish: (status: number) => unknown): void {
  // On HTTP/2 the event also comes when the client cancels, with a status that was never sent.
  response.once('finish', () => response.headersSent && response.writableEnded && finish(response.statusCode));
}

/** Sends a refusal that {@link prepare} has readied, and returns what `respond` does. `more` is passed to it. */
export function refuse<Res>(writer: Writer<Res>, response: Res, verdict: Verdict, ...more: unknown[]): unknown {
  return verdict.respond ? verdict.respond(...more) : writer.send(response, verdict.rejection as Rejection);
}
