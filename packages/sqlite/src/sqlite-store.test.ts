// What needs a database is in test/suite.mjs, which drivers.full.test.ts runs.
import { expect, test } from 'vitest';
import { sqliteStore } from './index.js';

const db = { open: true, inTransaction: false, exec: expect.unreachable, prepare: expect.unreachable };

test.each([
  ['a path', 'limits.db'],
  ['nothing', undefined],
  ['a promise', Promise.resolve(db)],
  ['a database that cannot say whether it is in a transaction', { exec() {}, prepare() {} }],
  ['one of node-sqlite3-wasm', { exec() {}, prepare() {}, isOpen: true, inTransaction: false }],
])('%s is refused', (_, given: any) => {
  expect(() => sqliteStore(given)).toThrow(/takes a DatabaseSync of node:sqlite \(Node 22.16 or later\) or a Database/);
});

test.each<[any, RegExp]>([
  [{ table: '' }, /table must be/],
  [{ table: 'a\0b' }, /table must be/],
  [{ table: '\ud800' }, /table must be/],
  [{ table: 5 }, /table must be.*got 5/],
  [{ tableName: 'limits' }, /no option 'tableName'/],
  [{ clock: Date }, /sqliteStore: clock/],
])('the options %j are refused', (options, message) => {
  expect(() => sqliteStore(db, options)).toThrow(message);
});
