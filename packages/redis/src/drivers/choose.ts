import { isRecord, show } from '@sluicegate/core/internal';
import type { RedisDriver } from './driver.js';
import { type IoredisClient, ioredisDriver } from './ioredis.js';
import { type NodeRedisClient, nodeRedisDriver } from './node-redis.js';
import { type CommandSender, sendCommandDriver } from './send-command.js';

/** What `redisStore` takes: a client of ioredis, iovalkey or node-redis, or `{ sendCommand }` for any other. */
export type RedisClient = IoredisClient | NodeRedisClient | CommandSender;

/** Every client has a `sendCommand`, so the others are told from the plain one by what else they have. */
export function driverFor(client: RedisClient, prefix: string): RedisDriver {
  const given: unknown = client;
  if (!isRecord(given) || typeof given.sendCommand !== 'function') {
    // A string may be a URL with a password.
    const got = typeof given === 'string' ? 'a string' : show(given);
    throw new TypeError(`redisStore takes a client of ioredis, iovalkey or node-redis, or { sendCommand }, got ${got}`);
  }
  if (typeof given.pipeline === 'function') return ioredisDriver(client as IoredisClient, prefix);
  if (typeof given.withTypeMapping === 'function') return nodeRedisDriver(client as NodeRedisClient, prefix);
  if (typeof given.getMasters === 'function') {
    throw new TypeError('redisStore takes a node-redis cluster of version 5 or later, got an older one');
  }
  for (const option of ['prefix', 'clock']) {
    if (Object.hasOwn(given, option)) {
      throw new TypeError(`redisStore: ${option} goes in the options: redisStore({ sendCommand }, { ${option} })`);
    }
  }
  return sendCommandDriver(client as CommandSender, prefix);
}

/** Whether the application has closed its client. ioredis keeps its status if that happens between two connections. */
export function isClosed(client: RedisClient, cause: unknown): boolean {
  const { status, manuallyClosing, isOpen } = client as {
    status?: string;
    manuallyClosing?: boolean;
    isOpen?: boolean;
  };
  // Behind `sendCommand`, only an error can tell. These are the words of node-redis and ioredis.
  if (status === undefined && isOpen === undefined) return /(client|Connection) is closed/.test(`${cause}`);
  return status === 'end' || manuallyClosing === true || isOpen === false;
}
