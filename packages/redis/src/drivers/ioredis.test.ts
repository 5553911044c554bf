import { startRedis } from '@sluicegate/servers';
import { afterAll, describe, expect, test, vi } from 'vitest';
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

  test('a subclass sees the real commands, and no other', async () => {
    class Counting extends Client {
      #calls = 0;
      async callBuffer(...args: unknown[]) {
        this.#calls++;
        return super.callBuffer(...args);
      }
      get calls() {
        return this.#calls;
      }
    }
    const client = opened(new (Counting as any)(server.url));
    await client.ping();
    const sendCommand = vi.spyOn(client, 'sendCommand');
    expect((await limiterOn(client, 10_000).consume('key')).remaining).toBe(999);
    expect(client.calls).toBe(0);
    expect(sendCommand.mock.calls.map(([command]: any) => command.name)).toEqual(['eval', 'evalsha']);
  });
});

test('an object that only looks like a client is refused', () => {
  const imitation = { isCluster: false, options: {}, pipeline: () => ({}), sendCommand() {} };
  expect(() => redisStore(imitation)).toThrow(/an imitation/);
});
