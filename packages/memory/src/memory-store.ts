import type { StoreOptions, SyncStore } from '@sluicegate/core';
import { apply, checkClock, checkOptions, checkWhole, noteCleared, readClock } from '@sluicegate/core/internal';
import { LimiterCounts } from './limiter-counts.js';
import { Tables } from './tables.js';

/** Options of {@link memoryStore}. */
export interface MemoryStoreOptions extends StoreOptions {
  /** The most live counts. A long key counts as one for each 64 characters. Default: 5 million. */
  maxKeys?: number | undefined;
  /** The most that keys, log entries, slots, holds, receipts and rules may take. Default: 100 for each of `maxKeys`, and at least 500 MB. */
  maxBytes?: number | undefined;
}

/** Made by {@link memoryStore}. */
export interface MemoryStore extends SyncStore {
  /** How many counts it holds, including dead ones that are not freed yet. */
  readonly size: number;
  /** Forgets every count, as between tests. */
  clear(): void;
}

const DEFAULT_KEYS = 5_000_000;
const DEFAULT_BYTES_A_KEY = 100;

/**
 * Keeps counts in this process. It has no timers: calls free dead keys a little at a time.
 * When it is full, a call that needs more room gets a `StoreError`. It never evicts a count.
 *
 * @example
 * const store = memoryStore({ maxKeys: 100_000 });
 */
export function memoryStore(options: MemoryStoreOptions = {}): MemoryStore {
  checkOptions('memoryStore', options, ['clock', 'maxKeys', 'maxBytes']);
  const { clock, maxKeys = DEFAULT_KEYS } = options;
  checkClock('memoryStore', clock);
  checkWhole('memoryStore: maxKeys', maxKeys, 1);
  const maxBytes =
    options.maxBytes === undefined
      ? DEFAULT_BYTES_A_KEY * Math.max(maxKeys, DEFAULT_KEYS)
      : checkWhole('memoryStore: maxBytes', options.maxBytes, 1);
  const tables = new Tables(maxBytes);
  const store: MemoryStore = {
    synchronous: true,
    clock,
    receipts: tables.receipts,
    get size() {
      return tables.size;
    },
    clear() {
      tables.clear();
      noteCleared(store);
    },
    bind({ limiter }) {
      const counts = new LimiterCounts(limiter, tables, { maxKeys, maxBytes });
      return (request) => {
        const now = readClock(clock);
        if (now >= tables.sweepAt) tables.sweep(now);
        return apply(request, counts, now);
      };
    },
  };
  return store;
}
