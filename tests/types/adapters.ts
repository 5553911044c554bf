import { createServer } from 'node:http';
import { createServer as createHttp2Server } from 'node:http2';
import { test as nodeTest } from 'node:test';
import express from 'express';
import Fastify, { type FastifyRequest } from 'fastify';
import { Hono } from 'hono';
import { Cluster } from 'ioredis';
import { Redis as Redis5 } from 'ioredis5';
import Koa from 'koa';
import { createLimiter, gcra, memoryStore } from 'sluicegate';
import { createFetch } from 'sluicegate/client';
import { testStore } from 'sluicegate/conformance';
import { decisionOf, limitFetch, limitNode, limitUpgrade, rejection } from 'sluicegate/http';
import * as forExpress from 'sluicegate/http/express';
import * as forFastify from 'sluicegate/http/fastify';
import * as forHono from 'sluicegate/http/hono';
import * as forKoa from 'sluicegate/http/koa';
import { limitMcpNode } from 'sluicegate/http/mcp';
import { RateLimit, RateLimitModule } from 'sluicegate/http/nest';
import { redisStore } from 'sluicegate/redis';
import { expectTypeOf, test } from 'vitest';
import { WebSocketServer } from 'ws';

const [store, rule] = [memoryStore(), gcra({ limit: 5, period: '1m' })];
const byKey = createLimiter({ name: 'a', store, rule });
const limiter = createLimiter({ name: 'b', store, buckets: { token: { key: (c: { id: string }) => c.id, rule } } });

redisStore(new Cluster([]));
redisStore(new Redis5());
testStore(nodeTest, memoryStore);
testStore(test, memoryStore);

express().use(
  forExpress.rateLimit({ limiter, subject: async (req) => ({ id: req.path }), bucket: 'token', cost: { token: 2 } }),
);
// @ts-expect-error an address is no subject for this limiter
forExpress.rateLimit({ limiter });
// @ts-expect-error no such bucket
forExpress.rateLimit({ limiter: byKey, bucket: 'token' });
// @ts-expect-error the header may be missing
forExpress.rateLimit({ limiter: byKey, subject: (req) => req.get('x-api-key') });

const middleware = forExpress.rateLimit({ limiter: byKey, refund: async (status) => status >= 500 });
const handlers: express.RequestHandler[] = [middleware];
interface Named {
  id: string;
}
declare const byName: express.RequestHandler<Named>;
express()
  .use(handlers)
  .use('/v1', middleware, express.Router())
  .use(middleware, (req, res) => res.send(req.path))
  .get('/a/:id', middleware, byName)
  .get('/b/:id', middleware, (req) => expectTypeOf(req.params.id).toEqualTypeOf<string>());

interface Order {
  Body: { units: number };
}
const hook = forFastify.rateLimit({ limiter: byKey });
const priced = forFastify.rateLimit({ limiter: byKey, cost: (request: FastifyRequest<Order>) => request.body.units });
Fastify()
  .post<Order>('/a', { onRequest: hook, preHandler: priced }, (request) => request.body.units)
  .post<Order>('/b', { preHandler: [forFastify.rateLimit({ limiter: byKey })] }, (request) => request.body.units);
Fastify({ http2: true }).addHook('onRequest', hook);

Fastify()
  .addHook('onRequest', forFastify.rateLimit({ limiter: byKey }))
  .get('/', { preHandler: forFastify.rateLimit({ limiter, subject: (request) => ({ id: request.id }) }) }, () => '');

new Hono<{ Variables: { id: string } }>().use(forHono.rateLimit({ limiter, subject: (c) => ({ id: c.req.path }) }));

createServer(
  limitNode({ limiter, subject: (request) => ({ id: request.url ?? '' }) }, (request, response) => {
    expectTypeOf(decisionOf(request, limiter)?.bucket).toEqualTypeOf<'token' | undefined>();
    response.writeHead(200).end();
  }),
);
createServer(
  limitMcpNode({ limiter: byKey, subject: () => 1 }, (request, response) => response.end(request.httpVersion)),
);

const worker = limitFetch({ limiter: byKey, subject: (request) => request.url }, (_: Request, env: { a: 1 }) =>
  Response.json(env),
);
expectTypeOf(worker).parameters.toEqualTypeOf<[Request, { a: 1 }]>();

