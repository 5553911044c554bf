// What the conformance suite cannot see of holds: their rows, their clean-up, and the round trips that they cost.
import { createLimiter, fixedWindow, gcra, manualClock, slidingLog } from '@sluicegate/core';
import { CLOCK_GRACE_MS, STRIKES_KEPT_MS } from '@sluicegate/core/internal';
import { startPostgres } from '@sluicegate/servers';
import pg from 'pg';
import { afterAll, describe, expect, test } from 'vitest';
import { limiterOn, many, recordQueries, skippableClock, until } from '../test/helpers.js';
import { postgresStore } from './index.js';
import { RecentRows } from './recent-rows.js';
import { functionsFor } from './sql/functions.js';
import { namesOf } from './sql/names.js';

const server = await startPostgres('fsync=off');
const pool = new pg.Pool({ connectionString: server.url });
afterAll(async () => {
  await pool.end();
  await server.stop();
});

const [START, MINUTE, HOUR] = [1_800_000_000_000, 60_000, 3_600_000];
let tables = 0;

function setUp(options: object, clock: any = manualClock(START)) {
  const table = `holds${tables++}`;
  const limiter = limiterOn(postgresStore(pool, { table, clock: clock || undefined }), options);
  const rows = async () => {
    const { rows } = await pool.query(`SELECT format, state, expires_at FROM ${table} ORDER BY id`);
    return rows.map((row) => ({
      format: row.format,
      state: row.state.map(Number),
      lifeMs: row.expires_at - Date.now(),
    }));
  };
  const entries = async () => (await pool.query(`SELECT FROM ${table}_entries`)).rowCount;
  const sweep = () => pool.query(functionsFor(namesOf({ table })).sweep.statement.text, [0, 512]);
  return { table, clock, limiter, rows, entries, sweep };
}

