import { createLimiter, createStore, fixedWindow, gcra, manualClock, type Store, slidingLog } from 'sluicegate';
import { postgresStore } from 'sluicegate/postgres';
import { redisStore } from 'sluicegate/redis';
import { describe, expect, test } from 'vitest';
import { mapEngine } from './map-engine.js';
import { startSharedServers } from './shared-servers.js';

const { redis, pool } = await startSharedServers();

const clock = manualClock(1e12);
const rate = { limit: 40, period: '1h' };
const rules = { gcra: gcra(rate), window: fixedWindow({ limit: 40, period: '730d' }), log: slidingLog(rate) };
type Algorithm = keyof typeof rules;
let limiters = 0;

/** A spent count, damaged by `spoil`, must fail its own calls whether alone or in a batch, and charge nothing. */
async function expectContained(store: Store, algorithm: Algorithm, spoil: (name: string) => unknown) {
  const name = `damage${limiters++}`;
  const own = { key: String, rule: rules[algorithm] };
  const all = { key: () => 'all', rule: fixedWindow({ limit: 1000, period: '730d' }) };
  const single = createLimiter({ name, store, buckets: { own } });
  const layered = createLimiter({ name, store, buckets: { all, own } });
  await single.consume('spent');
  clock.advance(algorithm === 'log' ? 3_500_000 : 0);
  for (let call = 0; call < 39; call++, clock.advance(1)) await single.consume('spent');
  await spoil(`${name}|own|`);
  // A log's oldest entry expires, so that the others are needed.
  clock.advance(algorithm === 'log' ? 100_000 : 0);

  const damaged = { reason: { name: 'StoreError', message: expect.stringMatching(`${name}.own.* is damaged`) } };
  expect(await Promise.allSettled([single.consume('spent')])).toMatchObject([damaged]);
  for (const limiter of [single, layered]) {
    const calls = ['a', 'spent', 'spent', 'b'].map((key) => limiter.consume(key));
    const allowed = { value: { allowed: true } };
    expect(await Promise.allSettled(calls)).toMatchObject([allowed, damaged, damaged, allowed]);
  }
  expect(await Promise.allSettled([layered.peek('spent'), layered.consume('a')])).toMatchObject([
    damaged,
    { value: { buckets: { all: { used: 3 }, own: { used: 3 } } } },
  ]);
  return single;
}

describe('on Redis', () => {
  const store = redisStore(redis, { clock });
  const keyOf = async (name: string) => (await redis.keys(`*:${name}*`))[0];
  const edit = (change: (value: Buffer) => Buffer) => async (name: string) => {
    const key = await keyOf(name);
    await redis.set(key, change((await redis.getBuffer(key)) as Buffer));
  };
  /** A place below 0 counts from the end. */
  const overwrite = (at: number, bytes: ArrayBufferLike) =>
    edit((value) => {
      Buffer.from(bytes).copy(value.subarray(at));
      return value;
    });
  const write = (at: number, value: number) => overwrite(at, Float64Array.of(value).buffer);
  const TRAILER = 69;

  test.each([-1, Number.NaN, 1e-300, 1e300, Infinity])('%d in any field fails only its own calls', async (value) => {
    for (const [algorithm, from, fields] of [
      ['gcra', 1, 7],
      ['window', 1, 3],
      ['log', -TRAILER, 6],
    ] as const) {
      for (let field = 0; field < fields; field++)
        await expectContained(store, algorithm, write(from + 8 * field, value));
    }
  });

  test.each([41, 2 ** 32 - 1])("%d in any of a log's integers fails only its own calls", async (value) => {
    for (let at = -21; at < -1; at += 4)
      await expectContained(store, 'log', overwrite(at, Uint32Array.of(value).buffer));
  });

  test.each<[string, (name: string) => unknown]>([
    ['has lost its end', edit((value) => value.subarray(0, 1 + 16 * 36))],
    ['has lost all but its end', edit((value) => value.subarray(-TRAILER - 16))],
    ['has bytes past its end', edit((value) => Buffer.concat([value, Buffer.of(3)]))],
    ['is of a later format', overwrite(-1, Uint8Array.of(4).buffer)],
    ['has a start that is no number', write(1 + 16 + 8, Number.NaN)],
    ['has a start past its total', write(1 + 16 + 8, 1000)],
    ['claims raises that it lacks', overwrite(-17, Uint32Array.of(37, 0, 48).buffer)],
  ])('a log that %s fails only its own calls', async (_, spoil) => {
    await expectContained(store, 'log', spoil);
  });

  test('a log in format 1 that is damaged fails only its own calls', async () => {
    const inFormat1 = (value: Buffer) => {
      const [time, total, newest] = [1, 2, 3].map((field) => value.readDoubleLE(value.length - TRAILER + 8 * field));
      const header = Buffer.from(Float64Array.of(time, total, newest, 0, 40).buffer);
      return Buffer.concat([Buffer.of(1), header, value.subarray(1, -TRAILER)]);
    };
    for (const spoil of [
      ...[0, 1, 2, 3, 4].map((field) => write(1 + 8 * field, Number.NaN)),
      write(41 + 16 + 8, 1000),
      edit((value) => value.subarray(0, 41 + 16 * 36)),
      overwrite(0, Uint8Array.of(2).buffer),
    ]) {
      await expectContained(store, 'log', (name) => edit(inFormat1)(name).then(() => spoil(name)));
    }
  });
});

