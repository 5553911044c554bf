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

const ignore = (): void => {};
const guarded = new WeakSet<PostgresPool>();

/** When a server goes away, pg reports each idle connection as an event that ends the process unless it is heard. */
export function surviveLostConnections(pool: PostgresPool): void {
  if (!guarded.has(pool)) pool.on('error', ignore);
  guarded.add(pool);
}

/** The SQLSTATE of a server's error. */
export function codeOf(error: unknown): unknown {
  return error instanceof Error && 'severity' in error && 'code' in error ? error.code : undefined;
}

/**
 * Runs statements as one transaction in one round trip, and returns the `reply` column of the last.
 * Only plain text can both choose the isolation level and pass through any pooler, so values come quoted in it.
 */
export async function transact(pool: PostgresPool, statements: string, signal: AbortSignal): Promise<string> {
  const connection = await pool.connect();
  let held = true;
  const release = (destroy: boolean): void => {
    if (held) connection.release(destroy);
    held = false;
  };
  // A connection that has gone silent may never answer, and would be lost to the pool.
  const destroy = (): void => release(true);
  connection.on('error', ignore);
  signal.addEventListener('abort', destroy);
  try {
    signal.throwIfAborted();
    const results = await connection.query(`SET TRANSACTION ISOLATION LEVEL READ COMMITTED; ${statements}`);
    return (results as { rows: { reply: string }[] }[]).at(-1)?.rows[0]?.reply ?? '';
  } catch (error) {
    if (!signal.aborted && !(error instanceof Error && 'severity' in error && error.severity === 'ERROR')) destroy();
    throw error;
  } finally {
    signal.removeEventListener('abort', destroy);
    if (held) connection.off('error', ignore);
    release(false);
  }
}
