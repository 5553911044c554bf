import type { CauseOfSilence } from '@sluicegate/core';
import {
  type Cancellable,
  checkWanted,
  codeOf,
  noteSent,
  type PostgresDriver,
  type Query,
  READ_ONLY,
  TakesOnlyText,
} from './driver.js';
import { Lender, type Pool } from './lender.js';

/** Whether only the statement was refused, and the connection would take the next. */
function leavesUsable(error: unknown): boolean {
  if (error instanceof TakesOnlyText) return true;
  return error instanceof Error && 'severity' in error && error.severity === 'ERROR' && codeOf(error) !== READ_ONLY;
}

/** Gives each query a connection to itself, and gets past connections that are silent or read-only. */
export class PooledDriver<Connection> implements PostgresDriver {
  readonly prepares: boolean;
  readonly #pool: Pool<Connection>;
  readonly #lender: Lender<Connection>;
  #spare: PostgresDriver | undefined;

  constructor(pool: Pool<Connection>) {
    this.prepares = pool.prepares;
    this.#pool = pool;
    this.#lender = new Lender(pool);
  }

  query(query: Query, work: Cancellable): Promise<string> {
    const spare = this.#lender.isStuck ? this.#pool.spare?.() : undefined;
    if (spare === undefined) return this.#send(query, work);
    this.#spare ??= new PooledDriver(spare);
    return this.#spare.query(query, work);
  }

  async #send(query: Query, work: Cancellable): Promise<string> {
    const lender = this.#lender;
    for (let discarded = 0; ; discarded++) {
      checkWanted(work);
      const isNew = !this.#pool.hasIdle() && !this.#pool.isFull();
      const connection = await lender.borrow(work);
      let held = true;
      const release = (isBroken: boolean): void => {
        if (held) lender.giveBack(connection, isBroken);
        held = false;
      };
      try {
        checkWanted(work);
        // A connection that has gone silent may never answer, and would be lost to the pool.
        work.onAbandon = () => release(true);
        noteSent(query, true);
        return await this.#pool.send(connection, query);
      } catch (error) {
        if (!work.abandoned && !leavesUsable(error)) release(true);
        // A read-only server has changed nothing. The pool's other connections may lead there too, so only a new
        // one shows where the address points now.
        if (codeOf(error) !== READ_ONLY || isNew || discarded >= this.#pool.size) throw error;
        noteSent(query, false);
        work.renew?.();
      } finally {
        work.onAbandon = undefined;
        release(false);
      }
    }
  }

  causeOfSilence(): CauseOfSilence | undefined {
    return this.#lender.causeOfWait() ?? this.#spare?.causeOfSilence();
  }
}
