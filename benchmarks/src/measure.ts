import { type Backend, type BackendName, startBackend } from './backends.js';
import { ROUND_TRIP_MS } from './floods/cases.js';
import { type FloodResult, runFlood } from './floods/run.js';
import type { Plan } from './options.js';
import type { Report } from './report.js';
import { runCase } from './run-case.js';
import { type SoakResult, soak } from './soak/run.js';
import { soakTable } from './soak/table.js';
import { type CaseResult, summarize } from './summary.js';
import { figuresTable, floodTable, labelOf } from './tables.js';

type BackendFor = (name: BackendName) => Promise<Backend>;

const tick = (): void => void process.stderr.write('.');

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
  // A missing compiler should fail the run at its start, and not minutes into it.
  if (plan.cases.some(({ shape }) => shape.store === 'sqlite')) await backendFor('sqlite');
  console.log(`Medians of ${plan.rounds} interleaved rounds of ${plan.roundMs} ms. Ratios are to the best peer.\n`);
  const results: CaseResult[] = [];
  for (const [index, one] of plan.cases.entries()) {
    process.stderr.write(`[${index + 1}/${plan.cases.length}] ${one.id} `);
    const backend = await backendFor(one.shape.cluster ? 'cluster' : one.shape.store);
    const result = summarize(one, await runCase(one, backend, plan, tick));
    results.push(result);
    console.log(`\n${labelOf(result)}\n${figuresTable(result)}\n`);
  }
  const floods: FloodResult[] = [];
  for (const flood of plan.floods) {
    console.error(flood.id);
    floods.push(await runFlood(flood, await backendFor(flood.store), plan.floodMs));
  }
  if (floods.length > 0) console.log(`With a round trip of ${ROUND_TRIP_MS} ms:\n${floodTable(floods)}`);
  return { rounds: plan.rounds, roundMs: plan.roundMs, results, floods };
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
