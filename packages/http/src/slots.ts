// A request's slots are freed once its handler has answered and its response has closed, in either order. A client that
// leaves first stops their renewal, so a handler that never answers keeps them for one lease at most.

import type { HeldSlots } from '@sluicegate/core/internal';
import type { Duplex, ServerResponse } from './node-types.js';

/**
 * Holds slots for the handler of a Node response. `onAnswer` tells of a framework's own ways to answer.
 * If the client has gone already, it frees them and returns false: the handler must not run.
 */
export function holdForResponse(
  response: ServerResponse,
  slots: HeldSlots,
  onAnswer?: (listener: () => void) => void,
): boolean {
  if (isGone(response)) {
    slots.release();
    // Earlier middleware takes this for the answer, and frees its own slots.
    response.destroy();
    return false;
  }
  let hasAnswered = response.headersSent;
  let hasClosed = false;
  function noteAnswer(): void {
    hasAnswered = true;
    if (hasClosed) slots.release();
  }
  // No event tells of every late answer. `prefinish` misses HTTP/2, pipelined responses, and streams, which never end.
  onCall(response, ['writeHead', 'write', 'end', 'destroy'], noteAnswer);
  response.once('pipe', noteAnswer);
  onAnswer?.(noteAnswer);
  onClose(response, () => {
    hasClosed = true;
    if (hasAnswered) slots.release();
    else slots.stopRenewing();
  });
  return true;
}

/** Holds slots for the handler of an upgrade, and then for as long as its socket is open. */
export function holdForSocket(socket: Duplex, slots: HeldSlots, hasAnswered: () => boolean): void {
  socket.once('close', slots.release);
  // A client that leaves politely only ends its half. The socket stays open until the handler closes it.
  socket.once('end', () => hasAnswered() || slots.stopRenewing());
  socket.once('error', ({ syscall }: { syscall?: string }) => {
    if (syscall !== 'read' || hasAnswered()) return;
    socket.off('close', slots.release);
    slots.stopRenewing();
    // Other listeners for this error destroy the socket too, which is no answer.
    queueMicrotask(() => onCall(socket, ['write', 'end', 'destroy'], slots.release));
  });
}

export const isGone = (response: ServerResponse): boolean => response.destroyed || response.req.socket.destroyed;

/** Calls `listener` when a Node response has ended or its client has gone, perhaps twice. */
export function onClose(response: ServerResponse, listener: () => void): void {
  // An HTTP/2 response to HEAD hears nothing of a cancelled stream until it is ended.
  ((response as { stream?: Duplex }).stream ?? response).once('close', listener);
  // A pipelined response hears nothing of its connection until its turn comes.
  if (response.socket === null) {
    const connection = response.req.socket;
    connection.once('close', listener);
    response.once('socket', () => connection.off('close', listener));
  }
}

/** Calls `listener` before each call of the named methods. */
export function onCall<Name extends string>(
  target: Record<Name, (...args: never[]) => unknown>,
  names: readonly Name[],
  listener: () => void,
): void {
  for (const name of names) {
    const method = target[name];
    target[name] = (...args) => {
      listener();
      return Reflect.apply(method, target, args);
    };
  }
}
