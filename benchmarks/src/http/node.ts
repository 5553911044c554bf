import { createServer, type IncomingMessage, type RequestListener, type Server } from 'node:http';
import { limitNode } from 'sluicegate/http';
import { limiterFor } from '../contenders/sluicegate.js';
import type { Workload } from '../workload.js';

const hello: RequestListener = (_, response) => response.end('{"hello":"world"}');
const tokenOf = (request: IncomingMessage): string => request.headers.authorization as string;

export async function serverFor(workload: Workload, url: string): Promise<Server> {
  if (workload.library === 'no limiter') return createServer(hello);
  return createServer(limitNode({ limiter: await limiterFor(workload, url), subject: tokenOf }, hello));
}
