/** One call of a script. */
export interface ScriptCall {
  readonly command: 'EVAL' | 'EVALSHA';
  /** The script's text, or its SHA-1. */
  readonly script: string;
  /** The keys are the driver's prefix, then this hash tag, and then each name. Both are ASCII. */
  readonly tag: string;
  readonly names: readonly string[];
  /** The script's one argument. The driver must copy it before it returns. */
  readonly program: Uint8Array;
  /** Given when the program has no deadline. Once it says `abandoned`, the call must not be sent, or sent again. */
  readonly guard: { readonly abandoned: boolean } | undefined;
}

/** What makes a connection useless. */
export type Trouble = 'read-only' | 'silent';

/** A client's connection to one server, as it was when the driver was asked for it. */
export interface Connection {
  /** Tells one connection from the next. `undefined` between them. */
  readonly socket: object | undefined;
  readonly bytesRead: number;
  /** Whether its handshake is over. */
  readonly isReady: boolean;
  readonly awaitsReply: boolean;
  /** Whether closing it would repeat or undo something of the application's own. */
  readonly isInUse: boolean;
  /** The option that keeps the client from connecting again once this closes, if one does. */
  readonly optionAgainstReconnecting: string | undefined;
  /** The option with which the client would leave such a connection by itself. */
  optionFor(trouble: Trouble): string;
  /** On a cluster, has the client ask again which nodes are the primaries. */
  refreshNodes(): void;
  /** Whether a second connection, made the same way, takes a write in this time. It stores nothing, and is closed. */
  newOneWorks(withinMs: number): Promise<boolean>;
  /** Closes it, for the client to open another. */
  drop(): void;
}

/** All that the store needs of a Redis client. */
export interface RedisDriver {
  /** Starts every key: the client's own prefix, and then the store's. */
  readonly prefix: string;
  /**
   * On a cluster, names the primary that has the keys with this hash tag, or gives `''` while that is unknown.
   * `undefined` for a single server, whose name is `''`.
   */
  readonly nodeOf: ((tag: string) => string) | undefined;
  evaluate(call: ScriptCall): Promise<Uint8Array>;
  /** `undefined` if the client is closed, or has no such node. */
  connectionTo(node: string): Connection | undefined;
}
