import {
  type Bucket,
  type Clock,
  createLimiter,
  type Decision,
  fixedWindow,
  gcra,
  type Key,
  type Limiter,
  type ManualClock,
  type RateOptions,
  type Rule,
  type Store,
  slidingLog,
} from '@sluicegate/core';

/** Makes the store under test with this `clock`, or none. Several stores mean several connections to one state. */
export type StoreFactory = (options: { clock?: Clock }) => Store | Store[] | Promise<Store | Store[]>;

/** One test of the suite. `advice` tells a store's author what its failure means. */
export interface Check {
  readonly name: string;
  readonly advice: string;
  /** Whether the store runs on its own time instead of a manual clock. */
  readonly realTime?: boolean;
  run(harness: Harness): Promise<void>;
}

export type Algorithm = (options: RateOptions) => Rule;

export const ALGORITHMS: readonly Algorithm[] = [gcra, slidingLog, fixedWindow];
export const HOUR = 3_600_000;
export const DAY = 86_400_000;
/** Long enough that a busy test machine is never taken for an outage. */
export const TIMEOUT_MS = 30_000;

/** Makes a check of each method, under the method's name. */
export function checks(advice: string, methods: Record<string, Check['run']>): Check[] {
  return Object.entries(methods).map(([name, run]) => ({ name, advice, run }));
}

/** Like {@link checks}, but each check calls its method once for each algorithm. */
export function checksOfEachAlgorithm(
  advice: string,
  methods: Record<string, (harness: Harness, algorithm: Algorithm) => Promise<void>>,
): Check[] {
  return Object.entries(methods).map(([name, method]) => ({
    name,
    advice,
    async run(harness) {
      for (const algorithm of ALGORITHMS) await method(harness, algorithm);
    },
  }));
}

/** Ends a check that needs more keys at once than the store takes, once its limiter has been refused for that. */
export class TooManyKeys extends Error {}

/** A store, a clock, and a limiter name that nothing has used, so that the store need not be empty. */
export class Harness {
  readonly name: string = `conformance-${crypto.randomUUID().slice(0, 18)}`;
  readonly clock: ManualClock;
  readonly stores: readonly Store[];

  constructor(clock: ManualClock, stores: Store[]) {
    this.clock = clock;
    this.stores = stores;
  }

  limiter(rule: Rule | ((key: Key) => Rule), connection = 0): Limiter<Key, 'default'> {
    return createLimiter({ ...this.#connect(connection), rule });
  }

  /** The same limiter on each of four connections. */
  limiters(rule: Rule): Limiter<Key, 'default'>[] {
    return [0, 1, 2, 3].map((connection) => this.limiter(rule, connection));
  }

  withBuckets<Subject, Name extends string>(
    buckets: Record<Name, Bucket<Subject>>,
    connection = 0,
    partition?: (subject: Subject) => Key,
  ): Limiter<Subject, Name> {
    const make = () => createLimiter<Subject, Name>({ ...this.#connect(connection), buckets, partition });
    const keys = Object.keys(buckets).length;
    if (keys <= this.keysAtOnce) return make();
    let outcome = 'a limiter';
    try {
      make();
    } catch (error) {
      outcome = (error as Error).name;
    }
    expectEqual(`what asking for ${keys} keys at once gives`, outcome, 'RangeError');
    throw new TooManyKeys();
  }

  /** The most keys that the store takes in one step. */
  get keysAtOnce(): number {
    const [store] = this.stores;
    return store.synchronous ? Infinity : store.countsAtOnce;
  }

  /** Limiters with different timeouts never share a batch, so even on one store their calls really race. */
  #connect(connection: number): { name: string; store: Store; timeout: number } {
    return { name: this.name, store: this.stores[connection % this.stores.length], timeout: TIMEOUT_MS + connection };
  }
}

/** Makes `count` calls at once. */
export function atOnce<T>(count: number, call: (index: number) => Promise<T>): Promise<T[]> {
  return Promise.all(Array.from({ length: count }, (_, index) => call(index)));
}

/** Makes `count` calls at once, and counts those admitted. */
export async function admitted(count: number, call: (index: number) => Promise<Decision>): Promise<number> {
  return (await atOnce(count, call)).filter(({ allowed }) => allowed).length;
}

/** The units used in each bucket, by the bucket's name. */
export function usage({ buckets }: Decision): Record<string, number> {
  return Object.fromEntries(Object.entries(buckets).map(([name, { used }]) => [name, used]));
}

/** The wait that a denial asks for. */
export function retryAfter(decision: Decision): number | undefined {
  return decision.allowed ? undefined : decision.retryAfterMs;
}

/** Where two values first differ, in words. */
function difference(actual: unknown, expected: unknown, path: string): string | undefined {
  if (Object.is(actual, expected)) return undefined;
  if (typeof actual !== 'object' || typeof expected !== 'object' || actual === null || expected === null) {
    return `${path} is ${String(actual)}, but must be ${String(expected)}`;
  }
  for (const key of new Set([...Object.keys(expected), ...Object.keys(actual)])) {
    const found = difference(Reflect.get(actual, key), Reflect.get(expected, key), `${path}.${key}`);
    if (found) return found;
  }
  return undefined;
}

/** Throws, naming `what`, unless the two are deeply equal. */
export function expectEqual(what: string, actual: unknown, expected: unknown): void {
  const found = difference(actual, expected, what);
  if (found) throw new Error(found);
}
