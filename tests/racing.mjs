// What the racing processes share.
import { Cluster, Redis } from 'ioredis';
import pg from 'pg';
import { postgresStore } from 'sluicegate/postgres';
import { redisStore } from 'sluicegate/redis';

export function storeOn(driver, url, options) {
  if (driver === 'pg') return postgresStore(new pg.Pool({ connectionString: url }), options);
  return redisStore(driver === 'cluster' ? new Cluster([url]) : new Redis(url), options);
}

/** Calls `decide` for each user, so many at a time, and gives the decisions in the users' order. */
export async function decideEach(users, inFlight, decide) {
  const decisions = [];
  let next = 0;
  const work = async () => {
    for (let index = next++; index < users.length; index = next++) decisions[index] = await decide(users[index]);
  };
  await Promise.all(Array.from({ length: inFlight }, work));
  return decisions;
}
