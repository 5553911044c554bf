import { createLimiter, gcra, type Limiter, type Store } from 'sluicegate';

export const refillPlans = { starter: 60, growth: 300, enterprise: 1000, custom: 1000 } as const;

export interface ApiKey {
  secret: string;
  plan: keyof typeof refillPlans;
  /** What was agreed for a `custom` plan, or for this one key. */
  override?: number;
}

/** One count for each API key. A request comes back every 60 / limit seconds. */
export function refill(store: Store, period = '1m'): Limiter<ApiKey, 'key'> {
  return createLimiter({
    name: 'refill',
    store,
    // Spreads keys over the nodes of a Redis Cluster.
    partition: (key: ApiKey) => key.secret,
    buckets: {
      key: {
        key: ({ secret }) => secret,
        rule: ({ plan, override }) => gcra({ limit: override ?? refillPlans[plan], period }),
      },
    },
  });
}
