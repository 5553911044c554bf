// The limiter of each case, and the calls that are made on it.
import { once } from 'node:events';
import { Cluster, Redis } from 'ioredis';
import pg from 'pg';
import { createLimiter, type Decision, fixedWindow, gcra, type Store } from 'sluicegate';
import { postgresStore } from 'sluicegate/postgres';
import { redisStore } from 'sluicegate/redis';
import { PERIOD_MS } from '../limits.js';
import type { DistantCase } from './cases.js';

export interface Assignment {
  readonly distantCase: DistantCase;
  readonly ms: number;
  /** The servers' own addresses, and those of their relays in the same order. */
  readonly urls: readonly string[];
  readonly relayUrls: readonly string[];
}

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

async function connectRedis({ distantCase, urls, relayUrls }: Assignment): Promise<Redis | Cluster> {
  // A cluster names its nodes by their own addresses, which would lead the client round the relays.
  const natMap = Object.fromEntries(
    relayUrls
      .map((url) => new URL(url))
      .map(({ hostname, port }, index) => [new URL(urls[index]).host, { host: hostname, port: Number(port) }]),
  );
  const client = distantCase.backend === 'cluster' ? new Cluster([relayUrls[0]], { natMap }) : new Redis(relayUrls[0]);
  await once(client, 'ready');
  return client;
}

async function storeFor(assignment: Assignment): Promise<Store> {
  if (assignment.distantCase.backend !== 'postgres') return redisStore(await connectRedis(assignment));
  const pool = new pg.Pool({ connectionString: assignment.relayUrls[0], idleTimeoutMillis: 0 });
  return postgresStore(pool);
}

async function onKeys(store: Store, spent: boolean): Promise<Callers> {
  const burst = 1_000_000;
  const limiter = createLimiter({ name: 'far', store, rule: gcra({ limit: 1, period: '30m', burst }) });
  await limiter.consume('flooded', { cost: spent ? burst : 1 });
  return { quiet: (serial) => limiter.consume(`quiet-${serial}`), flooding: () => limiter.consume('flooded') };
}

interface Subject {
  readonly token: string;
  readonly workspace: string;
}

/** A cluster spreads workspaces over its nodes, which leaves no place for a bucket that they all share. */
async function onTenants(store: Store, partitioned: boolean): Promise<Callers> {
  const workspaceOf = ({ workspace }: Subject): string => workspace;
  const own = {
    token: { key: ({ token }: Subject): string => token, rule: gcra({ limit: 1, period: '30m', burst: ROOMY }) },
    workspace: { key: workspaceOf, rule: gcra({ limit: 1, period: '30m', burst: WORKSPACE_LIMIT }) },
  };
  const platform = { key: (): string => 'all', rule: fixedWindow({ limit: ROOMY, period: PERIOD_MS }) };
  const limiter = createLimiter<Subject, string>({
    name: 'far',
    store,
    ...(partitioned ? { buckets: own, partition: workspaceOf } : { buckets: { ...own, platform } }),
  });
  const flood = (serial: number, cost: number): Promise<Decision> =>
    limiter.consume({ token: `flooding-${serial % FLOODING_TOKENS}`, workspace: 'flooded' }, { cost });
  await flood(0, WORKSPACE_LIMIT);
  return {
    quiet: (serial) => limiter.consume({ token: `quiet-${serial}`, workspace: `quiet-${serial % QUIET_WORKSPACES}` }),
    flooding: (serial) => flood(serial, 1 + (serial % 7)),
  };
}

export async function callersFor(assignment: Assignment): Promise<Callers> {
  const {
    backend,
    load: { kind },
  } = assignment.distantCase;
  const store = await storeFor(assignment);
  // Connecting and installing take many round trips, which the default timeout is not meant to cover on a busy machine.
  const rule = gcra({ limit: 1, period: '1s' });
  await createLimiter({ name: 'first-call', store, rule, timeout: '30s' }).consume('key');
  if (kind === 'spent tenant') return onTenants(store, backend === 'cluster');
  return onKeys(store, kind === 'spent key');
}
