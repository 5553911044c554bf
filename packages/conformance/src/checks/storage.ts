import { fixedWindow, gcra, type Limiter, type Rule, slidingLog, systemClock } from '@sluicegate/core';
import {
  ALGORITHMS,
  type Algorithm,
  admitted,
  atOnce,
  type Check,
  checks,
  checksOfEachAlgorithm,
  expectEqual,
  type Harness,
  usage,
} from '../harness.js';

const NAMES = ['gcra', 'log', 'window'];

const LOST_WRITE = 'A write was lost. Apply every write that step returns, deletions included, before resolving.';
const TOO_SMALL =
  "The store's values are too small: a long one was refused or cut short. A sliding log is one value, and this one passes 65,535 bytes. Use a type that holds megabytes, such as MySQL's LONGTEXT in place of TEXT.";
const SHARED_VALUE =
  'Different keys share a value. Store each key whole, and compare keys byte for byte, case included.';
export const NOT_ATOMIC =
  'The store is not atomic. From reading the keys to writing them, no other transaction may touch any of them.';
const EXPIRED_EARLY =
  'State expired early, or was never written. Keep each value for the ttlMs of its latest write: milliseconds, which may pass 2^32.';

/** After a first charge of this size, each entry of a log takes 30 bytes as text. */
const HUGE_COST = 10 ** 14;
/** Enough to pass 65,535 bytes, the size of MySQL's `TEXT`. */
const LONG_LOG_ENTRIES = 2200;

const ODD_KEYS = [
  ...['a', 'A', 'a ', ' a', 'a:b', 'a|b', 'a{b}', '{a}', '}', '{}', '\0', 'a\0', '\ud800', '\ud801', '\ufffd'],
  ...['é', 'e\u0301', '💧', '__proto__', 'constructor', "'; DROP TABLE x; --", '"]', '\\', '%s', '\r\n', '1', '01'],
  ...['x'.repeat(8192), `${'x'.repeat(8191)}y`],
];

/** A bucket of each algorithm: in one limiter, or in three if the store takes fewer keys at once. */
function everyAlgorithm(harness: Harness, rule: (algorithm: Algorithm) => Rule): Limiter<string>[] {
  const buckets = ALGORITHMS.map((algorithm, index) => [NAMES[index], { key: String, rule: rule(algorithm) }] as const);
  const groups = harness.keysAtOnce < buckets.length ? buckets.map((bucket) => [bucket]) : [buckets];
  return groups.map((group) => harness.withBuckets<string, string>(Object.fromEntries(group)));
}

