// Floods of a server that is far away, so that what a call waits for is round trips and not CPU.
export const ROUND_TRIP_MS = 50;

/** The calls of everyone else, each on a key of its own. */
export const QUIET_PER_SECOND = 25;

export interface Flood {
  readonly id: string;
  readonly store: 'redis' | 'postgres';
  /** One key with nothing left, or a workspace whose many tokens call with varying costs. */
  readonly spent: 'key' | 'tenant';
  readonly perSecond: number;
}

export const floods: readonly Flood[] = [
  { id: 'flood/redis-key', store: 'redis', spent: 'key', perSecond: 20_000 },
  { id: 'flood/redis-tenant', store: 'redis', spent: 'tenant', perSecond: 20_000 },
  { id: 'flood/postgres-key', store: 'postgres', spent: 'key', perSecond: 4000 },
  { id: 'flood/postgres-tenant', store: 'postgres', spent: 'tenant', perSecond: 4000 },
];
