// A new store has nothing of an earlier one but the scripts' text, so it starts as a new process would.
import { createLimiter, gcra, slidingLog } from '@sluicegate/core';
import { startRedis } from '@sluicegate/servers';
import { Redis } from 'ioredis';
import { createClient } from 'redis';
import { afterAll, expect, test } from 'vitest';
import { connected, opened, relayTo, textSender } from '../test/clients.js';
import { type RedisClient, redisStore } from './index.js';

const server = await startRedis();
const admin = new Redis(server.url);
afterAll(() => admin.quit().then(() => server.stop()));

async function ioredis(url: string) {
  const client = opened(new Redis(url));
  await client.ping();
  return client;
}

async function scriptCalls() {
  const stats = await admin.info('commandstats');
  await admin.config('RESETSTAT');
  const callsOf = (command: string) => Number(new RegExp(`cmdstat_${command}:calls=(\\d+)`).exec(stats)?.[1] ?? 0);
  return { whole: callsOf('eval'), bySha: callsOf('evalsha') };
}

test.each<[string, (url: string) => Promise<RedisClient>]>([
  ['ioredis', ioredis],
  ['node-redis', (url) => connected(createClient({ url }))],
  ['sendCommand', async (url) => textSender(await ioredis(url))],
])('on %s, a new store decides in one round trip, and sends no script that the server has', async (name, connect) => {
  async function startAndCall() {
    const relay = await relayTo(server);
    const store = redisStore(await connect(relay.url));
    const [first, second] = [gcra, slidingLog].map((rule) =>
      createLimiter({ name, store, rule: rule({ limit: 10, period: '1d' }), timeout: '30s' }),
    );
    const { requests } = relay.links[0];
    requests.length = 0;
    await scriptCalls();
    await first.consume('key');
    const trips = requests.length;
    await second.consume('key');
    return { trips, bytes: Buffer.concat(requests).length, ...(await scriptCalls()) };
  }
  await admin.script('FLUSH');
  expect(await startAndCall()).toMatchObject({ whole: 2, bySha: 2 });
  const { bytes, ...calls } = await startAndCall();
  expect(calls).toEqual({ trips: 1, whole: 0, bySha: 2 });
  expect(bytes).toBeLessThan(1200);
});
