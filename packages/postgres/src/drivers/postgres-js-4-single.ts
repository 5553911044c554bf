import {
  type Cancellable,
  checkWanted,
  codeOf,
  ignore,
  NOT_OPEN,
  noteSent,
  type PostgresDriver,
  poolIsFull,
  type Query,
  READ_ONLY,
} from './driver.js';
import { firstValue, POOL_NAME, rawResult } from './postgres-js.js';
import { queryOn, type Sql4 } from './postgres-js-4.js';

/**
 * With `max: 1`, postgres.js lets the application begin a transaction with a plain `BEGIN`. To reserve that connection
 * and release it would close it, and so lose the transaction.
 */
export class SingleConnectionDriver implements PostgresDriver {
  readonly prepares: boolean;
  readonly #sql: Sql4;

  constructor(sql: Sql4) {
    this.prepares = sql.options.prepare;
    this.#sql = sql;
  }

  async query(query: Query, work: Cancellable): Promise<string> {
    for (;;) {
      checkWanted(work);
      const isNew = this.#sql.stats.connections === 0;
      noteSent(query, true);
      const pending = queryOn(this.#sql, query);
      work.onAbandon = () => void pending.cancel().catch(ignore);
      try {
        return firstValue(await rawResult(pending));
      } catch (error) {
        if (codeOf(error) !== READ_ONLY) throw error;
        await this.#sql.close();
        if (isNew) throw error;
        work.renew?.();
      } finally {
        work.onAbandon = undefined;
      }
    }
  }

  causeOfSilence(): string | undefined {
    const { connections, waiting } = this.#sql.stats;
    if (waiting === 0) return undefined;
    return connections === 0 ? NOT_OPEN : poolIsFull(1, POOL_NAME);
  }
}
