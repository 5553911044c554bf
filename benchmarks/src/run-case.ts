import type { Backend } from './backends.js';
import type { Case } from './cases.js';
import { ContenderProcess } from './contender-process.js';
import type { Round, Workload } from './workload.js';

export interface Pace {
  readonly rounds: number;
  readonly roundMs: number;
  /** Default: what the workload needs. */
  readonly warmUpMs?: number;
}

/** A workload, and its rounds in the order that they ran. */
export interface Measured {
  readonly workload: Workload;
  readonly rounds: Round[];
}

/** V8 optimises code after a number of calls, so the slower the calls, the longer it takes. */
function warmUpMsFor({ store, inFlight, framework }: Workload): number {
  if (framework) return 1500;
  if (store === 'memory') return 400;
  return inFlight === 1 ? 1200 : 700;
}

async function runWithServerCpu(contender: ContenderProcess, backend: Backend, ms: number): Promise<Round> {
  const before = await backend.cpuTime();
  const round = await contender.run(ms);
  const after = await backend.cpuTime();
  if (before === undefined || after === undefined) return round;
  return { ...round, serverCpu: (after - before) / round.calls };
}

const ROUNDS_A_SERVER = 4;

/**
 * The rounds that each set of processes runs. An HTTP server keeps the speed that it settles on, which differs by a tenth
 * from one process to the next, so more rounds of the same one would only repeat its luck.
 */
export function heatsOf(workloads: readonly Workload[], rounds: number): number[][] {
  const all = Array.from({ length: rounds }, (_, round) => round);
  if (!workloads.some(({ framework }) => framework)) return [all];
  return all.filter((round) => round % ROUNDS_A_SERVER === 0).map((first) => all.slice(first, first + ROUNDS_A_SERVER));
}

/** Rounds are interleaved, and start with a different contender each time, so that drift falls on all alike. */
async function runHeat(
  measured: readonly Measured[],
  rounds: readonly number[],
  backend: Backend,
  pace: Pace,
  tick: () => void,
): Promise<void> {
  const contenders = measured.map(({ workload }) => new ContenderProcess(workload));
  try {
    await Promise.all(contenders.map((contender) => contender.start(backend.url)));
    for (const [index, contender] of contenders.entries()) {
      await contender.fill('fill');
      await contender.run(pace.warmUpMs ?? warmUpMsFor(measured[index].workload));
      tick();
    }
    for (const round of rounds) {
      for (let turn = 0; turn < contenders.length; turn++) {
        const index = (round + turn) % contenders.length;
        measured[index].rounds.push(await runWithServerCpu(contenders[index], backend, pace.roundMs));
      }
      tick();
    }
  } finally {
    await Promise.all(contenders.map((contender) => contender.stop()));
    await backend.empty();
  }
}

/** The contender has the server to itself, so that all of the growth is its own. */
async function weigh({ workload, rounds }: Measured, backend: Backend): Promise<void> {
  const contender = new ContenderProcess(workload);
  try {
    await contender.start(backend.url);
    rounds.push(await contender.fill('weigh'));
  } finally {
    await contender.stop();
    await backend.empty();
  }
}

/** Ours come first in the result, and then the peers. */
export async function runCase(chosen: Case, backend: Backend, pace: Pace, tick: () => void): Promise<Measured[]> {
  const workloads = [...chosen.ours, ...chosen.peers].map((entrant) => ({ ...chosen.shape, ...entrant }));
  const measured = workloads.map((workload): Measured => ({ workload, rounds: [] }));
  if (chosen.weighs) for (const one of measured) await weigh(one, backend);
  else for (const rounds of heatsOf(workloads, pace.rounds)) await runHeat(measured, rounds, backend, pace, tick);
  return measured;
}
