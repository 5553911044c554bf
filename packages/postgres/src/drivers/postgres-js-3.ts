// In postgres.js 3, `reserve` never resolves with `fetch_types: false`, releasing a lost connection ends the process,
// and cancelling a query whose connection is opening loses that connection for good. So this uses none of them, and
// cannot take back a query or end a silent connection.
import {
  type Cancellable,
  checkWanted,
  codeOf,
  noteSent,
  type PostgresDriver,
  poolIsFull,
  type Query,
  READ_ONLY,
} from './driver.js';
import { firstValue, POOL_NAME, type PostgresJsSql, rawResult } from './postgres-js.js';

/** postgres.js 3 keeps a shorter message for the next turn of the event loop, which may come after its deadline. */
const PADDING = ' '.repeat(1024);

/** Failures to connect: Node's, postgres.js's, and those of a server that is starting or has no room. */
const NO_CONNECTION: unknown[] = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'CONNECT_TIMEOUT', '57P03', '53300'];

/** Gives a row on a read-only connection, which the server then closes if the transaction stays open. */
const EXPIRE_IF_READ_ONLY = `SELECT set_config('idle_in_transaction_session_timeout', '1', true)
  WHERE current_setting('transaction_read_only')::boolean`;
/** Looking at every connection opens them all, so it is not done for every call. */
const LOOK_AGAIN_MS = 1000;

/** Borrows a connection, and gives it back only if it takes writes. */
function discardIfReadOnly(sql: PostgresJsSql): Promise<void> {
  return new Promise((done) => {
    const transaction = sql.begin(async (borrowed) => {
      const rows = (await borrowed.unsafe(EXPIRE_IF_READ_ONLY)) as unknown[];
      done();
      if (rows.length > 0) await new Promise(() => {});
    });
    transaction.catch(() => done());
  });
}

export class PostgresJs3Driver implements PostgresDriver {
  /**
   * Behind PgBouncer, postgres.js 3.4.0 prepares a lost statement again before the failed query has ended. The answer
   * then goes to no client, and the connection hangs. Plain text costs a lone call a sixth more time, and a batch little.
   */
  readonly prepares = false;
  readonly #sql: PostgresJsSql;
  #nextLookAt = 0;

  constructor(sql: PostgresJsSql) {
    this.#sql = sql;
  }

  query(query: Query, work: Cancellable): Promise<string> {
    return new Promise((resolve, reject) => {
      work.onAbandon = () => reject(new Error('it was given up before it had an answer'));
      this.#sendToPrimary(query, work).then(resolve, reject);
    });
  }

  causeOfSilence(): string {
    const silent = `a connection is silent or has not finished opening (see the ${POOL_NAME}'s keep_alive and connect_timeout)`;
    return `${silent}, or ${poolIsFull(this.#sql.options.max, POOL_NAME)}`;
  }

  async #sendToPrimary(query: Query, work: Cancellable): Promise<string> {
    try {
      return await this.#send(query, work);
    } catch (error) {
      if (codeOf(error) !== READ_ONLY || performance.now() < this.#nextLookAt) throw error;
    }
    this.#nextLookAt = performance.now() + LOOK_AGAIN_MS;
    work.renew?.();
    // Nothing tells which connection that was, and only a new one shows where the address points now.
    await Promise.all(Array.from({ length: this.#sql.options.max }, () => discardIfReadOnly(this.#sql)));
    work.renew?.();
    return this.#send(query, work);
  }

  async #send(query: Query, work: Cancellable): Promise<string> {
    checkWanted(work);
    noteSent(query, true);
    try {
      return firstValue(await rawResult(this.#sql.unsafe(query.text + PADDING)));
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      if (code === READ_ONLY || syscall === 'connect' || NO_CONNECTION.includes(code)) noteSent(query, false);
      throw error;
    }
  }
}
