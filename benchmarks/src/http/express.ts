import { createServer, type Server } from 'node:http';
import express, { type RequestHandler } from 'express';
import { rateLimit as expressRateLimit } from 'express-rate-limit';
import { rateLimit } from 'sluicegate/http/express';
import { limiterFor } from '../contenders/sluicegate.js';
import { limitOf, PERIOD_MS } from '../limits.js';
import { isSluicegate, type Workload } from '../workload.js';

/** Both key by the client's address, which is their default. */
async function middlewareFor(workload: Workload, url: string): Promise<RequestHandler> {
  if (isSluicegate(workload)) return rateLimit({ limiter: await limiterFor(workload, url) });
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
  const app = express();
  app.use(await middlewareFor(workload, url));
  app.get('/', (_, response) => response.json({ hello: 'world' }));
  return createServer(app);
}
