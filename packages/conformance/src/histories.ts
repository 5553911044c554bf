import {
  type CalendarPeriod,
  concurrency,
  fixedWindow,
  gcra,
  type Rule,
  slidingLog,
  unlimited,
} from '@sluicegate/core';
import fc from 'fast-check';
import { DAY, HOUR } from './harness.js';
import {
  type Amount,
  type Amounts,
  type Caller,
  type History,
  type HistoryBucket,
  LARGEST,
  type Step,
} from './history.js';

/**
 * What a history may use beside plain counting. `debts` is more GCRA, with overlapping calls and changes of plan.
 * `zeros` is 0 in a cost record, and `zones` a change of time zone.
 */
const FEATURES = [
  'debts',
  'slots',
  'lockouts',
  'blocks',
  'charges',
  'restores',
  'bookings',
  'receipts',
  'shadows',
  'scopes',
  'zeros',
  'cycles',
  'zones',
] as const;

type Feature = (typeof FEATURES)[number];

/** Gives a choice its weight if the history has the feature, and otherwise none. */
type Weigh = (feature: Feature, weight: number) => number;

function weighted<T>(...choices: [number, fc.Arbitrary<T>][]): fc.Arbitrary<T> {
  return fc.oneof(...choices.filter(([weight]) => weight > 0).map(([weight, arbitrary]) => ({ weight, arbitrary })));
}

const three = <T>(item: fc.Arbitrary<T>): fc.Arbitrary<T[]> => fc.array(item, { minLength: 3, maxLength: 3 });
const upTo = (max: number): fc.Arbitrary<number> => fc.nat({ max });
const mostlyZero = (other: fc.Arbitrary<number>): fc.Arbitrary<number> => weighted([4, fc.constant(0)], [1, other]);
const sometimes = (weight: number): fc.Arbitrary<boolean> =>
  weighted([3, fc.constant(false)], [weight, fc.constant(true)]);
const absent = fc.constant(undefined);

const limit = weighted(
  [6, fc.integer({ min: 1, max: 12 })],
  [3, fc.constantFrom(7, 60, 997, 50_000)],
  [2, fc.constantFrom(999_999_937, 2 ** 47 + 5, LARGEST)],
);
const period = fc.constantFrom(1000, 60_000, 1, 7, 997, DAY, 30 * DAY, 730 * DAY - 1);
const zone = fc.constantFrom('UTC', 'America/New_York', 'Australia/Lord_Howe', 'America/Santiago');
/** A 31st, a leap day, a time that New York skips in March 2030, and one that is still to come. */
const anchor = fc
  .constantFrom('2019-01-31T09:30Z', '2024-02-29T17:00:00.250Z', '2028-01-10T07:30Z', '2041-03-30T12:00Z')
  .map(Date.parse);

/** Makes a bucket's rule for one plan. */
type MakeRule = (options: { limit: number; lockout: number[] | undefined }, plan: number) => Rule;

function calendars(weigh: Weigh): fc.Arbitrary<MakeRule> {
  const calendar = fc.record({
    period: weighted<CalendarPeriod>(
      [3, fc.constantFrom('day', 'week', 'month')],
      [weigh('cycles', 2), fc.constant('year')],
    ),
    start: weighted<{ offset: number } | { anchor: number }>(
      [1, fc.record({ offset: fc.constantFrom(0, 0, 9 * HOUR) })],
      [weigh('cycles', 2), fc.record({ anchor })],
    ),
    zones: weigh('zones', 1) ? three(zone) : zone.map((name) => [name, name, name]),
  });
  return calendar.map(({ period, start, zones }) => (options, plan) => {
    return fixedWindow({ ...options, ...start, period, timeZone: zones[plan] });
  });
}

function ruleMakers(weigh: Weigh): fc.Arbitrary<MakeRule> {
  const start = weighted<object>([2, fc.record({ offset: upTo(DAY) })], [weigh('cycles', 1), fc.record({ anchor })]);
  const gcras = fc.tuple(period, fc.constantFrom(1, 1, 0.3, 2.5)).map<MakeRule>(([period, share]) => (options) => {
    return gcra({ ...options, period, burst: Math.min(Math.ceil(options.limit * share), LARGEST) });
  });
  const windows = fc.tuple(period, start).map<MakeRule>(([period, start]) => (options) => {
    return fixedWindow({ ...options, ...start, period });
  });
  return weighted<MakeRule>(
    [4 + weigh('debts', 8), gcras],
    [4, period.map((period) => (options) => slidingLog({ ...options, period }))],
    [2, windows],
    [1 + weigh('cycles', 3) + weigh('zones', 4), calendars(weigh)],
    [weigh('slots', 8), period.map((lease) => (options) => concurrency({ limit: options.limit, lease }))],
  );
}

