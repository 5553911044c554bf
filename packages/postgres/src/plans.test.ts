import { concurrency, manualClock, slidingLog } from '@sluicegate/core';
import { startPostgres } from '@sluicegate/servers';
import { afterAll, describe, expect, test } from 'vitest';
import { limiterOn, many, poolOn, settled } from '../test/helpers.js';
import { postgresStore } from './index.js';

const server = await startPostgres('fsync=off');
afterAll(() => server.stop());

const [START, ENTRIES] = [1e12, 50_000];

test('no call reads much of a long log, though the table has no statistics', async () => {
  const clock = manualClock(START);
  const pool = poolOn(server.url, { max: 1 });
  const rule = slidingLog({ limit: ENTRIES, period: '1d' });
  const limiter = limiterOn(postgresStore(pool, { clock }), { rule });
  const first = await limiter.consume('key');
  await pool.query(`
    INSERT INTO sluicegate_entries SELECT id, ${START} + n, n FROM sluicegate, generate_series(1, ${ENTRIES - 1}) n;
    UPDATE sluicegate SET state = ARRAY[${START + ENTRIES - 1}, ${ENTRIES}, 0, ${START}, ${START + ENTRIES - 1}]`);
  clock.advance(ENTRIES);

  // Within a transaction, Postgres gives its counters at once.
  await pool.query('BEGIN');
  const sql = "SELECT seq_tup_read + idx_tup_fetch AS n FROM pg_stat_xact_user_tables WHERE relname LIKE '%entries'";
  const entriesRead = async () => Number((await pool.query(sql)).rows[0].n);
  const before = await entriesRead();
  expect((await limiter.consume('key', { cost: 20_000 })).retryAfterMs).toBe(86_400_000 - 30_001);
  await limiter.refund(first);
  expect((await limiter.consume('key')).allowed).toBe(true);
  expect((await entriesRead()) - before).toSatisfy((read: number) => read > 0 && read < 3000);
});

describe.each(['of one lease', 'of none'])('with statistics %s', (statistics) => {
  const [LEASES, CALLS] = [10_000, 20];

  /** Takes the slots in one millisecond. `pagesFor` gives the pages of leases, and of their indexes, that a call reads. */
  async function prepare(table: string) {
    const clock = manualClock(START);
    const pool = poolOn(server.url, { max: 1 });
    const store = postgresStore(pool, { table, clock });
    const limiter = limiterOn(store, { rule: concurrency({ limit: LEASES + CALLS }) });
    const early = await limiter.consume('key');
    if (statistics === 'of one lease') await pool.query(`ANALYZE ${table}_leases`);
    // These make the plans.
    await limiter.renew(early);
    await limiter.release(early);
    const slots = await many(LEASES, () => limiter.consume('key'));
    clock.advance(1);
    await settled(pool);
    await pool.query('BEGIN');
    const sql = `SELECT sum(pg_stat_get_xact_blocks_fetched(oid)) AS n FROM pg_class WHERE relname LIKE '${table}_leases%'`;
    const pagesRead = async () => Number((await pool.query(sql)).rows[0].n);
    async function pagesFor(call: (index: number) => Promise<boolean>) {
      const before = await pagesRead();
      for (let index = 0; index < CALLS; index++) expect(await call(index)).toBe(true);
      return ((await pagesRead()) - before) / CALLS;
    }
    return { limiter, slots, pagesFor, end: () => pool.query('COMMIT') };
  }

  test('a take, a renewal and a release read a few pages of a long list of leases', async () => {
    const { limiter, slots, pagesFor, end } = await prepare(statistics.replaceAll(' ', '_'));
    // Index entries that await vacuum now lie beyond both ends.
    await many(3000, (index) => limiter.release(slots[index]));
    await many(3000, (index) => limiter.release(slots[LEASES - 1 - index]));
    const pages = [
      await pagesFor((index) => limiter.release(slots[6999 - index])),
      await pagesFor((index) => limiter.release(slots[5000 + index])),
      await pagesFor((index) => limiter.renew(slots[3000 + index])),
      await pagesFor(async () => (await limiter.consume('key')).allowed),
    ];
    await end();
    expect(Math.min(...pages)).toBeGreaterThan(0);
    expect(Math.max(...pages)).toBeLessThan(25);
  });
});
