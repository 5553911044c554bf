import { readFileSync } from 'node:fs';
import { startPostgres, startRedis, startRedisCluster } from '@sluicegate/servers';
import { Cluster, Redis } from 'ioredis';
import pg from 'pg';
import {
  type Clock,
  createLimiter,
  createStore,
  fixedWindow,
  gcra,
  manualClock,
  type Store,
  slidingLog,
} from 'sluicegate';
import { postgresStore } from 'sluicegate/postgres';
import { redisStore } from 'sluicegate/redis';
import { afterAll, describe, expect, test } from 'vitest';
import { mapEngine } from './stores.js';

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

interface Backend {
  open(clock: Clock): Store;
  dump(): Promise<unknown>;
  /** Replaces all that is stored. */
  restore(dump: any): Promise<unknown>;
}

function onRedis(client: Redis | Cluster, primaries: () => Redis[]): Backend {
  return {
    open: (clock) => redisStore(client, { clock }),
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

let values = new Map<string, string>();

const backends: Record<string, Backend> = {
  redis: onRedis(single, () => [single]),
  cluster: onRedis(cluster, () => cluster.nodes('master')),
  postgres: {
    open: (clock) => postgresStore(pool, { clock }),
    dump: async () => ({
      counts: (await pool.query('SELECT id, format, state::text FROM sluicegate ORDER BY id')).rows,
      entries: (await pool.query('SELECT * FROM sluicegate_entries ORDER BY id, time')).rows,
    }),
    async restore({ counts, entries }) {
      await pool.query(`DROP SCHEMA public CASCADE; CREATE SCHEMA public;
        CREATE TABLE sluicegate (id text COLLATE "C" PRIMARY KEY, format smallint NOT NULL, state bigint[] NOT NULL, expires_at bigint NOT NULL);
        CREATE TABLE sluicegate_entries (id text COLLATE "C", time bigint, start bigint NOT NULL, PRIMARY KEY (id, time))`);
      for (const { id, format, state } of counts)
        await pool.query('INSERT INTO sluicegate VALUES ($1, $2, $3, 2 ^ 52)', [id, format, state]);
      for (const { id, time, start } of entries)
        await pool.query('INSERT INTO sluicegate_entries VALUES ($1, $2, $3)', [id, time, start]);
    },
  },
  custom: {
    open: (clock) => createStore(mapEngine(values), { clock }),
    dump: async () => Object.fromEntries([...values].sort()),
    restore: async (dump) => (values = new Map(Object.entries(dump))),
  },
};

const START = Date.UTC(2030, 0, 15);
const KEY = 'clé \ud800';

function limitersOn(store: Store) {
  const bucket = (rule: any) => ({ key: String, rule });
  const buckets = {
    gcra: bucket(gcra({ limit: 7, period: '1m', burst: 100 })),
    log: bucket(slidingLog({ limit: 100, period: '45s' })),
    hour: bucket(fixedWindow({ limit: 100, period: '1h', offset: '10m' })),
    month: bucket(fixedWindow({ limit: 100, period: 'month', timeZone: 'Asia/Tokyo' })),
  };
  return [
    createLimiter({ name: 'fixture', store, buckets, partition: () => 'acme' }),
    createLimiter({ name: 'fixture', store, buckets: { log: buckets.log } }),
    createLimiter({ name: 'fixture', store, rule: buckets.gcra.rule }),
  ] as const;
}

// A fixture is never changed. A new format gets new fixtures, and the first test goes on reading the old ones.
describe.each(Object.entries(backends))('%s', (name, backend) => {
  const fixture = new URL(`fixtures/format-1/${name}.json`, import.meta.url).pathname;

  test('this release writes format 1', async () => {
    const clock = manualClock(START);
    const limiters = limitersOn(backend.open(clock));
    for (let second = 0; second < 50; second++, clock.advance(1000)) {
      for (const limiter of limiters) await limiter.consume(KEY, { cost: 2 });
    }
    await expect(`${JSON.stringify(await backend.dump(), null, 2)}\n`).toMatchFileSnapshot(fixture);
  });

  test('state written in format 1 opens whole', async () => {
    await backend.restore(JSON.parse(readFileSync(fixture, 'utf8')));
    const decisions = await Promise.all(
      limitersOn(backend.open(manualClock(START + 50_000))).map((limiter) => limiter.consume(KEY, { cost: 20 })),
    );
    const gcra = { used: 95, resetAfterMs: 807_143 };
    const log = { used: 88, resetAfterMs: 44_000 };
    expect(decisions).toMatchObject([
      {
        buckets: {
          gcra,
          log,
          hour: { used: 100, resetAfterMs: 550_000 },
          month: { used: 100, resetAfterMs: 1_436_350_000 },
        },
      },
      { buckets: { log }, retryAfterMs: 4000 },
      { buckets: { default: gcra }, retryAfterMs: 121_429 },
    ]);
  });
});

describe.each(['redis', 'postgres'])('%s', (name) => {
  const backend = backends[name];
  const fixture = new URL(`fixtures/format-2/${name}.json`, import.meta.url).pathname;
  const limiterOn = (clock: Clock) =>
    createLimiter({ name: 'fixture', store: backend.open(clock), rule: slidingLog({ limit: 5000, period: '1m' }) });

  test('this release writes format 2 for a refund behind more than 1,000 entries', async () => {
    await backend.restore(name === 'redis' ? {} : { counts: [], entries: [] });
    const clock = manualClock(START);
    const limiter = limiterOn(clock);
    const charges = [];
    for (let entry = 0; entry < 1100; entry++, clock.advance(10)) charges.push(await limiter.consume(KEY, { cost: 3 }));
    await limiter.refund(charges[0]);
    await limiter.settle(charges[50], 1);
    await expect(`${JSON.stringify(await backend.dump())}\n`).toMatchFileSnapshot(fixture);
  });

  test('state written in format 2 opens whole', async () => {
    await backend.restore(JSON.parse(readFileSync(fixture, 'utf8')));
    const limiter = limiterOn(manualClock(START + 11_000));
    const waitToFree = async (units: number) => (await limiter.peek(KEY, { cost: 1705 + units })) as any;
    expect(await waitToFree(1)).toMatchObject({ remaining: 1705, resetAfterMs: 59_990, retryAfterMs: 49_010 });
    expect((await waitToFree(148)).retryAfterMs).toBe(49_500);
    expect((await waitToFree(149)).retryAfterMs).toBe(49_510);
    expect((await waitToFree(3295)).retryAfterMs).toBe(59_990);
  });
});
