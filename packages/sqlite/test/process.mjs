// One of several processes on a file. It says when it is ready, and starts on a message.
import { once } from 'node:events';
import { writeSync } from 'node:fs';
import { createLimiter, gcra, slidingLog } from '@sluicegate/core';
import { sqliteStore } from '@sluicegate/sqlite';
import { open } from './open.mjs';

const [file, job] = process.argv.slice(2);
const db = open(file);
const limiter = createLimiter({
  name: 'shared',
  store: sqliteStore(db),
  timeout: '30s',
  buckets: {
    all: { rule: slidingLog({ limit: 250, period: '1h' }) },
    own: { key: String, rule: gcra({ limit: 1, period: '1d', burst: 1000 }) },
  },
});

const jobs = {
  async race() {
    let admitted = 0;
    for (let call = 0; call < 100; call++) if ((await limiter.consume(process.pid)).allowed) admitted++;
    process.send(admitted, () => process.disconnect());
  },

  /** Stops for good in the middle of a transaction's writes. */
  async hang() {
    await limiter.consume('key');
    db.function('hang', () => {
      writeSync(1, 'hanging');
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    });
    db.exec("CREATE TEMP TRIGGER hang AFTER UPDATE ON sluicegate WHEN new.key LIKE '%|own|%' BEGIN SELECT hang(); END");
    await limiter.consume('key');
  },

  async peek() {
    const { all, own } = (await limiter.peek('key')).buckets;
    process.send([all.used, own.used], () => process.disconnect());
  },
};

process.send('ready');
await once(process, 'message');
await jobs[job]();
