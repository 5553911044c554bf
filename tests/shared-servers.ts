import { startPostgres, startRedis } from '@sluicegate/servers';
import { Redis } from 'ioredis';
import pg from 'pg';
import { afterAll } from 'vitest';

/** Clients of a Redis and a Postgres that the tests of one file share, and that stop after them. */
export async function startSharedServers() {
  const [redisServer, postgresServer] = await Promise.all([startRedis(), startPostgres('synchronous_commit=off')]);
  const redis = new Redis(redisServer.url);
  const pool = new pg.Pool({ connectionString: postgresServer.url });
  afterAll(async () => {
    await Promise.all([redis.quit(), pool.end()]);
    await Promise.all([redisServer.stop(), postgresServer.stop()]);
  });
  return { redis, pool };
}
