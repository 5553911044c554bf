import { createRequire } from 'node:module';
import { MemoryStore, type Options } from 'express-rate-limit';
import { Redis } from 'ioredis';
import pg from 'pg';
import { type RedisReply, RedisStore } from 'rate-limit-redis';
import {
  type RateLimiterAbstract,
  RateLimiterMemory,
  RateLimiterPostgres,
  RateLimiterRedis,
  RateLimiterUnion,
} from 'rate-limiter-flexible';
import {
  type Clock,
  createLimiter,
  type Decision,
  fixedWindow,
  gcra,
  type Limiter,
  manualClock,
  memoryStore,
  type Rule,
  type Store,
  type SyncLimiter,
  slidingLog,
} from 'sluicegate';
import { postgresStore } from 'sluicegate/postgres';
import { redisStore } from 'sluicegate/redis';
import type { Contender, Workload } from './workload.js';

/** Longer than any run, and under the longest timer that the peers' memory stores can set. */
const PERIOD_MS = 20 * 86_400_000;
const WORKSPACE = 'workspace';

/** Each process has its own key prefix or table. */
const space = `bench_${process.pid}`;

const limitOf = ({ denied }: Workload): number => (denied ? 1 : 1e9);
const redisFor = ({ tuning }: Workload, url: string): Redis =>
  new Redis(url, { enableAutoPipelining: tuning === 'auto-pipelining' });
const poolFor = ({ tuning }: Workload, url: string): pg.Pool =>
  new pg.Pool({ connectionString: url, max: tuning === 'pool of 32' ? 32 : 10, idleTimeoutMillis: 0 });

function storeFor(workload: Workload, url: string, clock?: Clock): Store {
  if (workload.store === 'memory') return memoryStore({ clock });
  if (workload.store === 'redis') return redisStore(redisFor(workload, url), { clock });
  return postgresStore(poolFor(workload, url), { table: space, clock });
}

export function limiterFor(workload: Workload, url: string): Limiter<string> {
  const [limit, period, store] = [limitOf(workload), PERIOD_MS, storeFor(workload, url)];
  // A slow rate with a large burst keeps GCRA's keys alive, as everyone else's are.
  const rule: Rule =
    workload.library === 'gcra'
      ? gcra({ limit: 1, period: period / 1000, burst: limit })
      : (workload.library === 'slidingLog' ? slidingLog : fixedWindow)({ limit, period });
  const name = `${process.pid}`;
  if (workload.buckets === undefined) return createLimiter({ name, store, rule });
  const own = { key: (key: string) => key, rule };
  const other = workload.buckets === 'three' ? own : { key: () => WORKSPACE, rule };
  return createLimiter({ name, store, buckets: { token: own, minute: other, day: other } });
}

const allowed = (decision: Decision): boolean => decision.allowed;

function sluicegate(workload: Workload, url: string): Contender {
  const { logLength } = workload;
  if (logLength !== undefined) {
    const clock = manualClock(Date.now());
    const rule = slidingLog({ limit: logLength, period: logLength });
    const limiter = createLimiter({ name: `${process.pid}`, store: storeFor(workload, url, clock), rule });
    const call = (key: string): unknown => {
      clock.advance(1);
      return limiter.consume(key);
    };
    return { call, admits: allowed };
  }
  const limiter = limiterFor(workload, url) as SyncLimiter<string>;
  return {
    call: workload.mode === 'sync' ? (key) => limiter.consumeSync(key) : (key) => limiter.consume(key),
    admits: allowed,
  };
}

