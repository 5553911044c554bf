import {
  createLimiter,
  type Decision,
  fixedWindow,
  gcra,
  type Limiter,
  type Rule,
  type SyncLimiter,
  slidingLog,
} from 'sluicegate';
import { limitOf, PERIOD_MS } from '../limits.js';
import type { Contender, Workload } from '../workload.js';
import { NAME as name } from './clients.js';
import { storeFor } from './stores.js';

function ruleFor(workload: Workload): Rule {
  const limit = limitOf(workload);
  if (workload.library === 'fixedWindow') return fixedWindow({ limit, period: PERIOD_MS });
  if (workload.library === 'slidingLog') return slidingLog({ limit, period: PERIOD_MS });
  // A slow rate with a large burst keeps GCRA's keys alive, as everyone else's are.
  return gcra({ limit: 1, period: '30m', burst: limit });
}

export async function limiterFor(workload: Workload, url: string): Promise<Limiter<string>> {
  const rule = ruleFor(workload);
  const store = await storeFor(workload, url);
  if (workload.tuning === 'cacheRefusals') return createLimiter({ name, store, rule, cacheRefusals: '100ms' });
  if (workload.buckets === undefined) return createLimiter({ name, store, rule });
  const own = { key: (key: string): string => key, rule };
  const other = workload.buckets === 'three' ? own : { key: (): string => 'workspace', rule };
  return createLimiter({ name, store, buckets: { token: own, minute: other, day: other } });
}

export const isAllowed = (decision: Decision): boolean => decision.allowed;

export async function createContender(workload: Workload, url: string): Promise<Contender> {
  const limiter = (await limiterFor(workload, url)) as SyncLimiter<string>;
  if (workload.tuning !== 'allowSync') return { call: (key) => limiter.consume(key), admits: isAllowed };
  return { call: (key) => limiter.allowSync(key), admits: (allowed: boolean) => allowed };
}
