// Reads a POST's body, and finds the JSON-RPC messages in it.

import { isRecord } from '@sluicegate/core/internal';
import { INVALID_REQUEST, PARSE_ERROR, UnreadableBody } from './answers.js';

/** How much of a body may be read, and what to tell a client that sends more. */
export interface SizeLimit {
  readonly bytes: number;
  readonly message: string;
}

/** Any mention of a charset that is not plainly UTF-8. Parsers differ on repeated, spaced and quoted parameters. */
const OTHER_CHARSET = /charset(?!\s*=\s*("?)utf-?8\1\s*(?:;|$))/i;

/** MCP allows only UTF-8. In UTF-7 the same bytes can be a `ping` here and a `tools/call` to the server. */
export function checkCharset(contentType: string | null | undefined): void {
  if (contentType && OTHER_CHARSET.test(contentType)) {
    throw new UnreadableBody(415, INVALID_REQUEST, 'The charset must be UTF-8');
  }
}

export function checkSize(bytes: number, limit: SizeLimit): void {
  if (bytes > limit.bytes) throw new UnreadableBody(413, INVALID_REQUEST, limit.message);
}

export async function readText(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  limit: SizeLimit,
): Promise<string> {
  const decoder = new TextDecoder();
  let text = '';
  let bytes = 0;
  try {
    for await (const chunk of chunks) {
      bytes += chunk.length;
      if (bytes > limit.bytes) break;
      text += decoder.decode(chunk, { stream: true });
    }
  } catch {
    // A client that goes away is no error of the application's, and must not be able to fill its log.
    throw new UnreadableBody(400, PARSE_ERROR, 'The body could not be read to its end');
  }
  checkSize(bytes, limit);
  return text + decoder.decode();
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new UnreadableBody(400, PARSE_ERROR, 'Parse error: the body must be uncompressed JSON');
  }
}

const MAX_BATCH = 1000;

/** A JSON-RPC request or notification, as the client sent it. */
export interface McpMessage {
  readonly method: string;
  readonly id?: unknown;
  readonly params?: unknown;
}

/** A message without a method answers the server's own request. */
export type Message = McpMessage | { readonly method?: undefined };

/** A lax server could find a call in a nested array, in `"method": ["tools/call"]`, or, as Go does, in `"Method"`. */
function isMessage(value: unknown): value is Message {
  if (!isRecord(value)) return false;
  const isReply = value.method === undefined && ('result' in value || 'error' in value);
  if (!isReply && typeof value.method !== 'string') return false;
  return Object.keys(value).every((name) => name === 'method' || name.toLowerCase() !== 'method');
}

export function messagesIn(body: unknown): Message[] {
  const messages: unknown[] = Array.isArray(body) ? body : [body];
  if (messages.length > MAX_BATCH) {
    throw new UnreadableBody(400, INVALID_REQUEST, `A batch holds at most ${MAX_BATCH} messages`);
  }
  if (messages.every(isMessage)) return messages;
  throw new UnreadableBody(
    400,
    INVALID_REQUEST,
    'A message must be an object with one "method", a string, or be a reply',
  );
}
