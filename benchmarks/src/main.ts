import { readFileSync, writeFileSync } from 'node:fs';
import { arch, availableParallelism, cpus, platform, totalmem } from 'node:os';
import { measureCases, measureSoak, withBackends } from './measure.js';
import { type Plan, planOf, USAGE } from './options.js';
import { checkSameConditions, merge, type Report } from './report.js';

/** The report that this run adds to, if any. A file that will not do fails now, and not after the run. */
function openReport(file: string, plan: Plan, machine: string): Report | undefined {
  writeFileSync(file, '', { flag: 'a' });
  const text = plan.keepsOtherCases ? readFileSync(file, 'utf8') : '';
  if (text === '') return undefined;
  const recorded: Report = JSON.parse(text);
  checkSameConditions(recorded, { ...plan, machine });
  return recorded;
}

const machine = `${availableParallelism()} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GiB, ${platform()} ${arch()}, Node ${process.version}`;
let plan: Plan;
let recorded: Report | undefined;
try {
  plan = planOf(process.argv.slice(2));
  if (plan.file && plan.text === undefined) recorded = openReport(plan.file, plan, machine);
} catch (error) {
  console.error(`${(error as Error).message}\n${USAGE}`);
  process.exit(2);
}

if (plan.text !== undefined) console.log(plan.text);
else {
  const report = await withBackends(async (backendFor) => {
    if (plan.soakMinutes !== undefined) return { machine, ...(await measureSoak(plan.soakMinutes, backendFor)) };
    const fresh = { machine, ...(await measureCases(plan, backendFor)) };
    return recorded ? merge(recorded, fresh) : fresh;
  });
  if (plan.file) writeFileSync(plan.file, `${JSON.stringify(report, null, 1)}\n`);
  if (plan.publishes) await import('./publish.js');
}
