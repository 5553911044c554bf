import Database from 'better-sqlite3';
import { sqliteStore } from 'sluicegate/sqlite';

sqliteStore(new Database('limits.db'), { table: 'limits' });

// @ts-expect-error A path is not a database.
sqliteStore('limits.db');
