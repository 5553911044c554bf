import { startRedis } from '@sluicegate/servers';
import RedisMock from 'ioredis-mock';
import { afterAll, describe, expect, test } from 'vitest';
import { limiterOn, opened, VERSIONS } from '../../test/clients.js';
import { redisStore } from '../index.js';

const server = await startRedis();
afterAll(() => server.stop());

describe.each(VERSIONS)('%s', (_, Client) => {
  test('a Buffer keyPrefix is stored byte for byte', async () => {
    const keyPrefix = Buffer.from([0xff, 0x00, 0xfe]);
    const admin = opened(new Client(server.url));
    await admin.flushall();
    await limiterOn(opened(new Client(server.url, { keyPrefix })), 10_000).consume('key');
    const keys: Buffer[] = await admin.keysBuffer('*');
    expect(keys.map((key) => key.subarray(0, 3))).toEqual([keyPrefix, keyPrefix]);
  });

  test('a proxy that forwards to a client, as an injected one may be, works', async () => {
    const client = opened(new Client(server.url));
    const proxy = new Proxy({}, { get: (_, name) => client[name]?.bind?.(client) ?? client[name] });
    expect((await limiterOn(proxy, 10_000).consume('key')).remaining).toBe(999);
  });

  test('a client with lazyConnect is connected by the first call, and not before', async () => {
    const client = opened(new Client(server.url, { lazyConnect: true }));
    const limiter = limiterOn(client, 10_000);
    expect(client.status).toBe('wait');
    expect((await limiter.consume('key')).remaining).toBe(999);
  });
});

test('ioredis-mock is refused by name', () => {
  expect(() => redisStore(new RedisMock())).toThrow(/ioredis-mock.*cannot run the store's scripts.*memoryStore/);
});
