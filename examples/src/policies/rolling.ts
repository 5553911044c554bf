import { createLimiter, type Limiter, type Store, slidingLog } from 'sluicegate';

export const rollingPlans = { free: 60, pro: 300, business: 1000 } as const;

export interface Workspace {
  id: string;
  plan: keyof typeof rollingPlans;
  customLimit?: number;
}

/** One count for each workspace, over a rolling minute. */
export function rolling(store: Store, period = '1m'): Limiter<Workspace, 'workspace'> {
  return createLimiter({
    name: 'rolling',
    store,
    partition: (workspace: Workspace) => workspace.id,
    buckets: {
      workspace: {
        key: ({ id }) => id,
        rule: ({ plan, customLimit }) => slidingLog({ limit: customLimit ?? rollingPlans[plan], period }),
      },
    },
  });
}
