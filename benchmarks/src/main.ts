import { writeFileSync } from 'node:fs';
import { arch, availableParallelism, cpus, platform, totalmem } from 'node:os';
import { resolve } from 'node:path';
import { type Server, startPostgres, startRedis } from '@sluicegate/servers';
import { type Plan, planOf, USAGE } from './options.js';
import { runCase } from './run-case.js';
import { soak, soakTable } from './soak.js';
import { type CaseResult, summarize } from './summary.js';
import { figuresTable, labelOf, targetsTable } from './tables.js';
import type { StoreName } from './workload.js';

const servers = new Map<StoreName, Server>();
const tick = (): void => void process.stderr.write('.');

async function urlOf(store: StoreName): Promise<string> {
  if (store === 'memory') return '';
  const server =
    servers.get(store) ?? (await (store === 'redis' ? startRedis() : startPostgres('max_connections=200')));
  servers.set(store, server);
  return server.url;
}

async function measure(plan: Plan): Promise<object> {
  if (plan.soakMinutes !== undefined) {
    process.stderr.write(`Soaking for ${plan.soakMinutes} min `);
    const results = await soak(
      plan.soakMinutes,
      { redis: await urlOf('redis'), postgres: await urlOf('postgres') },
      tick,
    );
    console.log(`\n${soakTable(results)}`);
    return { minutes: plan.soakMinutes, results };
  }
  const results: CaseResult[] = [];
  for (const [index, one] of plan.cases.entries()) {
    process.stderr.write(`[${index + 1}/${plan.cases.length}] ${one.id} `);
    const result = summarize(one, await runCase(one, await urlOf(one.store), plan, tick));
    results.push(result);
    console.log(`\n${labelOf(result)}\n${figuresTable(result)}\n`);
  }
  console.log(
    `Medians of ${plan.rounds} interleaved rounds of ${plan.roundMs} ms, with the least and the most:\n${targetsTable(results)}`,
  );
  return { rounds: plan.rounds, roundMs: plan.roundMs, results };
}

let plan: Plan;
try {
  plan = planOf(process.argv.slice(2));
} catch (error) {
  console.error(`${(error as Error).message}\n${USAGE}`);
  process.exit(2);
}

if (plan.text !== undefined) console.log(plan.text);
else {
  const machine = `${availableParallelism()} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GiB, ${platform()} ${arch()}, Node ${process.version}`;
  const file = plan.json && resolve(process.env.INIT_CWD ?? '', plan.json);
  // A path that cannot be written should fail now, and not after the run.
  if (file) writeFileSync(file, '', { flag: 'a' });
  try {
    const report = { machine, ...(await measure(plan)) };
    if (file) writeFileSync(file, `${JSON.stringify(report, null, 1)}\n`);
  } finally {
    await Promise.all([...servers.values()].map((server) => server.stop()));
  }
}
