import { type BatchStore, createBatchStore, type StoreOptions } from '@sluicegate/core';
import { checkClock, checkOptions, show } from '@sluicegate/core/internal';
import { isPgPool, type PostgresPool, pgDriver } from './drivers/pg.js';
import { PostgresEngine } from './engine.js';
import { LockedRows } from './locked-rows.js';
import { namesOf, type TableOptions } from './sql/names.js';

/** Options of {@link postgresStore}. */
export interface PostgresStoreOptions extends StoreOptions, TableOptions {}

/**
 * Keeps counts in Postgres. It installs its tables on first use, and never closes or reconfigures the pool.
 *
 * @example
 * const store = postgresStore(new pg.Pool({ connectionString: process.env.DATABASE_URL }));
 */
export function postgresStore(pool: PostgresPool, options: PostgresStoreOptions = {}): BatchStore {
  if (!isPgPool(pool)) {
    const got = typeof pool === 'string' ? 'a string' : show(pool);
    throw new TypeError(`postgresStore takes a pg.Pool, not a Client or a connection string, got ${got}`);
  }
  checkOptions('postgresStore', options, ['schema', 'table', 'clock']);
  const { clock } = options;
  checkClock('postgresStore', clock);
  const names = namesOf(options);
  const lockedRows = new LockedRows();
  const engine = new PostgresEngine(pgDriver(pool), names, lockedRows);
  return createBatchStore(
    {
      batchSize: 32,
      concurrency: 4,
      grows: 'batchSize',
      defer: (send) => setImmediate(send),
      route: (request) => lockedRows.route(request),
      run: (batch) => engine.run(batch),
    },
    { clock },
  );
}
