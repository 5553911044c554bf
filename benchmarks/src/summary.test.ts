import { expect, test } from 'vitest';
import type { Measured } from './run-case.js';
import { selectCases } from './selection.js';
import { type CaseResult, isMet, summarize } from './summary.js';
import { jobsTable, serverCpuTable } from './tables.js';
import { nameOf } from './workload.js';

/** Contenders that are not named make one call a second. A call costs the server 100 µs divided by the speed. */
function resultOf(id: string, speeds: Record<string, number[]>, algorithms?: string[]): CaseResult {
  const [chosen] = selectCases({ ids: [id], algorithms });
  const measured = chosen.workloads.map((workload): Measured => {
    const values = speeds[nameOf(workload)] ?? [1, 1, 1];
    return { workload, rounds: values.map((value) => ({ calls: 1, admitted: 1, value, serverCpu: 100 / value })) };
  });
  return summarize(chosen, measured);
}

const peers = { 'redis-gcra, auto-pipelining': [10, 40, 20], 'rate-limit-redis': [50, 5, 5] };

test('ratios are taken round by round against the fastest peer', () => {
  const [comparison] = resultOf('redis/10k-keys', { ...peers, gcra: [30, 80, 20] }).comparisons;
  expect(comparison.against).toBe('redis-gcra, auto-pipelining');
  expect(comparison.ratios.gcra).toEqual({ median: 2, min: 1, max: 3 });
});

test('GCRA and the fixed window must both reach a target, and the log need not', () => {
  const metWith = (fixedWindow: number[]): boolean | undefined =>
    isMet(resultOf('redis/10k-keys', { ...peers, gcra: [30, 80, 20], fixedWindow }).comparisons[0]);
  expect(metWith([20, 80, 40])).toBe(true);
  expect(metWith([19, 76, 38])).toBe(false);
  expect(isMet(resultOf('redis/10k-keys', peers, ['slidingLog']).comparisons[0])).toBeUndefined();
});

test('a driver that no peer takes is compared with the same algorithm on pg', () => {
  const [comparison] = resultOf('PGlite/10k-keys', { gcra: [1, 1, 1], 'gcra, on pg': [4, 4, 4] }).comparisons;
  expect(comparison.against).toBe('Sluicegate on pg');
  expect(comparison.ratios.gcra?.median).toBe(0.25);
});

test('each job is compared with a plain consume on its own store', () => {
  const memory = resultOf('memory/jobs', { consume: [8, 8, 8], renew: [2, 2, 2] });
  const redis = resultOf('redis/jobs', { consume: [4, 4, 4], renew: [2, 2, 2] });
  expect(jobsTable([memory, redis])).toMatch(/renew +\| 0.25× +\| 0.5× /);
});

test("the table of the server's CPU sets ours beside the peer that needs least", () => {
  const table = serverCpuTable([resultOf('redis/10k-keys', { ...peers, gcra: [50, 50, 50] })]);
  expect(table).toMatch(/one bucket \| 2 +\| 100 +\| 100 +\| 5 +\| redis-gcra, auto-pipelining/);
});
