import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import type { Case } from './cases.js';
import { empty } from './footprint.js';
import { load } from './http-load.js';
import type { Round, Workload } from './workload.js';

export interface Pace {
  readonly rounds: number;
  readonly roundMs: number;
  readonly warmUpMs: number;
}

/** A workload, and its rounds in the order that they ran. */
export interface Measured {
  readonly workload: Workload;
  readonly rounds: Round[];
}

function nextMessage<T>(child: ChildProcess, request?: number): Promise<T> {
  if (request !== undefined) child.send(request);
  return new Promise((resolve, reject) => {
    const died = (): void => reject(new Error(`a contender died: ${child.spawnargs.at(-2)}`));
    child.once('exit', died).once('message', (message) => {
      child.off('exit', died);
      resolve(message as T);
    });
  });
}

/** A fast limiter that decides wrongly has not done the job. */
export function checkAdmissions(workload: Workload, round: Round, denied: boolean): Round {
  const expected = denied ? 0 : round.calls;
  if (round.calls > 0 && round.admitted === expected) return round;
  throw new Error(`${JSON.stringify(workload)} admitted ${round.admitted} of ${round.calls} calls, not ${expected}`);
}

/** Rounds are interleaved, and start with a different contender each time, so that drift falls on all alike. */
export async function runCase(
  { store, workloads }: Case,
  url: string,
  pace: Pace,
  tick: () => void,
): Promise<Measured[]> {
  const children: ChildProcess[] = [];
  const runners: ((ms: number) => Promise<Round>)[] = [];
  const measured = workloads.map((workload): Measured => ({ workload, rounds: [] }));
  try {
    for (const { workload, rounds } of measured) {
      const child = fork(new URL('worker.js', import.meta.url), [JSON.stringify(workload), url], {
        execArgv: ['--expose-gc'],
      });
      children.push(child);
      const ready = await nextMessage<number | Round>(child);
      if (typeof ready !== 'number') checkAdmissions(workload, ready, false);
      if (workload.mode === 'bytes') {
        rounds.push(ready as Round);
        await empty(store, url);
      } else if (typeof ready === 'number') runners.push((ms) => load(ready, workload, ms));
      else runners.push((ms) => nextMessage(child, ms));
      tick();
    }
    // Round -1 only warms up.
    for (let round = -1; round < pace.rounds && runners.length > 0; round++) {
      for (let turn = 0; turn < runners.length; turn++) {
        const index = (turn + round + 1) % runners.length;
        const { workload, rounds } = measured[index];
        const result = checkAdmissions(
          workload,
          await runners[index](round < 0 ? pace.warmUpMs : pace.roundMs),
          workload.denied === true,
        );
        if (round >= 0) rounds.push(result);
      }
      tick();
    }
    return measured;
  } finally {
    await Promise.all(children.map((child) => child.exitCode === null && child.kill() && once(child, 'exit')));
    await empty(store, url);
  }
}
