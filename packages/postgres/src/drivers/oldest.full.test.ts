// The oldest version of each client that the peer ranges allow. Other files run the suite on the newest.
import { testStore } from '@sluicegate/conformance';
import { startPostgres } from '@sluicegate/servers';
import pg from 'pg-oldest';
import { PGlite } from 'pglite-oldest';
import postgres3 from 'postgres3-oldest';
import postgres4 from 'postgres4-oldest';
import { afterAll, describe, test } from 'vitest';
import { postgresStore } from '../index.js';

const server = await startPostgres('fsync=off');
afterAll(() => server.stop());

describe.each<[string, () => any]>([
  ['pg 8.11.0', () => new pg.Pool({ connectionString: server.url })],
  ['postgres.js 3.4.0', () => postgres3(server.url)],
  ['postgres.js 4.1.0', () => postgres4(server.url)],
  ['PGlite 0.2.17', () => new PGlite()],
])('%s', (_, open) => {
  const client = open();
  afterAll(() => (client instanceof PGlite ? client.close() : client.end()));
  testStore(test, (options) => [postgresStore(client, options)], { runs: 5 });
});
