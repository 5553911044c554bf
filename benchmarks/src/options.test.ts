import { expect, test } from 'vitest';
import { planOf } from './options.js';
import { nameOf } from './workload.js';

const idsOf = (args: string): string[] => planOf(args.split(' ')).cases.map(({ id }) => id);
const contendersOf = (args: string): string[] => planOf(args.split(' ')).cases[0].workloads.map(nameOf);

test('cases are chosen by store, by part of an id, or by a whole id', () => {
  expect(idsOf('--store postgres --case lone')).toEqual(['postgres/lone', 'postgres/three-lone', 'postgres.js/lone']);
  expect(idsOf('--case postgres/three')).toEqual(['postgres/three']);
});

test('contenders are chosen by algorithm and by name', () => {
  expect(contendersOf('--case redis/lone --only gcra --peer flexible')).toEqual(['gcra', 'rate-limiter-flexible']);
  expect(contendersOf('--case PGlite/10k-keys --only gcra')).toEqual(['gcra', 'gcra, on pg']);
});

test('a quick run takes one algorithm and one peer', () => {
  expect(contendersOf('--quick --case memory/10k-keys')).toEqual(['gcra', 'express-rate-limit']);
  expect(contendersOf('--quick --case memory/log-length')).toEqual(['slidingLog', 'slidingLog']);
});

test('distant cases are chosen in the same ways, and a quick run leaves them out', () => {
  const distantIdsOf = (args: string): string[] => planOf(args.split(' ')).distantCases.map(({ id }) => id);
  expect(distantIdsOf('--store redis --case far-throughput')).toEqual([
    'redis/far-throughput',
    'cluster/far-throughput',
  ]);
  expect(distantIdsOf('--only slidingLog')).toEqual([]);
  expect(distantIdsOf('--quick')).toEqual([]);
});

test('the number and length of rounds can be set', () => {
  expect(planOf(['--rounds', '3', '--round-ms', '100'])).toMatchObject({ rounds: 3, roundMs: 100 });
});

test('mistakes are named', () => {
  expect(() => planOf(['--store', 'mysql'])).toThrow(/got 'mysql'/);
  expect(() => planOf(['--only', 'leakyBucket'])).toThrow(/got 'leakyBucket'/);
  expect(() => planOf(['--rounds', '0'])).toThrow(/got '0'/);
  expect(() => planOf(['--case', 'nothing'])).toThrow(/No case matches/);
});
