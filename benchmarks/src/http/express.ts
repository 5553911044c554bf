import { createServer, type Server, ServerResponse } from 'node:http';
import type { Request, RequestHandler, Response } from 'express';
import { rateLimit as expressRateLimit } from 'express-rate-limit';
import { rateLimit } from 'sluicegate/http/express';
import { limiterFor } from '../contenders/sluicegate.js';
import { limitOf, PERIOD_MS } from '../limits.js';
import { type Contender, isOurs, type Workload } from '../workload.js';

/** Both key by the client's address, which is their default. */
async function middlewareFor(workload: Workload, url: string): Promise<RequestHandler> {
  if (isOurs(workload)) return rateLimit({ limiter: await limiterFor(workload, url) });
  const draft7 = workload.tuning === 'draft-7 headers';
  return expressRateLimit({
    windowMs: PERIOD_MS,
    limit: limitOf(workload),
    legacyHeaders: !draft7,
    standardHeaders: draft7 && 'draft-7',
    validate: false,
  });
}

export async function serverFor(workload: Workload, url: string): Promise<Server> {
  const { default: express } = await import('express');
  const app = express();
  app.use(await middlewareFor(workload, url));
  app.get('/', (_, response) => response.json({ hello: 'world' }));
  return createServer(app);
}

const hasRateLimitHeaders = (response: ServerResponse): boolean =>
  response.hasHeader('ratelimit') || response.hasHeader('x-ratelimit-remaining');

/** Calls the middleware with no Express around it. The response is Node's own, so that headers cost what they do. */
export async function createContender(workload: Workload, url: string): Promise<Contender> {
  const middleware = await middlewareFor(workload, url);
  const call = (ip: string): Promise<ServerResponse> =>
    new Promise((resolve, reject) => {
      const request = { ip, method: 'GET', httpVersionMajor: 1, httpVersionMinor: 1 } as Request;
      const response = new ServerResponse(request);
      middleware(request, response as Response, (error?: unknown) => (error ? reject(error) : resolve(response)));
    });
  return { call, admits: hasRateLimitHeaders };
}
