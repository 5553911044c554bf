// What the conformance suite cannot see of slots: their rows, damage to those, and the grant on their table.
import { concurrency, manualClock, slidingLog } from '@sluicegate/core';
import { LATEST_TIME } from '@sluicegate/core/internal';
import { startPostgres } from '@sluicegate/servers';
import pg from 'pg';
import { afterAll, describe, expect, test } from 'vitest';
import { limiterOn, many, poolOn, RULES, recordQueries, until } from '../test/helpers.js';
import { postgresSchema, postgresStore } from './index.js';

const server = await startPostgres('fsync=off');
const pool = new pg.Pool({ connectionString: server.url });
afterAll(async () => {
  await pool.end();
  await server.stop();
});

const [START, SECOND, LEASE] = [1e12, 1000, 60_000];
const rule = concurrency({ limit: 10, lease: LEASE });
let tables = 0;

/** A key with three slots, taken a second apart. */
async function prepare(firstRule: unknown = rule) {
  const [table, clock] = [`slots${tables++}`, manualClock(START)];
  const store = postgresStore(pool, { table, clock });
  const slots = [];
  for (let call = 0; call < 3; call++, clock.advance(SECOND))
    slots.push(await limiterOn(store, { rule: firstRule }).consume('key'));
  const run = async (sql: string) => (await pool.query(sql.replaceAll('$', table))).rows;
  const stored = async () => ({
    counts: (await run('SELECT format, state FROM $')).map(({ format, state }) => [format, ...state.map(Number)]),
    leases: (await run('SELECT ARRAY[ordinal, time, weight] AS lease FROM $_leases ORDER BY ordinal')).map(
      ({ lease }) => lease.map(Number),
    ),
    entries: (await run('SELECT FROM $_entries')).length,
  });
  return { limiter: limiterOn(store, { rule }), clock, slots, run, stored };
}

async function expectOnlyKeyToFail(limiter: any) {
  await expect(limiter.consume('key')).rejects.toThrow(/is damaged/);
  await expect(limiter.peek('key')).rejects.toThrow(/is damaged/);
  const [damaged, other] = await Promise.allSettled([limiter.consume('key'), limiter.peek('other')]);
  expect(damaged).toMatchObject({ reason: { name: 'StoreError', message: expect.stringMatching(/is damaged/) } });
  expect(other).toMatchObject({ value: { remaining: 10 } });
}

test("a count's row is in format 3, follows both ends of its list, and goes with its last lease", async () => {
  const { limiter, slots, stored } = await prepare();
  const [first, second, third, now] = [0, 1, 2, 3].map((seconds) => START + seconds * SECOND);
  expect((await stored()).counts).toEqual([[3, third, 3, 1, 3, first, third]]);

  await limiter.renew(slots[0]);
  await limiter.block('key', SECOND);
  expect(await stored()).toMatchObject({
    counts: [[3, now, 3, 2, 4, second, now, now + SECOND, 0, 0, 0]],
    leases: [second, third, now].map((time, index) => [index + 2, time, 1]),
  });

  await limiter.unblock('key');
  await limiter.release(slots[0]);
  expect((await stored()).counts).toEqual([[3, now, 2, 2, 3, second, third]]);
  await many(2, (index) => limiter.release(slots[index + 1]));
  expect(await stored()).toEqual({ counts: [], leases: [], entries: 0 });
});

test('a take drops the leases that have ended, and a reset drops all', async () => {
  const { limiter, clock, stored } = await prepare();
  clock.set(START + LEASE + SECOND);
  await limiter.consume('key');
  expect((await stored()).leases.map(([ordinal]) => ordinal)).toEqual([3, 4]);
  await limiter.reset('key');
  expect(await stored()).toEqual({ counts: [], leases: [], entries: 0 });
});

test('a take, a renewal, a release and a wait are one query each', async () => {
  const { limiter, slots } = await prepare();
  const sent = recordQueries();
  await limiter.consume('key');
  await limiter.renew(slots[1]);
  await limiter.release(slots[1]);
  await limiter.wait('key');
  expect(sent()).toHaveLength(4);
});

