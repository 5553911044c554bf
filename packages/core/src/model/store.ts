import type { Algorithms } from './algorithm.js';
import type { Item, StoreRequest } from './request.js';

/** A source of time. */
export interface Clock {
  /** Milliseconds since the Unix epoch. */
  now(): number;
  /** Resolves after `ms`, or rejects with the signal's reason. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

/** What a limiter tells its store, once. */
export interface Plan {
  readonly limiter: string;
  /** Their names, in the order declared. */
  readonly buckets: readonly string[];
  /** No call that consumes has fewer counts. One has more if a rule's function gives it some. */
  readonly fewestCounts: number;
  readonly partitioned: boolean;
  /** How long a call may wait for a silent store. */
  readonly timeoutMs: number;
}

/** The SHA-256 of a text's UTF-8, in base64url. */
export type Sha256 = (text: string) => string;

/** Applies a request, and gives it back with the answer filled in. A store's failure is a `StoreError`. */
export type Apply = (request: StoreRequest) => StoreRequest | Promise<StoreRequest>;

/** What settling needs to know of a charge. */
export interface Estimate {
  /** Those that charged a rate bucket. */
  readonly items: readonly Item[];
  /** The buckets that a cost record gave 0. */
  readonly leftOut: readonly string[];
  /** Whether a cost record was spread over several rate buckets, so that one number cannot correct it. */
  readonly needsNames: boolean;
}

/** A receipt of a store inside the process. */
export interface KeptReceipt {
  readonly name: string;
  readonly limiter: string;
  readonly estimate: Estimate;
  readonly expiresAt: number;
}

/** Where a store inside the process keeps its receipts. */
export interface Receipts {
  /** Throws a `StoreError` if there is no room. */
  add(receipt: KeptReceipt, now: number): void;
  /** It may give one that has expired. */
  get(name: string): KeptReceipt | undefined;
  delete(receipt: KeptReceipt): void;
}

/** A store inside the process, which makes `consumeSync` and `allowSync` possible. */
export interface SyncStore {
  readonly synchronous: true;
  readonly clock?: Clock | undefined;
  /** Default: the limiter keeps them beside the store, until they expire. */
  readonly receipts?: Receipts;
  bind(plan: Plan): (request: StoreRequest) => StoreRequest;
}

/** A store outside the process, made by `createBatchStore`. */
export interface BatchStore {
  readonly synchronous: false;
  readonly clock?: Clock | undefined;
  /** This many calls made at once are applied in order. */
  readonly batchSize: number;
  /** The most counts that a call may have. */
  readonly countsAtOnce: number;
  /** All of them, since a receipt from another process may name any. */
  readonly algorithms: Algorithms;
  readonly sha256: Sha256 | undefined;
  /** Whether global buckets beside partitioned ones are decided in a second step, as on Redis Cluster. */
  readonly takesTwoSteps: boolean;
  /** `onRefund` gets the refunds that the store makes by itself: between those two steps, and for slots of failed calls. */
  bind(plan: Plan, onRefund?: (refunds: StoreRequest) => void): (request: StoreRequest) => Promise<StoreRequest>;
  /** See `BatchEngine.isClosed`. */
  isClosed(cause: unknown): boolean;
  /** The group that an item's count belongs to. A receipt keeps it, since it cannot keep the key. */
  groupOf(item: Item, plan: Plan): string;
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
