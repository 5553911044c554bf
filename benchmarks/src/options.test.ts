import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { planOf } from './options.js';
import { groupOf } from './tables.js';

const plan = (args: string) => planOf(args.split(' '));

test('cases and floods are chosen by parts of their ids', () => {
  expect(plan('--list --case s/lone --case redis-key').text).toBe('redis/lone\npostgres/lone\nflood/redis-key');
});

test('a quick run takes one peer, and compiles nothing unless it is asked to', () => {
  expect(plan('--quick').cases.filter(({ shape, peers }) => shape.store === 'sqlite' || peers.length > 1)).toEqual([]);
  expect(plan('--quick --case sqlite').cases).toHaveLength(3);
});

test('a recording goes to the docs, and keeps other cases only if some are named', () => {
  const file = expect.stringMatching(/docs.reference.benchmarks\.json$/);
  expect(plan('--record')).toMatchObject({ file, publishes: true, keepsOtherCases: false });
  expect(plan('--record --case lone --rounds 3')).toMatchObject({ file, keepsOtherCases: true, rounds: 3 });
  expect(plan('--record --soak').file).toMatch(/docs.reference.soak\.json$/);
});

test('mistakes are named', () => {
  expect(() => plan('--rounds 0')).toThrow(/got '0'/);
  expect(() => plan('--case lone --case nothing')).toThrow(/No case matches 'nothing'/);
  expect(() => plan('--record --quick')).toThrow(/too short to record/);
  expect(() => plan('--record --json a.json')).toThrow(/leave out --json/);
});

test('every case has a table on the page', () => {
  const page = readFileSync(new URL('../../docs/reference/benchmarks.md', import.meta.url), 'utf8');
  for (const one of planOf([]).cases) expect(page).toContain(`<!-- ${groupOf(one)} -->`);
});
