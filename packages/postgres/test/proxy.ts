import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { HOST, type Server } from '@sluicegate/servers';
import { onTestFinished } from 'vitest';

/** A client's connection through the proxy. */
export interface Link {
  readonly client: Socket;
  /** Keeps back what the client sends, even past its going away. */
  hold(): void;
  /** Delivers that. If the client has gone, it resolves once the server has dealt with all of it. */
  deliver(): Promise<void>;
}

/** A loopback address that a test can point at another server, or silence. It goes with the test. */
export interface Address {
  readonly url: string;
  readonly links: Link[];
  /** Where new connections lead. */
  target: Server;
  /** Whether new connections are held from their first byte. */
  holdsNew: boolean;
}

export async function startProxy(target: Server): Promise<Address> {
  const sockets: Socket[] = [];
  const listener = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ port: address.target.port, host: HOST, noDelay: true });
    const closed = new Promise((resolve) => upstream.on('close', resolve));
    let held: Buffer[] | undefined = address.holdsNew ? [] : undefined;
    sockets.push(client, upstream);
    for (const socket of [client, upstream]) socket.on('error', () => socket.destroy());
    client.on('data', (chunk: Buffer) => (held ? held.push(chunk) : upstream.write(chunk)));
    client.on('close', () => held ?? upstream.end());
    upstream.on('data', (chunk) => client.writable && client.write(chunk));
    upstream.on('close', () => client.end());
    address.links.push({
      client,
      hold() {
        held ??= [];
      },
      async deliver() {
        upstream.write(Buffer.concat(held ?? []));
        held = undefined;
        if (!client.destroyed) return;
        upstream.end();
        await closed;
      },
    });
  }).listen(0, HOST);
  await once(listener, 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    listener.close();
  });
  const url = target.url.replace(`:${target.port}`, `:${(listener.address() as AddressInfo).port}`);
  const address: Address = { url, links: [], target, holdsNew: false };
  return address;
}
