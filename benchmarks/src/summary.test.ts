import { expect, test } from 'vitest';
import { cases } from './cases.js';
import { planOf } from './options.js';
import { checkAdmissions } from './run-case.js';
import { isMet, summarize } from './summary.js';

const tenThousand = cases.find(({ id }) => id === 'redis/10k-keys') as (typeof cases)[number];

function summaryOf(speeds: Record<string, number[]>) {
  const measured = tenThousand.workloads.map((workload) => ({
    workload,
    rounds: (speeds[`${workload.library} ${workload.tuning ?? ''}`.trim()] ?? [1, 1, 1]).map((value) => ({
      calls: 1,
      admitted: 1,
      value,
    })),
  }));
  return summarize(tenThousand, measured).comparisons[0];
}

test('ratios are taken round by round against the fastest peer, and both bound algorithms must reach the target', () => {
  const peers = { 'redis-gcra auto-pipelining': [10, 40, 20], 'rate-limit-redis': [50, 5, 5], floor: [99, 99, 99] };
  const met = summaryOf({ ...peers, gcra: [30, 80, 20], fixedWindow: [17, 68, 34] });
  expect(met).toMatchObject({
    against: 'redis-gcra, auto-pipelining',
    ratios: { gcra: { median: 2, min: 1, max: 3 } },
  });
  expect([isMet(met), isMet(summaryOf({ ...peers, gcra: [30, 80, 20], fixedWindow: [16, 64, 32] }))]).toEqual([
    true,
    false,
  ]);
});

test('a wrong number of admissions fails the run', () => {
  for (const denied of [false, true]) {
    expect(() => checkAdmissions(tenThousand.workloads[0], { calls: 10, admitted: 9, value: 1 }, denied)).toThrow(
      /admitted 9 of 10/,
    );
  }
});

test('cases are chosen by store and by id, and mistakes are named', () => {
  expect(planOf(['--store', 'postgres', '--case', 'lone']).cases.map(({ id }) => id)).toEqual([
    'postgres/lone',
    'postgres/three-lone',
  ]);
  expect(() => planOf(['--store', 'mysql'])).toThrow(/got 'mysql'/);
  expect(() => planOf(['--case', 'nothing'])).toThrow(/No case matches/);
});
