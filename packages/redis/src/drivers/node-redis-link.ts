// Sending on any kind of node-redis client.
import type { Link, State } from './driver.js';

type Evaluate = (script: string, options: { keys: string[]; arguments: Uint8Array[] }) => Promise<Uint8Array>;

export interface ClusterNode {
  readonly address: string;
  /** Missing until it is first needed, under `minimizeConnections`. */
  readonly client?: Client;
}

/** What the kinds of client have between them. */
export interface Client {
  readonly isOpen: boolean;
  /** A pool lacks it, and so does a cluster of version 5. */
  readonly isReady?: boolean;
  readonly options?: {
    readonly socket?: object;
    readonly disableOfflineQueue?: boolean;
    readonly disableClientInfo?: boolean;
  };
  readonly slots?: readonly ({ readonly master: ClusterNode } | undefined)[];
  /** Only a sentinel and its leases show these. */
  readonly commandOptions?: { readonly typeMapping?: object };
  readonly eval: Evaluate;
  readonly evalSha: Evaluate;
  sendCommand(...args: unknown[]): Promise<Uint8Array>;
  withCommandOptions(options: object): Client;
  duplicate(options: object): Client;
  on(event: 'error', listener: (error: unknown) => void): unknown;
  connect(): Promise<unknown>;
  destroy(): void | Promise<void>;
  unref?(): void;
}

/** RESP's type for a bulk string, which node-redis would decode as UTF-8. */
const BLOB_STRING = 36;

/** These outrank the client's own: replies stay bytes, calls keep their order, and only the limiter times them out. */
export const commandOptions = (): { readonly typeMapping: object } & Record<string, unknown> => ({
  typeMapping: { [BLOB_STRING]: Buffer },
  asap: false,
  timeout: undefined,
  abortSignal: undefined,
});

export const isSentinel = (client: Client): boolean => 'getSentinelNode' in client || 'release' in client;

function evaluatorOf(client: Client): Link['evaluate'] {
  const options = commandOptions();
  const view = client.withCommandOptions(options);
  // A sentinel of version 5 ignores a view's options. `sendCommand` adds no `keyPrefix`, but that version has none.
  if (isSentinel(client) && view.commandOptions?.typeMapping !== options.typeMapping) {
    return ({ script, whole, keys, program }) => {
      const start = whole ? ['EVAL', script.text] : ['EVALSHA', script.sha];
      return client.sendCommand(false, [...start, `${keys.length}`, ...keys, Buffer.from(program)], options);
    };
  }
  return ({ script, whole, keys, program }) => {
    const args = { keys, arguments: [Buffer.from(program)] };
    return whole ? view.eval(script.text, args) : view.evalSha(script.sha, args);
  };
}

function readinessOf({ isReady, options }: Client): State {
  if (isReady !== false) return 'ready';
  return options?.disableOfflineQueue ? 'offline' : 'connecting';
}

export function linkTo(client: Client): Link {
  return {
    state(slot) {
      if (!client.isOpen) return 'closed';
      if (client.slots === undefined || slot === undefined || client.isReady === false) return readinessOf(client);
      const primary = client.slots[slot]?.master;
      if (primary === undefined) return 'connecting';
      return primary.client === undefined ? 'ready' : readinessOf(primary.client);
    },
    nodeOf: (slot) => client.slots?.[slot]?.master.address ?? '',
    evaluate: evaluatorOf(client),
  };
}
