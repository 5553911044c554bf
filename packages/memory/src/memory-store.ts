import type { StoreOptions, SyncStore } from '@sluicegate/core';
import { apply, checkClock, checkOptions, checkWhole, readClock } from '@sluicegate/core/internal';
import { LimiterCounts } from './limiter-counts.js';
import { Tables } from './tables.js';

/** Options of {@link memoryStore}. */
export interface MemoryStoreOptions extends StoreOptions {
  /** The most live counts. A long key counts as one for each 64 characters. Default: 5 million. */
  maxKeys?: number | undefined;
}

/** Made by {@link memoryStore}. */
export interface MemoryStore extends SyncStore {
  /** How many counts it holds, including dead ones that are not freed yet. */
  readonly size: number;
}

/**
 * Keeps counts in this process. It has no timers: calls free dead keys a little at a time.
 * When full of live keys it refuses new ones with a `StoreError`, and never evicts a count.
 *
 * @example
 * const store = memoryStore({ maxKeys: 100_000 });
 */
export function memoryStore(options: MemoryStoreOptions = {}): MemoryStore {
  checkOptions('memoryStore', options, ['clock', 'maxKeys']);
  const { clock, maxKeys = 5_000_000 } = options;
  checkClock('memoryStore', clock);
  const tables = new Tables(checkWhole('memoryStore: maxKeys', maxKeys, 1));
  return {
    synchronous: true,
    clock,
    get size() {
      return tables.size;
    },
    bind() {
      const counts = new LimiterCounts(tables);
      return (request) => {
        const now = readClock(clock);
        if (now >= tables.sweepAt) tables.sweep(now);
        return apply(request, counts, now);
      };
    },
  };
}
