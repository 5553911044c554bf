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
  manualClock,
  type RateOptions,
  type Rule,
  type Store,
  slidingLog,
} from '@sluicegate/core';
import { expectEqual } from './expect.js';
import { PATIENT_MS } from './replay.js';

/** Makes the store under test with this `clock`, or none. Several stores mean several connections to one state. */
export type StoreFactory = (options: { clock?: Clock }) => Store | Store[] | Promise<Store | Store[]>;

/** One test of the suite. `advice` tells a store's author what its failure means. */
export interface Check {
  readonly name: string;
  readonly advice: string;
  /** Whether the store runs on its own time instead of a manual clock. */
  readonly realTime?: boolean;
  run(trial: Trial): Promise<void>;
}

export const ALGORITHMS: readonly ((options: RateOptions) => Rule)[] = [gcra, slidingLog, fixedWindow];

/** A Monday midnight in UTC, and so the start of most windows. It is long past, which must not matter to a server. */
const START = Date.UTC(2020, 0, 6);

/** Ends a check that needs more keys at once than the store takes, once its limiter has been refused for that. */
export class RightlyRefused extends Error {}

/** A store, a clock, and a limiter name that nothing has used, so that the store need not be empty. */
export class Trial {
  readonly name: string = `conformance-${crypto.randomUUID().slice(0, 18)}`;
  readonly clock: ManualClock;
  readonly stores: readonly Store[];

  private constructor(clock: ManualClock, stores: Store[]) {
    this.clock = clock;
    this.stores = stores;
  }

  static async open(factory: StoreFactory, realTime: boolean): Promise<Trial> {
    const clock = manualClock(START);
    return new Trial(clock, [await factory(realTime ? {} : { clock })].flat());
  }

  limiter(rule: Rule | ((key: Key) => Rule), connection = 0): Limiter<Key, 'default'> {
    return createLimiter({ ...this.#connect(connection), rule });
  }

  layered<Subject, Name extends string>(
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
    throw new RightlyRefused();
  }

  /** The most keys that the store takes in one step. */
  get keysAtOnce(): number {
    const [store] = this.stores;
    return store.synchronous ? Infinity : store.countsAtOnce;
  }

  /** Limiters with different timeouts never share a batch, so even on one store their calls really race. */
  #connect(connection: number): { name: string; store: Store; timeout: number } {
    return { name: this.name, store: this.stores[connection % this.stores.length], timeout: PATIENT_MS + connection };
  }
}

/** Makes `count` calls at once, and counts those admitted. */
export async function admitted(count: number, call: (index: number) => Promise<Decision>): Promise<number> {
  const decisions = await Promise.all(Array.from({ length: count }, (_, index) => call(index)));
  return decisions.filter(({ allowed }) => allowed).length;
}

/** The wait that a denial asks for. */
export function retryAfter(decision: Decision): number | undefined {
  return decision.allowed ? undefined : decision.retryAfterMs;
}

/** Whether a block or a lock-out refused the call. */
export function isBlocked(decision: Decision): boolean {
  return !decision.allowed && decision.blocked === true;
}
