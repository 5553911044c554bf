// A request's slots are released once its handler has answered and its response has closed, in either order. If the
// client leaves first, the slots are no longer renewed. So a handler whose answer goes unnoticed keeps them for one
// lease at most.

import { CALLS_SHARE_WORK, type RenewedSlots, upsert, watchBody } from '@sluicegate/core/internal';
import type { Awaitable } from './awaitable.js';
import { isResponse } from './fetch-response.js';
import type { Duplex, ServerResponse } from './node-types.js';

/** A registered symbol, so that the ESM and CommonJS copies of this package use the same event. */
const ANSWER = /* @__PURE__ */ Symbol.for('sluicegate.answer');

/** Signals that the handler has answered. Once the client has gone, Node may emit no event for that. */
export const noteAnswer = (response: ServerResponse): void => void response.emit(ANSWER);

/** Releases the slots of a Node response, whose client may have gone already. */
export function releaseAfterResponse(response: ServerResponse, slots: RenewedSlots): void {
  let hasAnswered = false;
  let hasClosed = false;
  function onAnswer(): void {
    hasAnswered = true;
    if (hasClosed) slots.release();
  }
  // `finish` never comes once the client has gone. `prefinish` does, except on HTTP/2 and for a queued response.
  response.once('prefinish', onAnswer).once('pipe', onAnswer).once(ANSWER, onAnswer);
  onClose(response, () => {
    hasClosed = true;
    if (hasAnswered || response.headersSent) slots.release();
    else slots.stopRenewing();
  });
}

/** Releases the slots of an upgrade when its socket closes. */
export function releaseAfterSocket(socket: Duplex, slots: RenewedSlots, hasAnswered: () => boolean): void {
  socket.once('close', slots.release);
  // A client that closes cleanly ends only its half of the socket. The socket stays open until the handler closes it.
  if (socket.readableEnded) slots.stopRenewing();
  else socket.once('end', () => hasAnswered() || slots.stopRenewing());
  // A reset closes the socket while the handler is still at work.
  socket.once('error', ({ syscall }: { syscall?: string }) => {
    if (syscall !== 'read' || hasAnswered()) return;
    socket.off('close', slots.release);
    slots.stopRenewing();
  });
}

export const isGone = (response: ServerResponse): boolean => response.destroyed || response.req.socket.destroyed;

/** Calls `listener` when a Node response has ended or its client has gone, which may be so already, and perhaps twice. */
export function onClose(response: ServerResponse, listener: () => void): void {
  if (isGone(response)) {
    listener();
    return;
  }
  // An HTTP/2 response to HEAD emits no `close` for a cancelled stream until the response is ended.
  ((response as { stream?: Duplex }).stream ?? response).once('close', listener);
  // A pipelined response gets no events from its connection until the responses before it are sent.
  if (response.socket === null) {
    const listeners = closeListenersOf(response.req.socket).add(listener);
    response.once('socket', () => listeners.delete(listener));
  }
}

const closeListeners = /* @__PURE__ */ new WeakMap<Duplex, Set<() => void>>();

/** Pipelined requests share one `close` listener. Node warns above ten listeners, and each removal is a search. */
function closeListenersOf(connection: Duplex): Set<() => void> {
  return upsert(closeListeners, connection, () => {
    const listeners = new Set<() => void>();
    connection.once('close', () => {
      for (const listener of listeners) listener();
    });
    return listeners;
  });
}

/** What is used of a Worker's `ctx`. */
interface WorkerContext {
  waitUntil(work: Promise<unknown>): void;
}

/** What Hono's server for Node gives beside the request. */
interface NodeBindings {
  outgoing: ServerResponse;
}

/** Calls `listener` when a Fetch request's client has gone, which may be so already, and perhaps twice. */
export function onFetchLeave(request: Request, platformArgs: readonly unknown[], listener: () => void): void {
  if (request.signal.aborted) listener();
  else request.signal.addEventListener('abort', listener, { once: true });
  // The signal misses the client of a pipelined request, and of a HEAD on HTTP/2.
  const outgoing = platformArgs.find(hasOpenNodeResponse)?.outgoing;
  if (outgoing !== undefined) onClose(outgoing, listener);
}

/**
 * Runs a Fetch-style handler, and releases its slots when the response's body ends. They are renewed only while the
 * body is being read. `platformArgs` is what the runtime gave beside the request.
 */
export async function runWithSlots<Result>(
  request: Request,
  platformArgs: readonly unknown[],
  handler: () => Awaitable<Result>,
  slots: RenewedSlots,
): Promise<Result | Response> {
  const release = releaseFunction(slots.release, platformArgs);
  let hasLeft = false;
  let isStreaming = false;
  onFetchLeave(request, platformArgs, () => {
    hasLeft = true;
    if (isStreaming) release();
    else slots.stopRenewing();
  });
  try {
    const response = await handler();
    // A server drops the body of an answer to HEAD without cancelling it.
    if (hasLeft || !isResponse(response) || response.body === null || request.method === 'HEAD') return response;
    const watched = new Response(watchBody(response.body, release, slots.setIdle), response);
    isStreaming = true;
    return watched;
  } finally {
    if (!isStreaming) await release();
  }
}

/**
 * workerd drops a request's work when its response ends or its client leaves, unless `waitUntil` was given that work
 * before. Without a `waitUntil`, the release returns its promise, and the response must not end before that settles.
 */
function releaseFunction(
  release: RenewedSlots['release'],
  platformArgs: readonly unknown[],
): () => Promise<unknown> | undefined {
  if (CALLS_SHARE_WORK) return () => void release();
  const context = platformArgs.findLast(isWorkerContext);
  if (context === undefined) return release;
  let onReleased: (value: unknown) => void;
  context.waitUntil(new Promise((resolve) => (onReleased = resolve)));
  return () => void release().then(onReleased);
}

function isWorkerContext(value: unknown): value is WorkerContext {
  return typeof (value as Partial<WorkerContext> | undefined)?.waitUntil === 'function';
}

function hasOpenNodeResponse(value: unknown): value is NodeBindings {
  return (value as Partial<NodeBindings> | undefined)?.outgoing?.writableEnded === false;
}
