// A process that closes its client at some moment of an outage, and must then exit by itself. It runs the built package.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { createLimiter, gcra } from '@sluicegate/core';
import { redisStore } from '../dist/index.js';

const { driver, kind, moment, host, port, name, natMap } = JSON.parse(process.argv[2]);
const { default: library } = await import(driver);
const url = `redis://${host}:${port}`;
const isNodeRedis = driver.startsWith('redis');

const onIoredis = {
  client: () => new library(url),
  sentinel: () => new library({ name, sentinels: [{ host, port }], natMap }),
  cluster: () => new library.Cluster([url], { natMap }),
};
const onNodeRedis = {
  client: () => library.createClient({ url }),
  pool: () => library.createClientPool({ url }),
  sentinel: () => library.createSentinel({ name, sentinelRootNodes: [{ host, port }], nodeAddressMap: natMap }),
  cluster: () => library.createCluster({ rootNodes: [{ url }], nodeAddressMap: natMap }),
};
const client = (isNodeRedis ? onNodeRedis : onIoredis)[kind]().on('error', () => {});
if (isNodeRedis) await client.connect();

const store = redisStore(client, { prefix: '{b}:' });
const limiter = createLimiter({ name: 'closing', store, rule: gcra({ limit: 1, period: '1s' }), timeout: 500 });
const isAnswered = () => limiter.peek('key').then(Boolean, () => false);

async function untilAnswered() {
  while (!(await isAnswered())) await sleep(50);
}

/** Has the test do this to the network. */
async function cause(fault) {
  console.log(fault);
  await once(process.stdin, 'data');
}

await untilAnswered();
if (moment !== 'well') {
  await cause('silence');
  await untilAnswered();
}
if (moment === 'down' || moment === 'silent') {
  await cause(moment);
  // Long enough for the store to have another copy on trial.
  for (const end = Date.now() + 2500; Date.now() < end; await sleep(50)) await isAnswered();
}
process.stdin.destroy();
await (isNodeRedis ? client.destroy() : client.disconnect());
console.log('closed');
