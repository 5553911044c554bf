// The suite runs through PgBouncer in conformance.full.test.ts.
import { testStore } from '@sluicegate/conformance';
import { startPostgres } from '@sluicegate/servers';
import pg from 'pg';
import { afterAll, describe, test } from 'vitest';
import { postgresStore } from './index.js';

const server = await startPostgres();
afterAll(() => server.stop());

describe('Postgres', () => {
  const pools = [1, 2, 3, 4].map(() => new pg.Pool({ connectionString: server.url }));
  afterAll(() => Promise.all(pools.map((pool) => pool.end())));
  testStore(test, (options) => pools.map((pool) => postgresStore(pool, options)), { runs: 300, seed: 300 });
});
