// What the store knows of pg's pool, including the little that pg does not publish.
import { isRecord } from '@sluicegate/core/internal';

/** What the store needs of a connection from a `pg.Pool`. */
export interface PostgresConnection {
  query(config: { text: string; rowMode: 'array' }): Promise<unknown>;
  release(destroy?: boolean): void;
  on(event: 'error', listener: () => void): unknown;
  off(event: 'error', listener: () => void): unknown;
}

/** What the store needs of a `pg.Pool`. */
export interface PostgresPool {
  readonly totalCount: number;
  readonly idleCount: number;
  readonly waitingCount: number;
  connect(): Promise<PostgresConnection>;
  on(event: 'error', listener: () => void): unknown;
}

/** As in pg-pool 3.6 and later. With a pool that lacks one, the store only loses the means to end a stuck attempt. */
interface Internals {
  readonly options?: { readonly max?: number };
  readonly _clients?: readonly { readonly connection?: { readonly stream: { destroy(error: Error): void } } }[];
  readonly _pendingQueue?: readonly object[];
  newClient?(request: object): void;
}

/** Hears that the pool has begun to open a connection. `end` closes its socket, which fails the request. */
export type OnOpening = (end: (error: Error) => void) => void;

const DEFAULT_SIZE = 10;

export function isPgPool(pool: unknown): pool is PostgresPool {
  return isRecord(pool) && typeof pool.connect === 'function' && typeof pool.totalCount === 'number';
}

export function sizeOf(pool: PostgresPool): number {
  return (pool as Internals).options?.max ?? DEFAULT_SIZE;
}

/**
 * Returns a `connect` that tells when the pool opens a connection for that very request. pg shows a connection only
 * once it is open, and may start on it long after the request. So this listens in on `newClient`, the one place where
 * the two meet, and changes nothing that it does.
 */
export function watchedConnect(pool: PostgresPool): (onOpening: OnOpening) => Promise<PostgresConnection> {
  const internals = pool as Internals;
  const queued = new WeakMap<object, OnOpening>();
  let asking: OnOpening | undefined;
  const { newClient } = internals;
  if (newClient !== undefined) {
    internals.newClient = (request) => {
      const onOpening = asking ?? queued.get(request);
      const place = pool.totalCount;
      asking = undefined;
      newClient.call(pool, request);
      const client = internals._clients?.[place];
      onOpening?.((error) => client?.connection?.stream.destroy(error));
    };
  }
  return async (onOpening) => {
    const place = pool.waitingCount;
    asking = onOpening;
    try {
      const connecting = pool.connect();
      const request = internals._pendingQueue?.[place];
      if (request !== undefined) queued.set(request, onOpening);
      return connecting;
    } finally {
      asking = undefined;
    }
  };
}
