// The usual exact sliding log on Redis. It is spared asking the server's time, costs, and working out when to retry.
import { limitOf, PERIOD_MS } from '../limits.js';
import type { Contender, Workload } from '../workload.js';
import { connectRedis, NAMESPACE } from './clients.js';

const SCRIPT = `
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', ARGV[1])
if redis.call('ZCARD', KEYS[1]) >= tonumber(ARGV[4]) then return 0 end
redis.call('ZADD', KEYS[1], ARGV[2], ARGV[3])
redis.call('PEXPIRE', KEYS[1], ARGV[5])
return 1`;

export async function createContender(workload: Workload, url: string): Promise<Contender> {
  const redis = await connectRedis(workload, url);
  const digest = (await redis.script('LOAD', SCRIPT)) as string;
  const limit = limitOf(workload);
  let serial = 0;
  function call(key: string): Promise<unknown> {
    const now = Date.now();
    return redis.evalsha(digest, 1, `${NAMESPACE}:${key}`, now - PERIOD_MS, now, serial++, limit, PERIOD_MS);
  }
  return { call, admits: (reply: number) => reply === 1 };
}
