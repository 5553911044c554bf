import type { Batch } from '@sluicegate/core';
import { takesWrite } from './detour.js';
import type { Link, Place } from './drivers/driver.js';
import { nextTurn } from './runtime.js';

/**
 * Helps a batch that keeps reaching the server after its deadline. node-redis writes in the next turn of the event
 * loop, so when every turn is longer than the timeout, every try is late.
 */
export class LateBatches {
  readonly #timesLate = new WeakMap<Batch, number>();

  note(batch: Batch): void {
    this.#timesLate.set(batch, (this.#timesLate.get(batch) ?? 0) + 1);
  }

  /** Once may have been a single pause. */
  needsHelp(batch: Batch): boolean {
    return (this.#timesLate.get(batch) ?? 0) > 1;
  }

  /** Has the client schedule a write, by sending a script that changes nothing, and resolves just ahead of that write. */
  catchNextWrite(link: Link, place: Place): Promise<void> {
    const turn = nextTurn();
    void takesWrite(link, place);
    return turn;
  }
}
