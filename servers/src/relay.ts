import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { Link, type LinkOptions } from './relay-link.js';
import { HOST, type Server } from './server.js';

/** A loopback address that leads to a server, over connections that can be made to fail. */
export interface Relay {
  readonly port: number;
  readonly url: string;
  /** Every connection so far, oldest first. */
  readonly links: Link[];
  /** Where new connections lead. Open ones stay where they are, as when an address moves. */
  target: Pick<Server, 'url'>;
  /** Whether new connections are held from their first byte. */
  holdsNew: boolean;
  /** While set, connections deliver requests and lose replies. One that has lost a reply stays silent for good. */
  dropsReplies: boolean;
  onLink: ((link: Link) => void) | undefined;
  /** Resolves once `dropsReplies` has cost a reply. */
  dropped(): Promise<unknown>;
  /** Silences the connections that are open. New ones work. */
  silence(): void;
  /** Closes every connection. */
  cut(): void;
  stop(): Promise<void>;
}

export async function startRelay(target: Relay['target'], options: LinkOptions = {}): Promise<Relay> {
  const listener = createServer({ noDelay: true, allowHalfOpen: true }, (client) => {
    const server = connect({ port: Number(new URL(relay.target.url).port), host: HOST, noDelay: true });
    const link = new Link(client, server, options);
    // This goes ahead of the link's own listener, which would pass the reply on.
    server.prependListener('data', () => {
      if (!relay.dropsReplies) return;
      if (link.loses === 'nothing') link.loses = 'replies';
      listener.emit('dropped');
    });
    if (relay.holdsNew) link.hold();
    relay.links.push(link);
    relay.onLink?.(link);
  }).listen(0, HOST);
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  const address = new URL(target.url);
  address.port = `${port}`;

  const relay: Relay = {
    port,
    url: address.href,
    links: [],
    target,
    holdsNew: false,
    dropsReplies: false,
    onLink: undefined,
    dropped: () => once(listener, 'dropped'),
    silence() {
      for (const link of relay.links) link.loses = 'everything';
    },
    cut() {
      for (const link of relay.links) link.cut();
    },
    async stop() {
      relay.cut();
      await once(listener.close(), 'close');
    },
  };
  return relay;
}
