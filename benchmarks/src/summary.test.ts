import { expect, test } from 'vitest';
import { type Case, cases } from './cases.js';
import { type CaseResult, summarize } from './summary.js';
import { lossesTable } from './tables.js';
import { nameOf } from './workload.js';

/** Contenders that are not named get 10 in every round. */
function resultOf(id: string, values: Record<string, number[]>): CaseResult {
  const chosen = cases.find((one) => one.id === id) as Case;
  const measured = [...chosen.ours, ...chosen.peers].map((entrant) => ({
    workload: { ...chosen.shape, ...entrant },
    rounds: (values[nameOf(entrant)] ?? [10, 10, 10]).map((value) => ({ calls: 1, admitted: 1, value })),
  }));
  return summarize(chosen, measured);
}

test('ratios are taken round by round against the fastest peer', () => {
  const speeds = { gcra: [30, 80, 20], 'rate-limiter-flexible': [10, 40, 20], 'rate-limit-redis': [50, 5, 5] };
  const { ours, peers } = resultOf('redis/10k-keys', speeds);
  expect(peers[0].name).toBe('rate-limiter-flexible');
  expect(ours[0].ratio).toEqual({ median: 2, min: 1, max: 3 });
});

test('a loss is to be slower or larger than the best of the other libraries', () => {
  const losses = lossesTable([
    resultOf('memory/10k-keys', { gcra: [5, 5, 5] }),
    resultOf('memory/calls', { 'wait that fits': [1, 1, 1] }),
    resultOf('bytes/redis', { 'rate-limit-redis': [40, 40, 40], gcra: [5, 5, 5], slidingLog: [20, 20, 20] }),
  ]);
  expect(losses.match(/[\d.]+×/g)).toEqual(['0.5×', '2×']);
});
