import { testStore } from '@sluicegate/conformance';
import { startPgBouncer, startPostgres } from '@sluicegate/servers';
import pg from 'pg';
import { afterAll, describe, test } from 'vitest';
import { postgresStore } from './index.js';

const strict = await startPostgres('default_transaction_isolation=repeatable read');
const bouncer = await startPgBouncer(strict);
afterAll(() => Promise.all([strict, bouncer].map((server) => server.stop())));

describe('PgBouncer, repeatable read, odd names', () => {
  const names = { schema: `Odd "$q$' \\`, table: 'a;--$qq$ "b"' };
  const pools = [1, 2, 3, 4].map(() => new pg.Pool({ connectionString: bouncer.url }));
  afterAll(() => Promise.all(pools.map((pool) => pool.end())));
  testStore(test, (options) => pools.map((pool) => postgresStore(pool, { ...names, ...options })), {
    runs: 30,
    seed: 30,
  });
});
