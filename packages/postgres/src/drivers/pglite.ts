import { isRecord } from '@sluicegate/core/internal';
import {
  type Cancellable,
  ignore,
  noteSent,
  type PostgresDriver,
  type Query,
  sleep,
  throwIfAbandoned,
} from './driver.js';

/** What the store needs of a `PGlite`. */
export interface PGliteDatabase {
  readonly waitReady: Promise<void>;
  readonly ready: boolean;
  readonly closed: boolean;
  isInTransaction(): boolean;
  runExclusive<T>(task: () => Promise<T>): Promise<T>;
  exec(statements: string): Promise<unknown>;
  execProtocol(message: Uint8Array): Promise<{ readonly messages: readonly { readonly name: string }[] }>;
}

type DataRow = { readonly name: string; readonly fields: readonly (string | null)[] };

/** Nothing tells when a transaction that began with a plain `BEGIN` ends. */
const RECHECK_MS = 5;

export function isPGlite(db: unknown): db is PGliteDatabase {
  return isRecord(db) && typeof db.execProtocol === 'function' && typeof db.isInTransaction === 'function';
}

/** The protocol's Query message: its type, its length, and the text, which ends in a zero. */
function queryMessage(text: string): Uint8Array {
  const message = Buffer.from(`Q----${text}\0`);
  message.writeInt32BE(message.length - 1, 1);
  return message;
}

/**
 * PGlite has one session. Its `exec` would run a statement that was given up while it queued, and would run one inside
 * a transaction that the application began with a plain `BEGIN`, whose rollback would undo the charge. So this takes
 * the lock on queries, and checks for both before it sends.
 */
export class PGliteDriver implements PostgresDriver {
  readonly prepares = false;
  readonly #db: PGliteDatabase;

  constructor(db: PGliteDatabase) {
    this.#db = db;
  }

  async query(query: Query, work: Cancellable): Promise<string> {
    const db = this.#db;
    if (!db.ready) await db.waitReady;
    for (;;) {
      const reply = await db.runExclusive(() => this.#sendIfFree(query, work));
      if (reply !== undefined) return reply;
      await sleep(RECHECK_MS);
      // `exec` queues with the application's transactions, which may follow one another without a gap. The first
      // call waits for its turn, and the second delays the next transaction until the driver has the lock.
      const turn = db.exec('');
      db.exec('').catch(ignore);
      await turn;
    }
  }

  async #sendIfFree(query: Query, work: Cancellable): Promise<string | undefined> {
    throwIfAbandoned(work);
    if (!this.#db.ready) throw new Error('PGlite is closed');
    if (this.#db.isInTransaction()) return undefined;
    noteSent(query, true);
    const { messages } = await this.#db.execProtocol(queryMessage(query.text));
    return (messages.findLast(({ name }) => name === 'dataRow') as DataRow | undefined)?.fields[0] ?? '';
  }

  causeOfSilence(): string | undefined {
    const db = this.#db;
    if (!db.ready)
      return db.closed ? undefined : 'PGlite has not finished starting; make it with await PGlite.create()';
    if (!db.isInTransaction()) return undefined;
    return "PGlite's only connection is in the application's transaction; call the limiter outside it, or give the store a PGlite of its own";
  }
}
