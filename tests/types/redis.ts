import * as ioredis6 from 'ioredis';
import * as ioredis5 from 'ioredis5';
import * as iovalkey from 'iovalkey';
import pg from 'pg';
import * as redis6 from 'redis';
import * as redis5 from 'redis5';
import { type RedisClient, redisStore } from 'sluicegate/redis';
import { expectTypeOf } from 'vitest';

const sentinel = { name: 'limits', sentinelRootNodes: [] };

export const clients: RedisClient[] = [
  new ioredis6.Redis(),
  new ioredis6.Cluster([]),
  new ioredis5.Redis(),
  new ioredis5.Cluster([]),
  new iovalkey.Redis(),
  new iovalkey.Cluster([]),
  redis6.createClient(),
  redis6.createClient({ RESP: 2 }).withTypeMapping({ [redis6.RESP_TYPES.BLOB_STRING]: Buffer }),
  redis6.createClientPool(),
  redis6.createCluster({ rootNodes: [] }),
  redis6.createSentinel(sentinel),
  await redis6.createSentinel(sentinel).acquire(),
  redis5.createClient({ RESP: 3 }),
  redis5.createClientPool(),
  redis5.createCluster({ rootNodes: [] }),
  redis5.createSentinel(sentinel),
];

redisStore(new ioredis6.Cluster([]), { shards: 16 });
redisStore({ sendCommand: (command) => redis6.createClient().sendCommand(command) });
redisStore({ sendCommand: (command) => new ioredis6.Redis().call(...command) });
redisStore({
  async sendCommand([name, ...args]) {
    expectTypeOf(name).toEqualTypeOf<string>();
    expectTypeOf(args).toEqualTypeOf<string[]>();
  },
});

// @ts-expect-error A URL is not a client.
redisStore('redis://127.0.0.1');
// @ts-expect-error Nor is a promise of one.
redisStore(redis6.createClient().connect());
// @ts-expect-error Nor is another database's.
redisStore(new pg.Pool());
// @ts-expect-error The command is one array.
redisStore({ sendCommand: async (...command: string[]) => command });
// @ts-expect-error The options go second.
redisStore({ sendCommand: async () => '', prefix: 'app:' });