describe('on Postgres', () => {
  const store = postgresStore(pool, { clock });
  const run = (sql: string) => (name: string) => pool.query(`${sql} WHERE id LIKE $1`, [`${name}%`]);

  test.each([
    'state[2] = -1',
    'state[1] = NULL',
    'state[2] = 9e18',
    'state = state[:1]',
    'state = state || 0::bigint',
    'state = ARRAY[state]',
    "state = '{}'",
    'format = 3',
    'format = 4',
  ])('a row with %s fails only its own calls', async (change) => {
    for (const algorithm of ['gcra', 'window', 'log'] as const) {
      await expectContained(store, algorithm, run(`UPDATE sluicegate SET ${change}`));
    }
  });

  test.each(['DELETE FROM sluicegate_entries', 'UPDATE sluicegate_entries SET start = 1000'])(
    'after %s, a log fails only its own calls, until it is reset or its period ends',
    async (statement) => {
      const reset = await expectContained(store, 'log', run(statement));
      await reset.reset('spent');
      expect((await reset.consume('spent')).remaining).toBe(39);
      const outlived = await expectContained(store, 'log', run(statement));
      clock.advance(3_600_000);
      expect((await outlived.consume('spent')).remaining).toBe(39);
    },
  );

  test('entries that outlive their row do not trouble a fresh count', async () => {
    const limiter = createLimiter({ name: 'orphans', store, rule: rules.log });
    await limiter.consume('key', { cost: 5 });
    await run('DELETE FROM sluicegate')('orphans|');
    await limiter.consume('key');
    expect((await limiter.consume('key')).remaining).toBe(38);
  });
});

describe('on createStore', () => {
  const values = new Map<string, string>();
  const store = createStore(mapEngine(values), { clock });
  const edit = (pattern: RegExp, replacement: string) => (name: string) => {
    for (const [key, value] of values) if (key.startsWith(name)) values.set(key, value.replace(pattern, replacement));
  };

  test.each<[RegExp, string]>([
    [/,\d+/, ',-1'],
    [/,\d+/, ','],
    [/,\d+/, ',0.5'],
    [/,\d+$/, ''],
    [/\d+/g, ''],
  ])('a value with %s replaced by %j fails only its own calls', async (pattern, replacement) => {
    for (const algorithm of ['gcra', 'window', 'log'] as const) {
      await expectContained(store, algorithm, edit(pattern, replacement));
    }
  });

  test.each<[string, RegExp, string]>([
    ['entries out of order', /,\d+(,\d+)$/, ',5$1'],
    ['a start past its total', /,\d+$/, ',1000'],
    ['more dead entries than it has', /^(1:\d+,\d+),0/, '$1,200'],
    ['a time that no clock reaches', /^1:\d+/, `1:${2 ** 53 - 1}`],
  ])('a log with %s fails only its own calls', async (_, pattern, replacement) => {
    await expectContained(store, 'log', edit(pattern, replacement));
  });

  test('a GCRA count that has repaid a whole period of one unit fails only its own calls', async () => {
    await expectContained(store, 'gcra', edit(/^(1:\d+,\d+),\d+/, '$1,3600000'));
  });
});
