// The quick functions work in bigint, where an overflow is an error in the server's log and a wasted round trip.
import { gcra, manualClock } from '@sluicegate/core';
import { startPostgres } from '@sluicegate/servers';
import { afterAll, describe, expect, test } from 'vitest';
import { limiterOn, many, poolOn, recordQueries } from '../test/helpers.js';
import { postgresSchema, postgresStore } from './index.js';

const server = await startPostgres('fsync=off');
afterAll(() => server.stop());

const [START, YEAR, MOST] = [1_800_000_000_000, 365 * 86_400_000, 2 ** 48 - 1];
let tables = 0;

async function setUp() {
  const [table, clock, pool] = [`large${tables++}`, manualClock(START), poolOn(server.url, { max: 1 })];
  const errors: string[] = [];
  pool.on('connect', (client: any) =>
    client.connection.on('errorMessage', (error: Error) => errors.push(error.message)),
  );
  await pool.query(postgresSchema({ table }));
  const store = postgresStore(pool, { table, clock });
  const under = (limit: number, period: number) => limiterOn(store, { rule: gcra({ limit, period }) });
  return { clock, under, errors, sent: recordQueries() };
}

describe.each([
  ['a lone call', 1],
  ['a batch', 2],
])('%s', (_, keys) => {
  const usedAfter = async (limiter: any, cost: number) =>
    (await many<any>(keys, (key) => limiter.consume(key, { cost })))[0].buckets.default.used;

  test.each([
    [6_000_000, 60_000],
    [MOST, 1],
    [MOST, 4000],
    [MOST, YEAR],
  ])('under a limit of %d in %d ms is one query on a new key, and on one that is long idle', async (limit, period) => {
    const { clock, under, errors, sent } = await setUp();
    const limiter = under(limit, period);
    expect(await usedAfter(limiter, limit)).toBe(limit);
    clock.advance(100 * YEAR);
    expect([await usedAfter(limiter, 5), await usedAfter(limiter, limit)]).toEqual([5, 5]);
    expect([sent().length, errors]).toEqual([3, []]);
  });

  test('under a low limit is one query on an idle key whose stored rate is high', async () => {
    const { clock, under, errors, sent } = await setUp();
    await usedAfter(under(MOST, 1000), 7);
    clock.advance(YEAR);
    expect(await usedAfter(under(10, 1000), 5)).toBe(5);
    expect([sent().length, errors]).toEqual([2, []]);
  });

  test('meets no error on a debt that is too large for bigint', async () => {
    const { clock, under, errors } = await setUp();
    await usedAfter(under(2 ** 47, YEAR), 2 ** 47);
    clock.advance(YEAR / 2);
    expect(await usedAfter(under(10, YEAR), 1)).toBe(2 ** 46);
    expect(errors).toEqual([]);
  });
});
