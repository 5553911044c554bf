// Each store, with a way to copy its state out and back in. The servers stop after the test file that imports this.
import { startPostgres, startRedis, startRedisCluster } from '@sluicegate/servers';
import { Cluster, Redis } from 'ioredis';
import pg from 'pg';
import type { Clock, Store } from 'sluicegate';
import { afterAll } from 'vitest';
import { mapEngine } from './map-engine.js';
import { releases } from './releases.mjs';

const [redis, nodes, postgres] = await Promise.all([startRedis(), startRedisCluster(), startPostgres()]);
const [single, cluster, pool] = [
  new Redis(redis.url),
  new Cluster([nodes[0].url]),
  new pg.Pool({ connectionString: postgres.url }),
];
afterAll(async () => {
  await Promise.all([single.quit(), cluster.quit(), pool.end()]);
  await Promise.all([redis, postgres, ...nodes].map((server) => server.stop()));
});

export interface Backend {
  /** By default, the store is this release's. */
  open(clock: Clock, release?: any): Store;
  dump(): Promise<unknown>;
  /** Replaces all that is stored. */
  restore(dump: any): Promise<unknown>;
}

function onRedis(client: Redis | Cluster, primaries: () => Redis[]): Backend {
  return {
    open: (clock, release = releases.current) => release.redisStore(client, { clock }),
    async dump() {
      const keys = (await Promise.all(primaries().map((node) => node.keys('*fixture*')))).flat().sort();
      return Object.fromEntries(
        await Promise.all(keys.map(async (key) => [key, (await client.getBuffer(key))?.toString('base64')])),
      );
    },
    async restore(dump) {
      await Promise.all(primaries().map((node) => node.flushall()));
      for (const [key, value] of Object.entries<string>(dump))
        await client.set(key, Buffer.from(value, 'base64'), 'EX', 600);
    },
  };
}

/** Dumps from before format 3 have no `leases`, and release 0.2 makes no such table. */
async function leasesIfAny() {
  const [{ name }] = (await pool.query("SELECT to_regclass('sluicegate_leases') AS name")).rows;
  const leases = name === null ? [] : (await pool.query('SELECT * FROM sluicegate_leases ORDER BY id, ordinal')).rows;
  return leases.length === 0 ? {} : { leases };
}

let values = new Map<string, string>();

export const backends: Record<string, Backend> = {
  redis: onRedis(single, () => [single]),
  cluster: onRedis(cluster, () => cluster.nodes('master')),
  postgres: {
    open: (clock, release = releases.current) => release.postgresStore(pool, { clock }),
    dump: async () => ({
      counts: (await pool.query('SELECT id, format, state::text FROM sluicegate ORDER BY id')).rows,
      entries: (await pool.query('SELECT * FROM sluicegate_entries ORDER BY id, time')).rows,
      ...(await leasesIfAny()),
    }),
    async restore({ counts, entries, leases }) {
      await pool.query(`DROP SCHEMA public CASCADE; CREATE SCHEMA public;
        CREATE TABLE sluicegate (id text COLLATE "C" PRIMARY KEY, format smallint NOT NULL, state bigint[] NOT NULL, expires_at bigint NOT NULL);
        CREATE TABLE sluicegate_entries (id text COLLATE "C", time bigint, start bigint NOT NULL, PRIMARY KEY (id, time))`);
      const insert = (table: string, rows: unknown[]) =>
        pool.query(`INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`, [
          JSON.stringify(rows),
        ]);
      await insert(
        'sluicegate',
        counts.map((count: object) => ({ ...count, expires_at: 2 ** 52 })),
      );
      await insert('sluicegate_entries', entries);
      if (leases === undefined) return;
      await pool.query(`CREATE TABLE sluicegate_leases (id text COLLATE "C", ordinal bigint, time bigint NOT NULL,
        lease bigint NOT NULL, weight bigint NOT NULL, PRIMARY KEY (id, ordinal))`);
      await insert('sluicegate_leases', leases);
    },
  },
  custom: {
    open: (clock, release = releases.current) => release.createStore(mapEngine(values), { clock }),
    dump: async () => Object.fromEntries([...values].sort()),
    restore: async (dump) => (values = new Map(Object.entries(dump))),
  },
};
