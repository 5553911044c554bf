import type { Server } from 'node:http';
import fastifyRateLimit from '@fastify/rate-limit';
import fastify from 'fastify';
import { rateLimitPlugin } from 'sluicegate/http/fastify';
import { limiterFor } from '../contenders/sluicegate.js';
import { limitOf, PERIOD_MS } from '../limits.js';
import { isSluicegate, type Workload } from '../workload.js';

/** Both key by the client's address, which is their default. */
export async function serverFor(workload: Workload, url: string): Promise<Server> {
  const app = fastify();
  if (isSluicegate(workload)) await app.register(rateLimitPlugin, { limiter: await limiterFor(workload, url) });
  else await app.register(fastifyRateLimit, { max: limitOf(workload), timeWindow: PERIOD_MS });
  app.get('/', (_, reply) => void reply.send({ hello: 'world' }));
  await app.ready();
  return app.server;
}
