import { testStore } from '@sluicegate/conformance';
import { startPgBouncer, startPostgres } from '@sluicegate/servers';
import pg from 'pg';
import { afterAll, describe, test } from 'vitest';
import { postgresStore } from './index.js';

const [plain, strict] = await Promise.all([
  startPostgres(),
  startPostgres('default_transaction_isolation=repeatable read'),
]);
const bouncer = await startPgBouncer(strict);
afterAll(() => Promise.all([plain, strict, bouncer].map((server) => server.stop())));

describe.each([
  ['Postgres', plain, 300, {}],
  ['PgBouncer, repeatable read, odd names', bouncer, 30, { schema: `Odd "$q$' \\`, table: 'a;--$qq$ "b"' }],
])('%s', (_, server, runs, names) => {
  const pools = [1, 2, 3, 4].map(() => new pg.Pool({ connectionString: server.url }));
  afterAll(() => Promise.all(pools.map((pool) => pool.end())));
  testStore(test, (options) => pools.map((pool) => postgresStore(pool, { ...names, ...options })), {
    runs,
    seed: runs,
  });
});
