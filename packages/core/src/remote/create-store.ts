import { checkClock, readClock } from '../clock.js';
import { countNames, countNamesAsync } from '../digests.js';
import { checkOptions, checkWhole, isRecord, show } from '../input/check.js';
import type { Batch, Reply, Route } from '../model/batch.js';
import { followUp, newRequest } from '../model/request.js';
import type { BatchStore, Sha256, StoreOptions } from '../model/store.js';
import { createBatchStore } from './batch-store.js';
import { CLOCK_GRACE_MS } from './deadlines.js';
import { Replay } from './replay.js';
import { readValue, writeValue } from './stored-states.js';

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
  /**
   * Atomically: reads these keys, calls `step`, applies its writes, and returns its result. Keys are sorted ASCII.
   * `createStore` always passes `timeLeft`: how many more milliseconds the limiter will wait, and 0 once it has given up.
   */
  transact<T>(keys: readonly string[], step: Step<T>, timeLeft?: () => number): Promise<T> | T;
  /**
   * Whether `transact` threw this because the application has closed its client. Queued waiters then fail too, and do
   * not wait for the store to return.
   */
  isClosed?(cause: unknown): boolean;
  /** SHA-256 in base64url, for a runtime that has it without a promise. Default: Web Crypto, which is slower. */
  readonly sha256?: Sha256 | undefined;
}

/** Options of {@link createStore}. */
export interface CreateStoreOptions extends StoreOptions {
  /**
   * The most keys that `transact` is handed. With it, transactions on different keys run side by side, and a call that
   * needs more keys is a `RangeError`. Default: any number of keys, and one transaction at a time.
   */
  keysPerTransaction?: number | undefined;
}

const BATCH_SIZE = 64;
const SIDE_BY_SIDE = 64;
const EXCLUSIVE: Route = { queue: '', group: '', exclusive: true };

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
export function createStore(engine: Engine, options: CreateStoreOptions = {}): BatchStore {
  if (!isRecord(engine) || typeof engine.transact !== 'function') {
    throw new TypeError(`createStore takes an object with transact(keys, step), got ${show(engine)}`);
  }
  checkOptions('createStore', options, ['clock', 'keysPerTransaction']);
  const { clock, keysPerTransaction } = options;
  const { sha256 } = engine;
  checkClock('createStore', clock);

  async function run(batch: Batch): Promise<Reply> {
    batch.isUnsent = true;
    const names = sha256 ? countNames(batch.counts, sha256) : await countNamesAsync(batch.counts);
    const keys = names.toSorted();

    const step: Step<Reply> = (values, storeTime) => {
      if (!Array.isArray(values) || values.length !== keys.length) {
        throw new TypeError(`step takes an array with a value, or undefined, for each of the ${keys.length} keys`);
      }
      const now = clock || storeTime === undefined ? readClock(clock) : checkStoreTime(storeTime);
      const byKey = new Map(keys.map((key, index) => [key, values[index]]));
      const found = names.map((name, place) => readValue(byKey.get(name), batch.counts[place].terms));
      const result = { now, states: found.map(([state]) => state), holds: found.map(([, hold]) => hold) };
      // The callers have been told that it failed, so it must not be charged now.
      const writes = batch.abandoned ? [] : writesOf(batch, result, names, clock ? CLOCK_GRACE_MS : 0);
      if (writes.length > 0) batch.isUnsent = false;
      return { result, writes };
    };
    const reply = await engine.transact(keys, step, () => batch.timeLeft());
    if (!Array.isArray(reply?.states))
      throw new TypeError(`transact must return the result of step, got ${show(reply)}`);
    return reply;
  }

  const isClosed = (cause: unknown): boolean => engine.isClosed?.(cause) ?? false;
  const common = { batchSize: BATCH_SIZE, isClosed, sha256, run };
  // A key is in one batch at a time: a process that does not race itself cannot starve on a compare-and-swap.
  if (keysPerTransaction === undefined) return createBatchStore({ ...common, concurrency: 1 }, { clock });
  const countsAtOnce = checkWhole('createStore: keysPerTransaction', keysPerTransaction, 1);
  return createBatchStore({ ...common, concurrency: SIDE_BY_SIDE, countsAtOnce, route: () => EXCLUSIVE }, { clock });
}

function checkStoreTime(now: number): number {
  if (Number.isFinite(now) && now >= 0 && now < 2 ** 52) return Math.floor(now);
  throw new TypeError(`step takes the store's time as a number of epoch milliseconds, got ${show(now)}`);
}

/** Works on copies, since a step may run again and only the one that commits may answer the callers. */
function writesOf(batch: Batch, { now, states, holds }: Reply, names: readonly string[], graceMs: number): Write[] {
  const replay = new Replay(batch, {
    now,
    holds,
    states: states.map((state) => (Array.isArray(state) ? [...state] : state)),
  });
  for (const run of batch.runs) {
    if (replay.begin(run) >= 0) continue;
    const items = run.items.map((item) => followUp(item, item.role, item.cost));
    const request = newRequest(items, run.intent);
    for (let left = run.repeats; left > 0; left--) replay.answer(request);
  }
  const writes = replay.states.flatMap((state, place): Write[] => {
    if (typeof state === 'string' || state.expiresAt < 0) return [];
    if (state.expiresAt <= now) return [{ key: names[place], value: undefined, ttlMs: 1 }];
    return [
      {
        key: names[place],
        value: writeValue(state, batch.counts[place].terms),
        ttlMs: state.expiresAt - now + graceMs,
      },
    ];
  });
  return writes.sort((a, b) => (a.key < b.key ? -1 : 1));
}
