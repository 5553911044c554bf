import { PGlite } from '@electric-sql/pglite';
import { manualClock } from '@sluicegate/core';
import { PGlite as OldestPGlite } from 'pglite-oldest';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { limiterOn, many, until } from '../../test/helpers.js';
import { postgresStore } from '../index.js';

const IN_TRANSACTION = /no answer within 200 ms: PGlite's only connection is in the application's transaction/;

describe.each([
  ['newest', PGlite],
  ['oldest', OldestPGlite as unknown as typeof PGlite],
])('the %s PGlite', (_, Database) => {
  let db: PGlite;
  afterAll(() => db.closed || db.close());

  // With a clock there is no deadline, so only the driver can keep a call from being charged late.
  const limiterIn = (table: string, timeout: number) =>
    limiterOn(postgresStore(db, { table, clock: manualClock(0) }), { timeout });

  test('the first call waits for it to start', async () => {
    db = new Database();
    expect(db.ready).toBe(false);
    expect((await limiterIn('first', 60_000).consume('key')).remaining).toBe(9);
  });

  test("the application's parsers do not touch a reply", async () => {
    const { parsers } = db;
    db.parsers = { ...parsers, 25: () => 'spoiled' };
    onTestFinished(() => void Object.assign(db, { parsers }));
    expect((await db.query("SELECT 'text' AS value")).rows).toEqual([{ value: 'spoiled' }]);
    expect((await limiterIn('pärsed', 10_000).consume('key')).remaining).toBe(9);
  });

  test.each<[string, (inside: () => Promise<unknown>) => Promise<unknown>]>([
    ['managed', (inside) => db.transaction((transaction) => inside().then(() => transaction.rollback()))],
    [
      'plain',
      (inside) =>
        db
          .exec('BEGIN')
          .then(inside)
          .finally(() => db.exec('ROLLBACK')),
    ],
  ])('a call waits out a %s transaction, and is no part of it', async (table, rolledBack) => {
    const [hasty, patient] = [limiterIn(table, 200), limiterIn(table, 30_000)];
    let waiting: any;
    await rolledBack(async () => {
      waiting = patient.consume('key');
      await expect(hasty.consume('key', { cost: 5 })).rejects.toThrow(IN_TRANSACTION);
    });
    expect((await waiting).remaining).toBe(9);
    await many(3, () => db.query('SELECT pg_sleep(0.01)'));
    expect((await until(() => hasty.peek('key'))).remaining).toBe(9);
  });

  test('transactions that follow one another do not starve a call', async () => {
    let isDecided = false;
    let transactions = 0;
    const busy = many(2, async () => {
      for (; !isDecided && transactions < 500; transactions++) await db.transaction(() => new Promise(setImmediate));
    });
    await limiterIn('first', 30_000).consume('busy');
    isDecided = true;
    await busy;
    expect(transactions).toBeLessThan(100);
  });

  test("a call leaves the session's settings alone", async () => {
    const before = await db.query('SHOW ALL');
    await limiterIn('settings', 10_000).peek('key');
    expect((await db.query('SHOW ALL')).rows).toEqual(before.rows);
  });

  test('a call fails clearly once it is closed', async () => {
    await db.close();
    await expect(limiterIn('first', 10_000).consume('key')).rejects.toThrow(/PGlite is closed/);
  });
});
