import type { Clock } from './clock.js';
import type { CountingRule } from './rules.js';

/** One bucket's part in an operation. `series`, the operation's `partition` and `key` identify its count. */
export interface Item {
  readonly bucket: string;
  /** Limiter, bucket, algorithm and period as readable ASCII, such as `api|token|gcra:60000`. */
  readonly series: string;
  /** The caller's own text, often a secret. It must not leave the process undigested. */
  readonly key: string;
  readonly rule: CountingRule;
  /** The most that the count may reach. 0 refuses everything. */
  readonly capacity: number;
  /** Units to charge. In a settle, the correction: negative to hand units back. */
  readonly cost: number;
  /** In a settle, the reading's `era` at the charge that it corrects. */
  era: number;
  /** In a settle, the reading's `total` at that charge, plus its cost. */
  total: number;
}

/** One call of a limiter. A store applies it to all of its items at one instant, or to none. */
export interface Operation {
  readonly kind: 'consume' | 'peek' | 'settle' | 'reset';
  readonly limiter: string;
  /** The tenant, or `''` when the limiter has no partition. As secret as a key. */
  readonly partition: string;
  /** Whether the limiter is one bucket named `default`, so that a store may place each key on its own. */
  readonly spreads: boolean;
  readonly items: readonly Item[];
}

/** A count as it stood just before an operation. Fields of other algorithms are ignored. */
export interface Reading {
  /** Whole units in use. */
  used: number;
  /** Names what a charge would join: a GCRA debt by its start, a log entry by its time, a window by its end. */
  era: number;
  /** GCRA and log: the store's time, or that of the last charge if it is later. */
  time: number;
  /** GCRA: units charged in this era, modulo 2^52. */
  total: number;
  /** GCRA: how much of the next unit is back already, in 1/period of a unit. */
  repaid: number;
  /** GCRA: the units a period at which the debt drains. */
  rate: number;
  /** Log: the time of the newest entry. */
  newest: number;
  /** Log: when the cost does not fit, the time of the entry whose end makes room. */
  blocker: number;
}

/** What a store found. The limiter derives the decision from it. */
export interface Outcome {
  /** The store's time, in epoch milliseconds. */
  now: number;
  /** Whether every item's cost fitted. Always true for a settle or a reset. */
  admitted: boolean;
  /** One for each item, in order. */
  readonly readings: readonly Reading[];
}

/** How one operation of a batch ended. `'busy'` means that it did not run, and asks for it to be sent again. */
export type Result = Outcome | Error | 'busy';

/** Concurrent operations, to be applied in order. */
export interface Batch {
  readonly operations: readonly Operation[];
  /** Where {@link BatchEngine.route} sent them. */
  readonly route: Route;
  /** Aborts when the limiter has given up. The batch must not be applied after that. */
  readonly signal: AbortSignal;
  /** The limiter will wait at least this many more milliseconds. 0 once it has given up. */
  timeLeft(): number;
  /** Restarts the timeout, for a store that got an answer but needs another round trip. */
  renew(): void;
}

/** Keeps operations apart. */
export interface Route {
  /** Lanes queue and fail on their own, like the nodes of a cluster. */
  readonly lane: string;
  /** Only operations of one group share a batch. */
  readonly group: string;
  /** Replaces the store's `batchSize` for this group. */
  readonly batchSize?: number;
}

/** What `createBatchStore` needs to make a store. */
export interface BatchEngine {
  /** The most operations in a batch. */
  readonly batchSize: number;
  /** The most batches in flight in a lane. */
  readonly concurrency: number;
  /** Schedules a send. The later it runs, the more calls merge. Default: `queueMicrotask`. */
  defer?(send: () => void): void;
  /** Default: everything goes one way. */
  route?(operation: Operation): Route;
  /** Whether the next batch should stay queued, and go on filling, until one in flight is answered. */
  waitsFor?(next: Batch, inFlight: Batch): boolean;
  /** Resolves with one result for each operation. */
  run(batch: Batch): Promise<readonly Result[]>;
}

/** Sends one operation. Rejects with a `StoreError`. */
export type Submit = (operation: Operation) => Promise<Outcome>;

/** A store outside the process, made by `createBatchStore`. */
export interface BatchStore {
  readonly clock?: Clock | undefined;
  /** This many calls made at once are applied in order. */
  readonly batchSize: number;
  /** The way in for a limiter with this timeout. */
  open(timeoutMs: number): Submit;
}

/** A store inside the process, which makes `consumeSync` possible. */
export interface SyncStore {
  readonly clock?: Clock | undefined;
  /** Fails by throwing a `StoreError`. The outcome need only last until the next call. */
  runSync(operation: Operation): Outcome;
}

/** Where counts live. `createStore` is the short way to make one. */
export type Store = BatchStore | SyncStore;

/** The option that every store takes. */
export interface StoreOptions {
  /**
   * The time to decide by, and for `wait` to sleep on. On Redis and Postgres it replaces the server's time, which
   * ends the guarantees against skewed application servers and against late charges.
   */
  clock?: Clock | undefined;
}

/** A reading for a store to fill in. */
export function blankReading(): Reading {
  return readingOf(0);
}

function readingOf(all: number): Reading {
  return { used: all, era: all, time: all, total: all, repaid: all, rate: all, newest: all, blocker: all };
}

// Has V8 keep these fields as doubles from the start, so that they are updated in place.
readingOf(0.5);
