import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { run } from './shell.js';

const runQuickly = (id: string, ...options: string[]): Promise<string> =>
  run('node', ['benchmarks/dist/main.js', '--quick', '--case', id, ...options]);

// The SQLite cases are left out, since they would first compile better-sqlite3 for minutes.
test.for([
  ['memory/10k-keys', 'express-rate-limit'],
  ['memory/zones', 'in UTC'],
  ['redis/log', 'a sorted-set script'],
  ['redis/cluster', 'rate-limit-redis'],
  ['redis/send-command', 'rate-limit-redis'],
  ['redis/hot-slots', 'bottleneck'],
  ['postgres/lone', 'rate-limiter-flexible'],
  ['http/express', 'express-rate-limit'],
  ['http/fastify', '@fastify/rate-limit'],
  ['http/node', 'no limiter'],
  ['bytes/redis', 'rate-limit-redis'],
])('the benchmark runs %s, and compares it with %s', async ([id, peer]) => {
  expect(await runQuickly(id)).toMatch(new RegExp(`\\| [\\d.]+×.*\\n\\| ${peer} +\\| [1-9]`));
});

test("the benchmark floods a distant server, and prints the quiet callers' latency", async () => {
  expect(await runQuickly('flood/postgres-tenant')).toMatch(/a spent tenant( +\| \d+){4} of 13/);
});

test('the soak runs its slots, holds and receipts on every store', async () => {
  const output = await run('node', ['--expose-gc', 'benchmarks/dist/main.js', '--soak', '--minutes', '0.02']);
  expect(output.match(/^\| (memory|redis|postgres) +\| [1-9]/gm)).toHaveLength(3);
});

test("the benchmark reports the server's CPU for a decision", async () => {
  const output = await runQuickly('redis/lone');
  expect(Number(/^\| gcra .*\| ([\d.]+) +\|$/m.exec(output)?.[1])).toBeGreaterThan(0);
});

test('the other calls are compared with a plain consume, and added to a recorded run', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'sluicegate-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'results.json');
  await runQuickly('memory/slots', '--json', file);
  expect(await runQuickly('memory/calls', '--json', file)).toMatch(/^\| wait that fits .*\| [\d.]+×/m);
  expect(JSON.parse(readFileSync(file, 'utf8')).results).toMatchObject([
    { id: 'memory/slots' },
    { id: 'memory/calls' },
  ]);
});
