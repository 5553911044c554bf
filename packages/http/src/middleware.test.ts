import { once } from 'node:events';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { createLimiter, createStore, manualClock, slidingLog, unlimited } from '@sluicegate/core';
import { memoryStore } from '@sluicegate/memory';
import express from 'express';
import Fastify from 'fastify';
import { Hono } from 'hono';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import * as forExpress from './express.js';
import * as forFastify from './fastify.js';
import * as forHono from './hono.js';
import { decisionOf, limitFetch, limitNode } from './index.js';

/** Answers with the status that the path names, and with what the decision left. */
function answer(request: object, path: string): [number, string] {
  if (path.endsWith('/throw')) throw new Error('the handler failed');
  return [Number(path.split('/').at(-1)), `${decisionOf(request)?.remaining}`];
}

const frameworks: Record<string, (stack: any[], handle: typeof answer, trustProxy?: boolean) => any> = {
  express(stack, handle, trustProxy = false) {
    const app = express().set('env', 'test').set('trust proxy', trustProxy);
    return app.use(...stack.map((options) => forExpress.rateLimit(options)), (req: any, res: any) => {
      const [status, body] = handle(req, req.url);
      res.status(status).send(body);
    });
  },
  async fastify(stack, handle, trustProxy = false) {
    const app = Fastify({ trustProxy });
    for (const options of stack) app.addHook('onRequest', forFastify.rateLimit(options));
    app.get('/*', async (request, reply) => {
      const [status, body] = handle(request, request.url);
      return reply.code(status).send(body);
    });
    await app.ready();
    return app.routing;
  },
  hono(stack, handle) {
    const app = new Hono().onError((_, c) => c.text('failed', 500));
    for (const options of stack) app.use(forHono.rateLimit(options));
    app.get('*', (c) => {
      const [status, body] = handle(c, c.req.path);
      return new Response(body, { status });
    });
    return getRequestListener(app.fetch, { overrideGlobalObjects: false });
  },
  node: (stack, handle) =>
    stack.reduceRight(
      (inner, options) => limitNode(options, inner),
      (req: any, res: any) => {
        const [status, body] = handle(req, req.url);
        res.writeHead(status).end(body);
      },
    ),
  fetch(stack, handle) {
    const handler = (request: Request) => {
      const [status, body] = handle(request, request.url);
      return status === 302 ? Response.redirect('http://127.0.0.1/') : new Response(body, { status });
    };
    return getRequestListener(
      stack.reduceRight((inner, options) => limitFetch(options, inner), handler),
      { overrideGlobalObjects: false },
    );
  },
};

const header = (name: string) => (request: any) =>
  request.req?.header?.(name) ?? request.headers.get?.(name) ?? request.headers[name];
const limiterOf = (limit: number, options: any = {}) =>
  createLimiter({
    name: 'api',
    store: memoryStore({ clock: manualClock() }),
    rule: slidingLog({ limit, period: '1m' }),
    ...options,
  });

async function start(framework: string, stack: any[], trustProxy?: boolean) {
  const [handled, onError] = [vi.fn(answer), vi.fn()];
  const listener = await frameworks[framework](
    stack.map((options) => ({ subject: () => 'someone', onError, ...options })),
    handled,
    trustProxy,
  );
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const get = async (path: string | number = 200, headers = {}) => {
    const response = await fetch(`http://127.0.0.1:${(server.address() as any).port}/${path}`, {
      headers,
      redirect: 'manual',
    });
    const quota = Object.fromEntries([...response.headers].filter(([name]) => /ratelimit|retry/.test(name)));
    return { status: response.status, body: await response.text(), type: response.headers.get('content-type'), quota };
  };
  return { get, handled, onError };
}

