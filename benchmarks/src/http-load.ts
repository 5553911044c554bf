import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { HOST } from '@sluicegate/servers';
import { limitNode } from 'sluicegate/http';
import { contenderFor, limiterFor } from './contenders.js';
import { roundOf } from './drive.js';
import { keysOf, type Round, type Workload } from './workload.js';

type Listener = (request: IncomingMessage, response: ServerResponse) => unknown;

const hello: Listener = (_, response) => response.end('{"hello":"world"}');
const tokenOf = (request: IncomingMessage): string => request.headers.authorization as string;

async function listenerFor(workload: Workload, url: string): Promise<Listener> {
  if (workload.library === 'no limiter') return hello;
  if (workload.library !== 'rate-limiter-flexible')
    return limitNode({ limiter: limiterFor(workload, url), subject: tokenOf }, hello);
  const { call } = await contenderFor(workload, url);
  return async (request, response) => {
    await call(tokenOf(request));
    hello(request, response);
  };
}

/** Serves a workload on loopback, and returns the port. */
export async function serve(workload: Workload, url: string): Promise<number> {
  const server = createServer(await listenerFor(workload, url)).listen(0, HOST);
  await once(server, 'listening');
  return (server.address() as AddressInfo).port;
}

/** Keep-alive requests on raw sockets, so that the load costs far less than serving it. */
export async function load(port: number, { keys, inFlight }: Workload, ms: number): Promise<Round> {
  const requests = keysOf(keys).map((key) =>
    Buffer.from(`GET / HTTP/1.1\r\nHost: ${HOST}\r\nAuthorization: ${key}\r\n\r\n`),
  );
  const latencies: number[] = [];
  let [calls, admitted] = [0, 0];
  const start = performance.now();
  const work = (): Promise<unknown> => {
    let sentAt = 0;
    const send = (): void => {
      sentAt = performance.now();
      if (sentAt < start + ms) socket.write(requests[calls++ % keys]);
      else socket.end();
    };
    // Each response is small enough to arrive whole. One that did not would fail the count of admissions.
    const callback = (_: number, bytes: Buffer): boolean => {
      if (bytes.toString('latin1', 9, 12) === '200') admitted++;
      latencies.push((performance.now() - sentAt) * 1000);
      send();
      return true;
    };
    const socket = connect({ port, host: HOST, noDelay: true, onread: { buffer: Buffer.alloc(4096), callback } }, send);
    return once(socket, 'close');
  };
  await Promise.all(Array.from({ length: inFlight }, work));
  return roundOf(calls, admitted, start, latencies);
}
