// The tests of one driver, on the build. They use node:test, so that any Node can run them.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { testStore } from '@sluicegate/conformance';
import { concurrency, createLimiter, manualClock, slidingLog } from '@sluicegate/core';
import { sqliteStore } from '@sluicegate/sqlite';
import { open } from './open.mjs';

const HOUR = 3_600_000;
const folder = mkdtempSync(join(tmpdir(), 'sluicegate-sqlite-'));
after(() => rmSync(folder, { recursive: true, force: true }));

const newFile = () => join(folder, `${crypto.randomUUID()}.db`);
const firstValue = (db, sql) => Object.values(db.prepare(sql).get())[0];
const rowsIn = (db) => firstValue(db, 'SELECT count(*) FROM sluicegate');
const usage = async (limiter, key = 'key') => (await limiter.peek(key)).buckets.default.used;
const storeError = (message) => ({ name: 'StoreError', message });
const consumeMany = (limiter, count) => Promise.all(Array.from({ length: count }, (_, key) => limiter.consume(key)));

function limiterOn(db, { table, clock, ...options } = {}) {
  const rule = slidingLog({ limit: 10, period: HOUR });
  return createLimiter({ name: 'test', store: sqliteStore(db, { table, clock }), rule, timeout: '30s', ...options });
}

describe('the conformance suite', () => {
  const file = newFile();
  const connections = [open(file), open(file)];
  for (const db of connections) db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF');
  testStore(test, (options) => connections.map((db) => sqliteStore(db, options)));
});

for (const mode of ['DELETE', 'WAL']) {
  describe(`processes, with journal_mode ${mode}`, () => {
    const answerOf = async (child) => (await once(child, 'message'))[0];

    function fileInMode() {
      const file = newFile();
      const db = open(file);
      db.exec(`PRAGMA journal_mode = ${mode}`);
      db.close();
      return file;
    }

    async function startAtOnce(context, file, ...jobs) {
      const options = { stdio: ['ignore', 'pipe', 'inherit', 'ipc'] };
      const children = jobs.map((job) => fork(new URL('process.mjs', import.meta.url), [file, job], options));
      for (const child of children) context.after(() => child.kill('SIGKILL'));
      await Promise.all(children.map(answerOf));
      for (const child of children) child.send('start');
      return children;
    }

    test('four that start at once on a new file count exactly', async (context) => {
      const children = await startAtOnce(context, fileInMode(), 'race', 'race', 'race', 'race');
      const [a, b, c, d] = await Promise.all(children.map(answerOf));
      assert.equal(a + b + c + d, 250);
    });

    test('one that is killed inside a transaction leaves nothing to repair', async (context) => {
      const file = fileInMode();
      const [victim] = await startAtOnce(context, file, 'hang');
      await once(victim.stdout, 'data');
      const [survivor] = await startAtOnce(context, file, 'peek');
      victim.kill('SIGKILL');
      assert.deepEqual(await answerOf(survivor), [1, 1]);
      assert.equal(firstValue(open(file), 'PRAGMA integrity_check'), 'ok');
    });
  });
}

describe('a lock', () => {
  test('is waited for with the event loop free, even before the table exists', async () => {
    const file = newFile();
    const other = open(file);
    other.exec('BEGIN EXCLUSIVE');
    const decision = limiterOn(open(file, { timeout: 0 })).consume('key');
    await sleep(50);
    other.exec('COMMIT');
    assert.equal((await decision).remaining, 9);
  });

  for (const [holder, sql] of [
    ['a writer', 'BEGIN IMMEDIATE'],
    ['a reader', 'BEGIN; SELECT * FROM sluicegate'],
  ]) {
    test(`that ${holder} keeps too long fails calls, which are not charged later and keep their right`, async () => {
      const file = newFile();
      const limiter = limiterOn(open(file, { timeout: 0 }), { timeout: 500 });
      const charge = await limiter.consume('key', { cost: 3 });
      const other = open(file);
      other.exec(sql);
      await assert.rejects(limiter.consume('key'), { name: 'StoreError' });
      await assert.rejects(limiter.refund(charge), { name: 'StoreError' });
      other.exec('COMMIT');
      // Past the pause that follows a timeout.
      await sleep(600);
      assert.equal(await usage(limiter), 3);
      assert.equal(await limiter.refund(charge), true);
      assert.equal(await usage(limiter), 0);
    });
  }

  test("is tried only once if the driver's own wait outlasts the limiter's timeout", async (context) => {
    const file = newFile();
    const [db, other] = [open(file, { timeout: 400 }), open(file)];
    other.exec('BEGIN EXCLUSIVE');
    const exec = context.mock.method(db, 'exec');
    await assert.rejects(limiterOn(db, { timeout: 300 }).consume('key'), storeError(/database is locked/));
    await sleep(20);
    assert.equal(exec.mock.callCount(), 1);
    other.close();
  });
});

