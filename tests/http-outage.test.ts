import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { startRedis } from '@sluicegate/servers';
import express from 'express';
import { Redis } from 'ioredis';
import { createLimiter, gcra } from 'sluicegate';
import { rateLimit } from 'sluicegate/http/express';
import { redisStore } from 'sluicegate/redis';
import { expect, onTestFinished, test, vi } from 'vitest';

test.each([{}, { maxWait: '200ms' }])(
  'with Redis frozen and %j, each onError hears once of each 503',
  async (options) => {
    const redisServer = await startRedis();
    const redis = new Redis(redisServer.url);
    const [ofLimiter, ofMiddleware] = [vi.fn(), vi.fn()];
    const rule = gcra({ limit: 100, period: '1m' });
    const limiter = createLimiter({ name: 'api', store: redisStore(redis), rule, onError: ofLimiter });
    const server = express()
      .use(rateLimit({ limiter, onError: ofMiddleware, ...options }), (_, response) => response.end())
      .listen(0, '127.0.0.1');
    onTestFinished(async () => {
      server.close().closeAllConnections();
      redis.disconnect();
      redisServer.thaw();
      await redisServer.stop();
    });
    await Promise.all([once(server, 'listening'), redis.ping()]);
    const get = async () => (await fetch(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`)).status;
    expect(await get()).toBe(200);

    redisServer.freeze();
    expect(await Promise.all(Array.from({ length: 50 }, get))).toEqual(Array(50).fill(503));
    for (const onError of [ofLimiter, ofMiddleware]) {
      expect(onError.mock.calls.map(([error]) => error.code)).toEqual(Array(50).fill('timeout'));
    }
  },
);