async function flexible(workload: Workload, url: string): Promise<Contender> {
  const { store, buckets, tuning } = workload;
  const storeClient =
    store === 'memory' ? undefined : store === 'redis' ? redisFor(workload, url) : poolFor(workload, url);
  const limiters: RateLimiterAbstract[] = [];
  for (const bucket of buckets ? ['token', 'minute', 'day'] : ['default']) {
    const options = {
      points: limitOf(workload),
      duration: PERIOD_MS / 1000,
      keyPrefix: tuning === 'no key prefix' ? '' : store === 'memory' ? bucket : `${space}_${bucket}`,
    };
    const remote = {
      ...options,
      storeClient,
      inMemoryBlockOnConsumed: tuning === 'blocking in memory' ? options.points : undefined,
    };
    if (store === 'memory') limiters.push(new RateLimiterMemory(options));
    else if (store === 'redis') limiters.push(new RateLimiterRedis(remote));
    else {
      await new Promise<void>((resolve, reject) => {
        limiters.push(
          new RateLimiterPostgres({ ...remote, clearExpiredByTimeout: false }, (error) =>
            error ? reject(error) : resolve(),
          ),
        );
      });
    }
  }
  const [token, minute, day] = limiters;
  const admits = (): boolean => true;
  if (buckets === undefined) return { call: (key) => token.consume(key), admits };
  if (buckets === 'workspace')
    return {
      call: (key) => Promise.all([token.consume(key), minute.consume(WORKSPACE), day.consume(WORKSPACE)]),
      admits,
    };
  const union = new RateLimiterUnion(...limiters);
  return { call: (key) => union.consume(key), admits };
}

async function expressStore(workload: Workload, url: string): Promise<Contender> {
  let store: MemoryStore | RedisStore = new MemoryStore();
  if (workload.store === 'redis') {
    const redis = redisFor(workload, url);
    // ioredis pipelines named commands, but not `call`.
    const sendCommand = (command: string, ...args: string[]): Promise<RedisReply> =>
      Reflect.apply(Reflect.get(redis, command.toLowerCase()), redis, args);
    store = new RedisStore({ sendCommand, prefix: `${space}:` });
  }
  await store.init({ windowMs: PERIOD_MS } as Options);
  const limit = limitOf(workload);
  return { call: (key) => store.increment(key), admits: ({ totalHits }: { totalHits: number }) => totalHits <= limit };
}

function redisGcra(workload: Workload, url: string): Contender {
  const options = {
    redis: redisFor(workload, url),
    keyPrefix: space,
    burst: limitOf(workload),
    rate: 1,
    period: PERIOD_MS / 1000,
  };
  const limiter = createRequire(import.meta.url)('redis-gcra')(options);
  return { call: (key) => limiter.limit({ key }), admits: ({ limited }: { limited: boolean }) => !limited };
}

/** The least that any limiter must do: a Map look-up and the time, an INCR, or an upsert. */
async function floor(workload: Workload, url: string): Promise<Contender> {
  const admits = (result: unknown): boolean => result !== undefined;
  if (workload.store === 'memory') {
    const map = new Map<string, number>();
    return { call: (key) => (map.get(key) ?? map.set(key, 0).size) + Date.now(), admits };
  }
  if (workload.store === 'redis') {
    const redis = redisFor(workload, url);
    return { call: (key) => redis.incr(`${space}:${key}`), admits };
  }
  const pool = poolFor(workload, url);
  await pool.query(`CREATE TABLE ${space} (key text PRIMARY KEY, used int)`);
  const text = `INSERT INTO ${space} AS t VALUES ($1, 1) ON CONFLICT (key) DO UPDATE SET used = t.used + 1 RETURNING used`;
  return { call: (key) => pool.query({ name: 'upsert', text, values: [key] }), admits };
}

export async function contenderFor(workload: Workload, url: string): Promise<Contender> {
  switch (workload.library) {
    case 'rate-limiter-flexible':
      return flexible(workload, url);
    case 'express-rate-limit':
    case 'rate-limit-redis':
      return expressStore(workload, url);
    case 'redis-gcra':
      return redisGcra(workload, url);
    case 'floor':
      return floor(workload, url);
    default:
      return sluicegate(workload, url);
  }
}
