// The limiter of each case, and the calls that are made on it.
import { Redis } from 'ioredis';
import pg from 'pg';
import { createLimiter, type Decision, fixedWindow, gcra, type Store } from 'sluicegate';
import { postgresStore } from 'sluicegate/postgres';
import { redisStore } from 'sluicegate/redis';
import { PERIOD_MS } from '../limits.js';
import type { Flood } from './cases.js';

export type Call = (serial: number) => Promise<Decision>;

export interface Callers {
  /** Always has room. */
  readonly quiet: Call;
  readonly flooding: Call;
}

const ROOMY = 1e9;
const FLOODING_TOKENS = 1000;
const QUIET_WORKSPACES = 100;
const WORKSPACE_LIMIT = 1000;

async function onKeys(store: Store): Promise<Callers> {
  const burst = 1_000_000;
  const limiter = createLimiter({ name: 'far', store, rule: gcra({ limit: 1, period: '30m', burst }) });
  await limiter.consume('flooded', { cost: burst });
  return { quiet: (serial) => limiter.consume(`quiet-${serial}`), flooding: () => limiter.consume('flooded') };
}

interface Subject {
  readonly token: string;
  readonly workspace: string;
}

async function onTenants(store: Store): Promise<Callers> {
  const workspaceOf = ({ workspace }: Subject): string => workspace;
  const own = {
    token: { key: ({ token }: Subject): string => token, rule: gcra({ limit: 1, period: '30m', burst: ROOMY }) },
    workspace: { key: workspaceOf, rule: gcra({ limit: 1, period: '30m', burst: WORKSPACE_LIMIT }) },
  };
  const platform = { key: (): string => 'all', rule: fixedWindow({ limit: ROOMY, period: PERIOD_MS }) };
  const limiter = createLimiter<Subject, string>({ name: 'far', store, buckets: { ...own, platform } });
  const flood = (serial: number, cost: number): Promise<Decision> =>
    limiter.consume({ token: `flooding-${serial % FLOODING_TOKENS}`, workspace: 'flooded' }, { cost });
  await flood(0, WORKSPACE_LIMIT);
  return {
    quiet: (serial) => limiter.consume({ token: `quiet-${serial}`, workspace: `quiet-${serial % QUIET_WORKSPACES}` }),
    flooding: (serial) => flood(serial, 1 + (serial % 7)),
  };
}

export async function callersFor(flood: Flood, url: string): Promise<Callers> {
  const store =
    flood.store === 'redis'
      ? redisStore(new Redis(url))
      : postgresStore(new pg.Pool({ connectionString: url, idleTimeoutMillis: 0 }));
  // Connecting and installing take many round trips, which the default timeout is not meant to cover on a busy machine.
  const rule = gcra({ limit: 1, period: '1s' });
  await createLimiter({ name: 'first-call', store, rule, timeout: '30s' }).consume('key');
  return flood.spent === 'tenant' ? onTenants(store) : onKeys(store);
}
