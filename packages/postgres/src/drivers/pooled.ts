import {
  type Cancellable,
  checkWanted,
  codeOf,
  noteSent,
  type PostgresDriver,
  type Query,
  READ_ONLY,
  SILENCES_TO_DISTRUST,
  TakesOnlyText,
} from './driver.js';
import { Lender } from './lender.js';
import type { Pool } from './pool.js';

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
  #silencesInARow = 0;

  constructor(pool: Pool<Connection>) {
    this.prepares = pool.prepares;
    this.#pool = pool;
    this.#lender = new Lender(pool);
  }

  async query(query: Query, work: Cancellable): Promise<string> {
    const lender = this.#lender;
    if (this.#silencesInARow >= SILENCES_TO_DISTRUST) {
      this.#silencesInARow = 0;
      await lender.discardIdle();
    }
    for (let discarded = 0; ; discarded++) {
      checkWanted(work);
      const isNew = lender.mustOpen;
      const connection = await lender.borrow(work);
      let held = true;
      const release = (discard: boolean): void => {
        if (held) lender.giveBack(connection, discard);
        held = false;
      };
      try {
        checkWanted(work);
        // A connection that has gone silent may never answer, and would be lost to the pool.
        work.onAbandon = () => {
          this.#silencesInARow++;
          release(true);
        };
        noteSent(query, true);
        const reply = await this.#pool.send(connection, query);
        this.#silencesInARow = 0;
        return reply;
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

  causeOfSilence(): string | undefined {
    return this.#lender.causeOfWait();
  }
}
