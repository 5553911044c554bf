import { expect, test } from 'vitest';
import { checkAdmissions } from './limits.js';
import type { Workload } from './workload.js';

/** Checks a round of 10,000 calls that took 100 ms. */
function checking(admits: Workload['admits'], admitted: number): () => void {
  const workload: Workload = { store: 'redis', library: 'gcra', keys: 1, inFlight: 64, admits };
  return () => checkAdmissions(workload, { calls: 10_000, admitted, value: 100_000 });
}

test('a wrong number of admissions fails the run', () => {
  expect(checking(undefined, 10_000)).not.toThrow();
  expect(checking(undefined, 9999)).toThrow(/admitted 9999 of 10000/);
  expect(checking('none', 0)).not.toThrow();
  expect(checking('none', 1)).toThrow(/admitted 1 of 10000/);
});
