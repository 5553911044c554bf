import Bottleneck from 'bottleneck';
import { PERIOD_MS, SLOTS } from '../limits.js';
import type { Contender, Workload } from '../workload.js';
import { connectRedis, NAMESPACE } from './clients.js';

const task = async (): Promise<boolean> => true;

/** It is spared what a service would need: a `Group` that expires idle keys, a lease for each job, and heartbeats. */
export async function createContender(workload: Workload, url: string): Promise<Contender> {
  const client = workload.store === 'redis' ? await connectRedis(workload, url) : undefined;
  const connection = client && new Bottleneck.IORedisConnection({ client });
  const options = { maxConcurrent: SLOTS, heartbeatInterval: PERIOD_MS, connection };
  const limiters = new Map<string, Bottleneck>();

  function limiterOf(key: string): Bottleneck {
    let limiter = limiters.get(key);
    if (limiter === undefined) {
      limiter = new Bottleneck({ ...options, id: `${NAMESPACE}_${key}` });
      limiters.set(key, limiter);
    }
    return limiter;
  }

  return { call: (key) => limiterOf(key).schedule(task), admits: (ran: boolean) => ran };
}
