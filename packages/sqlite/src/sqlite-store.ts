import { hash } from 'node:crypto';
import { scheduler } from 'node:timers/promises';
import { type BatchStore, createStore, type Step, type StoreOptions } from '@sluicegate/core';
import { checkClock, checkOptions, show } from '@sluicegate/core/internal';
import { checkDatabase, inTransaction, isLocked, isOpen, type SqliteDatabase } from './database.js';
import { Table } from './table.js';

/** Options of {@link sqliteStore}. */
export interface SqliteStoreOptions extends StoreOptions {
  /** Created on first use, with an index named `<table>_by_expiry`. Default: `'sluicegate'`. */
  table?: string | undefined;
}

/** SQLite keeps no queue for its lock, and a busy process leaves it free only for moments. So the pause never grows. */
const PAUSE_MS = 1;
/** Trying ends this long before the limiter's timeout, whose own error would not name the lock. */
const MARGIN_MS = 10;

const sha256 = (text: string): string => hash('sha256', text, 'base64url');

class OpenTransactionError extends Error {
  constructor() {
    super('the application has a transaction open on this connection. End it first, or give the store its own file');
  }
}

/**
 * Keeps counts in SQLite, for the processes of one machine, or for a script whose quota must outlast a run. It creates
 * its table on first use, and never closes or reconfigures the database.
 *
 * @example
 * const store = sqliteStore(new DatabaseSync('limits.db'));
 */
export function sqliteStore(db: SqliteDatabase, options: SqliteStoreOptions = {}): BatchStore {
  checkDatabase(db);
  checkOptions('sqliteStore', options, ['table', 'clock']);
  const { table: name = 'sluicegate', clock } = options;
  checkTableName(name);
  checkClock('sqliteStore', clock);
  let table: Table | undefined;

  async function transact<T>(keys: readonly string[], step: Step<T>, timeLeft: () => number): Promise<T> {
    // The limiter counts little of a blocked event loop, so by `timeLeft` alone a driver could wait several times over.
    const lastTryAt = performance.now() + timeLeft() - MARGIN_MS;
    for (;;) {
      try {
        if (inTransaction(db)) throw new OpenTransactionError();
        table ??= new Table(db, name);
        return table.transact(keys, step);
      } catch (error) {
        if (!(error instanceof OpenTransactionError || isLocked(error))) {
          // The table may have been dropped, or the database opened anew.
          table = undefined;
          throw error;
        }
        if (performance.now() >= lastTryAt) throw error;
        // Unlike `setTimeout`, this is left alone by test tools that fake timers.
        await scheduler.wait(PAUSE_MS);
        if (timeLeft() === 0) throw error;
      }
    }
  }

  return createStore({ transact, isClosed: () => !isOpen(db), sha256 }, { clock });
}

/** SQL ends at a NUL, and UTF-8 would make names with different lone surrogates one. */
function checkTableName(name: unknown): void {
  const refusal = `sqliteStore: table must be well-formed text that is not empty and has no NUL, got ${show(name)}`;
  if (typeof name !== 'string') throw new TypeError(refusal);
  if (!/^[^\0\p{Surrogate}]+$/u.test(name)) throw new RangeError(refusal);
}
