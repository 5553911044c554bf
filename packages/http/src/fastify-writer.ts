import { type Awaitable, andThen } from './awaitable.js';
import type { ServerResponse } from './node-types.js';
import { nodeWriter } from './node-writer.js';
import { isGone, onCall } from './slots.js';
import type { Writer } from './writer.js';

/** What is used of Fastify's reply. Nest's adapter writes one too, and its users need not have Fastify's types. */
export interface Reply {
  readonly raw: ServerResponse;
  header(name: string, value: string): unknown;
  removeHeader(name: string): unknown;
  code(status: number): unknown;
  send(payload?: unknown): unknown;
}

export const fastifyWriter: Writer<Reply> = {
  rawOf: (reply) => reply.raw,
  setHeader: (reply, name, value) => reply.header(lowerCase(name), value),
  removeHeader(reply, name) {
    // Before 5.12, Fastify leaves a header that was set on Node's response, as Nest's middleware sets them.
    nodeWriter.removeHeader(reply.raw, name);
    reply.removeHeader(name);
  },
  send(reply, { status, headers, body }) {
    reply.header('content-type', headers['Content-Type']);
    reply.code(status);
    reply.send(body);
  },
  onAnswer(reply, listener) {
    onCall(reply, ['send'], listener);
    // If the client left during a hook, Fastify waits for a body that never comes, and no handler runs.
    const { req } = reply.raw;
    req.on('newListener', (event) => event === 'data' && !req.readable && isGone(reply.raw) && listener());
  },
};

/** Sends what `respond` returned, if it is a payload, as Fastify and Nest do for a handler. */
export function sendReturned(returned: unknown, reply: Pick<Reply, 'send'>): Awaitable<void> {
  return andThen(
    returned,
    (payload) => void (payload === undefined || payload === reply || reply.send(payload)),
    reply,
  );
}

const lowerCaseNames = new Map<string, string>();

/**
 * Fastify keeps headers under lower-case names. Left to convert ours, it makes a new string for every response, which
 * V8 must then intern, at about 15% of the hook's time. The map holds only the names of our own headers.
 */
function lowerCase(name: string): string {
  // Comparing is quicker than the map, and these two are the default.
  if (name === 'RateLimit') return 'ratelimit';
  if (name === 'RateLimit-Policy') return 'ratelimit-policy';
  let lower = lowerCaseNames.get(name);
  if (lower === undefined) {
    lower = name.toLowerCase();
    lowerCaseNames.set(name, lower);
  }
  return lower;
}
