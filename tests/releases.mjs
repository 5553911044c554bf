// This release and the packed ones in fixtures/releases, each of which can open a store on the same stored state.
import { Cluster, Redis } from 'ioredis';
import pg from 'pg';
import * as core from 'sluicegate';
import { postgresStore } from 'sluicegate/postgres';
import { redisStore } from 'sluicegate/redis';
import * as core01 from 'sluicegate-0-1';
import { postgresStore as postgresStore01 } from 'sluicegate-0-1/postgres';
import { redisStore as redisStore01 } from 'sluicegate-0-1/redis';
import * as core02 from 'sluicegate-0-2';
import { postgresStore as postgresStore02 } from 'sluicegate-0-2/postgres';
import { redisStore as redisStore02 } from 'sluicegate-0-2/redis';

export const releases = {
  v01: { ...core01, postgresStore: postgresStore01, redisStore: redisStore01 },
  v02: { ...core02, postgresStore: postgresStore02, redisStore: redisStore02 },
  current: { ...core, postgresStore, redisStore },
};

/** ARGV holds the value that each key must still have, and then the writes as JSON. */
const COMPARE_AND_SWAP = `
for index, key in ipairs(KEYS) do
  if (redis.call('GET', key) or '') ~= ARGV[index] then return 0 end
end
for _, write in ipairs(cjson.decode(ARGV[#ARGV])) do
  if write.value then redis.call('SET', write.key, write.value, 'PX', write.ttl) else redis.call('DEL', write.key) end
end
return 1`;

/** An engine for `createStore` that releases can share. */
function engineOn(redis) {
  return {
    async transact(keys, step) {
      for (;;) {
        const [[, [seconds, micros]], [, values]] = await redis.multi().time().mget(keys).exec();
        const { result, writes } = step(values, seconds * 1000 + micros / 1000);
        if (writes.length === 0) return result;
        const changes = JSON.stringify(writes.map(({ key, value, ttlMs }) => ({ key, value, ttl: String(ttlMs) })));
        const expected = values.map((value) => value ?? '');
        if (await redis.eval(COMPARE_AND_SWAP, keys.length, ...keys, ...expected, changes)) return result;
      }
    },
  };
}

/** One connection to a backend, on which `open` makes a release's stores. Only Postgres takes a `schema`. */
export function connectRelease(release, backend, url) {
  if (backend === 'Postgres') {
    const pool = new pg.Pool({ connectionString: url, max: 4 });
    return { open: (options) => release.postgresStore(pool, options), close: () => pool.end() };
  }
  const client = backend === 'Redis Cluster' ? new Cluster([url]) : new Redis(url);
  return {
    open: ({ clock }) =>
      backend === 'createStore'
        ? release.createStore(engineOn(client), { clock })
        : release.redisStore(client, { clock }),
    close: () => client.disconnect(),
  };
}
