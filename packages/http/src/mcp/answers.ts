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

/** A body that cannot be counted. It is never passed on, in case the server's parser would make more of it. */
export class UnreadableBody extends Error {
  readonly answer: Rejection;

  constructor(status: number, code: number, message: string) {
    super(message);
    this.answer = json(status, { jsonrpc: '2.0', error: { code, message } });
  }
}

/** Why one message was not admitted. */
export interface Refusal {
  readonly id: unknown;
  readonly error: { readonly code: number; readonly message: string; readonly data?: unknown };
  readonly seconds: number | undefined;
  readonly outage: boolean;
}

export function outageRefusal(id: unknown): Refusal {
  return { id, error: { code: INTERNAL_ERROR, message: 'Temporarily unavailable' }, seconds: 1, outage: true };
}

/** MCP's schema lets an error have no `id`, and rejects JSON-RPC's `null`. */
const replyTo = ({ id, error }: Refusal): object => ({ jsonrpc: '2.0', id: id ?? undefined, error });

/** The JSON-RPC errors that answer the refused requests. A notification gets none. */
export function repliesTo(refusals: readonly Refusal[]): object[] {
  return refusals.filter(({ id }) => id !== undefined).map(replyTo);
}

export function retryAfterOf(refusals: readonly Refusal[]): Record<string, string> {
  const waits = refusals.flatMap(({ seconds }) => seconds ?? []);
  return waits.length > 0 ? { 'Retry-After': `${Math.max(...waits)}` } : {};
}

/** The response to a POST of which no message was admitted. */
export function answerToAll(refusals: readonly Refusal[], isBatch: boolean): Rejection {
  const replies = repliesTo(refusals);
  // With no JSON-RPC reply to carry it, only an HTTP error can tell of a refusal.
  const status = refusals.some(({ outage }) => outage) ? 503 : replies.length > 0 ? 200 : 429;
  return json(status, isBatch && replies.length > 0 ? replies : replyTo(refusals[0]), retryAfterOf(refusals));
}
