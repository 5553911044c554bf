import { CALLS_SHARE_WORK, type HeldSlots, watchBody } from '@sluicegate/core/internal';
import type { Awaitable } from './awaitable.js';
import { isResponse } from './fetch-response.js';
import type { ServerResponse } from './node-types.js';
import { onClose } from './slots.js';

/** What is used of a Worker's `ctx`. */
interface WorkerContext {
  waitUntil(work: Promise<unknown>): void;
}

/** What Hono's server for Node gives beside the request. */
interface NodeBindings {
  outgoing: ServerResponse;
}

/** Calls `listener` when a request's client has gone, which may be so already, and perhaps twice. */
export function onFetchLeave(request: Request, platformArgs: readonly unknown[], listener: () => void): void {
  if (request.signal.aborted) listener();
  else request.signal.addEventListener('abort', listener, { once: true });
  // The signal misses the client of a pipelined request, and of a HEAD on HTTP/2.
  const outgoing = platformArgs.find(hasOpenNodeResponse)?.outgoing;
  if (outgoing !== undefined) onClose(outgoing, listener);
}

/**
 * Runs a Fetch-style handler, and holds its slots by the rule in `slots.ts`.
 * They are renewed for a body only while it is being read. `platformArgs` is what the runtime gave beside the request.
 */
export async function holdForHandler<Result>(
  request: Request,
  platformArgs: readonly unknown[],
  respond: () => Awaitable<Result>,
  slots: HeldSlots,
): Promise<Result | Response> {
  const end = endingOf(slots.release, platformArgs);
  let hasLeft = false;
  let isStreaming = false;
  function noteLeaving(): void {
    hasLeft = true;
    if (isStreaming) end();
    else slots.stopRenewing();
  }
  onFetchLeave(request, platformArgs, noteLeaving);
  try {
    const response = await respond();
    // A server drops the body of an answer to HEAD without cancelling it.
    if (hasLeft || !isResponse(response) || response.body === null || request.method === 'HEAD') return response;
    const watched = new Response(watchBody(response.body, end, slots.setIdle), response);
    isStreaming = true;
    return watched;
  } finally {
    if (!isStreaming) await end();
  }
}

/**
 * Releases, and returns what the end of the response must wait for. That is nothing, except on workerd, which drops a
 * request's work once its response has ended or its client has gone, unless `waitUntil` was given that work before.
 */
function endingOf(release: HeldSlots['release'], platformArgs: readonly unknown[]): () => Promise<unknown> | undefined {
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
