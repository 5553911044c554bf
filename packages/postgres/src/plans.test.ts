import { manualClock, slidingLog } from '@sluicegate/core';
import { startPostgres } from '@sluicegate/servers';
import { afterAll, expect, test } from 'vitest';
import { limiterOn, poolOn } from '../test/helpers.js';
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
