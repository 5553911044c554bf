// Fills docs/benchmarks.md, and draws its chart, from the recorded results beside it.
import { readFileSync, writeFileSync } from 'node:fs';
import { chart } from './chart.js';
import { floodTable, throughputTable } from './distance/tables.js';
import type { Report } from './report.js';
import { resultsBySection } from './sections.js';
import { soakTable } from './soak/table.js';
import { jobsTable, serverCpuTable, targetsTable } from './tables.js';

const inDocs = (name: string): URL => new URL(`../../docs/${name}`, import.meta.url);
const read = (name: string): string => readFileSync(inDocs(name), 'utf8');

const { machine, results, distant = [] }: Report = JSON.parse(read('benchmarks.json'));
const sections: Record<string, string> = {
  machine: `Machine: ${machine}.`,
  ...Object.fromEntries(resultsBySection(results).map(([name, some]) => [name, targetsTable(some)])),
  jobs: jobsTable(results),
  flood: floodTable(distant),
  throughput: throughputTable(distant),
  soak: soakTable(JSON.parse(read('soak.json')).results),
  cpu: serverCpuTable(results),
};

const page = read('benchmarks.md').replace(
  /(<!-- (\w+) -->\n).*?(<!-- end -->)/gs,
  (_, open, name, close) => `${open}${sections[name]}\n${close}`,
);
writeFileSync(inDocs('benchmarks.md'), page);
writeFileSync(inDocs('benchmarks.svg'), chart(results));
