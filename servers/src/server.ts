import { type ChildProcess, type SpawnOptions, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const HOST = '127.0.0.1';

export async function freePort(): Promise<number> {
  const listener = createServer().listen(0, HOST);
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), 'close');
  return port;
}

export function scratchFolder(): string {
  return mkdtempSync(join(tmpdir(), 'sluicegate-'));
}

export interface Launch {
  readonly program: string;
  readonly args: readonly string[];
  readonly options: SpawnOptions;
  /** What it prints once it takes connections. */
  readonly ready: RegExp;
  /** Removed when it stops. */
  readonly folder: string;
  readonly port: number;
  readonly url: string;
}

const live = new Set<Server>();
process.on('exit', () => {
  for (const server of live) server.abandon();
});
// A signal would end the process without that event.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

/** A throw-away server on loopback, which tests can kill, freeze and restart. */
export class Server {
  readonly port: number;
  readonly url: string;
  readonly #launch: Launch;
  #child: ChildProcess | undefined;

  constructor(launch: Launch) {
    this.#launch = launch;
    this.port = launch.port;
    this.url = launch.url;
    live.add(this);
  }

  /** The id of its main process, once it has started. */
  get pid(): number | undefined {
    return this.#child?.pid;
  }

  /** Starts it, or starts it again on the same port and data. */
  async start(): Promise<this> {
    const { program, args, options, ready, folder } = this.#launch;
    const child = spawn(program, args, { ...options, cwd: folder, stdio: ['ignore', 'pipe', 'pipe'] });
    this.#child = child;
    let output = '';
    await new Promise<void>((resolve, reject) => {
      const hear = (chunk: Buffer): void => {
        output = (output + chunk).slice(-4000);
        if (ready.test(output)) resolve();
      };
      child.stdout?.on('data', hear);
      child.stderr?.on('data', hear);
      child.once('error', reject);
      child.once('close', () => reject(new Error(`${program} did not start:\n${output}`)));
    });
    return this;
  }

  /** Leaves its connections open, and silent. */
  freeze(): void {
    this.#signal('SIGSTOP');
  }

  thaw(): void {
    this.#signal('SIGCONT');
  }

  /** A crash: its data stays as the crash left it. */
  async kill(): Promise<void> {
    const child = this.#child;
    if (child === undefined || child.exitCode !== null || child.signalCode !== null) return;
    const closed = once(child, 'close');
    this.freeze();
    this.#signal('SIGKILL');
    await closed;
    this.#child = undefined;
  }

  async stop(): Promise<void> {
    await this.kill();
    this.abandon();
  }

  /** Stops it without waiting. */
  abandon(): void {
    this.#signal('SIGKILL');
    live.delete(this);
    rmSync(this.#launch.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Postgres gives each connection a process in a session of its own, so a group signal would miss them. */
  #signal(signal: NodeJS.Signals): void {
    const child = this.#child;
    if (child?.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
    if (signal === 'SIGSTOP') child.kill(signal);
    const listed = spawnSync('pgrep', ['-P', `${child.pid}`], { encoding: 'utf8' });
    if (listed.error) throw listed.error;
    const workers = listed.stdout.split('\n').filter(Boolean);
    if (workers.length > 0) spawnSync('kill', ['-s', signal.slice(3), ...workers]);
    child.kill(signal);
  }
}
