import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { HOST } from '@sluicegate/servers';
import type { Workload } from '../workload.js';

const FRAMEWORKS = {
  express: () => import('./express.js'),
  fastify: () => import('./fastify.js'),
  'node:http': () => import('./node.js'),
};

/** Serves a workload on loopback, and returns the port. */
export async function serve(workload: Workload, url: string): Promise<number> {
  const { serverFor } = await FRAMEWORKS[workload.framework ?? 'node:http']();
  const server = await serverFor(workload, url);
  await once(server.listen(0, HOST), 'listening');
  return (server.address() as AddressInfo).port;
}
