import { expect, test } from 'vitest';
import { run } from './shell.js';

const runQuickly = (id: string) => run('node', ['benchmarks/dist/main.js', '--quick', '--case', id]);

test("the benchmark floods a distant server, and prints the quiet callers' latency", async () => {
  const output = await runQuickly('postgres/far-spent-tenant');
  expect(output).toMatch(/a spent tenant.*\| (met|MISSED) +(\| \d[^|]*){2}\|/);
});

test('the benchmark prints the throughput of a distant server', async () => {
  const output = await runQuickly('redis/far-throughput');
  expect(output).toMatch(/5,000 in flight +\| [1-9][\d.]*k? +\| \d/);
});
