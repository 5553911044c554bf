// biome-ignore-all lint/suspicious/noTsIgnore: the error exists only where a user has not installed Node's types

/** @ts-ignore */
import type { Buffer } from 'node:buffer';
import type { Batch } from '@sluicegate/core';
import type { Script } from '../scripts.js';

/** One call of a script. */
export interface ScriptCall {
  readonly script: Script;
  /** Whether to send its text with `EVAL`, in place of its SHA-1 with `EVALSHA`. */
  readonly whole: boolean;
  /** The keys are the driver's prefix, then this hash tag, and then each name. Both are ASCII. */
  readonly tag: string;
  readonly names: readonly string[];
  /** The script's one argument. The driver must copy it before it returns. */
  readonly program: Buffer;
  /** Without a deadline in the program, only the driver can keep an abandoned batch from being sent, or sent again. */
  readonly hasDeadline: boolean;
  /** The driver must clear `isUnsent` before the call can reach a connection, and not send one given up before that. */
  readonly batch: Pick<Batch, 'abandoned' | 'isUnsent' | 'onAbandon'>;
}

/** What makes a connection useless. */
export type Trouble = 'read-only' | 'silent';

/** A client's connection to one server, as it was when the driver was asked for it. */
export interface Connection {
  /** Tells one connection from the next. `undefined` between them. */
  readonly socket: object | undefined;
  /** Rises whenever the server answers. */
  readonly heard: number;
  /** Whether its handshake is over. */
  readonly isReady: boolean;
  readonly awaitsReply: boolean;
  /** Whether closing it would repeat or undo something of the application's own. */
  readonly isInUse: boolean;
  /** Why this client's connections can never be replaced, and the cure. */
  readonly obstacle: string | undefined;
  /** The option with which the client would leave such a connection by itself, if it has one. */
  optionFor(trouble: Trouble): string | undefined;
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
  /** Whether a server runs the calls in the order that they were made, as it does on one connection. */
  readonly keepsOrder: boolean;
  /**
   * On a cluster, names the primary that has the keys with this hash tag, or gives `''` while that is unknown.
   * `undefined` for a single server, whose name is `''`.
   */
  readonly nodeOf: ((tag: string) => string) | undefined;
  evaluate(call: ScriptCall): Promise<Uint8Array>;
  /**
   * `undefined` if the client is closed, has no such node, or does not show its connections. A pool gives the one that
   * is likeliest to have this trouble.
   */
  connectionTo(node: string, trouble: Trouble): Connection | undefined;
  /** Why calls have no answer, if it is that a pool has lent them no connection. */
  causeOfSilence?(): string | undefined;
}
