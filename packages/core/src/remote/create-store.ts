import { blankCells } from '../algorithms/algorithm.js';
import { readAll, write } from '../algorithms/compose.js';
import { algorithmOf } from '../algorithms/seal.js';
import { createBatchStore } from '../batching/batch-store.js';
import { checkClock, readClock } from '../clock.js';
import { unknownFormat } from '../errors.js';
import { checkOptions, isRecord, show } from '../input/check.js';
import {
  type Batch,
  type BatchStore,
  blankReading,
  type Item,
  type Operation,
  type Result,
  type StoreOptions,
} from '../store.js';
import { CLOCK_GRACE_MS, countIds, digestAll, indexCounts } from './counts.js';

/** A change for {@link Engine.transact} to apply. */
export interface Write {
  readonly key: string;
  /** `undefined` deletes the key. */
  readonly value: string | undefined;
  /** The value may be dropped after this many milliseconds, and not before. At least 1. */
  readonly ttlMs: number;
}

/**
 * Decides from the stored values, which come in the order of the keys. It is pure, and may be run again.
 * `now` is the store's time in epoch milliseconds; without it, or a `clock`, this process's time is used.
 */
export type Step<T> = (
  values: readonly (string | null | undefined)[],
  now?: number,
) => { readonly result: T; readonly writes: readonly Write[] };

/** All that a custom store has to do. */
export interface Engine {
  /** Atomically: reads these keys, calls `step`, applies its writes, and returns its result. Keys are sorted ASCII. */
  transact<T>(keys: readonly string[], step: Step<T>): Promise<T> | T;
}

/**
 * Makes a store out of anything that can change a few string values atomically.
 *
 * @example
 * const map = new Map<string, string>();
 * const store = createStore({
 *   transact(keys, step) {
 *     const { result, writes } = step(keys.map((key) => map.get(key)));
 *     for (const { key, value } of writes) value === undefined ? map.delete(key) : map.set(key, value);
 *     return result;
 *   },
 * });
 */
export function createStore(engine: Engine, options: StoreOptions = {}): BatchStore {
  if (!isRecord(engine) || typeof engine.transact !== 'function') {
    throw new TypeError(`createStore takes an object with transact(keys, step), got ${show(engine)}`);
  }
  checkOptions('createStore', options, ['clock']);
  const { clock } = options;
  checkClock('createStore', clock);

  async function run(batch: Batch): Promise<readonly Result[]> {
    const { counts, runs, places } = indexCounts(batch.operations);
    const digests = await Promise.all(digestAll(counts, sha256));
    const ids = countIds(counts, digests);
    const keys = ids.toSorted();
    const itemKeys = places.map((place) => ids[place]);

    const results = await engine.transact(keys, (values, storeTime) => {
      if (!Array.isArray(values) || values.length !== keys.length) {
        throw new TypeError(`step takes an array with a value, or undefined, for each of the ${keys.length} keys`);
      }
      // The callers have been told that it failed, so it must not be charged now.
      if (batch.signal.aborted) return { result: [], writes: [] };
      const now = clock || storeTime === undefined ? readClock(clock) : checkStoreTime(storeTime);
      const states = new Map(keys.map((key, index) => [key, decode(values[index])]));
      let next = 0;
      const result = runs.flatMap(({ operation, repeats }) => {
        const own = operation.items.map(() => states.get(itemKeys[next++]) as State);
        return Array.from({ length: repeats }, () => apply(operation, own, now));
      });
      return { result, writes: writesOf(states, now, clock ? CLOCK_GRACE_MS : 0) };
    });
    if (!Array.isArray(results)) throw new TypeError(`transact must return the result of step, got ${show(results)}`);
    return results;
  }

  // One batch at a time: a process that does not race itself cannot starve on a compare-and-swap.
  return createBatchStore({ batchSize: 64, concurrency: 1, run }, { clock });
}

async function sha256(text: string): Promise<string> {
  const bytes = new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text)));
  return btoa(String.fromCharCode(...bytes))
    .replaceAll('+', '-')
    .replaceAll('/', '_');
}

function checkStoreTime(now: number): number {
  if (Number.isFinite(now) && now >= 0 && now < 2 ** 52) return Math.floor(now);
  throw new TypeError(`step takes the store's time as a number of epoch milliseconds, got ${show(now)}`);
}

const FORMAT = '1:';

interface State {
  /** Empty when the count does not exist. */
  cells: number[];
  readonly at: 0;
  readable: boolean;
  /** Set once the batch has changed it. */
  expiresAt?: number;
}

function decode(value: string | null | undefined): State {
  if (value === null || value === undefined) return { cells: [], at: 0, readable: true };
  if (typeof value !== 'string') throw new TypeError(`step takes values as strings, got ${show(value)}`);
  const cells = value.slice(FORMAT.length).split(',').map(Number);
  return { cells, at: 0, readable: value.startsWith(FORMAT) && cells.every(Number.isInteger) };
}

function isReadable({ rule }: Item, state: State): boolean {
  const { width, grows } = algorithmOf(rule);
  if (state.cells.length === 0) state.cells = blankCells(width);
  return state.readable && (grows ? state.cells.length >= width : state.cells.length === width);
}

function apply(operation: Operation, states: readonly State[], now: number): Result {
  const { kind, items } = operation;
  const unreadable = items.find((item, index) => !isReadable(item, states[index]));
  if (unreadable) return unknownFormat(unreadable.series);
  const readings = items.map(blankReading);
  const admitted = readAll(operation, states, now, readings);
  if (admitted && kind !== 'peek') {
    items.forEach((item, index) => {
      const state = states[index];
      if (kind === 'reset') Object.assign(state, { cells: [], expiresAt: 0 });
      else if (item.cost !== 0) state.expiresAt = write(item, state, readings[index]);
    });
  }
  return { now, admitted, readings };
}

function writesOf(states: Map<string, State>, now: number, graceMs: number): Write[] {
  return [...states].flatMap(([key, { cells, expiresAt }]): Write[] => {
    if (expiresAt === undefined) return [];
    if (expiresAt <= now) return [{ key, value: undefined, ttlMs: 1 }];
    return [{ key, value: FORMAT + cells.join(), ttlMs: expiresAt - now + graceMs }];
  });
}
