import type { Script } from '../scripts.js';

/** One call of a script. */
export interface ScriptCall {
  readonly script: Script;
  /** Whether to send its text with `EVAL`, in place of its SHA-1 with `EVALSHA`. */
  readonly whole: boolean;
  /** The client puts its own `keyPrefix` before these. */
  readonly keys: string[];
  /** The script's one argument. The driver must copy it before it returns. */
  readonly payload: Uint8Array;
}

/** Where a batch's keys are. */
export interface KeyLocation {
  /** Starts each key: the store's prefix, and on a cluster a hash tag. */
  readonly prefix: string;
  /** 0 on a single server. */
  readonly slot: number;
}

/** A client is `'offline'` if it is connecting, and was told to fail commands meanwhile. */
export type State = 'ready' | 'connecting' | 'offline' | 'closed';

/** The application's client, or a copy of it. */
export interface Connection {
  /** Given a slot, the state of a cluster's connection to that slot's node, as far as the client shows it. */
  state(slot?: number): State;
  /** Names the primary that has this slot. `''` on a single server, and while it is unknown. */
  nodeOf(slot: number): string;
  evaluate(call: ScriptCall): Promise<Uint8Array>;
}

/** A client that is the store's own. */
export interface Copy extends Connection {
  /** Why it last failed to connect. Nobody else hears its `error` events. */
  lastError(): unknown;
  close(): void;
}

/** The application's client, which the store sends on and copies, and never changes. */
export interface RedisDriver extends Connection {
  /** Only for a cluster, whose slots depend on the client's `keyPrefix`. */
  readonly cluster?: { readonly keyPrefix: string | Uint8Array } | undefined;
  /** Whether a server runs the calls in the order that they were made, as it does on one connection. */
  readonly keepsOrder: boolean;
  /** Whether it writes the commands of a turn of the event loop together. See `write-timing.ts`. */
  readonly gathersWrites: boolean;
  /** Whether the store must never send on the client itself. */
  readonly needsCopy?: boolean;
  /** Opens a copy to reach this location, or returns `undefined` if that cannot be done yet. Some clients cannot be copied. */
  readonly copy?: ((location: KeyLocation) => Copy | undefined) | undefined;
  /** What to tell the user when calls time out and no copy can be made. */
  adviceOnSilence?(): string | undefined;
  /** For a client whose state is hidden: whether this error says that the application has closed it. */
  saysClosed?(error: unknown): boolean;
}

export const ignore = (): void => {};

/** A key that the store's Redis user may write. */
export const probeKeyOf = ({ prefix }: KeyLocation): string => `${prefix}probe`;
