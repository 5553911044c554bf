// In postgres.js 3, `reserve` never resolves with `fetch_types: false`, releasing a lost connection ends the process,
// and cancelling a query whose connection is opening loses that connection for good. So this uses none of them, and
// needs a little that postgres.js 3 does not publish instead.
import {
  type Cancellable,
  checkWanted,
  codeOf,
  NOT_OPEN,
  noteSent,
  type PostgresDriver,
  poolIsFull,
  type Query,
  READ_ONLY,
  SILENCES_TO_DISTRUST,
} from './driver.js';
import {
  firstValue,
  type PendingQuery,
  POOL_NAME,
  type PostgresJsSql,
  parametersFor,
  rawResult,
} from './postgres-js.js';
import { type Connection, drop, type Queue } from './postgres-js-3-connection.js';

interface QueryInternals extends PendingQuery {
  /** Whether the server has got to it. If not, it has no connection or is behind another query. */
  readonly active: boolean;
  /** `null` until it has a connection, and then the same object for every query on that one. */
  readonly state: object | null;
  strings: string[];
  args: unknown[];
}

interface Sent {
  readonly pending: QueryInternals;
  readonly reply: Promise<string>;
  /** The list in which the pool had its connection. */
  takenFrom(): Queue | undefined;
}

/** Each query that never had a turn may hold one of the pool's places. After this many, the rest hold back. */
const MOST_STRANDED = 2;
/** They still try this often, which is three times in the default `connect_timeout`. */
const RETRY_MS = 10_000;

/** postgres.js 3 keeps a shorter message for the next turn of the event loop, which may come after its deadline. */
const PADDING = ' '.repeat(1024);
/** The server reads one byte of such a parameter. */
const CHAR_TYPE = 18;

/**
 * postgres.js 3 asks for the parameters' types before it first runs a statement on a connection, and then does not call
 * `onexecute`. Ours all have a type, so this turns the asking off.
 */
const NEVER: PropertyDescriptor = { get: () => false, set() {} };

function paddedQuery(
  sql: PostgresJsSql,
  { text, values }: Query,
  onexecute: (given: Connection) => void,
): QueryInternals {
  const options = { prepare: values !== undefined, onexecute };
  if (values === undefined) return sql.unsafe(text + PADDING, [], options) as QueryInternals;
  const parameters = parametersFor(sql, values);
  parameters.push(sql.typed(PADDING, CHAR_TYPE) as never);
  return Object.defineProperty(sql.unsafe(text, parameters, options), 'describeFirst', NEVER) as QueryInternals;
}

export class PostgresJs3Driver implements PostgresDriver {
  readonly prepares: boolean;
  readonly #sql: PostgresJsSql;
  readonly #unanswered = new Set<QueryInternals>();
  /** The queries that were given up before their turn, since one last ended. */
  #stranded = 0;
  #retryAt = 0;
  /** By a query's `state`, since `onexecute` is not called for one that fills the socket's buffer. */
  readonly #connections = new WeakMap<object, Connection>();
  /** The pool's own list of its idle connections. */
  #idle: Queue | undefined;
  #silencesInARow = 0;

  constructor(sql: PostgresJsSql) {
    this.prepares = sql.options.prepare;
    this.#sql = sql;
  }

  async query(query: Query, work: Cancellable): Promise<string> {
    for (let tries = 1; ; tries++) {
      checkWanted(work);
      if (this.#stranded >= MOST_STRANDED) {
        if (performance.now() < this.#retryAt) throw new Error(this.#noConnection());
        this.#retryAt = performance.now() + RETRY_MS;
      }
      noteSent(query, true);
      const { pending, reply, takenFrom } = this.#send(query, work);
      // By the next microtask it has an open connection, if there is one.
      await undefined;
      const isNew = pending.state === null;
      // A query that has its turn so soon was given an idle connection.
      if (pending.active) this.#idle ??= takenFrom();
      try {
        return await reply;
      } catch (error) {
        if (pending.state === null) noteSent(query, false);
        // Only a new connection shows where the address points now.
        if (codeOf(error) !== READ_ONLY || isNew || tries > this.#sql.options.max) throw error;
        work.renew?.();
      } finally {
        work.onAbandon = undefined;
      }
    }
  }

  causeOfSilence(): string | undefined {
    const pending = [...this.#unanswered];
    return pending.length > 0 && !pending.some(({ active }) => active) ? this.#noConnection() : undefined;
  }

  #noConnection(): string {
    return `${NOT_OPEN}, or ${poolIsFull(this.#sql.options.max, POOL_NAME)}`;
  }

  #connectionOf({ state }: QueryInternals): Connection | undefined {
    return state === null ? undefined : this.#connections.get(state);
  }

  #dropSilent(connection: Connection | undefined): void {
    if (connection !== undefined) drop(connection);
    if (++this.#silencesInARow < SILENCES_TO_DISTRUST) return;
    this.#silencesInARow = 0;
    while (this.#idle?.length) drop(this.#idle.shift());
  }

  #send(query: Query, work: Cancellable): Sent {
    let queue: Queue | undefined;
    // This is how `sql.begin` learns its connection. Returning nothing keeps other queries from being sent behind.
    const onexecute = (given: Connection): void => {
      queue = given.queue;
      if (pending.state !== null) this.#connections.set(pending.state, given);
    };
    const pending = paddedQuery(this.#sql, query, onexecute);
    this.#unanswered.add(pending);
    const reply = new Promise<string>((resolve, reject) => {
      work.onAbandon = () => {
        this.#unanswered.delete(pending);
        if (pending.active) this.#dropSilent(this.#connectionOf(pending));
        else if (++this.#stranded >= MOST_STRANDED) this.#retryAt = performance.now() + RETRY_MS;
        // If it is ever sent, it does nothing.
        pending.strings = ['SELECT'];
        pending.args = [];
        reject(new Error('it was given up before it had an answer'));
      };
      const ended = (): void => {
        this.#unanswered.delete(pending);
        this.#stranded = 0;
      };
      rawResult(pending).then(
        (result) => {
          ended();
          this.#silencesInARow = 0;
          resolve(firstValue(result));
        },
        (error) => {
          ended();
          if (codeOf(error) === READ_ONLY) this.#connectionOf(pending)?.end();
          reject(error);
        },
      );
    });
    return { pending, reply, takenFrom: () => queue };
  }
}
