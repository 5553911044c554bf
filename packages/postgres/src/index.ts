export type { PostgresConnection, PostgresPool } from './drivers/pg-pool.js';
export { type PostgresStoreOptions, postgresStore } from './postgres-store.js';
export type { TableOptions } from './sql/names.js';
export { postgresSchema } from './sql/schema.js';
