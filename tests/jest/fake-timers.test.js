// Run in a real Jest by tests/jest.full.test.ts, on the CommonJS build.
const { once } = require('node:events');
const { createServer } = require('node:http');
const express = require('express');
const Fastify = require('fastify');
const { Redis } = require('ioredis');

// ioredis and Fastify need real timers to start.
const redis = new Redis(process.env.REDIS_URL);
let fastifyHook;
const fastify = Fastify()
  .addHook('onRequest', (request, reply, done) => void fastifyHook(request, reply, done))
  .get('/', (_, reply) => void reply.send('ok'));
let listener;
const server = createServer((request, response) => listener(request, response));

beforeAll(async () => {
  await Promise.all([
    redis.ping(),
    fastify.listen({ host: '127.0.0.1', port: 0 }),
    once(server.listen(0, '127.0.0.1'), 'listening'),
  ]);
});
afterAll(async () => {
  server.close().closeAllConnections();
  await Promise.all([redis.quit(), fastify.close()]);
});
afterEach(() => {
  jest.restoreAllMocks();
  jest.useRealTimers();
});

function load() {
  jest.resetModules();
  return {
    ...require('sluicegate'),
    ...require('sluicegate/redis'),
    ...require('sluicegate/http'),
    forExpress: require('sluicegate/http/express').rateLimit,
    forFastify: require('sluicegate/http/fastify').rateLimit,
  };
}

const get = (listening) => fetch(`http://127.0.0.1:${listening.address().port}/`);

describe.each([
  ['modern', 'before'],
  ['modern', 'after'],
  ['legacy', 'before'],
  ['legacy', 'after'],
])('%s fake timers, on %s the import', (kind, when) => {
  let sluicegate;
  beforeEach(() => {
    if (when === 'after') sluicegate = load();
    jest.useFakeTimers({ legacyFakeTimers: kind === 'legacy' });
    if (when === 'before') sluicegate = load();
  });

  const stores = {
    memory: () => sluicegate.memoryStore(),
    Redis: () => sluicegate.redisStore(redis),
    createStore() {
      const values = new Map();
      return sluicegate.createStore({
        transact(keys, step) {
          const { result, writes } = step(keys.map((key) => values.get(key)));
          for (const { key, value } of writes) values.set(key, value);
          return result;
        },
      });
    },
  };
  const limiterOn = (store, limit) =>
    sluicegate.createLimiter({
      name: crypto.randomUUID(),
      store: stores[store](),
      rule: sluicegate.slidingLog({ limit, period: '1h' }),
      timeout: '1m',
    });

  /** Each mounts the limiter, and returns how to send a request. */
  const frameworks = {
    limitFetch(limiter) {
      const handler = sluicegate.limitFetch({ limiter, subject: () => 'key' }, () => new Response());
      return () => handler(new Request('http://127.0.0.1/'));
    },
    limitNode(limiter) {
      listener = sluicegate.limitNode({ limiter }, (_, response) => response.end());
      return () => get(server);
    },
    Express(limiter) {
      listener = express().use(sluicegate.forExpress({ limiter }), (_, response) => response.end());
      return () => get(server);
    },
    Fastify(limiter) {
      fastifyHook = sluicegate.forFastify({ limiter });
      return () => get(fastify.server);
    },
  };

  describe.each(Object.keys(stores))('on %s', (store) => {
    test('calls that need no waiting settle', async () => {
      const limiter = limiterOn(store, 100);
      const decisions = await Promise.all(Array.from({ length: 300 }, () => limiter.consume('key')));
      expect(decisions.filter(({ allowed }) => allowed)).toHaveLength(100);
      expect(await limiter.refund(decisions[0])).toBe(true);
      expect(await limiter.wait('key')).toMatchObject({ allowed: true, remaining: 0 });
      expect(await limiter.run('other', () => 'done')).toBe('done');
    });

    test.each(Object.keys(frameworks))('%s answers', async (framework) => {
      const send = frameworks[framework](limiterOn(store, 1));
      expect((await send()).status).toBe(200);
      expect((await send()).status).toBe(429);
    });
  });

  test('wait ends when the fake time has come, and no sooner', async () => {
    // Legacy timers leave the date alone, so their users move it themselves.
    let now = Date.now();
    if (kind === 'legacy') jest.spyOn(Date, 'now').mockImplementation(() => now);
    async function advance(ms) {
      await redis.ping();
      now += ms;
      jest.advanceTimersByTime(ms);
      // A round trip lets every pending promise run.
      await redis.ping();
    }
    const limiter = limiterOn('memory', 1);
    await limiter.consume('key');
    let decision;
    limiter.wait('key', { maxWait: '2h' }).then((result) => {
      decision = result;
    });

    await advance(3_599_000);
    expect(decision).toBeUndefined();
    await advance(1000);
    expect(decision).toMatchObject({ allowed: true });
  });
});
