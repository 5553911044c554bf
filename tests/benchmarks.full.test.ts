import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { run } from './shell.js';

const runQuickly = (id: string, ...options: string[]): Promise<string> =>
  run('node', ['benchmarks/dist/main.js', '--quick', '--case', id, ...options]);

test.for([
  ['memory/10k-keys', '0.95'],
  ['express/direct', '1.3'],
  ['fastify/loopback', '0.9'],
  ['redis/http', '0.73'],
  ['postgres/lone', '0.65'],
  ['redis/jobs-slots', '2'],
  ['loading/import', '2'],
])('the benchmark runs %s, and prints its target with a ratio', async ([id, target]) => {
  const output = await runQuickly(id);
  expect(/≥ ([\d.]+) +\| (?:met|MISSED) +\|[ |]+[\d.]+×/.exec(output)?.[1]).toBe(target);
});

test.for([
  ['sendCommand/10k-keys', 'rate-limit-redis'],
  ['nest/fastify', '@nestjs/throttler'],
  ['mcp/node', 'no limiter'],
  ['client/loopback', 'plain fetch'],
])('the benchmark compares %s with %s', async ([id, peer]) => {
  expect(await runQuickly(id)).toMatch(new RegExp(`\\| ${peer}[^|]*\\| [\\d.]+×`));
});

test('the soak runs its slots, holds and receipts on every store', async () => {
  const output = await run('node', ['--expose-gc', 'benchmarks/dist/main.js', '--soak', '--minutes', '0.02']);
  expect(output.match(/^\| (memory|redis|postgres) +\| [1-9]/gm)).toHaveLength(3);
});

test("the benchmark reports the server's CPU for a decision", async () => {
  const output = await runQuickly('redis/lone');
  expect(Number(/^\| gcra .*\| ([\d.]+) +\|$/m.exec(output)?.[1])).toBeGreaterThan(0);
});

test('the jobs are compared with a plain consume, and added to a recorded run', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'sluicegate-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'results.json');
  await runQuickly('memory/jobs-slots', '--json', file);
  expect(await runQuickly('memory/jobs', '--json', file)).toMatch(/^\| renew +\| [\d.]+×/m);
  expect(JSON.parse(readFileSync(file, 'utf8')).results).toMatchObject([
    { id: 'memory/jobs-slots' },
    { id: 'memory/jobs' },
  ]);
});
