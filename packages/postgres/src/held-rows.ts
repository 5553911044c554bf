import type { Item, Operation, Route } from '@sluicegate/core';
import { type Count, secretOf } from '@sluicegate/core/kit';

/** How long a row counts as held after it was last found locked. */
const REMEMBER_MS = 2000;

export const OPEN: Route = { lane: '', group: '' };

/** The way for calls that need a held row. They only wait there, so one batch can take them all. */
export interface HeldRow extends Route, Count {}

const nameOf = (series: string, secret: string): string => series + secret;

/** Rows that someone keeps locked. Their calls wait in a lane of their own, so that other tenants need not. */
export class HeldRows {
  /** In order of time. */
  readonly #rows = new Map<string, { row: HeldRow; until: number }>();

  found({ partition }: Operation, { series, key }: Item): void {
    const secret = secretOf(partition, key);
    this.hold({ lane: 'held', group: nameOf(series, secret), batchSize: Infinity, series, secret });
  }

  hold(row: HeldRow): void {
    this.release(row);
    this.#rows.set(row.group, { row, until: performance.now() + REMEMBER_MS });
  }

  release(row: HeldRow): void {
    this.#rows.delete(row.group);
  }

  route({ partition, items }: Operation): Route {
    if (this.#rows.size === 0) return OPEN;
    for (const { row, until } of this.#rows.values()) {
      if (until > performance.now()) break;
      this.release(row);
    }
    for (const { series, key } of items) {
      const held = this.#rows.get(nameOf(series, secretOf(partition, key)));
      if (held !== undefined) return held.row;
    }
    return OPEN;
  }
}
