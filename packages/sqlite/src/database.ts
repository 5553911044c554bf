// What the store uses of node:sqlite and better-sqlite3, and where the two differ.
import { isRecord, show } from '@sluicegate/core/internal';

export interface Statement {
  get(...parameters: (string | number)[]): unknown;
  run(...parameters: (string | number)[]): unknown;
}

interface Connection {
  exec(sql: string): unknown;
  prepare(sql: string): Statement;
}

interface NodeSqlite extends Connection {
  readonly isOpen: boolean;
  readonly isTransaction: boolean;
}

interface BetterSqlite extends Connection {
  readonly open: boolean;
  readonly inTransaction: boolean;
}

/** A `DatabaseSync` of `node:sqlite`, from Node 22.16, or a `Database` of better-sqlite3. */
export type SqliteDatabase = NodeSqlite | BetterSqlite;

const SQLITE_BUSY = 5;

export function checkDatabase(db: unknown): void {
  const has = (...members: string[]): boolean => isRecord(db) && members.every((member) => member in db);
  if (has('prepare', 'isOpen', 'isTransaction') || has('prepare', 'open', 'inTransaction')) return;
  throw new TypeError(
    `sqliteStore takes a DatabaseSync of node:sqlite (Node 22.16 or later) or a Database of better-sqlite3, got ${show(db)}`,
  );
}

export const isOpen = (db: SqliteDatabase): boolean => ('isOpen' in db ? db.isOpen : db.open);

export const inTransaction = (db: SqliteDatabase): boolean => ('isOpen' in db ? db.isTransaction : db.inTransaction);

/** Whether another connection has the lock. Both drivers give extended codes, such as `SQLITE_BUSY_RECOVERY`. */
export function isLocked(error: unknown): boolean {
  const { code, errcode = 0 } = error as { code?: unknown; errcode?: number };
  return (errcode & 0xff) === SQLITE_BUSY || String(code).startsWith('SQLITE_BUSY');
}
