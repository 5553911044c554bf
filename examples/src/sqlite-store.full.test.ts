import sqlite from 'node-sqlite3-wasm';
import { testStore } from 'sluicegate/conformance';
import { afterAll, test } from 'vitest';
import { sqliteStore } from './sqlite-store.js';

const db = new sqlite.Database();
afterAll(() => db.close());

testStore(test, (options) => sqliteStore(db, options));
