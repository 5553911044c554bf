// Fills the tables of docs/reference/benchmarks.md and the README, and draws the chart, from the recorded results.
import { readFileSync, writeFileSync } from 'node:fs';
import { cases } from './cases.js';
import { chart } from './chart.js';
import { format, table } from './markdown.js';
import { describe, type Report } from './report.js';
import { soakTable } from './soak/table.js';
import { floodTable, groupOf, lossesTable, ratiosTable } from './tables.js';

const inRepository = (path: string): URL => new URL(`../../${path}`, import.meta.url);
const read = (path: string): string => readFileSync(inRepository(path), 'utf8');

const report: Report = JSON.parse(read('docs/reference/benchmarks.json'));
const { results, floods } = report;

const HEADLINE_STORES = ['memory', 'Redis', 'Postgres', 'SQLite'];
const HEADLINES = [
  ['one bucket, 10k keys', '10k-keys'],
  ['three buckets, 10k keys', 'three'],
  ['three buckets, a shared workspace', 'workspace'],
  ['one bucket, one call at a time', 'lone'],
];

function headline(store: string, name: string): string {
  const result = results.find(({ id }) => id === `${store.toLowerCase()}/${name}`);
  return result ? `${format(result.ours[0].ratio.median)}×` : '';
}

const headlines = HEADLINES.map(([title, name]) => [title, ...HEADLINE_STORES.map((store) => headline(store, name))]);
const sections: Record<string, string> = {
  speed: table(['', ...HEADLINE_STORES], headlines),
  conditions: `The figures are from ${describe(report)}.`,
  losses: lossesTable(results),
  floods: floodTable(floods),
  soak: soakTable(JSON.parse(read('docs/reference/soak.json')).results),
};
for (const group of cases.map(groupOf)) sections[group] = ratiosTable(results.filter((one) => groupOf(one) === group));

for (const page of ['docs/reference/benchmarks.md', 'README.md']) {
  const filled = read(page).replace(/(<!-- (\w+) -->\n).*?(<!-- end -->)/gs, (whole, open, name, close) =>
    name in sections ? `${open}${sections[name]}\n${close}` : whole,
  );
  writeFileSync(inRepository(page), filled);
}
writeFileSync(inRepository('docs/reference/benchmarks.svg'), chart(results));
