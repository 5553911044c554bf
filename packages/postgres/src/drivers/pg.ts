import { isRecord } from '@sluicegate/core/internal';
import type { Cancellable, PostgresDriver, Query } from './driver.js';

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
  connect(): Promise<PostgresConnection>;
  on(event: 'error', listener: () => void): unknown;
}

export function isPgPool(pool: unknown): pool is PostgresPool {
  return isRecord(pool) && typeof pool.connect === 'function' && typeof pool.totalCount === 'number';
}

const ignore = (): void => {};
const guarded = new WeakSet<PostgresPool>();

function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'severity' in error && 'code' in error ? `${error.code}` : undefined;
}

type Result = { rows: string[][] };

async function query(pool: PostgresPool, { text, name, values }: Query, work: Cancellable): Promise<string> {
  const connection = await pool.connect();
  let held = true;
  const release = (destroy: boolean): void => {
    if (held) connection.release(destroy);
    held = false;
  };
  connection.on('error', ignore);
  try {
    if (work.abandoned) throw new Error('it was given up before it had a connection');
    // A connection that has gone silent may never answer, and would be lost to the pool.
    work.onAbandon = () => release(true);
    const config = { text, name, values, rowMode: 'array' } as const;
    const result = (await connection.query(config)) as Result | Result[];
    return (Array.isArray(result) ? result[result.length - 1] : result).rows[0]?.[0] ?? '';
  } catch (error) {
    if (!work.abandoned && !(error instanceof Error && 'severity' in error && error.severity === 'ERROR'))
      release(true);
    throw error;
  } finally {
    work.onAbandon = undefined;
    if (held) connection.off('error', ignore);
    release(false);
  }
}

export function pgDriver(pool: PostgresPool): PostgresDriver {
  // When a server goes away, pg reports each idle connection as an event that ends the process unless it is heard.
  if (!guarded.has(pool)) pool.on('error', ignore);
  guarded.add(pool);
  return { query: (one, work) => query(pool, one, work), codeOf };
}
