import { type CalendarPeriod, fixedWindow, gcra, type Rule, slidingLog, unlimited } from '@sluicegate/core';
import fc from 'fast-check';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const LARGEST = 2 ** 48 - 1;

/** A bucket's rule under each of three plans. Only the limits differ, so the plans share counts. */
export type Plans = readonly Rule[];

/** A number of units: as it is, or in sixteenths of a bucket's capacity. */
export type Amount = { readonly units: number } | { readonly sixteenths: number };

export interface Caller {
  readonly plan: number;
  readonly tenant: number;
  readonly keys: readonly number[];
}

/** `together` sends a call without waiting for the one before, so that they share a batch. */
export type Step =
  | { readonly do: 'consume' | 'peek'; readonly caller: Caller; readonly cost: Amount[]; readonly together: boolean }
  | { readonly do: 'settle'; readonly callsAgo: number; readonly cost: Amount[]; readonly together: boolean }
  | { readonly do: 'reset'; readonly caller: Caller; readonly bucket: number; readonly together: boolean }
  | { readonly do: 'move'; readonly ms: number; readonly periods: number; readonly bucket: number }
  | { readonly do: 'obey'; readonly early: number };

export interface History {
  readonly start: number;
  readonly partitioned: boolean;
  readonly buckets: readonly Plans[];
  readonly steps: readonly Step[];
}

function weighted<T>(...choices: [number, fc.Arbitrary<T>][]): fc.Arbitrary<T> {
  return fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
}

const three = <T>(item: fc.Arbitrary<T>): fc.Arbitrary<T[]> => fc.array(item, { minLength: 3, maxLength: 3 });
const upTo = (max: number): fc.Arbitrary<number> => fc.nat({ max });

const limit = weighted(
  [6, fc.integer({ min: 1, max: 12 })],
  [3, fc.constantFrom(7, 60, 997, 50_000)],
  [2, fc.constantFrom(999_999_937, 2 ** 47 + 5, LARGEST)],
);
const period = fc.constantFrom(1000, 60_000, 1, 7, 997, DAY, 30 * DAY, 730 * DAY - 1);
type Family = (limit: number) => Rule;

const family: fc.Arbitrary<Family> = weighted<Family>(
  [
    4,
    fc.tuple(period, fc.constantFrom(1, 1, 0.3, 2.5)).map(([period, share]) => (limit) => {
      return gcra({ limit, period, burst: Math.min(Math.ceil(limit * share), LARGEST) });
    }),
  ],
  [4, period.map((period) => (limit) => slidingLog({ limit, period }))],
  [
    2,
    fc.tuple(period, upTo(DAY)).map(
      ([period, offset]) =>
        (limit) =>
          fixedWindow({ limit, period, offset }),
    ),
  ],
  [
    1,
    fc
      .record({
        period: fc.constantFrom<CalendarPeriod>('day', 'week', 'month'),
        timeZone: fc.constantFrom('UTC', 'America/New_York', 'Australia/Lord_Howe', 'America/Santiago'),
        offset: fc.constantFrom(0, 0, 9 * HOUR),
      })
      .map((calendar) => (limit) => fixedWindow({ limit, ...calendar })),
  ],
);

const plans: fc.Arbitrary<Plans> = fc
  .tuple(family, three(limit), upTo(7))
  .map(([rule, [basic, second, third], odd]) => [
    rule(basic),
    rule(second),
    odd === 7 ? unlimited : rule(odd === 6 ? 0 : third),
  ]);

const mostlyZero = (other: fc.Arbitrary<number>): fc.Arbitrary<number> => weighted([4, fc.constant(0)], [1, other]);
const caller = fc.record({ plan: mostlyZero(upTo(2)), tenant: mostlyZero(upTo(1)), keys: three(mostlyZero(upTo(1))) });
const amount = weighted<Amount>(
  [4, fc.record({ units: fc.constantFrom(1, 1, 1, 0, 2, 3) })],
  [4, fc.record({ sixteenths: upTo(6) })],
  [1, fc.record({ sixteenths: upTo(20) })],
);
const together = fc.boolean();
const nothing = three(fc.constant({ units: 0 }));

const step = weighted<Step>(
  [12, fc.record({ do: fc.constant('consume'), caller, cost: three(amount), together })],
  [2, fc.record({ do: fc.constant('peek'), caller, cost: three(amount), together })],
  [5, fc.record({ do: fc.constant('settle'), callsAgo: upTo(6), cost: fc.oneof(nothing, three(amount)), together })],
  [1, fc.record({ do: fc.constant('reset'), caller, bucket: upTo(2), together })],
  [
    6,
    fc.record({
      do: fc.constant('move'),
      ms: fc.integer({ min: -2, max: 3 }),
      periods: fc.constantFrom(0, 0.01, 0.05, 1 / 7, 0.25, 0.5, 1, -0.05, -0.3),
      bucket: upTo(2),
    }),
  ],
  [2, fc.record({ do: fc.constant('obey'), early: upTo(1) })],
);

/** Equal calls in a row, as a hot key gets them. */
function withRepeats(steps: [Step, number][]): Step[] {
  return steps.flatMap(([first, more]) =>
    first.do === 'consume' ? [first, ...Array<Step>(more).fill({ ...first, together: true })] : first,
  );
}

/** Random traffic over a random mix of rules. The starts lie just before changes of daylight saving, past and to come. */
export const histories: fc.Arbitrary<History> = fc.record({
  start: fc.constantFrom(Date.UTC(2030, 2, 9, 23, 59, 59), Date.UTC(2019, 8, 7, 12), Date.UTC(2030, 9, 5, 3, 7, 1, 9)),
  partitioned: fc.boolean(),
  buckets: fc.array(plans, { minLength: 1, maxLength: 3 }),
  steps: fc.array(fc.tuple(step, mostlyZero(upTo(4))), { minLength: 1, maxLength: 60, size: 'max' }).map(withRepeats),
});

/** The units that an amount stands for under a rule. */
export function unitsOf(amount: Amount, rule: Rule): number {
  if ('units' in amount) return amount.units;
  const capacity = rule.algorithm === 'gcra' ? rule.burst : rule.limit;
  return Math.min(Math.ceil((Math.min(capacity, LARGEST) / 16) * amount.sixteenths), LARGEST);
}

/** Roughly how long a rule's period is. */
export function periodOf(rule: Rule): number {
  if (rule.algorithm === 'unlimited') return 0;
  return typeof rule.period === 'number' ? rule.period : { day: DAY, week: 7 * DAY, month: 30 * DAY }[rule.period];
}
