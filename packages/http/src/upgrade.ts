// After an `upgrade` event there is no response object, so HTTP is written straight to the socket.

import { createGuard } from './guard.js';
import type { HeaderValues } from './headers.js';
import { socketAddress } from './node.js';
import type { Duplex, IncomingMessage, NodeBuffer } from './node-types.js';
import { type AddressedOptions, checkHandler } from './options.js';
import { lastOutcome, responseHeaders } from './outcome.js';
import { internalError, type Rejection } from './rejection.js';
import { releaseAfterSocket } from './slots.js';

type UpgradeArgs<Req> = [request: Req, socket: Duplex, head: NodeBuffer];

/** Options of {@link limitUpgrade}. There is no `refund`, since the handler writes its own status to the socket. */
export type UpgradeOptions<Subject, Name extends string, Req = IncomingMessage> = AddressedOptions<
  UpgradeArgs<Req>,
  Subject,
  Name
> & { refund?: undefined };

/** A client that closes cleanly ends only its half of the socket. */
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
  const guard = createGuard<UpgradeArgs<Req>, Subject, Name, UpgradeArgs<Req>>('limitUpgrade', options, {
    address: socketAddress,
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
      const outcome = checked instanceof Promise ? await checked : checked;
      if (socket.destroyed) return void outcome?.slots?.release();
      if (outcome?.slots) releaseAfterSocket(socket, outcome.slots, hasAnswered);
      // The handler may be another guard, whose headers then replace these.
      if (outcome) addHeaders(socket, () => responseHeaders(lastOutcome(request)));
      if (outcome?.rejection === undefined) await handler(...args);
      else if (outcome.respond === undefined) sendAndClose(socket, outcome.rejection);
      else {
        closeOnceEnded(socket);
        await outcome.respond();
      }
    } catch (error) {
      guard.report(error);
      if (hasAnswered()) socket.destroy();
      else sendAndClose(socket, internalError());
    }
  };
}

const headerLines = (headers: [string, unknown][]): string =>
  headers.map(([name, value]) => `${name}: ${value}\r\n`).join('');

/** Node's own table is not used, because this entry point also loads where there is no `node:http`. */
const REASONS: Record<number, string> = {
  429: 'Too Many Requests',
  500: 'Internal Server Error',
  503: 'Service Unavailable',
};

/** Sends a whole response. */
function sendAndClose(socket: Duplex, { status, headers, body }: Rejection): void {
  const lines = headerLines(
    Object.entries({ ...headers, 'Content-Length': Buffer.byteLength(body), Connection: 'close' }),
  );
  socket.end(`HTTP/1.1 ${status} ${REASONS[status]}\r\n${lines}\r\n${body}`);
  closeOnceEnded(socket);
}

/** `end` alone would leave the socket half open for as long as the client liked. */
function closeOnceEnded(socket: Duplex): void {
  socket.once('finish', () => socket.destroy());
}

/**
 * Adds headers to the response that the socket's next write begins. The handler writes that response itself, and a
 * socket has no hook for writes, so this wraps `write` and `end` until the first call of either.
 */
function addHeaders(socket: Duplex, headersOf: () => HeaderValues | undefined): void {
  const { write, end } = socket;
  let isFirst = true;
  const adding =
    (method: typeof write | typeof end) =>
    (...args: unknown[]): unknown => {
      // A caller may have kept this function.
      if (isFirst) {
        isFirst = false;
        Object.assign(socket, { write, end });
        args[0] = withHeaders(args[0], headersOf());
      }
      return Reflect.apply(method, socket, args);
    };
  Object.assign(socket, { write: adding(write), end: adding(end) });
}

/** Inserts the headers that the chunk lacks after its status line. A chunk without a status line is left as it is. */
function withHeaders(chunk: unknown, headers: HeaderValues = {}): unknown {
  if (chunk instanceof Uint8Array) {
    return Buffer.from(withHeaders(Buffer.from(chunk).toString('latin1'), headers) as string, 'latin1');
  }
  if (typeof chunk !== 'string') return chunk;
  const [head] = chunk.toLowerCase().split('\r\n\r\n', 1);
  const missing = Object.entries(headers).filter(([name]) => !head.includes(`\r\n${name.toLowerCase()}:`));
  return chunk.replace(/^HTTP\/1\.[01] .*\r\n/, (statusLine) => statusLine + headerLines(missing));
}
