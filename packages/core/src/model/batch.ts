import type { Hold } from './algorithm.js';
import type { Intent, Item, StoreRequest, Terms } from './request.js';
import type { Plan, Sha256 } from './store.js';

/** One count that a batch touches. `countNames` gives the name to store it under. */
export interface Count {
  /** The terms of the first item with this count. Other items have the same series, but may have another limit. */
  readonly terms: Terms;
  readonly partition: string;
  readonly key: string;
  /** The place of an earlier count with the same partition and key, and so the same digest. Otherwise -1. */
  readonly sameDigestAs: number;
}

/** A request, and how many equal ones it stands for. The outcome must be that of applying them one after another. */
export interface Run {
  readonly items: readonly Item[];
  readonly intent: Intent;
  /** For each item, the place of its count in the batch's `counts`. */
  readonly places: readonly number[];
  /** Always 1 for a run that marks a lease or a GCRA charge. */
  readonly repeats: number;
  /** The id of the leases that its first request takes. Each further request's is one higher. 0 if it takes none. */
  readonly firstLeaseId: number;
}

/** When a server may run a batch. All are epoch milliseconds. */
export interface Timing {
  /** The time to decide by, if the store has a `clock`. Otherwise the server reads its own. */
  readonly clock: number | undefined;
  /** The best guess at the deciding time, which `serverTerms` takes to choose calendar windows. */
  readonly expected: number;
  /** The server must run the batch from this time... */
  readonly notBefore: number;
  /** ...up to and including this one, or not at all. Both go by this machine's clock until the server has told its time. */
  readonly deadline: number;
}

/** Concurrent requests, to be applied in order. */
export interface Batch {
  /** Each count is listed once, however many runs have it. */
  readonly counts: readonly Count[];
  readonly runs: readonly Run[];
  /** Where {@link BatchEngine.route} sent them. */
  readonly route: Route;
  /** Whether the limiter has given up. The batch must not be applied after that. */
  readonly abandoned: boolean;
  /**
   * Set it for as long as nothing of the batch can have been applied, as while there is no connection. A `settle` that
   * fails in that time can be called again. Default: `false`.
   */
  isUnsent: boolean;
  /** Called when the limiter gives up. */
  onAbandon: (() => void) | undefined;
  /** Send this along, so that a batch that the limiter has given up on cannot run later. Ask just before sending. */
  timing(): Timing;
  /** The limiter will wait at least this many more milliseconds. 0 once it has given up. */
  timeLeft(): number;
  /** Restarts the timeout, for a store that got an answer but needs another round trip. */
  renew(): void;
}

/**
 * A count as it was before the batch: its fields, or `undefined` if it did not exist. The server has left out every
 * run that has an `'unreadable'` count, whose calls fail, or a `'busy'` one, whose calls are sent again.
 */
export type OldState = number[] | undefined | 'unreadable' | 'busy';

/** What a server found when it ran a batch. The limiter replays the batch on it to derive each decision. */
export interface Reply {
  /** The time that it decided by. */
  readonly now: number;
  /** One for each count. The replay changes the arrays. */
  readonly states: readonly OldState[];
  /** By place, the holds of the counts that had one. */
  readonly holds?: readonly (Hold | undefined)[] | undefined;
  /**
   * Stands in for the fields of sliding logs and slots, which may be long. For each such item of each run in turn it has
   * `used, time, newest, blocker` as the run found them. Slots add a fifth number: 1 if the item marks a lease that was
   * still held, or else 0. A run that is admitted in part is read again for the calls that are left, and each booking as
   * of its time. A `used` of 2^52 says that the count is damaged.
   */
  readonly logReadings?: readonly number[] | undefined;
}

/** The server's time lay outside the batch's {@link Timing}, and it changed nothing. The batch is sent again. */
export interface Mistimed {
  readonly now: number;
  readonly states?: undefined;
}

/** Keeps requests apart. */
export interface Route {
  /** Each queue sends and fails on its own, like the nodes of a cluster. */
  readonly queue: string;
  /** Only requests of one group share a batch. */
  readonly group: string;
  /** Replaces the store's `batchSize` for this group. */
  readonly batchSize?: number;
  /**
   * Whether a call stays queued while a batch in flight has one of its keys, for a server where it would only wait for
   * that batch's lock. Other calls go ahead.
   */
  readonly exclusive?: boolean;
}

/** What `createBatchStore` needs to make a store. */
export interface BatchEngine {
  /** The most runs in a batch. */
  readonly batchSize: number;
  /** The most counts in a batch. A call that has more is refused as bad input. Default: no limit. */
  readonly countsAtOnce?: number;
  /** The most batches that a queue has in flight. */
  readonly concurrency: number;
  /**
   * Which of the two limits rises while calls queue and the server still answers as promptly as ever, so that a
   * distant server is not held to a fixed number of calls a round trip. `'concurrency'` is only for a server
   * that runs batches in the order sent. Default: neither.
   */
  readonly grows?: 'batchSize' | 'concurrency';
  /** For the digests in receipts. Default: Web Crypto, which takes many times as long. */
  readonly sha256?: Sha256 | undefined;
  /** Schedules a send. The later it runs, the more calls merge. Default: a microtask. */
  defer?(send: () => void): void;
  /** Default: everything goes one way. */
  route?(request: StoreRequest, plan: Plan): Route;
  /** The `group` of the route for an item's count, for a server that cannot decide across groups. Default: `''`. */
  groupOf?(item: Item, plan: Plan): string;
  /**
   * Called when a queue's calls time out. `silentMs` is how long the server has been silent, or 0 if it has answered other
   * calls meanwhile. It may return the likely cause, which is added to their error.
   */
  onSilence?(queue: string, silentMs: number): CauseOfSilence | undefined;
  /**
   * Whether a call failed, for this cause, because the application has closed the client. Queued waiters then fail too,
   * and do not wait for the store to return.
   */
  isClosed?(cause: unknown): boolean;
  /** Applies the batch, in one step. `'busy'` means that nothing ran, and asks for its calls to be sent again. */
  run(batch: Batch): Promise<Reply | Mistimed | 'busy'>;
}

/** Why calls got no answer. Their error's code is `'timeout'`, unless this says that something is overloaded. */
export type CauseOfSilence = string | { readonly overloaded: string };
