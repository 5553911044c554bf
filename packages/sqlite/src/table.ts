import type { Step } from '@sluicegate/core';
import { inTransaction, type SqliteDatabase, type Statement } from './database.js';

/** A transaction removes up to this many more expired rows than it writes, so that a backlog of them shrinks. */
const EXTRA_REMOVALS = 100;

const quoteName = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** The table of counts, and its prepared statements. */
export class Table {
  readonly #db: SqliteDatabase;
  readonly #sql: Record<'begin' | 'read' | 'write' | 'remove' | 'sweep' | 'commit', Statement>;

  /** Creates the table if it is missing. */
  constructor(db: SqliteDatabase, name: string) {
    const table = quoteName(name);
    db.exec(`CREATE TABLE IF NOT EXISTS ${table} (key TEXT PRIMARY KEY, value TEXT NOT NULL, expires INTEGER NOT NULL);
      CREATE INDEX IF NOT EXISTS ${quoteName(`${name}_by_expiry`)} ON ${table} (expires)`);
    this.#db = db;
    this.#sql = {
      // After IMMEDIATE, a reader could still fail the commit, and a correction would by then have lost its right.
      begin: db.prepare('BEGIN EXCLUSIVE'),
      read: db.prepare(`SELECT value FROM ${table} WHERE key = ?`),
      write: db.prepare(`INSERT INTO ${table} (key, value, expires) VALUES (?, ?, ?)
        ON CONFLICT (key) DO UPDATE SET value = excluded.value, expires = excluded.expires`),
      remove: db.prepare(`DELETE FROM ${table} WHERE key = ?`),
      sweep: db.prepare(`DELETE FROM ${table} WHERE rowid IN (SELECT rowid FROM ${table} WHERE expires < ? LIMIT ?)`),
      commit: db.prepare('COMMIT'),
    };
  }

  /** One whole transaction, with no pause in which the application could use the connection. */
  transact<T>(keys: readonly string[], step: Step<T>): T {
    const sql = this.#sql;
    sql.begin.run();
    try {
      // Rows expire by the machine's time even under a `clock`, so stores with different clocks can share the table.
      const now = Date.now();
      const values = keys.map((key) => this.#read(key));
      const { result, writes } = step(values, now);
      for (const { key, value, ttlMs } of writes) {
        if (value === undefined) sql.remove.run(key);
        else sql.write.run(key, value, now + ttlMs);
      }
      if (writes.length > 0) sql.sweep.run(now, writes.length + EXTRA_REMOVALS);
      sql.commit.run();
      return result;
    } catch (error) {
      // After some errors, such as a full disk, SQLite has rolled back already.
      if (inTransaction(this.#db)) this.#db.exec('ROLLBACK');
      throw error;
    }
  }

  #read(key: string): string | undefined {
    // A row is an array if node:sqlite was opened with `returnArrays`.
    const row = this.#sql.read.get(key) as { value: string } | [string] | undefined;
    return Array.isArray(row) ? row[0] : row?.value;
  }
}
