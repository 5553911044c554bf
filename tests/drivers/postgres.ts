import { PGlite } from '@electric-sql/pglite';
import pg from 'pg';
import postgres from 'postgres';
import postgres3 from 'postgres3';
import type { StoreOptions } from 'sluicegate';
import { type PostgresClient, postgresStore } from 'sluicegate/postgres';
import type { TestDriver } from './driver.js';

/** `open` gives the bare client, for tests that put several stores on it. */
function driverOn<Client extends PostgresClient>(
  server: TestDriver['server'],
  open: (url: string) => Client,
  close: (client: Client) => Promise<void>,
) {
  return {
    server,
    resends: false,
    open(url: string) {
      const client = open(url);
      return { client, close: () => close(client) };
    },
    connect(url: string, options?: StoreOptions) {
      const client = open(url);
      return { store: postgresStore(client, options), close: () => close(client) };
    },
  };
}

const endNow = (sql: { end(options: { timeout: number }): Promise<void> }) => sql.end({ timeout: 0 });

export const postgresDrivers = {
  pg: driverOn(
    'postgres',
    (url) => new pg.Pool({ connectionString: url }),
    (pool) => pool.end(),
  ),
  'postgres.js 4': driverOn('postgres', (url: string) => postgres(url), endNow),
  // Ended while a new connection asks for its types, version 3 leaves that query of its own as an unhandled rejection.
  'postgres.js 3': driverOn('postgres', (url: string) => postgres3(url, { fetch_types: false }), endNow),
  PGlite: driverOn(
    'none',
    () => new PGlite(),
    (db) => db.close(),
  ),
} satisfies Record<string, TestDriver>;
