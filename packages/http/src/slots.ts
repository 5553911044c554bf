// A request's slots are freed once its handler has answered and its response has closed, in either order. A client that
// leaves first stops their renewal, so a handler whose answer is never heard of keeps them for one lease at most.

import type { HeldSlots } from '@sluicegate/core/internal';
import type { Duplex, ServerResponse } from './node-types.js';

/** A registered symbol, so that the ESM and CommonJS copies of this package hear each other. */
const ANSWER = /* @__PURE__ */ Symbol.for('sluicegate.answer');

/** Tells all who hold slots for a response that it has been answered, which Node may not once the client has gone. */
export const noteAnswer = (response: ServerResponse): void => void response.emit(ANSWER);

/** Holds slots for the handler of a Node response, whose client may have gone already. */
export function holdForResponse(response: ServerResponse, slots: HeldSlots): void {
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

/** Holds slots for the handler of an upgrade, and then for as long as its socket is open. */
export function holdForSocket(socket: Duplex, slots: HeldSlots, hasAnswered: () => boolean): void {
  socket.once('close', slots.release);
  // A client that leaves politely only ends its half. The socket stays open until the handler closes it.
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
  // An HTTP/2 response to HEAD hears nothing of a cancelled stream until it is ended.
  ((response as { stream?: Duplex }).stream ?? response).once('close', listener);
  // A pipelined response hears nothing of its connection until its turn comes.
  if (response.socket === null) {
    const connection = response.req.socket;
    connection.once('close', listener);
    response.once('socket', () => connection.off('close', listener));
  }
}
