import { type ClientRateLimitInfo, MemoryStore, type Options } from 'express-rate-limit';
import type { Cluster } from 'ioredis';
import { type RedisReply, RedisStore } from 'rate-limit-redis';
import { limitOf, PERIOD_MS } from '../limits.js';
import type { Contender, Workload } from '../workload.js';
import { connectNodeRedis, connectRedis, NAMESPACE } from './clients.js';

/** A script has no key to be routed by, and every node needs it. */
async function loadOnEveryNode(cluster: Cluster, args: string[]): Promise<RedisReply> {
  const [digest] = await Promise.all(cluster.nodes('master').map((node) => node.call('SCRIPT', args)));
  return digest as RedisReply;
}

async function redisStoreFor(workload: Workload, url: string): Promise<RedisStore> {
  const prefix = `${NAMESPACE}:`;
  if (workload.driver) {
    const client = await connectNodeRedis(workload, url);
    return new RedisStore({ sendCommand: (...args) => client.sendCommand(args), prefix });
  }
  const redis = await connectRedis(workload, url);
  const sendCommand = (command: string, ...args: string[]): Promise<RedisReply> => {
    if (workload.cluster && command === 'SCRIPT') return loadOnEveryNode(redis as Cluster, args);
    // ioredis pipelines named commands, but not `call`.
    return Reflect.apply(Reflect.get(redis, command.toLowerCase()), redis, args);
  };
  return new RedisStore({ sendCommand, prefix });
}

/** express-rate-limit's own store, or rate-limit-redis, without the middleware. */
export async function createContender(workload: Workload, url: string): Promise<Contender> {
  const store = workload.store === 'redis' ? await redisStoreFor(workload, url) : new MemoryStore();
  await store.init({ windowMs: PERIOD_MS } as Options);
  const limit = limitOf(workload);
  return { call: (key) => store.increment(key), admits: ({ totalHits }: ClientRateLimitInfo) => totalHits <= limit };
}
