import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { HOST } from '@sluicegate/servers';
import { onTestFinished } from 'vitest';

/** One connection through a relay. */
export interface Link {
  /** What it loses from now on. */
  loses: 'nothing' | 'replies' | 'everything';
  /** All that the client sent, delivered or not. */
  readonly requests: Buffer[];
  lostReplies: number;
  isOpen: boolean;
  cut(): void;
}

/** A loopback address that can point at another server, and whose connections fail one by one. */
export interface Relay {
  readonly port: number;
  readonly links: Link[];
  /** The port that new connections lead to. */
  target: number;
  onLink: ((link: Link) => void) | undefined;
  /** Silences the connections that are open. New ones work. */
  silence(): void;
}

/** It stops with the test. */
export async function startRelay(target: number): Promise<Relay> {
  const listener = createServer({ noDelay: true, allowHalfOpen: true }, (client) => {
    const link = join(client, connect({ port: relay.target, host: HOST, noDelay: true }));
    relay.links.push(link);
    relay.onLink?.(link);
  }).listen(0, HOST);
  await once(listener, 'listening');
  const relay: Relay = {
    port: (listener.address() as AddressInfo).port,
    links: [],
    target,
    onLink: undefined,
    silence() {
      for (const link of relay.links) link.loses = 'everything';
    },
  };
  onTestFinished(() => {
    listener.close();
    for (const link of relay.links) link.cut();
  });
  return relay;
}

function join(client: Socket, server: Socket): Link {
  const link: Link = {
    loses: 'nothing',
    requests: [],
    lostReplies: 0,
    isOpen: true,
    cut() {
      link.isOpen = false;
      client.destroy();
      server.destroy();
    },
  };
  for (const socket of [client, server]) socket.on('error', link.cut).on('close', link.cut);
  client.on('end', () => {
    link.isOpen = false;
    if (link.loses !== 'everything') link.cut();
  });
  client.on('data', (chunk: Buffer) => {
    link.requests.push(chunk);
    if (link.loses !== 'everything') server.write(chunk);
  });
  server.on('data', (chunk) => {
    if (link.loses === 'nothing') client.write(chunk);
    else link.lostReplies++;
  });
  return link;
}
