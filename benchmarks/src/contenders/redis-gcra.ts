import { createRequire } from 'node:module';
import { limitOf, PERIOD_MS } from '../limits.js';
import type { Contender, Workload } from '../workload.js';
import { connectRedis, NAMESPACE } from './clients.js';

interface Answer {
  readonly limited: boolean;
}

/** The package has no types. */
const redisGcra: (options: object) => { limit(call: { key: string }): Promise<Answer> } = createRequire(
  import.meta.url,
)('redis-gcra');

export async function createContender(workload: Workload, url: string): Promise<Contender> {
  const limiter = redisGcra({
    redis: await connectRedis(workload, url),
    keyPrefix: NAMESPACE,
    burst: limitOf(workload),
    rate: 1,
    period: PERIOD_MS / 1000,
  });
  return { call: (key) => limiter.limit({ key }), admits: ({ limited }: Answer) => !limited };
}
