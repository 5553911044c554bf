import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { environmentFor, findProgram, folderOf } from './programs.js';
import type { Server } from './server.js';

/** Gives what a client program prints. It comes from beside the server's, since pg_dump refuses a newer server. */
export async function runPostgresClient(
  server: Server,
  name: 'pg_dump' | 'psql',
  args: readonly string[],
  input = '',
): Promise<string> {
  const initdb = findProgram('initdb');
  const run = promisify(execFile)(join(folderOf(initdb), name), [...args, server.url], { env: environmentFor(initdb) });
  run.child.stdin?.end(input);
  return (await run).stdout;
}
