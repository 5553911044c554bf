import { isRecord, show, upsert } from '@sluicegate/core/internal';
import type { PostgresDriver } from './driver.js';
import { isPgPool, type PostgresPool, pgPool } from './pg.js';
import { isPGlite, type PGliteDatabase, PGliteDriver } from './pglite.js';
import { PooledDriver } from './pooled.js';
import { isPostgresJs, type PostgresJsSql, postgresJsDriver } from './postgres-js.js';

/** A `pg.Pool`, the `sql` of postgres.js 3 or 4, or a `PGlite`. */
export type PostgresClient = PostgresPool | PostgresJsSql | PGliteDatabase;

const drivers = new WeakMap<object, PostgresDriver>();

/** Names what people pass by mistake, and never a connection string, which contains a password. */
function describe(value: unknown): string {
  if (typeof value === 'string') return 'a string; make a client from a connection string first';
  if (value instanceof Promise) return 'a promise; await it first';
  if (typeof value === 'function' && 'typed' in value) return 'a postgres.js transaction or reserved connection';
  if (isRecord(value) && 'getTypeParser' in value) return 'a pg.Client';
  if (isRecord(value) && '$client' in value) return "an ORM's database; pass its $client";
  return show(value);
}

function newDriver(client: unknown): PostgresDriver {
  if (isPgPool(client)) return new PooledDriver(pgPool(client));
  if (isPGlite(client)) return new PGliteDriver(client);
  if (isPostgresJs(client)) return postgresJsDriver(client);
  throw new TypeError(`postgresStore takes a pg.Pool, a postgres.js sql or a PGlite, got ${describe(client)}`);
}

/** Stores on one client share a driver, so that its bounds apply to all of them together. */
export const driverFor = (client: PostgresClient): PostgresDriver => upsert(drivers, client, () => newDriver(client));

/** Whether the application has closed its client. pg and PGlite show that, and postgres.js says it in its errors. */
export function isClosed(client: PostgresClient, cause: unknown): boolean {
  const { ending, closed } = client as { ending?: boolean; closed?: boolean };
  return ending === true || closed === true || (cause as { code?: string } | undefined)?.code === 'CONNECTION_ENDED';
}
