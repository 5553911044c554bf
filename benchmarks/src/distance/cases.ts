// Cases in which the server is far away, so that what a call waits for is round trips and not CPU.
import type { BackendName } from '../backends.js';

export const ROUND_TRIP_MS = 50;

/** The quiet callers' p95 must stay under this, and none of their calls may fail. */
export const QUIET_P95_TARGET_MS = 300;

/** Calls that are made on time, whether or not earlier ones have been answered. */
export interface Flood {
  /** One key with nothing left, a spent workspace's many tokens with varying costs, or one key that has room. */
  readonly kind: 'spent key' | 'spent tenant' | 'busy key';
  readonly perSecond: number;
  /** The calls of everyone else, each on a key of its own. */
  readonly quietPerSecond: number;
}

/** Calls on distinct keys, each made as soon as another has been answered. */
export interface Saturation {
  readonly kind: 'saturation';
  readonly inFlight: number;
}

export interface DistantCase {
  readonly id: string;
  readonly title: string;
  readonly backend: Exclude<BackendName, 'memory' | 'api'>;
  readonly load: Flood | Saturation;
}

type Backend = DistantCase['backend'];

const count = (value: number): string => value.toLocaleString('en-US');

function spentKey(backend: Backend, perSecond: number): DistantCase {
  const load: Flood = { kind: 'spent key', perSecond, quietPerSecond: 25 };
  return { id: `${backend}/far-spent-key`, title: `a spent key, ${count(perSecond)}/s`, backend, load };
}

function spentTenant(backend: Backend, perSecond: number): DistantCase {
  const load: Flood = { kind: 'spent tenant', perSecond, quietPerSecond: 25 };
  return { id: `${backend}/far-spent-tenant`, title: `a spent tenant, ${count(perSecond)}/s`, backend, load };
}

function saturation(backend: Backend): DistantCase {
  const load: Saturation = { kind: 'saturation', inFlight: 5000 };
  return { id: `${backend}/far-throughput`, title: `${count(load.inFlight)} in flight`, backend, load };
}

export const distantCases: readonly DistantCase[] = [
  spentKey('redis', 20_000),
  spentKey('postgres', 4000),
  spentTenant('redis', 20_000),
  spentTenant('cluster', 20_000),
  spentTenant('postgres', 4000),
  {
    id: 'postgres/far-busy-key',
    title: '1,000/s, one in 20 on one key',
    backend: 'postgres',
    load: { kind: 'busy key', perSecond: 50, quietPerSecond: 950 },
  },
  saturation('redis'),
  saturation('cluster'),
  saturation('postgres'),
];
