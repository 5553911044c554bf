import { manualClock, StoreError } from '@sluicegate/core';
import { checkOptions, checkWhole } from '@sluicegate/core/internal';
import { decisionChecks } from './checks/decisions.js';
import { featureChecks } from './checks/features.js';
import { propertyChecks } from './checks/properties.js';
import { repeatChecks } from './checks/repeats.js';
import { storageChecks } from './checks/storage.js';
import { Harness, type StoreFactory, TooManyKeys } from './harness.js';
import { randomCheck } from './replay.js';

export type { StoreFactory };

/** A Monday midnight in UTC, and so the start of most windows. It is long past, which must not matter to a server. */
const START = Date.UTC(2020, 0, 6);

/** Options of {@link testStore}. */
export interface SuiteOptions {
  /** How many random histories to play. Default: 100. */
  runs?: number | undefined;
  /** The same seed gives the same histories. Default: 1. */
  seed?: number | undefined;
}

/**
 * Registers the checks that every store must pass, with any runner's `test(name, body)`.
 * Each check uses limiter names of its own, so the store need not be empty.
 *
 * @example
 * import { test } from 'node:test';
 * testStore(test, ({ clock }) => myStore({ clock }));
 */
export function testStore(
  test: (name: string, body: () => Promise<void>) => unknown,
  factory: StoreFactory,
  options: SuiteOptions = {},
): void {
  if (typeof test !== 'function' || typeof factory !== 'function') {
    throw new TypeError("testStore takes a runner's test function, and a function that makes the store");
  }
  checkOptions('testStore', options, ['runs', 'seed']);
  const random = randomCheck(checkWhole('runs', options.runs ?? 100, 1), checkWhole('seed', options.seed ?? 1));
  const checks = [...storageChecks, ...decisionChecks, ...featureChecks, ...repeatChecks, ...propertyChecks, random];
  for (const { name, advice, realTime = false, run } of checks) {
    test(name, async () => {
      const clock = manualClock(START);
      const harness = new Harness(clock, [await factory(realTime ? {} : { clock })].flat());
      try {
        await run(harness);
      } catch (cause) {
        if (cause instanceof TooManyKeys) return;
        if (cause instanceof StoreError || !(cause instanceof Error)) throw cause;
        throw new Error(`${advice}\nFound: ${cause.message}`, { cause });
      }
    });
  }
}
