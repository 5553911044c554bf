import type { EventEmitter } from 'node:events';
import { isRecord } from '@sluicegate/core/internal';
import { ignore, type Query, TakesOnlyText } from './driver.js';
import type { Pool } from './pooled.js';

/** What the store needs of a connection from a `pg.Pool`. */
export interface PostgresConnection {
  query(text: string): Promise<unknown>;
  release(destroy?: boolean): void;
  on(event: 'error', listener: () => void): unknown;
  off(event: 'error', listener: () => void): unknown;
}

/** What the store needs of a `pg.Pool`. */
export interface PostgresPool {
  readonly totalCount: number;
  connect(): Promise<PostgresConnection>;
  on(event: 'error', listener: () => void): unknown;
}

/** What else pg's own pool publishes. A wrapper may lack these. */
interface PgPool extends PostgresPool {
  readonly idleCount?: number;
  readonly waitingCount?: number;
  readonly ending?: boolean;
  readonly options?: { readonly max?: number; readonly password?: unknown };
}

const DEFAULT_SIZE = 10;
/** As many as a store has batches in flight. */
const SPARE_SIZE = 4;
/** Nobody ends a spare pool, so it keeps no connection for long, and no process alive. */
const SPARE_OPTIONS = { min: 0, idleTimeoutMillis: 10_000, allowExitOnIdle: true, connectionTimeoutMillis: 5000 };

/** Stands in for the application's type parsers. A pool with `binary: true` gives bytes. */
const AS_WRITTEN = { getTypeParser: () => String };

export function isPgPool(pool: unknown): pool is PostgresPool {
  return isRecord(pool) && typeof pool.connect === 'function' && typeof pool.totalCount === 'number';
}

function firstValue(result: unknown): string {
  const { rows } = (Array.isArray(result) ? result[result.length - 1] : result) as { rows: Record<string, string>[] };
  return Object.values(rows[0] ?? {})[0] ?? '';
}

function send(connection: PostgresConnection, { text, name, values }: Query): Promise<string> {
  connection.on('error', ignore);
  // A wrapper, or a `query` that the application has put on the client, may take nothing but a string.
  const takesObjects = 'getTypeParser' in connection && !Object.hasOwn(connection, 'query');
  if (!takesObjects && name !== undefined) throw new TakesOnlyText();
  const query = takesObjects ? { text, name, values, types: AS_WRITTEN, rowMode: 'array' } : text;
  return connection.query(query as string).then(firstValue);
}

const canCopy = (pool: PgPool): pool is PgPool & EventEmitter => 'options' in pool && 'emit' in pool;

function copyOf(pool: PgPool & EventEmitter, size: number): PostgresPool {
  const SamePool = pool.constructor as new (options: object) => PostgresPool & EventEmitter;
  // pg hides the password from a spread.
  const options = { ...pool.options, password: pool.options?.password };
  const spare = new SamePool({ ...options, ...SPARE_OPTIONS, max: Math.min(size, SPARE_SIZE) });
  // Applications set a connection's role or search path in these.
  for (const event of ['connect', 'acquire']) spare.on(event, (connection) => pool.emit(event, connection));
  return spare;
}

export function pgPool(pool: PgPool, isSpare = false): Pool<PostgresConnection> {
  const size = pool.options?.max ?? DEFAULT_SIZE;
  const isFull = (): boolean => pool.totalCount >= size;
  let spare: Pool<PostgresConnection> | undefined;
  // When a server goes away, pg reports each connection as an event that ends the process unless it has a listener.
  pool.on('error', ignore);
  return {
    name: 'pg.Pool',
    timeoutSetting: 'connectionTimeoutMillis',
    size,
    prepares: true,
    hasIdle: () => (pool.idleCount ?? 0) > (pool.waitingCount ?? 0),
    isFull,
    isOpening: (pending) => !isFull() || pending > (pool.waitingCount ?? pending),
    acquire: () => pool.connect(),
    send,
    release(connection) {
      connection.off('error', ignore);
      connection.release();
    },
    discard: (connection) => void connection.release(true),
    spare() {
      if (isSpare || pool.ending || !canCopy(pool)) return undefined;
      spare ??= pgPool(copyOf(pool, size), true);
      return spare;
    },
  };
}
