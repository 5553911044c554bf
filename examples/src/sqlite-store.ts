import type sqlite from 'node-sqlite3-wasm';
import { createStore, type Store, type StoreOptions } from 'sluicegate';

/** A custom store over a SQLite file. */
export function sqliteStore(db: sqlite.Database, options?: StoreOptions): Store {
  db.exec(`CREATE TABLE IF NOT EXISTS limits (key TEXT PRIMARY KEY, value TEXT NOT NULL, expires INTEGER NOT NULL);
    CREATE INDEX IF NOT EXISTS limits_by_expiry ON limits (expires)`);

  return createStore(
    {
      transact(keys, step) {
        db.exec('BEGIN IMMEDIATE');
        try {
          const now = Date.now();
          const values = keys.map((key) => db.get('SELECT value FROM limits WHERE key = ?', key)?.value as string);
          const { result, writes } = step(values, now);
          for (const { key, value, ttlMs } of writes) {
            if (value === undefined) db.run('DELETE FROM limits WHERE key = ?', key);
            else db.run('REPLACE INTO limits VALUES (?, ?, ?)', [key, value, now + ttlMs]);
          }
          // Clears expired rows faster than writes can add them.
          const expired = 'SELECT key FROM limits WHERE expires < ? LIMIT ?';
          db.run(`DELETE FROM limits WHERE key IN (${expired})`, [now, 2 * writes.length]);
          db.exec('COMMIT');
          return result;
        } catch (error) {
          db.exec('ROLLBACK');
          throw error;
        }
      },
    },
    options,
  );
}
