import { isRecord } from '@sluicegate/core/internal';
import { INVALID_REQUEST, UnreadableBody } from './answers.js';

const MAX_BATCH = 1000;

/**
 * Handshake, discovery, lists and the stream of notifications, in every version of the protocol, and the calls that
 * follow or stop work which was counted when it began. A trailing `*` matches any rest.
 */
export const FREE_METHODS: readonly string[] = Object.freeze([
  'initialize',
  'ping',
  'logging/setLevel',
  'notifications/*',
  'server/discover',
  'tools/list',
  'prompts/list',
  'resources/list',
  'resources/templates/list',
  'subscriptions/listen',
  'resources/unsubscribe',
  'events/unsubscribe',
  'tasks/list',
  'tasks/get',
  'tasks/result',
  'tasks/update',
  'tasks/cancel',
]);

/** A JSON-RPC request or notification, as the client sent it. */
export interface McpMessage {
  readonly method: string;
  readonly id?: unknown;
  readonly params?: unknown;
}

/** A message without a method answers the server's own request. */
type Message = McpMessage | { readonly method?: undefined };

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

export function isCounted(message: Message, free: readonly string[]): message is McpMessage {
  const { method } = message;
  if (method === undefined) return false;
  return !free.some((name) => (name.endsWith('*') ? method.startsWith(name.slice(0, -1)) : method === name));
}
