import { type BatchStore, createBatchStore, type StoreOptions } from '@sluicegate/core';
import { checkClock, checkOptions, show } from '@sluicegate/core/internal';
import { pgDriver } from './drivers/pg.js';
import { isPgPool, type PostgresPool } from './drivers/pg-pool.js';
import { PostgresEngine } from './engine.js';
import { LockedRows } from './locked-rows.js';
import { namesOf, type TableOptions } from './sql/names.js';

/** Options of {@link postgresStore}. */
export interface PostgresStoreOptions extends StoreOptions, TableOptions {
  /** Whether the store may run DDL. If not, run the SQL from `postgresSchema` first. Default: `true`. */
  install?: boolean | undefined;
}

/**
 * Keeps counts in Postgres 14 or later. It installs its tables on first use, and never closes or reconfigures the pool.
 *
 * @example
 * const store = postgresStore(new pg.Pool({ connectionString: process.env.DATABASE_URL }));
 */
export function postgresStore(pool: PostgresPool, options: PostgresStoreOptions = {}): BatchStore {
  if (!isPgPool(pool)) {
    const got = typeof pool === 'string' ? 'a string' : show(pool);
    throw new TypeError(`postgresStore takes a pg.Pool, not a Client or a connection string, got ${got}`);
  }
  checkOptions('postgresStore', options, ['schema', 'table', 'install', 'clock']);
  const { clock, install = true } = options;
  if (typeof install !== 'boolean')
    throw new TypeError(`postgresStore: install must be a boolean, got ${show(install)}`);
  checkClock('postgresStore', clock);
  const names = namesOf(options);
  const lockedRows = new LockedRows();
  const driver = pgDriver(pool);
  const engine = new PostgresEngine(driver, names, lockedRows, install);
  return createBatchStore(
    {
      batchSize: 32,
      concurrency: 4,
      grows: 'batchSize',
      defer: (send) => setImmediate(send),
      route: (request) => lockedRows.route(request),
      onSilence: () => driver.causeOfSilence(),
      run: (batch) => engine.run(batch),
    },
    { clock },
  );
}
