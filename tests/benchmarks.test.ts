import { expect, test } from 'vitest';
import { run } from './shell.js';

test('the benchmark runs a case on each store, and prints its target with a ratio', async () => {
  const chosen = ['memory/sync', 'redis/http', 'postgres/three-one-key'].flatMap((id) => ['--case', id]);
  const output = await run('node', ['benchmarks/dist/main.js', '--quick', ...chosen]);
  expect(
    [...output.matchAll(/^\| (\w+),.*≥ ([\d.]+) +\| (?:met|MISSED) +\| [\d.]+×/gm)].map((row) => row.slice(1)),
  ).toEqual([
    ['memory', '0.5'],
    ['redis', '0.8'],
    ['postgres', '25'],
  ]);
});
