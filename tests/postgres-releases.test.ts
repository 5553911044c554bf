// This release on a database that an older one has installed, and still uses.
import { startPostgres } from '@sluicegate/servers';
import pg from 'pg';
import { afterAll, describe, expect, test } from 'vitest';
import { releases } from './releases.mjs';

const server = await startPostgres('fsync=off');
const pool = new pg.Pool({ connectionString: server.url });
afterAll(async () => {
  await pool.end();
  await server.stop();
});

const rows = async (sql: string) => (await pool.query(sql)).rows;
const limiterOf = (release: any, schema: string, rule: unknown) =>
  release.createLimiter({ name: 'jobs', store: release.postgresStore(pool, { schema }), rule, timeout: '30s' });
const slotsOf = (release: any, schema: string) => limiterOf(release, schema, release.concurrency({ limit: 5 }));

test('release 0.2 refuses slots once this release has added its table and converted them', async () => {
  const [old, current] = [slotsOf(releases.v02, 'upgraded'), slotsOf(releases.current, 'upgraded')];
  const oldSlot = await old.consume('key');
  expect((await current.consume('key')).remaining).toBe(3);
  for (const call of [
    () => old.consume('key'),
    () => old.peek('key'),
    () => old.release(oldSlot),
    () => old.reset('key'),
  ])
    await expect(call()).rejects.toThrow(/unknown format version/);
  expect((await current.peek('key')).remaining).toBe(3);
  expect((await old.consume('another key')).remaining).toBe(4);
});

describe.each([
  ['v01', "''"],
  ['v02', '0, 512'],
] as const)('release %s', (name, fromTheStart) => {
  const release = releases[name];

  test('refuses a row of format 3', async () => {
    const schema = `refusing_${name}`;
    await slotsOf(releases.current, schema).consume('key');
    // Release 0.1 has no slots, so the row gets the name of a GCRA count, which has as many fields.
    await rows(`UPDATE ${schema}.sluicegate SET id = replace(id, '|slots:', '|gcra:')`);
    const limiter = limiterOf(release, schema, release.gcra({ limit: 5, period: '1m' }));
    await expect(limiter.consume('key')).rejects.toThrow(/format/);
  });

  test('does not sweep one, which would strand its leases', async () => {
    const schema = `sweeping_${name}`;
    await limiterOf(release, schema, release.gcra({ limit: 5, period: '1m' })).peek('key');
    const sweeps = `SELECT oid::regproc::text AS name FROM pg_proc WHERE pronamespace = '${schema}'::regnamespace AND proname LIKE '%sweep%'`;
    const [sweep] = await rows(sweeps);
    await rows(`INSERT INTO ${schema}.sluicegate VALUES ('rate', 1, '{0}', 0), ('slots', 3, '{1,1,1,1,1,1}', 0)`);
    await rows(`SELECT ${sweep.name}(${fromTheStart})`);
    expect(await rows(`SELECT id FROM ${schema}.sluicegate`)).toEqual([{ id: 'slots' }]);
  });
});
