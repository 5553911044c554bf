import type { Reply } from '@sluicegate/core';

/** How long a row counts as held after it was last found so. */
const REMEMBER_MS = 10_000;
const MOST_REMEMBERED = 10_000;

/** The rows that lately had a hold. Only deciding in order can read those, so trying another way wastes a round trip. */
export class HeldRows {
  /** By id, in order of time. */
  readonly #until = new Map<string, number>();

  hasAnyOf(ids: readonly string[]): boolean {
    if (this.#until.size === 0) return false;
    const now = performance.now();
    for (const [id, until] of this.#until) {
      if (until > now && this.#until.size <= MOST_REMEMBERED) break;
      this.#until.delete(id);
    }
    return ids.some((id) => this.#until.has(id));
  }

  /** Hears what a batch found in these rows. */
  notice(ids: readonly string[], { holds }: Reply): void {
    if (holds === undefined && this.#until.size === 0) return;
    for (const [place, id] of ids.entries()) {
      this.#until.delete(id);
      if (holds?.[place] !== undefined) this.#until.set(id, performance.now() + REMEMBER_MS);
    }
  }
}
