export type { SqliteDatabase } from './database.js';
export { type SqliteStoreOptions, sqliteStore } from './sqlite-store.js';