describe.each(Object.keys(frameworks))('%s', (framework) => {
  test('admits, announces, and then refuses without running the handler', async () => {
    const { get, handled } = await start(framework, [{ limiter: limiterOf(1) }]);
    const quota = { ratelimit: '"default";r=0;t=60', 'ratelimit-policy': '"default";q=1;w=60' };
    expect(await get()).toMatchObject({ status: 200, body: '0', quota });
    expect(await get()).toMatchObject({
      status: 429,
      type: expect.stringMatching(/^application\/problem\+json/),
      quota: { ...quota, 'retry-after': '60' },
    });
    expect(handled).toHaveBeenCalledOnce();
  });

  test('takes subject, cost and skip from the request', async () => {
    const { get } = await start(framework, [
      {
        limiter: limiterOf(10),
        subject: async (request: any) => header('user')(request),
        cost: (request: any) => Number(header('cost')(request)),
        skip: async (request: any) => header('user')(request) === 'admin',
      },
    ]);
    const bodies = [];
    for (const [user, cost] of [
      ['a', 3],
      ['b', 1],
      ['a', 2],
      ['admin', 1],
    ])
      bodies.push((await get(200, { user, cost })).body);
    expect(bodies).toEqual(['7', '9', '5', 'undefined']);
  });

  test('puts headers on errors and redirects too', async () => {
    const { get } = await start(framework, [{ limiter: limiterOf(10), style: 'x-countdown' }]);
    const seen = [await get(404), await get('throw'), await get(302)];
    expect(seen.map(({ status, quota }) => [status, quota['x-ratelimit-remaining']])).toEqual([
      [404, '9'],
      [500, '8'],
      [302, '7'],
    ]);
  });

  test('refunds by outcome, so that only failed logins count', async () => {
    const { get } = await start(framework, [{ limiter: limiterOf(2), refund: (status: number) => status < 400 }]);
    const statuses = [];
    for (const status of [200, 200, 200, 401, 200, 'throw', 200]) statuses.push((await get(status)).status);
    expect(statuses).toEqual([200, 200, 200, 401, 200, 500, 429]);
  });

  test('answers an outage with 503, or passes without headers under allow', async () => {
    const store = createStore({ transact: () => Promise.reject(new Error('password=secret')) });
    for (const onStoreError of ['throw', 'deny', 'allow']) {
      const { get, onError } = await start(framework, [
        { limiter: limiterOf(1, { store, onStoreError }), body: () => 'Slow down' },
      ]);
      const { status, quota, body } = await get();
      expect([status, quota]).toEqual(onStoreError === 'allow' ? [200, {}] : [503, { 'retry-after': '1' }]);
      expect(body).not.toMatch(/secret|Slow/);
      expect(onError).toHaveBeenCalledTimes(onStoreError === 'throw' ? 1 : 0);
    }
  });

  test('a missing subject is an error, never a free pass', async () => {
    const { get, handled } = await start(framework, [
      { limiter: limiterOf(1, { onStoreError: 'allow' }), subject: header('user') },
    ]);
    expect((await get()).status).toBe(500);
    expect(handled).not.toHaveBeenCalled();
  });

  test('an option that fails without a reason is no free pass either', async () => {
    const { get, handled } = await start(framework, [{ limiter: limiterOf(1), subject: () => Promise.reject() }]);
    expect((await get()).status).toBe(500);
    expect(handled).not.toHaveBeenCalled();
  });

  test("stacked, it sends the token's headers unless the address limiter refused", async () => {
    const { get } = await start(framework, [
      { limiter: limiterOf(2) },
      { limiter: limiterOf(1), style: 'x-countdown' },
      { limiter: limiterOf(0, { rule: unlimited }) },
    ]);
    const token = { 'x-ratelimit-limit': '1', 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '60' };
    expect([(await get()).quota, (await get()).quota, (await get()).quota]).toEqual([
      token,
      { ...token, 'retry-after': '60' },
      { ratelimit: '"default";r=0;t=60', 'ratelimit-policy': '"default";q=2;w=60', 'retry-after': '60' },
    ]);
  });

  test.each<[any, RegExp]>([
    [{ limiter: undefined }, /limiter must come from/],
    [{ bucket: 'tokn' }, /bucket must be one of default/],
    [{ style: 'legacy' }, /style must be/],
    [{ keyGenerator: String }, /no option 'keyGenerator'/],
    [{ subject: 'a' }, /subject must be a function/],
  ])('refuses bad options %# at once', async (options, message) => {
    await expect(start(framework, [{ limiter: limiterOf(1), ...options }])).rejects.toThrow(message);
  });
});

test.each([1, 0])('at limit %i, a request that was answered while the store decided is left alone', async (limit) => {
  const [handler, onError] = [vi.fn(), vi.fn()];
  const limited = limitNode({ limiter: limiterOf(limit), subject: async () => 'someone', onError }, handler);
  const server = createServer(async (request, response) => {
    const decided = limited(request, response);
    response.writeHead(504).end('timed out');
    await decided;
    server.emit('decided');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const decided = once(server, 'decided');
  const response = await fetch(`http://127.0.0.1:${(server.address() as any).port}/`);
  await decided;
  expect(onError).not.toHaveBeenCalled();
  expect(handler).not.toHaveBeenCalled();
  expect(await response.text()).toBe('timed out');
});

describe('the default subject admits 5 of 20', () => {
  const cases: [string, boolean, (call: number) => string][] = [
    ['with a forged X-Forwarded-For', false, (call) => `192.0.2.${call}`],
    ['when a proxy appends the port', true, (call) => `192.0.2.1:${4000 + call}`],
    ['when IPv6 rotates within a /56', true, (call) => `2001:db8:0:${call}::${call}`],
  ];
  for (const [name, trustProxy, address] of cases) {
    test.each(trustProxy ? ['express', 'fastify'] : ['express', 'fastify', 'node'])(
      `${name}, on %s`,
      async (framework) => {
        const { get } = await start(framework, [{ limiter: limiterOf(5), subject: undefined }], trustProxy);
        const seen = await Promise.all(
          Array.from({ length: 20 }, (_, call) => get(200, { 'X-Forwarded-For': address(call) })),
        );
        expect(seen.filter(({ status }) => status === 200)).toHaveLength(5);
        expect((await get(200, { 'X-Forwarded-For': '198.51.100.1' })).status).toBe(trustProxy ? 200 : 429);
      },
    );
  }
});
