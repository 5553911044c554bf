import { isRecord } from '@sluicegate/core/internal';
import {
  type Cancellable,
  codeOf,
  ignore,
  noteSent,
  type PostgresDriver,
  poolIsFull,
  type Query,
  READ_ONLY,
  throwIfAbandoned,
} from './driver.js';
import { type Pool, PooledDriver } from './pooled.js';

/** A postgres.js query that has yet to be awaited. */
export interface PendingQuery extends PromiseLike<unknown> {
  raw(): PromiseLike<unknown>;
  /** From 4.2 on. */
  transform?(on: false): PendingQuery;
}

/** What a postgres.js `sql` shares with its reserved connections and transactions. */
export interface Sender {
  unsafe(text: string, parameters?: never[], options?: { prepare?: boolean }): PendingQuery;
  typed(value: string | null, type: number): unknown;
}

/** What the store needs of the `sql` that `postgres()` returns, in postgres.js 3 or 4. */
export interface PostgresJsSql extends Sender {
  readonly options: { readonly max: number; readonly prepare: boolean };
  reserve(): Promise<Sender & { release(): void }>;
  begin(inside: (transaction: Sender) => Promise<void>): Promise<unknown>;
}

const POOL_NAME = 'postgres.js client';

export function isPostgresJs(sql: unknown): sql is PostgresJsSql {
  // `Bun.sql` looks alike, but has no `typed`. Transactions and reserved connections have no `options`.
  return typeof sql === 'function' && 'typed' in sql && 'reserve' in sql && 'options' in sql && isRecord(sql.options);
}

export function postgresJsDriver(sql: PostgresJsSql): PostgresDriver {
  checkSize(sql);
  checkRowTransform(sql);
  return 'stats' in sql ? new PooledDriver(version4Pool(sql as Sql4)) : new Version3Driver(sql);
}

/** Several statements may give an array of results, each of which is an array of rows. */
function firstValue(result: unknown): string {
  const results = result as Uint8Array[][][];
  const rows = 'command' in results ? (result as Uint8Array[][]) : results[results.length - 1];
  return rows[0]?.[0]?.toString() ?? '';
}

/** Gets the reply past the application's type parsers and transforms. */
const rawResult = (query: PendingQuery): PromiseLike<unknown> => (query.transform?.(false) ?? query).raw();

/** With one connection, postgres.js allows a plain `BEGIN`, and sends every later query into that transaction. */
function checkSize(sql: PostgresJsSql): void {
  if (Number(sql.options.max) !== 1) return;
  const why = "the store's queries would join the application's transactions, and a rollback would undo charges";
  throw new TypeError(`postgresStore: with postgres.js's max: 1, ${why}; pass a client with a max of 2 or more`);
}

/** Before 4.2 even a raw row goes through `transform.row`, and by then the call has been charged. */
function checkRowTransform(sql: PostgresJsSql): void {
  const { from } = (sql.options as unknown as { transform: { row: { from?(row: unknown): unknown } } }).transform.row;
  if (from === undefined || sql.unsafe('').transform !== undefined) return;
  let cause: unknown;
  try {
    if (firstValue([[from([Buffer.from('reply')])]]) === 'reply') return;
  } catch (error) {
    cause = error;
  }
  const cure = 'give the store a client without it, or use postgres.js 4.2 or later';
  throw new TypeError(`postgresStore: this client's transform.row would spoil the store's replies; ${cure}`, { cause });
}

// Version 4 can reserve a connection, and so works as a pool.

interface Reserved extends Sender {
  release(): void;
  /** The store's own note of what it sent last. */
  lastQuery?: CancellableQuery;
}

interface Sql4 extends PostgresJsSql {
  readonly stats: Readonly<Record<'connections' | 'opening' | 'idle' | 'waiting', number>>;
  reserve(): Promise<Reserved>;
}

type CancellableQuery = PendingQuery & { cancel(): Promise<void> };

