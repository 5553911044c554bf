import type { Item, Operation, Route } from '@sluicegate/core';
import { type Count, secretOf } from '@sluicegate/core/kit';

/** How long a row counts as held after it was last found locked. */
const REMEMBER_MS = 2000;

const OPEN: Route = { lane: '', group: '' };
export const HELD: Route = { lane: 'held', group: '' };

const nameOf = (partition: string, { series, key }: Item): string => series + secretOf(partition, key);

/** Rows that someone keeps locked. Their calls wait in a lane of their own, so that other tenants do not. */
export class HeldRows {
  /** In order of time. */
  readonly #until = new Map<string, number>();

  add({ partition }: Operation, item: Item): void {
    const name = nameOf(partition, item);
    this.#until.delete(name);
    this.#until.set(name, performance.now() + REMEMBER_MS);
  }

  has({ series, secret }: Count): boolean {
    return this.#until.has(series + secret);
  }

  route({ partition, items }: Operation): Route {
    if (this.#until.size === 0) return OPEN;
    for (const [name, until] of this.#until) {
      if (until > performance.now()) break;
      this.#until.delete(name);
    }
    return items.some((item) => this.#until.has(nameOf(partition, item))) ? HELD : OPEN;
  }
}
