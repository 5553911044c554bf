import {
  type RateLimiterAbstract,
  RateLimiterMemory,
  RateLimiterPostgres,
  RateLimiterRedis,
  RateLimiterSQLite,
  RateLimiterUnion,
} from 'rate-limiter-flexible';
import { limitOf, PERIOD_MS } from '../limits.js';
import type { Contender, Workload } from '../workload.js';
import { connectNodeRedis, connectPostgres, connectRedis, NAMESPACE, openSqlite } from './clients.js';

type MakeLimiter = (bucket: string) => Promise<RateLimiterAbstract>;

/** The limiters that it makes share one connection or pool. */
async function limiterMakerFor(workload: Workload, url: string): Promise<MakeLimiter> {
  const { store, tuning } = workload;
  const rate = { points: limitOf(workload), duration: PERIOD_MS / 1000 };
  if (store === 'memory') {
    return async (bucket) => new RateLimiterMemory({ ...rate, keyPrefix: tuning === 'no key prefix' ? '' : bucket });
  }
  if (store === 'redis') {
    const inMemoryBlockOnConsumed = tuning === 'blocking in memory' ? rate.points : undefined;
    const useRedisPackage = workload.driver === 'node-redis';
    const storeClient = await (useRedisPackage ? connectNodeRedis : connectRedis)(workload, url);
    const shared = { ...rate, storeClient, useRedisPackage, inMemoryBlockOnConsumed };
    return async (bucket) => new RateLimiterRedis({ ...shared, keyPrefix: `${NAMESPACE}_${bucket}` });
  }
  // It never tries a locked SQLite file again, so the driver must wait for the lock.
  const [Limiter, client] =
    store === 'sqlite'
      ? [RateLimiterSQLite, { storeClient: openSqlite(url, 5000), storeType: 'better-sqlite3', tableName: NAMESPACE }]
      : [RateLimiterPostgres, { storeClient: await connectPostgres(workload, url) }];
  return (bucket) =>
    new Promise((resolve, reject) => {
      const options = { ...rate, ...client, keyPrefix: `${NAMESPACE}_${bucket}`, clearExpiredByTimeout: false };
      const limiter: RateLimiterAbstract = new Limiter(options, (error) => (error ? reject(error) : resolve(limiter)));
    });
}

/** It resolves only when it admits. */
const admits = (): boolean => true;

export async function createContender(workload: Workload, url: string): Promise<Contender> {
  const makeLimiter = await limiterMakerFor(workload, url);
  if (workload.buckets === undefined) {
    const limiter = await makeLimiter('default');
    return { call: (key) => limiter.consume(key), admits };
  }
  const [token, minute, day] = await Promise.all(['token', 'minute', 'day'].map(makeLimiter));
  if (workload.buckets === 'three') {
    const union = new RateLimiterUnion(token, minute, day);
    return { call: (key) => union.consume(key), admits };
  }
  return {
    call: (key) => Promise.all([token.consume(key), minute.consume('workspace'), day.consume('workspace')]),
    admits,
  };
}
