import { scheduler } from 'node:timers/promises';
import { type BatchStore, createBatchStore, type StoreOptions } from '@sluicegate/core';
import { checkClock, checkOptions, show } from '@sluicegate/core/internal';
import { driverFor, isClosed, type PostgresClient } from './drivers/clients.js';
import { PostgresEngine, sha256 } from './engine.js';
import { LockedRows } from './locked-rows.js';
import { namesOf, type TableOptions } from './sql/names.js';

/** Options of {@link postgresStore}. */
export interface PostgresStoreOptions extends StoreOptions, TableOptions {
  /** Whether the store may run DDL. If not, run the SQL from `postgresSchema` first. Default: `true`. */
  install?: boolean | undefined;
}

/**
 * Keeps counts in Postgres 14 or later, through a `pg.Pool`, a postgres.js `sql` or a PGlite. It installs its tables
 * on first use, and never closes or reconfigures the client.
 *
 * @example
 * const store = postgresStore(new pg.Pool({ connectionString: process.env.DATABASE_URL }));
 */
export function postgresStore(client: PostgresClient, options: PostgresStoreOptions = {}): BatchStore {
  const driver = driverFor(client);
  checkOptions('postgresStore', options, ['schema', 'table', 'install', 'clock']);
  const { clock, install = true } = options;
  if (typeof install !== 'boolean')
    throw new TypeError(`postgresStore: install must be a boolean, got ${show(install)}`);
  checkClock('postgresStore', clock);
  const names = namesOf(options);
  const lockedRows = new LockedRows();
  const engine = new PostgresEngine(driver, names, lockedRows, install);
  return createBatchStore(
    {
      batchSize: 32,
      concurrency: 4,
      grows: 'batchSize',
      // Unlike `setImmediate`, this is left alone by test tools that fake timers.
      defer: (send) => void scheduler.yield().then(send),
      route: (request) => lockedRows.route(request),
      onSilence: () => driver.causeOfSilence(),
      isClosed: (cause) => isClosed(client, cause),
      sha256,
      run: (batch) => engine.run(batch),
    },
    { clock },
  );
}
