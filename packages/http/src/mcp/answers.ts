// The JSON-RPC answers to refused messages, and how they join the server's response to the rest of a batch.

import type { Rejection } from '../rejection.js';

export const PARSE_ERROR = -32700;
export const INVALID_REQUEST = -32600;
const INTERNAL_ERROR = -32603;

function json(status: number, body: unknown, headers: Record<string, string> = {}): Rejection {
  return {
    status,
    headers: { ...headers, 'Content-Type': 'application/json', 'Cache-Control': 'no-store' },
    body: JSON.stringify(body),
  };
}

/** A body that cannot be counted. It is never passed on, in case the server's parser would find a call in it. */
export class UnreadableBody extends Error {
  readonly answer: Rejection;

  constructor(status: number, code: number, message: string) {
    super(message);
    this.answer = json(status, { jsonrpc: '2.0', error: { code, message } });
  }
}

/** Why one message was not admitted. */
export interface RefusedMessage {
  readonly id: unknown;
  readonly error: { readonly code: number; readonly message: string; readonly data?: unknown };
  readonly seconds: number | undefined;
  readonly outage: boolean;
}

export function outageRefusal(id: unknown): RefusedMessage {
  return { id, error: { code: INTERNAL_ERROR, message: 'Temporarily unavailable' }, seconds: 1, outage: true };
}

/** MCP's schema lets an error have no `id`, and rejects JSON-RPC's `null`. */
const replyTo = ({ id, error }: RefusedMessage): object => ({ jsonrpc: '2.0', id: id ?? undefined, error });

/** The JSON-RPC errors that answer the refused requests. A notification gets none. */
function repliesTo(refusals: readonly RefusedMessage[]): object[] {
  return refusals.filter(({ id }) => id !== undefined).map(replyTo);
}

function retryAfterOf(refusals: readonly RefusedMessage[]): Record<string, string> {
  const waits = refusals.flatMap(({ seconds }) => seconds ?? []);
  return waits.length > 0 ? { 'Retry-After': `${Math.max(...waits)}` } : {};
}

/** The response to a POST of which no message was admitted. */
export function answerToAll(refusals: readonly RefusedMessage[], isBatch: boolean): Rejection {
  const replies = repliesTo(refusals);
  // With no JSON-RPC reply to carry it, a refusal has to be an HTTP error.
  const status = refusals.some(({ outage }) => outage) ? 503 : replies.length > 0 ? 200 : 429;
  return json(status, isBatch && replies.length > 0 ? replies : replyTo(refusals[0]), retryAfterOf(refusals));
}

/** How refusals join the server's response to the rest of a batch. `undefined` if that is an HTTP error. */
export function mergeKind(status: number, contentType: unknown): 'events' | 'json' | undefined {
  if (status === 200 && String(contentType).startsWith('text/event-stream')) return 'events';
  return status === 200 || status === 202 ? 'json' : undefined;
}

/** These replace the server's own headers. `no-transform` keeps a compressing proxy from holding events back. */
export function mergedHeaders(refusals: readonly RefusedMessage[]): Record<string, string> {
  return { ...retryAfterOf(refusals), 'Cache-Control': 'no-store, no-transform' };
}

/** The refusals as server-sent events, which go ahead of the server's own. */
export function asEvents(refusals: readonly RefusedMessage[]): Uint8Array {
  const events = repliesTo(refusals).map((reply) => `event: message\ndata: ${JSON.stringify(reply)}\n\n`);
  return new TextEncoder().encode(events.join(''));
}

/** The server's body is one reply, an array of them, or, for notifications, nothing. */
export function mergeJson(status: number, serverBody: string, refusals: readonly RefusedMessage[]): string {
  return JSON.stringify([status === 202 ? [] : repliesIn(serverBody), repliesTo(refusals)].flat());
}

/** This runs inside the server's `end`, where a throw could end the process. */
function repliesIn(serverBody: string): unknown {
  try {
    return JSON.parse(serverBody) ?? [];
  } catch {
    return [];
  }
}

/** Refused notifications get no reply, so beside admitted messages they leave the server's response as it is. */
export function needsMerging(refusals: readonly RefusedMessage[]): boolean {
  return refusals.some(({ id }) => id !== undefined);
}
