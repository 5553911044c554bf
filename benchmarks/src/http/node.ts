import { createServer, type IncomingMessage, type RequestListener, type Server } from 'node:http';
import { limitNode } from 'sluicegate/http';
import { contenderFor } from '../contenders/index.js';
import { limiterFor } from '../contenders/sluicegate.js';
import { isOurs, type Workload } from '../workload.js';

const hello: RequestListener = (_, response) => response.end('{"hello":"world"}');
const tokenOf = (request: IncomingMessage): string => request.headers.authorization as string;

async function listenerFor(workload: Workload, url: string): Promise<RequestListener> {
  if (workload.library === 'no limiter') return hello;
  if (isOurs(workload)) {
    const style = workload.withoutHeaders ? 'none' : undefined;
    return limitNode({ limiter: await limiterFor(workload, url), subject: tokenOf, style }, hello);
  }
  const { call } = await contenderFor(workload, url);
  return async (request, response) => {
    await call(tokenOf(request));
    hello(request, response);
  };
}

export async function serverFor(workload: Workload, url: string): Promise<Server> {
  return createServer(await listenerFor(workload, url));
}
