import { concurrency, createLimiter, type Limiter, type Store, slidingLog } from 'sluicegate';

const byTeam = (team: string): string => team;

/** An LLM gateway. A call needs a request, its estimate of tokens and a slot, and takes all three or none. */
export function gateway(store: Store): Limiter<string, 'requests' | 'tokens' | 'slots'> {
  return createLimiter({
    name: 'gateway',
    store,
    buckets: {
      requests: { key: byTeam, rule: slidingLog({ limit: 60, period: '1m' }) },
      tokens: { key: byTeam, rule: slidingLog({ limit: 20_000, period: '1m' }) },
      slots: { key: byTeam, rule: concurrency({ limit: 4, lease: '30s' }) },
    },
  });
}
