import type { Batch, Item, Operation, Route } from '@sluicegate/core';
import { type Count, secretOf } from '@sluicegate/core/internal';

/** How long a row counts as held after it was last found locked. */
const REMEMBER_MS = 2000;

const OPEN: Route = { lane: '', group: '' };
/** In a batch of its own, a call that shares a row with the one before would only wait for that row. */
const SHARING: Route = { ...OPEN, batchSize: 128 };

/** The way for calls that need a held row. They only wait there, so one batch can take them all. */
export interface HeldRow extends Route, Count {}

export function isHeld(route: Route): route is HeldRow {
  return route.lane !== OPEN.lane;
}

/**
 * Sent now, a batch that shares a key or a tenant with one in flight would only lengthen the queue for that row's
 * lock, which other processes are in too. Held back, it takes more calls with it.
 */
export function waitsFor(next: Batch, inFlight: Batch): boolean {
  if (isHeld(next.route)) return false;
  const keys = new Set<string>();
  for (const { partition, items } of inFlight.operations) for (const { key } of items) keys.add(partition || key);
  return next.operations.some(({ partition, items }) => items.some(({ key }) => keys.has(partition || key)));
}

/** Sends calls for a row that someone keeps locked to a lane of their own, so that other tenants need not wait. */
export class Routes {
  /** In order of time. */
  readonly #held = new Map<string, { row: HeldRow; until: number }>();
  #lastItems: readonly Item[] = [];

  route(operation: Operation): Route {
    const last = this.#lastItems;
    this.#lastItems = operation.items;
    return (
      this.heldRowOf(operation) ?? (operation.items.some(({ key }, index) => key === last[index]?.key) ? SHARING : OPEN)
    );
  }

  heldRowOf({ partition, items }: Operation): HeldRow | undefined {
    if (this.#held.size === 0) return undefined;
    for (const { row, until } of this.#held.values()) {
      if (until > performance.now()) break;
      this.release(row);
    }
    return items.map(({ series, key }) => this.#held.get(series + secretOf(partition, key))).find(Boolean)?.row;
  }

  /** Holds all of a busy call's rows, as one may be locked only by a batch that waits for another. */
  suspect({ partition, items }: Operation): void {
    for (const { series, key } of items) {
      const secret = secretOf(partition, key);
      this.hold({ lane: 'held', group: series + secret, batchSize: Infinity, series, secret });
    }
  }

  hold(row: HeldRow): void {
    this.release(row);
    this.#held.set(row.group, { row, until: performance.now() + REMEMBER_MS });
  }

  release(row: HeldRow): void {
    this.#held.delete(row.group);
  }
}