/** A connection that answers at all usually closes within this, and so needs no cancel request. */
const CLOSING_MS = 100;
/** The server infers the real type of such a parameter, and the application has no serializer for it. */
const UNKNOWN_TYPE = 705;

async function send(reserved: Reserved, { text, values }: Query): Promise<string> {
  const parameters = values?.map((value) => reserved.typed(value, UNKNOWN_TYPE)) as never[] | undefined;
  const query = parameters ? reserved.unsafe(text, parameters, { prepare: true }) : reserved.unsafe(text);
  reserved.lastQuery = query as CancellableQuery;
  return firstValue(await rawResult(query));
}

/**
 * postgres.js has no call that closes one connection. It does close one that is released inside a transaction, and one
 * that stays silent for `cancel_timeout` after a cancel.
 */
async function discard(reserved: Reserved): Promise<void> {
  const begin = reserved.unsafe('BEGIN') as CancellableQuery;
  const timer = setTimeout(() => {
    for (const query of [reserved.lastQuery, begin]) query?.cancel().catch(ignore);
  }, CLOSING_MS).unref();
  await begin.then(ignore, ignore);
  clearTimeout(timer);
  reserved.release();
}

function version4Pool(sql: Sql4): Pool<Reserved> {
  const { max: size, prepare } = sql.options;
  /** Calls of `reserve` that have not finished. `stats.waiting` counts each only a moment after it is made. */
  let pending = 0;
  async function reserve(): Promise<Reserved> {
    pending++;
    try {
      return await sql.reserve();
    } finally {
      pending--;
    }
  }
  return {
    name: POOL_NAME,
    timeoutSetting: 'connect_timeout',
    size,
    prepares: prepare,
    hasIdle() {
      const { idle, waiting } = sql.stats;
      return idle > Math.max(waiting, pending);
    },
    isFull: () => sql.stats.connections >= size,
    isOpening: () => sql.stats.opening > 0,
    acquire: reserve,
    send,
    release: (reserved) => reserved.release(),
    discard,
  };
}

// In version 3, `reserve` never resolves with `fetch_types: false`, releasing a lost connection ends the process, and
// cancelling a query whose connection is opening loses that connection for good. So its driver uses none of them, and
// cannot take back a query or end a silent connection.

/** postgres.js 3 keeps a shorter message for the next turn of the event loop, which may come after its deadline. */
const PADDING = ' '.repeat(1024);

/** Failures to connect: Node's, postgres.js's, and those of a server that is starting or has no room. */
const NO_CONNECTION: unknown[] = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'CONNECT_TIMEOUT', '57P03', '53300'];

/** Gives a row on a read-only connection, which the server then closes if the transaction stays open. */
const EXPIRE_IF_READ_ONLY = `SELECT set_config('idle_in_transaction_session_timeout', '1', true)
  WHERE current_setting('transaction_read_only')::boolean`;
/** Checking every connection opens them all, so it is not done for every call. */
const RECHECK_MS = 1000;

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

class Version3Driver implements PostgresDriver {
  /**
   * Behind PgBouncer, postgres.js 3.4.0 prepares a lost statement again before the failed query has ended. The answer
   * then goes to no client, and the connection hangs. Plain text costs a lone call a sixth more time, and a batch little.
   */
  readonly prepares = false;
  readonly #sql: PostgresJsSql;
  #nextCheckAt = 0;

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
      if (codeOf(error) !== READ_ONLY || performance.now() < this.#nextCheckAt) throw error;
    }
    this.#nextCheckAt = performance.now() + RECHECK_MS;
    work.renew?.();
    // Nothing tells which connection was read-only, and only a new connection shows where the address points now.
    await Promise.all(Array.from({ length: this.#sql.options.max }, () => discardIfReadOnly(this.#sql)));
    work.renew?.();
    return this.#send(query, work);
  }

  async #send(query: Query, work: Cancellable): Promise<string> {
    throwIfAbandoned(work);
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
