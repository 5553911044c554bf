import { type Backend, type BackendName, backendNameOf, startBackend } from './backends.js';
import { ROUND_TRIP_MS } from './distance/cases.js';
import { type DistantResult, runDistantCase } from './distance/run.js';
import { floodTable, throughputTable } from './distance/tables.js';
import type { Plan } from './options.js';
import type { Report } from './report.js';
import { runCase } from './run-case.js';
import { type SoakResult, soak } from './soak/run.js';
import { soakTable } from './soak/table.js';
import { type CaseResult, summarize } from './summary.js';
import { figuresTable, jobsTable, labelOf, targetsTable } from './tables.js';

type BackendFor = (name: BackendName) => Promise<Backend>;

const tick = (): void => void process.stderr.write('.');

async function measureAtDistance({ distantCases, distantMs }: Plan, backendFor: BackendFor): Promise<DistantResult[]> {
  const results: DistantResult[] = [];
  for (const [index, one] of distantCases.entries()) {
    process.stderr.write(`[${index + 1}/${distantCases.length}] ${one.id}\n`);
    results.push(await runDistantCase(one, await backendFor(one.backend), distantMs));
  }
  if (results.length > 0) {
    console.log(`\nWith a round trip of ${ROUND_TRIP_MS} ms:\n${floodTable(results)}\n\n${throughputTable(results)}\n`);
  }
  return results;
}

export async function measureSoak(
  minutes: number,
  backendFor: BackendFor,
): Promise<{ minutes: number; results: SoakResult[] }> {
  process.stderr.write(`Soaking for ${minutes} min `);
  const urls = { redis: (await backendFor('redis')).url, postgres: (await backendFor('postgres')).url };
  const results = await soak(minutes, urls, tick);
  console.log(`\n${soakTable(results)}`);
  return { minutes, results };
}

/** Runs a plan's cases and prints their tables. */
export async function measureCases(plan: Plan, backendFor: BackendFor): Promise<Omit<Report, 'machine'>> {
  const results: CaseResult[] = [];
  for (const [index, one] of plan.cases.entries()) {
    process.stderr.write(`[${index + 1}/${plan.cases.length}] ${one.id} `);
    const backend = await backendFor(backendNameOf(one.workloads[0]));
    const result = summarize(one, await runCase(one, backend, plan, tick));
    results.push(result);
    console.log(`\n${labelOf(result)}\n${figuresTable(result)}\n`);
  }
  const distant = await measureAtDistance(plan, backendFor);
  if (results.some(({ measures }) => measures === 'jobs')) {
    console.log(`Speed relative to a plain consume:\n${jobsTable(results)}\n`);
  }
  if (results.some(({ comparisons }) => comparisons.length > 0)) {
    console.log(
      `Medians of ${plan.rounds} interleaved rounds of ${plan.roundMs} ms, with the least and the most:\n${targetsTable(results)}`,
    );
  }
  return { rounds: plan.rounds, roundMs: plan.roundMs, results, distant };
}

/** A server starts when it is first needed, and all stop at the end. */
export async function withBackends<T>(measure: (backendFor: BackendFor) => Promise<T>): Promise<T> {
  const backends = new Map<BackendName, Backend>();
  try {
    return await measure(async (name) => {
      const backend = backends.get(name) ?? (await startBackend(name));
      backends.set(name, backend);
      return backend;
    });
  } finally {
    await Promise.all([...backends.values()].map((backend) => backend.stop()));
  }
}