function buckets(weigh: Weigh): fc.Arbitrary<HistoryBucket> {
  const lockouts = fc.constantFrom<number[]>([3], [400, 5000], [1000, 60_000, 2 * DAY], [40 * DAY, 50 * DAY], [DAY, 2]);
  return fc
    .record({
      makeRule: ruleMakers(weigh),
      limits: three(limit),
      odd: upTo(7),
      lockout: weighted<number[] | undefined>([1, absent], [weigh('lockouts', 3), lockouts]),
      keyless: sometimes(weigh('scopes', 2)),
      global: sometimes(weigh('scopes', 3)),
      shadow: sometimes(weigh('shadows', 2)),
    })
    .map(({ makeRule, limits, odd, lockout, ...options }) => {
      const rule = (limit: number, plan: number): Rule =>
        makeRule({ limit, lockout: options.keyless ? undefined : lockout }, plan);
      const third = odd === 7 ? unlimited : rule(odd === 6 ? 0 : limits[2], 2);
      return { ...options, plans: [rule(limits[0], 0), rule(limits[1], 1), third] };
    });
}

function amounts(weightOfZero: number): fc.Arbitrary<Amount> {
  return weighted<Amount>(
    [7, fc.record({ units: fc.constantFrom(1, 1, 1, 2, 3) })],
    [7, fc.record({ sixteenths: fc.integer({ min: 1, max: 6 }) })],
    [2, fc.record({ sixteenths: fc.integer({ min: 1, max: 20 }) })],
    [weightOfZero, fc.constant({ units: 0 })],
  );
}

const step = <Do extends Step['do'], Fields>(
  name: Do,
  fields: { [Field in keyof Fields]: fc.Arbitrary<Fields[Field]> },
): fc.Arbitrary<Fields & { do: Do }> =>
  fc.record<Fields>(fields).map((values) => ({ do: name, ...(values as Fields) }));

const actualCost = weighted<Amounts>(
  [1, amounts(4)],
  [2, three(weighted<Amount | undefined>([7, amounts(4)], [1, absent]))],
);
const together = fc.boolean();
const callsAgo = fc.constantFrom(0, 0, 0, 1, 1, 2, 3, 5, -1);
const bucket = upTo(2);

const mainKeys = upTo(2).map((plan) => ({ plan, tenant: 0, keys: [0, 0, 0] }));
const pause = step('move', { ms: upTo(2), periods: fc.constantFrom(0, 0.003, 0.01, 0.05, -0.01), bucket });
const share = three(fc.record({ sixteenths: fc.integer({ min: 1, max: 5 }) }));

/** What is done with the last few decisions, in any order, and looks at the result. */
function followUps(weigh: Weigh): fc.Arbitrary<Step[]> {
  const recent = { callsAgo: upTo(3), together };
  const followUp = weighted<Step>(
    [3, step('refund', recent)],
    [3, step('settle', { ...recent, cost: actualCost })],
    [weigh('slots', 4), step('release', recent)],
    [weigh('slots', 4), step('renew', recent)],
    [3, pause],
    [4, step('peek', { caller: mainKeys, cost: share })],
  );
  return fc.array(followUp, { minLength: 4, maxLength: 8 });
}

