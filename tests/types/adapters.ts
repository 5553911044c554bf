import { createServer } from 'node:http';
import { test as nodeTest } from 'node:test';
import express from 'express';
import Fastify from 'fastify';
import { Hono } from 'hono';
import { Cluster } from 'ioredis';
import { Redis as Redis5 } from 'ioredis5';
import { createLimiter, gcra, memoryStore } from 'sluicegate';
import { createFetch } from 'sluicegate/client';
import { testStore } from 'sluicegate/conformance';
import { decisionOf, limitFetch, limitNode, rejection } from 'sluicegate/http';
import * as forExpress from 'sluicegate/http/express';
import * as forFastify from 'sluicegate/http/fastify';
import * as forHono from 'sluicegate/http/hono';
import { limitMcpNode } from 'sluicegate/http/mcp';
import { redisStore } from 'sluicegate/redis';
import { expectTypeOf, test } from 'vitest';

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

const decision = await limiter.consume({ id: 'a' });
if (!decision.allowed) rejection(decision, { bucket: 'token', body: (denial) => denial.buckets.token });

expectTypeOf(createFetch({ limiter: byKey })).toEqualTypeOf<typeof fetch>();
createFetch({ limiter, subject: ({ url }) => ({ id: url.host }) });
