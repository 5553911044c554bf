import { createLimiter, fixedWindow, gcra, type Limiter, type Store } from 'sluicegate';

export const tokenKinds = { project: 60, workspace: 120 } as const;

export interface Caller {
  token: string;
  kind: keyof typeof tokenKinds;
  workspace: string;
}

/** Three fixed windows, all of which must pass. */
export function layered(store: Store, minute = '1m'): Limiter<Caller, 'token' | 'minute' | 'day'> {
  return createLimiter({
    name: 'layered',
    store,
    partition: (caller: Caller) => caller.workspace,
    buckets: {
      token: {
        key: ({ token }) => token,
        rule: ({ kind }) => fixedWindow({ limit: tokenKinds[kind], period: minute }),
      },
      minute: { key: ({ workspace }) => workspace, rule: fixedWindow({ limit: 600, period: minute }) },
      day: { key: ({ workspace }) => workspace, rule: fixedWindow({ limit: 50_000, period: '1d' }) },
    },
  });
}

/** In front of those, for each client address. It spans workspaces, so it is a limiter of its own. */
export function layeredAddress(store: Store, second = '1s'): Limiter<string, 'default'> {
  return createLimiter({ name: 'layered-address', store, rule: gcra({ limit: 5, period: second, burst: 30 }) });
}
