import { isRecord, show } from '@sluicegate/core/internal';
import type { RedisDriver } from './driver.js';
import { type IoredisClient, ioredisDriver } from './ioredis.js';
import { type NodeRedisClient, nodeRedisDriver } from './node-redis.js';
import { type CommandSender, sendCommandDriver } from './send-command.js';

/** What `redisStore` takes: a client of ioredis, iovalkey or node-redis, or `{ sendCommand }` for any other. */
export type RedisClient = IoredisClient | NodeRedisClient | CommandSender;

/** Every client has a `sendCommand`, so the others are told from the plain one by what else they have. */
export function driverFor(client: RedisClient): RedisDriver {
  const given: unknown = client;
  if (!isRecord(given) || typeof given.sendCommand !== 'function') {
    if (isRecord(given) && typeof given.defineCommand === 'function') {
      throw new TypeError(
        "redisStore got an imitation of ioredis, such as ioredis-mock, which cannot run the store's scripts. In tests, use memoryStore() or a real Redis",
      );
    }
    // A string may be a URL with a password.
    const got = typeof given === 'string' ? 'a string' : show(given);
    throw new TypeError(`redisStore takes a client of ioredis, iovalkey or node-redis, or { sendCommand }, got ${got}`);
  }
  if (typeof given.evalshaBuffer === 'function') return ioredisDriver(client as IoredisClient);
  if (typeof given.withTypeMapping === 'function') return nodeRedisDriver(client as NodeRedisClient);
  if (typeof given.getMasters === 'function') {
    throw new TypeError('redisStore takes a node-redis cluster of version 5 or later, got an older one');
  }
  for (const option of ['prefix', 'clock', 'shards']) {
    if (Object.hasOwn(given, option)) {
      throw new TypeError(`redisStore: ${option} goes in the options: redisStore({ sendCommand }, { ${option} })`);
    }
  }
  return sendCommandDriver(client as CommandSender);
}
