// One of several processes that race for overlapping buckets. It runs the built package.
import { Cluster, Redis } from 'ioredis';
import pg from 'pg';
import { createLimiter, fixedWindow, gcra, slidingLog } from 'sluicegate';
import { postgresStore } from 'sluicegate/postgres';
import { redisStore } from 'sluicegate/redis';

const [driver, url, order, skew] = process.argv.slice(2);
const realNow = Date.now;
Date.now = () => realNow() + Number(skew);

const store =
  driver === 'pg'
    ? postgresStore(new pg.Pool({ connectionString: url }))
    : redisStore(driver === 'cluster' ? new Cluster([url]) : new Redis(url));
const buckets = [
  ['user', { key: (user) => user, rule: gcra({ limit: 1, period: '1d', burst: 150 }) }],
  ['team', { key: (user) => user % 3, rule: slidingLog({ limit: 400, period: '1h' }) }],
  ['all', { key: () => 'all', rule: fixedWindow({ limit: 1000, period: 'month' }) }],
];
const limiter = createLimiter({
  name: 'race',
  store,
  timeout: '30s',
  buckets: Object.fromEntries(order === 'reversed' ? buckets.reverse() : buckets),
});

process.on('message', async ({ call, users }) => {
  const decisions = [];
  let next = 0;
  const work = async () => {
    for (let index = next++; index < users.length; index = next++) decisions[index] = await limiter[call](users[index]);
  };
  await Promise.all(Array.from({ length: 12 }, work));
  process.send(decisions);
});
process.on('disconnect', () => process.exit());
process.send('ready');
