import { fork } from 'node:child_process';
import { once } from 'node:events';
import { startRelay } from '@sluicegate/servers';
import type { Backend } from '../backends.js';
import { type Flood, ROUND_TRIP_MS } from './cases.js';
import type { Figures } from './load.js';

export interface FloodResult extends Flood {
  readonly quiet: Figures;
}

/** What a process may take beyond its run, for starting, warming up and its last calls. */
const SLACK_MS = 25_000;

/** The relay runs in this process, so that a busy contender cannot make it late. */
export async function runFlood(flood: Flood, backend: Backend, ms: number): Promise<FloodResult> {
  const relay = await startRelay(backend, { delayMs: ROUND_TRIP_MS / 2, keepsRequests: false });
  const args = [JSON.stringify([flood, relay.url, ms])];
  const worker = fork(new URL('worker.js', import.meta.url), args, { timeout: ms + SLACK_MS, killSignal: 'SIGKILL' });
  let quiet: Figures | undefined;
  worker.once('message', (figures: Figures) => {
    quiet = figures;
    worker.kill('SIGKILL');
  });
  await once(worker, 'exit');
  await relay.stop();
  await backend.empty();
  if (quiet === undefined) throw new Error(`the process of ${flood.id} died, or took too long`);
  return { ...flood, quiet };
}
