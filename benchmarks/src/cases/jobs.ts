import { JOBS, type Shape, type Workload } from '../workload.js';
import type { Case } from './case.js';

const KEYS = 1000;

/** The plain `consume` comes first, and the others are compared with it. */
function jobsOn(store: Shape['store'], inFlight: number): Case {
  const workloads = JOBS.map(
    (job): Workload => ({
      store,
      keys: KEYS,
      inFlight,
      library: 'gcra',
      job,
      admits: job === 'consume, locked out' ? 'none' : undefined,
    }),
  );
  return { id: `${store}/jobs`, title: 'the other calls', measures: 'jobs', workloads, targets: [] };
}

/** A slot is an entry of a log, so ours are reported as the log's. */
function slotsOn(store: Shape['store'], inFlight: number, tunings: Workload['tuning'][]): Case {
  const shape: Shape = { store, keys: KEYS, inFlight };
  return {
    id: `${store}/jobs-slots`,
    title: 'slots, take and release',
    measures: 'speed',
    workloads: [
      { ...shape, library: 'slidingLog', job: 'take and release a slot' },
      ...tunings.map((tuning): Workload => ({ ...shape, library: 'bottleneck', tuning })),
    ],
    targets: [{ against: ['bottleneck'], atLeast: 2, binds: ['slidingLog'] }],
  };
}

export const jobCases: Case[] = [
  // Bottleneck sets several timers for a job, so only many jobs at once keep it busy.
  slotsOn('memory', 256, [undefined]),
  slotsOn('redis', 64, ['auto-pipelining', undefined]),
  jobsOn('memory', 1),
  jobsOn('redis', 64),
  jobsOn('postgres', 64),
];
