import type { Socket } from 'node:net';

export interface LinkOptions {
  /** How long bytes take, each way. */
  readonly delayMs?: number;
  /** Turn it off under heavy load, where the record would fill memory. */
  readonly keepsRequests?: boolean;
}

/** One connection through a relay. */
export class Link {
  /** What it loses from now on. While it loses everything, even the client's goodbye goes unanswered. */
  loses: 'nothing' | 'replies' | 'everything' = 'nothing';
  /** All that the client sent, delivered or not, a chunk for each read. */
  readonly requests: Buffer[] = [];
  lostReplies = 0;
  /** False once either side has left. */
  isOpen = true;
  readonly #client: Socket;
  readonly #server: Socket;
  readonly #serverClosed: Promise<unknown>;
  #held: Buffer[] | undefined;

  constructor(client: Socket, server: Socket, { delayMs = 0, keepsRequests = true }: LinkOptions) {
    this.#client = client;
    this.#server = server;
    this.#serverClosed = new Promise((resolve) => server.on('close', resolve));
    // Timers of one length fire in the order that they were set, so the bytes keep theirs.
    const pass = (send: () => unknown): unknown => (delayMs > 0 ? setTimeout(send, delayMs) : send());

    client.on('data', (chunk: Buffer) => {
      if (keepsRequests) this.requests.push(chunk);
      if (this.#held) this.#held.push(chunk);
      else if (this.loses !== 'everything') pass(() => server.write(chunk));
    });
    server.on('data', (chunk: Buffer) => {
      if (this.loses === 'nothing') pass(() => client.writable && client.write(chunk));
      else this.lostReplies++;
    });
    client.on('end', () => {
      this.isOpen = false;
      if (this.loses !== 'everything') client.end();
    });
    client.on('close', () => {
      this.isOpen = false;
      if (!this.#held) pass(() => server.end());
    });
    server.on('close', () => {
      this.isOpen = false;
      pass(() => client.end());
    });
    for (const socket of [client, server]) socket.on('error', () => socket.destroy());
  }

  /** Keeps back what the client sends, even past its going away. */
  hold(): void {
    this.#held ??= [];
  }

  /** Delivers what was held. If the client has gone, it resolves once the server has dealt with all of it. */
  async deliver(): Promise<void> {
    this.#server.write(Buffer.concat(this.#held ?? []));
    this.#held = undefined;
    if (this.isOpen) return;
    this.#server.end();
    await this.#serverClosed;
  }

  cut(): void {
    this.isOpen = false;
    this.#client.destroy();
    this.#server.destroy();
  }
}