/** What a store's own code can get wrong. */
export const storageChecks: Check[] = [
  ...checks(LOST_WRITE, {
    async 'keeps every write'(harness) {
      for (const limiter of everyAlgorithm(harness, (algorithm) => algorithm({ limit: 200, period: '1h' }))) {
        for (let call = 1; call <= 120; call++) {
          const counts = Object.entries(usage(await limiter.consume('key')));
          for (const [name, used] of counts) expectEqual(`usage of ${name} at call ${call}`, used, call);
        }
        await limiter.reset('key', limiter.bucketNames);
        expectEqual('remaining after a reset', (await limiter.peek('key')).remaining, 200);
      }
    },
  }),
  ...checks(TOO_SMALL, {
    async 'keeps a long log whole'(harness) {
      const limiter = harness.limiter(slidingLog({ limit: 2 * HUGE_COST, period: '1h' }));
      await limiter.consume('key', { cost: HUGE_COST });
      for (let entries = 1; entries <= LONG_LOG_ENTRIES; entries++) {
        // Charges in one millisecond would share an entry.
        harness.clock.advance(1);
        const { buckets } = await limiter.consume('key').catch((cause) => {
          throw new Error(`a call on a log of ${entries} entries failed. ${cause.message}`, { cause });
        });
        expectEqual(`usage after a call on a log of ${entries} entries`, buckets.default.used, HUGE_COST + entries);
      }
      await limiter.reset('key', limiter.bucketNames);
    },
  }),
  ...checksOfEachAlgorithm(NOT_ATOMIC, {
    async 'admits exactly the limit when connections race'(harness, algorithm) {
      const limiters = harness.limiters(algorithm({ limit: 5, period: '1h' }));
      for (let round = 0; round < 10; round++) {
        const count = await admitted(200, (call) => limiters[call % 4].consume(round));
        expectEqual(`the number admitted of 200 at once, under a ${algorithm.name} limit of 5,`, count, 5);
      }
    },
  }),
  ...checks(NOT_ATOMIC, {
    async 'charges overlapping buckets all or nothing when connections race'(harness) {
      const own = { key: (user: number) => user, rule: gcra({ limit: 30, period: '1h' }) };
      const team = { key: (user: number) => user % 3, rule: slidingLog({ limit: 70, period: '1h' }) };
      const all = { key: () => 'all', rule: fixedWindow({ limit: 200, period: '1h' }) };
      // Opposite orders deadlock a store that locks keys as they come.
      const limiters = [0, 1, 2, 3].map((connection) =>
        harness.withBuckets(connection % 2 ? { own, team, all } : { all, team, own }, connection),
      );
      const passed: number[] = [];
      const work = async (worker: number): Promise<void> => {
        for (let call = 0; call < 20; call++) {
          const user = (worker + call) % 9;
          if ((await limiters[worker % 4].consume(user)).allowed) passed.push(user);
        }
      };
      await atOnce(24, work);
      expectEqual('the number admitted', passed.length, 200);
      for (let user = 0; user < 9; user++) {
        const byUser = passed.filter((other) => other === user).length;
        const byTeam = passed.filter((other) => other % 3 === user % 3).length;
        const used = usage(await limiters[0].peek(user));
        expectEqual(`usage by user ${user}`, used, { own: byUser, team: byTeam, all: 200 });
      }
    },
  }),
  ...checks(`${EXPIRED_EARLY} Pass the factory's clock option on to the store.`, {
    async 'keeps state while the clock stands still'(harness) {
      for (const limiter of everyAlgorithm(harness, (algorithm) => algorithm({ limit: 1, period: 2 }))) {
        expectEqual("the decision's time", (await limiter.consume('key')).at, harness.clock.now());
        await systemClock.sleep(50);
        const counts = Object.entries(usage(await limiter.peek('key')));
        for (const [name, used] of counts) expectEqual(`usage of ${name}`, used, 1);
      }
    },
  }),
  ...checks(SHARED_VALUE, {
    async 'keeps odd keys and partitions apart'(harness) {
      const rule = slidingLog({ limit: 1, period: '1h' });
      const single = harness.limiter(rule);
      const bucket = { key: (pair: string[]) => pair[1], rule };
      const [lower, upper] = ['a', 'A'].map((name) => harness.withBuckets({ [name]: bucket }, 0, (pair) => pair[0]));
      const pairs = [
        ...ODD_KEYS.flatMap((key) => [
          [key, 'key'],
          ['tenant', key],
        ]),
        ['a', 'b:c'],
        ['a:b', 'c'],
      ];
      for (const expected of [1, 0]) {
        const keys = await admitted(ODD_KEYS.length, (index) => single.consume(ODD_KEYS[index]));
        expectEqual('the number of odd keys admitted', keys, expected * ODD_KEYS.length);
        const partitions = await admitted(pairs.length, (index) => lower.consume(pairs[index]));
        expectEqual('the number of odd partitions admitted', partitions, expected * pairs.length);
      }
      expectEqual("usage of bucket 'A' when only 'a' was charged", (await upper.peek(pairs[0])).buckets.A.used, 0);
      expectEqual("whether the number 1 passes after the string '1'", (await single.consume(1)).allowed, false);
    },
  }),
  {
    name: 'keeps state for as long as it counts, in real time',
    advice: EXPIRED_EARLY,
    realTime: true,
    async run(harness) {
      const period = 600;
      const limiter = harness.limiter(slidingLog({ limit: 10, period }));
      const lasting = harness.limiter(gcra({ limit: 1, period: '400 days' }));
      await lasting.consume('key');
      const charges = [(await limiter.consume('key')).at];
      // Only the store's own times are compared, so a slow machine cannot fail this.
      for (let look = 1, live = 1; live > 0; look++) {
        expectEqual(`whether the store's time has passed ${period} ms after 10 s`, look < 400, true);
        await systemClock.sleep(25);
        if (look === 10) charges.push((await limiter.consume('key')).at);
        const { at, buckets } = await limiter.peek('key');
        live = charges.filter((time) => at < time + period).length;
        expectEqual(`usage ${at - charges[0]} ms into a period of ${period} ms`, buckets.default.used, live);
      }
      expectEqual('remaining in a period of 400 days', (await lasting.peek('key')).remaining, 0);
    },
  },
];