/** One step, or a few that belong together. */
function scenarios(weigh: Weigh): fc.Arbitrary<Step[]> {
  const plan = weighted([4, fc.constant(0)], [1 + weigh('zones', 3), upTo(2)]);
  const caller = fc.record({ plan, tenant: mostlyZero(upTo(1)), keys: three(mostlyZero(upTo(1))) });
  const cost = weighted<Amounts>([1, amounts(3)], [2, three(amounts(weigh('zeros', 6)))]);
  const maxWait = fc.constantFrom(700 * DAY, 700 * DAY, 30 * DAY, 60_000, 1000, 5, 0);
  const periods = fc.constantFrom(0, 0.01, 0.05, 1 / 7, 0.25, 0.5, 1, -0.05, -0.3);
  const validFor = fc.constantFrom(7 * DAY, 700 * DAY, 1000, 2);
  const redeem = step('redeem', { receiptsAgo: mostlyZero(upTo(2)), cost: actualCost });
  const single = weighted<Step>(
    [12, step('consume', { caller, cost, together })],
    [2, step('peek', { caller, cost, together })],
    [3, step('settle', { callsAgo, cost: actualCost, together })],
    [2, step('refund', { callsAgo, together })],
    [1, step('reset', { caller, bucket, together })],
    [6, step('move', { ms: fc.integer({ min: -2, max: 3 }), periods, bucket })],
    [2, step('obey', { early: upTo(1) })],
    [weigh('slots', 3), step('release', { callsAgo, together })],
    [weigh('slots', 4), step('renew', { callsAgo, together })],
    [weigh('blocks', 2), step('block', { caller, bucket, ms: fc.constantFrom(1, 5, 500, 60_000, 2 * DAY), together })],
    [weigh('blocks', 2) + weigh('lockouts', 1), step('unblock', { caller, bucket, together })],
    [weigh('charges', 3), step('charge', { caller, cost, together })],
    [weigh('restores', 4), step('restore', { caller, cost: actualCost, together })],
    [weigh('bookings', 8), step('reserve', { caller, cost, maxWait, together })],
    [weigh('receipts', 3), step('receipt', { callsAgo, validFor })],
    [weigh('receipts', 4), redeem],
  );
  const heavy = step('consume', { caller, cost: fc.constant(Array<Amount>(3).fill({ sixteenths: 9 })) });
  const handOn = step('receipt', { callsAgo: fc.constant(-1), validFor });
  const call = fc.tuple(step('consume', { caller: mainKeys, cost: share }), pause);
  const overlapping = fc.tuple(fc.array(call, { minLength: 2, maxLength: 4 }), followUps(weigh));
  const crowd = fc.tuple(
    fc.tuple(step('consume', { caller, cost: share }), fc.constant(5)).map(repeated),
    followUps(weigh),
  );
  const afterDowngrade = weighted<Step>(
    [1, step('settle', { callsAgo: fc.constant(1), cost: share })],
    [1, step('charge', { caller: mainKeys, cost })],
  );
  return weighted<Step[]>(
    [30, fc.tuple(single, mostlyZero(upTo(4))).map(repeated)],
    [1 + weigh('debts', 3), overlapping.map((parts) => parts.flat(2))],
    [weigh('slots', 2), crowd.map((parts) => parts.flat())],
    [weigh('debts', 1), fc.tuple(mainKeys, mainKeys, pause, afterDowngrade).map(changeOfPlan)],
    [weigh('lockouts', 1), fc.tuple(heavy, fc.constantFrom(0, 0, DAY - 1, DAY)).map(twoStrikes)],
    [weigh('receipts', 2), fc.tuple(step('consume', { caller, cost }), handOn, fc.oneof(pause, redeem))],
  );
}

/** Equal calls in a row, as a hot key gets them, or the corrections of as many calls. */
function repeated([first, more]: [Step, number]): Step[] {
  if (!('together' in first || 'caller' in first)) return [first];
  const later = (index: number): Step =>
    'callsAgo' in first ? { ...first, callsAgo: first.callsAgo + index + 1 } : first;
  return [first, ...Array.from({ length: more }, (_, index) => ({ ...later(index), together: true }))];
}

/** A caller who is refused, sits out the wait and a pause, and is refused again. */
function twoStrikes([call, ms]: [Step, number]): Step[] {
  const burst = repeated([call, 2]);
  return [...burst, { do: 'obey', early: 0 }, { do: 'move', ms, periods: 0, bucket: 0 }, ...burst];
}

/** A count is charged a little under one plan and filled under another, which may leave it over the first one's limit. */
function changeOfPlan([one, other, pause, next]: [Caller, Caller, Step, Step]): Step[] {
  return [
    { do: 'consume', caller: one, cost: { units: 1 } },
    { do: 'charge', caller: other, cost: Array(3).fill({ sixteenths: 16 }) },
    pause,
    next,
    { do: 'peek', caller: one, cost: { units: 1 } },
  ];
}

/** The starts lie just before changes of daylight saving, past and to come. */
function historiesWith(features: readonly Feature[], focus?: Feature): fc.Arbitrary<History> {
  const weigh: Weigh = (feature, weight) => (feature === focus ? 6 * weight : features.includes(feature) ? weight : 0);
  return fc.record({
    start: fc.constantFrom(
      Date.UTC(2030, 2, 9, 23, 59, 59),
      Date.UTC(2019, 8, 7, 12),
      Date.UTC(2030, 9, 5, 3, 7, 1, 9),
    ),
    partitioned: fc.boolean(),
    buckets: fc.array(buckets(weigh), { minLength: 1, maxLength: 3 }),
    steps: fc
      .array(scenarios(weigh), { minLength: 1, maxLength: focus ? 17 : 28, size: 'max' })
      .map((all) => all.flat()),
  });
}

/** Random traffic over a random mix of rules and features. Some histories focus on states that take many steps to reach. */
export const histories: fc.Arbitrary<History> = fc.noBias(
  weighted(
    [1, historiesWith([])],
    [5, fc.subarray([...FEATURES]).chain(historiesWith)],
    [2, historiesWith(['charges', 'restores', 'bookings', 'blocks', 'receipts'], 'debts')],
    [2, historiesWith(['shadows'], 'slots')],
  ),
);