expectTypeOf(worker).returns.resolves.toEqualTypeOf<Response>();
const upgrading = limitFetch({ limiter: byKey, subject: () => 'a' }, async (request) =>
  request.body ? undefined : new Response(),
);
expectTypeOf(upgrading).returns.resolves.toEqualTypeOf<Response | undefined>();

forExpress.rateLimit({
  limiter: byKey,
  bucket: ['default'],
  respond: (denial, _, res, next) => (denial.blocked ? res.redirect('/') : next(denial)),
});
// @ts-expect-error no such bucket
forExpress.rateLimit({ limiter: byKey, bucket: ['default', 'token'] });

Fastify()
  .register(forFastify.rateLimitPlugin, { limiter, subject: (request) => ({ id: request.id }) })
  .get('/', { config: { rateLimit: { limiter: byKey, cost: (request) => request.url.length } } }, () => '')
  .get('/', { config: { rateLimit: false } }, () => '');
// @ts-expect-error no such style
Fastify().get('/', { config: { rateLimit: { style: 'legacy' } } }, () => '');

new Koa<{ id: string }>()
  .use(forKoa.rateLimit({ limiter: byKey, respond: (_, context) => context.redirect('/') }))
  .use(forKoa.rateLimit({ limiter, subject: (context) => ({ id: context.path }) }));
// @ts-expect-error an address is no subject for this limiter
forKoa.rateLimit({ limiter });

RateLimitModule.forRoot({ limiter: byKey, respond: (_, __, response) => response.status(429).send('later') });
RateLimitModule.forRoot({ limiter, subject: (request: express.Request) => ({ id: request.path }) });
RateLimitModule.forRootAsync({
  inject: ['limiter'],
  useFactory: async (api: typeof limiter) => ({ limiter: api, subject: (request) => ({ id: request.url }) }),
});
RateLimitModule.forRootAsync({ inject: ['limiter'], useFactory: (api) => ({ limiter: api }) });
RateLimit({ cost: { token: 2 }, subject: (_, __, context) => context.getClass().name });
RateLimit({ limiter: byKey, subject: (request: FastifyRequest) => request.id });
// @ts-expect-error no such bucket
RateLimit({ limiter, bucket: 'day' });
// @ts-expect-error not this limiter's subject
RateLimit({ limiter, subject: () => 'a' });

createHttp2Server(limitNode({ limiter: byKey }, (_, response) => response.end('hello')));

const sockets = new WebSocketServer({ noServer: true });
createServer().on(
  'upgrade',
  limitUpgrade({ limiter: byKey }, (request, socket, head) => sockets.handleUpgrade(request, socket, head, () => {})),
);
forExpress.rateLimit({ limiter: byKey, maxWait: '5s', maxQueue: 10, refund: (status) => status >= 500 && ['default'] });
forExpress.rateLimit({ limiter: byKey, refund: async (status) => (status >= 500 ? ['default'] : []) });
// @ts-expect-error the limiter has no such bucket
forExpress.rateLimit({ limiter: byKey, refund: () => ['credits'] });
// @ts-expect-error an upgrade has no status
limitUpgrade({ limiter: byKey, refund: () => true }, () => {});

const decision = await limiter.consume({ id: 'a' });
if (!decision.allowed) rejection(decision, { bucket: 'token', body: (denial) => denial.buckets.token });
if (!decision.allowed) {
  const { body, status, headers } = rejection(decision);
  new Hono().get('/', (c) => c.body(body, status, headers));
}

expectTypeOf(createFetch({ limiter: byKey })).toEqualTypeOf<typeof fetch>();
createFetch({ limiter, subject: ({ url }) => ({ id: url.host }) });
createFetch({
  limiter,
  subject: async ({ url }) => ({ id: url.host }),
  cost: async () => ({ token: 9 }),
  settle: async ({ ok }) => (ok ? { token: 3 } : undefined),
  priority: ({ method }) => (method === 'GET' ? 1 : 0),
});
// @ts-expect-error: the limiter has no such bucket
createFetch({ limiter, subject: () => ({ id: 'a' }), settle: async () => ({ tokn: 3 }) });
