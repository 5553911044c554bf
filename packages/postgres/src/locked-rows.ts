import type { Batch, Count, Route, StoreRequest } from '@sluicegate/core';
import { secretOf } from '@sluicegate/core/internal';

/** How long a row counts as locked after it was last found so. */
const REMEMBER_MS = 2000;

/**
 * Sent now, a call that shares a row with a batch in flight would only lengthen the queue for that row's lock, which
 * other processes are in too. Held back, it takes more calls with it.
 */
const OPEN: Route = { queue: '', group: '', exclusive: true };

/** The way for calls that need a locked row. They only wait there, so one batch can take them all. */
export interface LockedRow extends Route {
  readonly count: Count;
}

export function isLockedRow(route: Route): route is LockedRow {
  return route.queue !== OPEN.queue;
}

const nameOf = (series: string, partition: string, key: string): string => series + secretOf(partition, key);

/** Sends calls for a row that someone keeps locked to a queue of their own, so that other tenants need not wait. */
export class LockedRows {
  /** In order of time. */
  readonly #rows = new Map<string, { row: LockedRow; until: number }>();

  route({ items }: StoreRequest): Route {
    if (this.#anyLocked()) {
      for (const { terms, partition, key } of items) {
        const known = this.#rows.get(nameOf(terms.series, partition, key));
        if (known !== undefined) return known.row;
      }
    }
    return OPEN;
  }

  hasAnyOf({ counts }: Batch): boolean {
    return (
      this.#anyLocked() &&
      counts.some(({ terms, partition, key }) => this.#rows.has(nameOf(terms.series, partition, key)))
    );
  }

  /** Notes a row as locked, or as perhaps so. */
  add({ terms, partition, key }: Count): void {
    const group = nameOf(terms.series, partition, key);
    const row = { queue: 'locked', group, batchSize: Infinity, count: { terms, partition, key, sameDigestAs: -1 } };
    this.#rows.delete(group);
    this.#rows.set(group, { row, until: performance.now() + REMEMBER_MS });
  }

  remove({ group }: LockedRow): void {
    this.#rows.delete(group);
  }

  #anyLocked(): boolean {
    if (this.#rows.size === 0) return false;
    for (const { row, until } of this.#rows.values()) {
      if (until > performance.now()) break;
      this.remove(row);
    }
    return this.#rows.size > 0;
  }
}
