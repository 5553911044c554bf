import { expect, test } from 'vitest';
import { run } from './shell.js';

const runQuickly = (id: string): Promise<string> => run('node', ['benchmarks/dist/main.js', '--quick', '--case', id]);

test.for([
  ['memory/10k-keys', '0.95'],
  ['memory/log', '1'],
  ['express/direct', '1.3'],
  ['fastify/loopback', '0.9'],
  ['redis/http', '0.73'],
  ['postgres/lone', '0.65'],
])('the benchmark runs %s, and prints its target with a ratio', async ([id, target]) => {
  const output = await runQuickly(id);
  expect(/≥ ([\d.]+) +\| (?:met|MISSED) +\|[ |]+[\d.]+×/.exec(output)?.[1]).toBe(target);
});

test("the benchmark reports the server's CPU for a decision", async () => {
  const output = await runQuickly('redis/lone');
  expect(Number(/^\| gcra .*\| ([\d.]+) +\|$/m.exec(output)?.[1])).toBeGreaterThan(0);
});
