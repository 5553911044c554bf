import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { HOST, type Server } from './server.js';

/** A loopback relay to a server, which can lose its replies or be pointed at another. */
export interface Relay {
  readonly url: string;
  /** Everything that clients have sent, a chunk for each read. */
  readonly requests: Buffer[];
  /** While set, connections deliver requests and lose replies. One that has lost a reply stays silent for good. */
  dropsReplies: boolean;
  /** Resolves once a reply has been lost. */
  dropped(): Promise<unknown>;
  /** Sends new connections to another server, as a moved address does. Open ones stay where they are. */
  pointAt(server: Server): void;
  /** Closes every connection. */
  cut(): void;
  stop(): Promise<void>;
}

export async function startRelay(server: Server): Promise<Relay> {
  const sockets = new Set<Socket>();
  let target = server;
  const listener = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ port: target.port, host: HOST, noDelay: true });
    let silent = false;
    for (const socket of [client, upstream]) {
      sockets.add(socket);
      socket.on('error', () => socket.destroy());
      socket.on('close', () => {
        sockets.delete(socket);
        client.destroy();
        upstream.destroy();
      });
    }
    client.on('data', (chunk: Buffer) => {
      relay.requests.push(chunk);
      upstream.write(chunk);
    });
    upstream.on('data', (chunk) => {
      silent ||= relay.dropsReplies;
      if (silent) listener.emit('dropped');
      else client.write(chunk);
    });
  }).listen(0, HOST);
  await once(listener, 'listening');

  const relay: Relay = {
    url: server.url.replace(`:${server.port}`, `:${(listener.address() as AddressInfo).port}`),
    requests: [],
    dropsReplies: false,
    dropped: () => once(listener, 'dropped'),
    pointAt(next) {
      target = next;
    },
    cut() {
      for (const socket of sockets) socket.destroy();
    },
    async stop() {
      relay.cut();
      await once(listener.close(), 'close');
    },
  };
  return relay;
}
