import { fork } from 'node:child_process';
import { once } from 'node:events';
import type { Backend } from '../backends.js';
import type { Assignment } from './callers.js';
import type { DistantCase } from './cases.js';
import { DRAIN_MS, type Figures } from './loads.js';

export interface DistantResult extends DistantCase {
  /** Null if the run was stopped for taking too long. */
  readonly figures: Figures | null;
}

/** What a process may take beyond its run, for starting and warming up. */
const SLACK_MS = 20_000;

interface Child<Answer> {
  /** Null if the process was stopped before it answered. */
  readonly answer: Promise<Answer | null>;
  stop(): Promise<unknown>;
}

function startChild<Answer>(file: string, args: readonly string[], timeout?: number): Child<Answer> {
  const child = fork(new URL(file, import.meta.url), args, { timeout, killSignal: 'SIGKILL' });
  const exited = once(child, 'exit');
  const unanswered = async (): Promise<null> => {
    await exited;
    if (child.killed) return null;
    throw new Error(`the process of ${file} died`);
  };
  return {
    answer: Promise.race([once(child, 'message').then(([answer]) => answer as Answer), unanswered()]),
    stop() {
      child.kill('SIGKILL');
      return exited;
    },
  };
}

export async function runDistantCase(distantCase: DistantCase, backend: Backend, ms: number): Promise<DistantResult> {
  const { urls } = backend;
  const relay = startChild<string[]>('relay.js', urls);
  let worker: Child<Figures> | undefined;
  try {
    const assignment: Assignment = { distantCase, ms, urls, relayUrls: (await relay.answer) ?? [] };
    worker = startChild('worker.js', [JSON.stringify(assignment)], ms + DRAIN_MS + SLACK_MS);
    return { ...distantCase, figures: await worker.answer };
  } finally {
    await Promise.all([worker?.stop(), relay.stop()]);
    await backend.empty();
  }
}
