import { environmentFor, findProgram } from './programs.js';
import { freePort, HOST, Server, scratchFolder } from './server.js';

/** A Redis that is not started yet. `settings` are extra command-line arguments. */
export async function prepareRedis(...settings: string[]): Promise<Server> {
  const program = findProgram('redis-server');
  const port = await freePort();
  return new Server({
    program: program.path,
    args: ['--bind', HOST, '--port', `${port}`, '--save', '', ...settings],
    options: { env: environmentFor(program) },
    ready: /Ready to accept connections/,
    folder: scratchFolder(),
    port,
    url: `redis://${HOST}:${port}`,
  });
}

export async function startRedis(...settings: string[]): Promise<Server> {
  return (await prepareRedis(...settings)).start();
}

/** A primary would otherwise wait 5 s for more replicas before it sends its data to the first. */
export const SYNC_AT_ONCE: readonly string[] = ['--repl-diskless-sync', 'no'];
