import type { CauseOfSilence } from '@sluicegate/core';

/** Work that its owner may give up on. */
export interface Cancellable {
  readonly abandoned: boolean;
  onAbandon: (() => void) | undefined;
  /** Restarts its timeout, after an answer that calls for another round trip. */
  renew?(): void;
}

/** Either several statements as plain text, or one prepared under a name, with values. */
export interface Query {
  readonly text: string;
  readonly name?: string;
  readonly values?: readonly (string | null)[];
  /** The batch that it applies, if any. */
  readonly batch?: { isUnsent: boolean };
}

/** All that the store needs of a Postgres client. */
export interface PostgresDriver {
  /** Whether it takes a query with a name and values. */
  readonly prepares: boolean;
  /**
   * Runs a query as a transaction of its own, and gives the first value of its last result as the server wrote it.
   * Work that is abandoned must not be handed to the client. A read-only connection must not stay in use. Call
   * {@link noteSent} before the query can leave.
   */
  query(query: Query, work: Cancellable): Promise<string>;
  /** Why queries have no answer, if the client may be the cause. */
  causeOfSilence(): CauseOfSilence | undefined;
}

/** A connection turned out to take only plain text. Nothing was sent on it. */
export class TakesOnlyText extends Error {}

export const READ_ONLY = '25006';

export const poolIsFull = (size: number, name: string): string =>
  `the pool is full (all ${size} connections are in use); give the store a ${name} of its own`;

/** The SQLSTATE, if the error is the server's. Every client names these fields alike. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'severity' in error && 'code' in error ? `${error.code}` : undefined;
}

export function throwIfAbandoned(work: Cancellable): void {
  if (work.abandoned) throw new Error('it was given up before it was sent');
}

/** Tells the query's batch whether the query may have reached a server that could apply it. */
export function noteSent({ batch }: Query, isSent: boolean): void {
  if (batch !== undefined) batch.isUnsent = !isSent;
}

export const ignore = (): void => {};

/** Its timer keeps no process alive. */
export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms).unref());