describe('damage', () => {
  test.each([
    'state[2] = -1',
    'state[2] = 4e15',
    'state[3] = NULL',
    'state[3] = state[4] + 1',
    'state[5] = state[6] + 1',
    'state[6] = state[1] + 1',
    `state[1] = ${LATEST_TIME}`,
    'state = state[:5]',
    'state = state || ARRAY[0, 0]::bigint[]',
    'format = 1',
    'format = 4',
  ])('a row with %s fails only its own calls, and is left alone', async (change) => {
    const { limiter, slots, run, stored } = await prepare();
    await run(`UPDATE $ SET ${change}`);
    const before = await stored();
    await expectOnlyKeyToFail(limiter);
    await Promise.allSettled([limiter.renew(slots[0]), limiter.release(slots[1])]);
    expect(await stored()).toEqual(before);
  });

  test.each([
    'DELETE FROM $_leases',
    'DELETE FROM $_leases WHERE ordinal = 1',
    'UPDATE $_leases SET weight = 0',
    'UPDATE $_leases SET weight = 9e18',
    'UPDATE $_leases SET time = 9e18',
  ])('after %s, a count fails only its own calls, until it is reset or its leases end', async (statement) => {
    for (const cure of ['reset', 'time']) {
      const { limiter, clock, run, stored } = await prepare();
      await run(statement);
      const before = await stored();
      // The count's row answers alone until the oldest lease ends.
      clock.set(START + LEASE);
      await expectOnlyKeyToFail(limiter);
      expect(await stored()).toEqual(before);
      if (cure === 'reset') await limiter.reset('key');
      else clock.advance(2 * SECOND);
      expect((await limiter.consume('key')).remaining).toBe(9);
      expect((await stored()).leases).toHaveLength(1);
    }
  });

  test.each([-1, 3, 9e18])('a lease that weighs %d is neither renewed nor released', async (weight) => {
    const { limiter, slots, run, stored } = await prepare();
    await run(`UPDATE $_leases SET weight = ${weight} WHERE ordinal = 2`);
    const before = await stored();
    await expect(limiter.renew(slots[1])).rejects.toThrow(/is damaged/);
    await expect(limiter.release(slots[1])).rejects.toThrow(/is damaged/);
    expect(await stored()).toEqual(before);
  });

  test('leases that outlive their row do not trouble a fresh count', async () => {
    const { limiter, slots, run } = await prepare();
    await run('DELETE FROM $');
    const slot = await limiter.consume('key');
    expect(await many(3, (index) => limiter.release(slots[index]))).toEqual([false, false, false]);
    expect((await limiter.peek('key')).remaining).toBe(9);
    expect(await limiter.release(slot)).toBe(true);
  });
});

describe('slots that are stored as a log', () => {
  async function prepareLog() {
    const prepared = await prepare(slidingLog({ limit: 10, period: LEASE }));
    for (const table of ['$', '$_entries'])
      await prepared.run(`UPDATE ${table} SET id = replace(id, '|log:', '|slots:')`);
    return prepared;
  }

  test('become leases at the first call, and leave no entries', async () => {
    const { limiter, stored } = await prepareLog();
    expect((await limiter.peek('key')).remaining).toBe(7);
    expect(await stored()).toEqual({
      counts: [[3, START + 2 * SECOND, 3, 1, 3, START, START + 2 * SECOND]],
      leases: [0, 1, 2].map((index) => [index + 1, START + index * SECOND, 1]),
      entries: 0,
    });
  });

  test.each([
    'DELETE FROM $_entries',
    'UPDATE $_entries SET start = 1000 WHERE start = 1',
    'UPDATE $_entries SET start = -9e18',
    'UPDATE $ SET state[1] = 5',
  ])('after %s fail only their own calls, and are left alone', async (statement) => {
    const { limiter, run, stored } = await prepareLog();
    await run(statement);
    const before = await stored();
    await expectOnlyKeyToFail(limiter);
    expect(await stored()).toEqual(before);
  });
});

test('a role without the grant on the leases is told what to give, and meanwhile counts rates and cleans up', async () => {
  await pool.query(`${postgresSchema({ schema: 'limits' })}
    CREATE ROLE app LOGIN;
    GRANT USAGE ON SCHEMA limits TO app;
    GRANT SELECT, INSERT, UPDATE, DELETE ON limits.sluicegate, limits.sluicegate_entries TO app;
    INSERT INTO limits.sluicegate VALUES ('dead', 1, '{0}', 0)`);
  const store = postgresStore(poolOn(server.url.replace('postgres@', 'app@')), { schema: 'limits', install: false });
  for (const rate of Object.values(RULES)) {
    const limiter = limiterOn(store, { rule: rate });
    expect(await limiter.refund(await limiter.wait('key'))).toBe(true);
    await limiter.reset('key');
  }
  await until(async () => expect((await pool.query('SELECT FROM limits.sluicegate')).rowCount).toBe(0));

  const limiter = limiterOn(store, { rule });
  const { message } = await limiter.consume('key').catch((error) => error);
  expect(message).toMatch(/permission denied for table sluicegate_leases.*GRANT .*"limits"."sluicegate_leases"/);
  await pool.query(message.slice(message.indexOf('GRANT')).replace('<role>', 'app'));
  expect((await limiter.consume('key')).remaining).toBe(9);
});
