import { execFile } from 'node:child_process';
import { chmodSync, chownSync, cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { environmentFor, findProgram, folderOf, type Program, type ProgramName } from './programs.js';
import { freePort, HOST, Server, scratchFolder } from './server.js';

const NOBODY = 65_534;

interface Sandbox {
  readonly program: Program;
  readonly folder: string;
  readonly options: { env: NodeJS.ProcessEnv; uid?: number; gid?: number };
}

/** Postgres and PgBouncer refuse to run as root, so root runs them as nobody. */
function sandbox(name: ProgramName): Sandbox {
  let program = findProgram(name);
  const folder = scratchFolder();
  if (process.getuid?.() !== 0) return { program, folder, options: { env: environmentFor(program) } };
  if (program.root !== '') {
    // That user may not be allowed into the checkout.
    const root = join(folder, 'program');
    cpSync(program.root, root, { recursive: true, verbatimSymlinks: true });
    chmodSync(root, 0o755);
    program = { root, path: root + program.path.slice(program.root.length) };
  }
  chownSync(folder, NOBODY, NOBODY);
  return { program, folder, options: { env: environmentFor(program), uid: NOBODY, gid: NOBODY } };
}

/** A Postgres at default durability that is not started yet. `settings` are `name=value`. */
export async function preparePostgres(...settings: string[]): Promise<Server> {
  return prepareWith('initdb', ['-U', 'postgres', '-A', 'trust', '-E', 'UTF8'], settings);
}

/** A copy of the Postgres at `primaryUrl`, which streams from that address until it is promoted. */
export async function startPostgresStandby(primaryUrl: string): Promise<Server> {
  return (await prepareWith('pg_basebackup', ['-d', primaryUrl, '-R', '--checkpoint=fast'], [])).start();
}

/** `tool` makes the data folder. */
async function prepareWith(tool: 'initdb' | 'pg_basebackup', args: string[], settings: string[]): Promise<Server> {
  const { program, folder, options } = sandbox('initdb');
  const toolArgs = ['-D', 'data', '--no-sync', ...args];
  await promisify(execFile)(join(folderOf(program), tool), toolArgs, { ...options, cwd: folder });
  const port = await freePort();
  // Shared memory in files goes with the folder, even after a kill.
  const all = [
    `listen_addresses=${HOST}`,
    `port=${port}`,
    'unix_socket_directories=',
    'dynamic_shared_memory_type=mmap',
    ...settings,
  ];
  return new Server({
    program: join(folderOf(program), 'postgres'),
    args: ['-D', 'data', ...all.flatMap((setting) => ['-c', setting])],
    options,
    ready: /ready to accept (read.only )?connections/,
    folder,
    port,
    url: `postgres://postgres@${HOST}:${port}/postgres`,
  });
}

export async function startPostgres(...settings: string[]): Promise<Server> {
  return (await preparePostgres(...settings)).start();
}

/** PgBouncer in transaction mode, with so few connections to the server that clients must share them. */
export async function startPgBouncer(postgres: Server): Promise<Server> {
  const { program, folder, options } = sandbox('pgbouncer');
  const port = await freePort();
  const config = `[databases]
postgres = host=${HOST} port=${postgres.port} user=postgres
[pgbouncer]
listen_addr = ${HOST}
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
`;
  writeFileSync(join(folder, 'pgbouncer.ini'), config, { mode: 0o644 });
  const url = `postgres://postgres@${HOST}:${port}/postgres`;
  return new Server({
    program: program.path,
    args: ['pgbouncer.ini'],
    options,
    ready: /process up/,
    folder,
    port,
    url,
  }).start();
}
