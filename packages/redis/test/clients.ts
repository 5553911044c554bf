import { createLimiter, type Limiter, slidingLog } from '@sluicegate/core';
import { type Relay, type Server, startRelay } from '@sluicegate/servers';
import { Redis } from 'ioredis';
import Redis5 from 'ioredis5';
import OldestRedis from 'ioredis5-oldest';
import OldestRedis6 from 'ioredis6-oldest';
import { Redis as Valkey } from 'iovalkey';
import { Redis as OldestValkey } from 'iovalkey-oldest';
import * as redis6 from 'redis';
import * as redis5 from 'redis5';
import * as redis510 from 'redis5.10';
import * as oldestRedis5 from 'redis5-oldest';
import * as oldestRedis6 from 'redis6-oldest';
import { onTestFinished, vi } from 'vitest';
import { type RedisClient, type RedisStoreOptions, redisStore } from '../src/index.js';

export const VERSIONS = [
  ['ioredis 6', Redis],
  ['ioredis 5', Redis5],
  ['ioredis 5.0', OldestRedis],
  ['iovalkey', Valkey],
] as [string, typeof Redis][];

export const NODE_REDIS_VERSIONS = [
  ['node-redis 6', redis6],
  ['node-redis 5', redis5],
  ['node-redis 5.0', oldestRedis5],
] as [string, typeof redis6][];

/** With these, the slow tests have both ends of each major version in the peer ranges. */
export const ALL_VERSIONS = [
  ...VERSIONS,
  ['ioredis 6.0', OldestRedis6],
  ['iovalkey 0.1', OldestValkey],
] as typeof VERSIONS;

export const ALL_NODE_REDIS_VERSIONS = [
  ...NODE_REDIS_VERSIONS,
  ['node-redis 6.0', oldestRedis6],
  ['node-redis 5.10', redis510],
] as typeof NODE_REDIS_VERSIONS;

/** Carries commands and replies as JSON, like a REST service, so that no byte outside text survives. */
export function textSender(client: Redis) {
  const asJson = (value: unknown) => JSON.parse(JSON.stringify(value));
  return {
    sendCommand: async (command: string[]) => asJson(await client.call(...(asJson(command) as [string]))),
    quit: () => client.quit(),
  };
}

/** Closes the client with the test, and keeps its connection errors off the console. */
export function opened<Client extends Pick<Redis, 'disconnect'> & NodeJS.EventEmitter>(client: Client): Client {
  client.on('error', () => {});
  onTestFinished(() => client.disconnect());
  return client;
}

/** The same for node-redis, which connects only when told to. */
export async function connected<Client extends NodeJS.EventEmitter & { connect(): unknown; destroy(): void }>(
  client: Client,
): Promise<Client> {
  client.on('error', () => {});
  onTestFinished(() => client.destroy());
  await client.connect();
  return client;
}

let limiters = 0;

/** A limiter whose counts no other has. */
export function limiterOn(client: RedisClient, timeout = 300, options: RedisStoreOptions = {}): Limiter<string> {
  const rule = slidingLog({ limit: 1000, period: '1h' });
  return createLimiter({ name: `api${limiters++}`, store: redisStore(client, options), rule, timeout });
}

export function eventually<Value>(attempt: () => Value | Promise<Value>): Promise<Value> {
  return vi.waitFor(attempt, { timeout: 20_000, interval: 50 });
}

export async function usedOf(limiter: Limiter<string>, key = 'key'): Promise<number> {
  return (await eventually(() => limiter.peek(key))).buckets.default.used;
}

export async function noScriptCount(admin: Redis): Promise<number> {
  return Number(/errorstat_NOSCRIPT:count=(\d+)/.exec(await admin.info('errorstats'))?.[1] ?? 0);
}

/** A relay that stops with the test. */
export async function relayTo(server: Server): Promise<Relay> {
  const relay = await startRelay(server);
  onTestFinished(() => relay.stop());
  return relay;
}