/** Returns a function that names the functions called since it was last asked. */
function recordFunctions() {
  const sent = recordQueries();
  let told = 0;
  return () => {
    const fresh = sent().slice(told);
    told += fresh.length;
    return fresh.map(({ text }) => /_([a-z]+)_\w{7}"/.exec(text)?.[1]);
  };
}

/** A row's life under a manual clock, give or take the real time that a test needs. */
const about = (ms: number) => expect.closeTo(ms + CLOCK_GRACE_MS, -4);

describe.each([
  ['gcra', gcra, 6],
  ['window', fixedWindow, 2],
  ['log', slidingLog, 5],
] as const)('%s', (name, ruleOf, width) => {
  const rule = ruleOf({ limit: 2, period: MINUTE });
  const locking = ruleOf({ limit: 2, period: MINUTE, lockout: HOUR });

  test('a row is in format 2 from a block until the first write after it has ended', async () => {
    const { limiter, clock, rows } = setUp({ rule });
    await limiter.consume('key');
    const [before] = await rows();
    expect(before.format).toBe(1);

    await limiter.block('key', HOUR);
    expect(await rows()).toEqual([{ format: 2, state: [...before.state, START + HOUR, 0, 0, 0], lifeMs: about(HOUR) }]);

    clock.advance(HOUR);
    await limiter.peek('key');
    expect((await rows())[0].format).toBe(2);
    await limiter.consume('key', { cost: 2 });
    const [after] = await rows();
    expect(after).toMatchObject({ format: 1, lifeMs: about(MINUTE) });
    expect(after.state).toHaveLength(width);
  });

  test('a block on a count with no usage makes a row, which unblocking removes', async () => {
    const { limiter, rows } = setUp({ rule });
    await limiter.block('key', HOUR);
    expect((await rows())[0].state).toEqual([...Array(width).fill(0), START + HOUR, 0, 0, 0]);
    await limiter.unblock('key');
    await limiter.unblock('other');
    expect(await rows()).toEqual([]);
  });

  test('a row lives as long as its strikes, whatever is charged or refunded meanwhile', async () => {
    const { limiter, rows } = setUp({ rule: locking });
    const charge = await limiter.consume('key', { cost: 2 });
    await limiter.consume('key');
    for (const change of [() => {}, () => limiter.refund(charge), () => limiter.charge('key')]) {
      await change();
      const [row] = await rows();
      expect(row.state.slice(width)).toEqual([START + HOUR, 0, 1, START + HOUR + STRIKES_KEPT_MS]);
      expect(row.lifeMs).toEqual(about(HOUR + STRIKES_KEPT_MS));
    }
  });

  test('a row lives as long as its usage, if that outlasts its hold', async () => {
    const { limiter, rows } = setUp({ rule });
    await limiter.consume('key', { cost: 2 });
    await limiter.reserve('key', { cost: 2, maxWait: HOUR });
    const [row] = await rows();
    expect(row.state.slice(width)).toEqual([0, START + MINUTE, 0, 0]);
    expect(row.lifeMs).toEqual(about(2 * MINUTE));
  });

  test('clean-up removes a row and its entries once the hold has ended, and not before', async () => {
    const { limiter, rows, entries, sweep } = setUp({ rule: ruleOf({ limit: 2, period: 200 }) }, false);
    for (const [key, blockMs] of Object.entries({ brief: 400, long: HOUR })) {
      await limiter.block(key, blockMs);
      await limiter.charge(key);
    }
    await until(async () => {
      await sweep();
      expect(await rows()).toHaveLength(1);
    });
    expect(await entries()).toBe(name === 'log' ? 1 : 0);
    expect(await limiter.peek('long')).toMatchObject({ blocked: true });
  });

  test.each([
    `state[${width + 1}] = -1`,
    `state[${width + 2}] = NULL`,
    `state[${width + 4}] = 9e18`,
    `state = state[:${width + 2}]`,
    `state = state[:${width}]`,
    'state = state || 0::bigint',
    `state = ('[0:${width + 3}]=' || state::text)::bigint[]`,
    'format = 1',
  ])('a held row with %s fails only its own calls, and is left alone', async (change) => {
    const { table, limiter, rows } = setUp({ rule });
    await limiter.block('key', HOUR);
    await pool.query(`UPDATE ${table} SET ${change}`);
    const [{ state }] = await rows();
    await expect(limiter.consume('key')).rejects.toThrow(/unknown format version/);
    const [spoiled, other] = await Promise.allSettled([limiter.consume('key'), limiter.consume('other')]);
    expect(spoiled.status).toBe('rejected');
    expect(other).toMatchObject({ value: { allowed: true } });
    expect((await rows()).map((row) => row.state)).toContainEqual(state);
  });

  test('only a lock-out and the first call after it take a second round trip', async () => {
    const { limiter } = setUp({ rule: locking });
    await limiter.peek('key');
    const called = recordFunctions();
    const functionsOf = (cost: number) => limiter.consume('key', { cost }).then(called);
    expect(await functionsOf(2)).toEqual([name]);
    expect(await functionsOf(3)).toEqual([name]);
    expect(await functionsOf(1)).toEqual([name, 'order']);
    expect(await functionsOf(1)).toEqual([name, 'order']);
    expect(await functionsOf(1)).toEqual(['order']);
    await limiter.reset('key');
    await functionsOf(1);
    expect(await functionsOf(1)).toEqual([name]);
  });
});

test('a log keeps its raises while a hold comes and goes', async () => {
  const { limiter, clock, rows } = setUp({ rule: slidingLog({ limit: 5000, period: HOUR }) });
  const first = await limiter.consume('key', { cost: 7 });
  for (let entry = 0; entry < 1010; entry++) {
    clock.advance(1);
    await limiter.consume('key');
  }
  await limiter.refund(first);
  const raises = [START + 500, 7];
  await limiter.block('key', MINUTE);
  expect((await rows())[0].state.slice(5)).toEqual([clock.now() + MINUTE, 0, 0, 0, ...raises]);
  expect(await limiter.consume('key')).toMatchObject({ blocked: true, buckets: { default: { used: 1010 } } });

  await limiter.unblock('key');
  await limiter.consume('key');
  const called = recordFunctions();
  expect((await limiter.consume('key')).remaining).toBe(5000 - 1012);
  expect(called()).toEqual(['log']);
  expect((await rows())[0].state.slice(5)).toEqual([0, 0, 0, 0, ...raises]);
});

test('a set takes buckets that only report, and refusals by a rule without a lock-out', async () => {
  const { table, clock, rows } = setUp({});
  const buckets = {
    login: { key: String, rule: gcra({ limit: 3, period: HOUR, lockout: HOUR }) },
    exports: { key: String, rule: fixedWindow({ limit: 1, period: HOUR }) },
  };
  const limiter = createLimiter({ name: 'api', store: postgresStore(pool, { table, clock }), buckets, timeout: '10s' });
  await limiter.charge('a', { cost: { login: 1, exports: 5 } });
  const called = recordFunctions();

  expect((await limiter.consume('a')).allowed).toBe(false);
  const decisions = await many(2, (index) => limiter.consume('ab'[index], { cost: { exports: 0 } }));
  expect(decisions.map(({ buckets }) => buckets.exports.used)).toEqual([5, 0]);
  expect(called()).toEqual(['set', 'set']);
  expect((await rows()).map(({ state }) => state[1]).sort()).toEqual([1, 2, 5]);

  expect(await limiter.consume('a', { cost: { login: 2, exports: 0 } })).toMatchObject({ blocked: true });
  expect(called()).toEqual(['set', 'order']);
});

test('a set that runs out in two buckets at once keeps the lock-out of the second', async () => {
  const buckets = {
    rate: { key: String, rule: gcra({ limit: 1, period: MINUTE }) },
    login: { key: String, rule: fixedWindow({ limit: 1, period: MINUTE, lockout: HOUR }) },
  };
  const { limiter } = setUp({ rule: undefined, buckets });
  await many(2, () => limiter.consume('key'));
  expect(await limiter.peek('key')).toMatchObject({ blocked: true, retryAfterMs: HOUR });
});

test('held rows are remembered briefly, and only so many', () => {
  const skip = skippableClock();
  const held = new RecentRows(10_000);
  const ids = Array.from({ length: 10_001 }, (_, index) => `${index}`);
  for (const id of ids) held.set(id, true);
  expect(held.find(['0'])).toBeUndefined();
  expect(held.find(['0', '1'])).toBe('1');
  skip(10_000);
  expect(held.find(ids)).toBeUndefined();
});