describe("the application's transaction", () => {
  test('is waited for, so that its rollback undoes neither the table nor a charge', async () => {
    const db = open(':memory:');
    const limiter = limiterOn(db);
    for (const used of [1, 2]) {
      db.exec('BEGIN');
      const decision = limiter.consume('key');
      await sleep(50);
      db.exec('ROLLBACK');
      await decision;
      assert.equal(await usage(limiter), used);
    }
  });

  test('is named when a call is awaited inside it, and is left open', async (context) => {
    const db = open(':memory:');
    db.exec('BEGIN; CREATE TABLE orders (id); INSERT INTO orders VALUES (1)');
    // Time passes only when it is read, so a slow machine cannot bring the limiter's own error first.
    let now = performance.now();
    context.mock.method(performance, 'now', () => now++);
    await assert.rejects(limiterOn(db, { timeout: 200 }).consume('key'), storeError(/has a transaction open/));
    db.exec('COMMIT');
    assert.equal(firstValue(db, 'SELECT count(*) FROM orders'), 1);
  });
});

describe('a database', () => {
  test('that is read-only gives a StoreError, with or without the table', async () => {
    const file = newFile();
    const writer = open(file);
    writer.exec('CREATE TABLE other (id)');
    const limiter = limiterOn(open(file, { readOnly: true }));
    await assert.rejects(limiter.consume('key'), storeError(/readonly/));
    await limiterOn(writer).consume('key');
    await assert.rejects(limiter.consume('key'), storeError(/readonly/));
  });

  test('that is full gives a StoreError and charges nothing, until it has room', async () => {
    const db = open(newFile());
    const limiter = limiterOn(db);
    await limiter.consume('key');
    db.exec('PRAGMA max_page_count = 1');
    await assert.rejects(consumeMany(limiter, 64), storeError(/full/));
    assert.equal(rowsIn(db), 1);
    db.exec('PRAGMA max_page_count = 1000');
    await consumeMany(limiter, 64);
    assert.equal(rowsIn(db), 65);
  });

  test('that is closed fails its queued waiters', async () => {
    const db = open(':memory:');
    const limiter = limiterOn(db, { rule: concurrency({ limit: 1 }) });
    await limiter.consume('key');
    const waiters = [limiter.wait('key'), limiter.wait('key')];
    await limiter.peek('key');
    db.close();
    await Promise.all(waiters.map((waiter) => assert.rejects(waiter, storeError(/not open/))));
  });

  test('keeps its settings', async () => {
    const db = open(newFile());
    const settings = () =>
      ['journal_mode', 'synchronous', 'busy_timeout'].map((name) => firstValue(db, `PRAGMA ${name}`));
    const before = settings();
    await limiterOn(db).consume('key');
    assert.deepEqual(settings(), before);
  });

  test('may give its rows as arrays, and its integers as BigInts', async () => {
    const db = open(':memory:', { returnArrays: true, readBigInts: true });
    db.defaultSafeIntegers?.();
    const limiter = limiterOn(db);
    await limiter.consume('key');
    assert.equal(await usage(limiter), 1);
  });
});

describe('the table', () => {
  test('may have any text as its name', async () => {
    const db = open(':memory:');
    const names = ['select', 'main.limits', 'a"; DROP TABLE "select"; --', "it's ?", '💧'];
    for (const table of names) assert.equal((await limiterOn(db, { table }).consume('key')).remaining, 9);
    const tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").all();
    assert.deepEqual(
      tables.map(({ name }) => name),
      names,
    );
  });

  test('is made again after it was dropped', async () => {
    const db = open(':memory:');
    const limiter = limiterOn(db);
    await limiter.consume('key');
    db.exec('DROP TABLE sluicegate');
    await assert.rejects(limiter.consume('key'), storeError(/no such table/));
    assert.equal((await limiter.consume('key')).remaining, 9);
  });

  test('loses a bounded number of expired rows to each new store that writes once, and no live one', async (context) => {
    const db = open(':memory:');
    await consumeMany(limiterOn(db), 250);
    const later = Date.now() + HOUR + 1;
    context.mock.method(Date, 'now', () => later);
    for (const rows of [150, 49, 1]) {
      await limiterOn(db).consume('key');
      assert.equal(rowsIn(db), rows);
    }
    assert.equal(await usage(limiterOn(db)), 3);
  });

  test("expires rows by the machine's time, whatever the clocks of the stores that share it", async (context) => {
    const db = open(':memory:');
    const limiters = [manualClock(0), undefined, manualClock(Date.UTC(2200))].map((clock) => limiterOn(db, { clock }));
    for (const [key, limiter] of limiters.entries()) await limiter.consume(key);
    assert.equal(rowsIn(db), 3);
    const later = Date.now() + 2 * HOUR + 1;
    context.mock.method(Date, 'now', () => later);
    await limiters[0].consume('key');
    assert.equal(rowsIn(db), 1);
  });
});
