import { createAddressedGuard } from './guard.js';
import { socketAddressing } from './node.js';
import type { Duplex, IncomingMessage, NodeBuffer } from './node-types.js';
import { type AddressedOptions, checkHandler } from './options.js';
import { internalError } from './rejection.js';
import { holdForSocket } from './slots.js';
import { addHeaders, closeOnceEnded, sendAndClose } from './socket-writer.js';
import { lastVerdict } from './verdict.js';
import { headersDue } from './writer.js';

type UpgradeArgs<Req> = [request: Req, socket: Duplex, head: NodeBuffer];

/** Options of {@link limitUpgrade}. There is no `refund`, since the handler writes its own status to the socket. */
export type UpgradeOptions<Subject, Name extends string, Req = IncomingMessage> = AddressedOptions<
  UpgradeArgs<Req>,
  Subject,
  Name
> & { refund?: undefined };

/** A client that leaves politely only ends its half of the socket. */
function onLeave([, socket]: UpgradeArgs<unknown>, listener: () => void): void {
  if (socket.destroyed || socket.readableEnded) listener();
  else socket.once('end', listener).once('close', listener);
}

/**
 * Guards a server's `upgrade` event, and holds a connection's slots until its socket closes. The default subject is
 * the socket's address. The rate-limit headers are added to the response that the handler or `respond` writes.
 * If the handler or an option's function throws, the socket is closed and `onError` is told.
 *
 * @example
 * server.on('upgrade', limitUpgrade({ limiter }, (request, socket, head) => sockets.handleUpgrade(request, socket, head, greet)));
 */
export function limitUpgrade<Subject, Name extends string, Req extends IncomingMessage = IncomingMessage>(
  options: UpgradeOptions<Subject, Name, Req>,
  handler: (...args: UpgradeArgs<Req>) => unknown,
): (...args: UpgradeArgs<Req>) => Promise<void> {
  const guard = createAddressedGuard<UpgradeArgs<Req>, Subject, Name, UpgradeArgs<Req>>('limitUpgrade', options, {
    ...socketAddressing,
    onLeave,
  });
  if (options.refund !== undefined) {
    throw new TypeError('limitUpgrade sees no status, so it has no refund; call limiter.refund(decisionOf(request))');
  }
  checkHandler('limitUpgrade', handler);
  return async (...args) => {
    const [request, socket] = args;
    // Node has taken its own listener off, so a client that reset the connection would end the process.
    socket.on('error', () => socket.destroy());
    const writtenBefore = request.socket.bytesWritten;
    const hasAnswered = (): boolean => request.socket.bytesWritten !== writtenBefore;
    try {
      const checked = guard.checkOnce(args);
      const verdict = checked instanceof Promise ? await checked : checked;
      if (socket.destroyed) return void verdict?.slots?.release();
      if (verdict?.slots) holdForSocket(socket, verdict.slots, hasAnswered);
      // The handler may be another guard, whose verdict then counts.
      if (verdict) addHeaders(socket, () => headersDue(lastVerdict(request)));
      if (verdict?.rejection === undefined) await handler(...args);
      else if (verdict.respond === undefined) sendAndClose(socket, verdict.rejection);
      else {
        closeOnceEnded(socket);
        await verdict.respond();
      }
    } catch (error) {
      guard.report(error);
      if (hasAnswered()) socket.destroy();
      else sendAndClose(socket, internalError());
    }
  };
}
