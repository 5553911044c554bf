// Fits a random history to what a store can do in one step.
import type { Store } from '@sluicegate/core';
import type { History } from './history.js';

/** A store that decides global buckets in a second step answers in its own way, so it gets none beside a tenant's. */
export function suitedTo(store: Store, history: History): History {
  if (store.synchronous) return history;
  const buckets = history.buckets.slice(0, store.countsAtOnce);
  const isMixed = new Set(buckets.map(({ global }) => global)).size > 1;
  return { ...history, buckets, partitioned: history.partitioned && !(isMixed && store.takesTwoSteps) };
}
