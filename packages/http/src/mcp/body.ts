import type { Rejection } from '../rejection.js';

/** The official SDK's own limit. */
const MAX_BODY_BYTES = 4 * 1024 * 1024;
const MAX_BATCH = 1000;

/** A JSON response. */
export function json(status: number, body: unknown, headers: Record<string, string> = {}): Rejection {
  return { status, headers: { ...headers, 'Content-Type': 'application/json' }, body: JSON.stringify(body) };
}

/** A body that cannot be counted. It is never passed on, in case the server's parser would make more of it. */
export class UnreadableBody extends Error {
  readonly answer: Rejection;

  constructor(status: number, code: number, message: string) {
    super(message);
    this.answer = json(status, { jsonrpc: '2.0', id: null, error: { code, message } });
  }
}

export async function readText(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<string> {
  const decoder = new TextDecoder();
  let text = '';
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > MAX_BODY_BYTES) throw new UnreadableBody(413, -32600, `The body is over ${MAX_BODY_BYTES} bytes`);
    text += decoder.decode(chunk, { stream: true });
  }
  return text + decoder.decode();
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new UnreadableBody(400, -32700, 'Parse error');
  }
}

export function messagesIn(body: unknown): unknown[] {
  if (!Array.isArray(body)) return [body];
  if (body.length > MAX_BATCH) throw new UnreadableBody(400, -32600, `A batch holds at most ${MAX_BATCH} messages`);
  return body;
}
