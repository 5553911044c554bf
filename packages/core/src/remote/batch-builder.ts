import { fingerprintOf } from '../digests.js';
import type { Count, Route } from '../model/batch.js';
import type { Item, StoreRequest } from '../model/request.js';
import type { CallSink, Offer } from './backlog.js';
import { type Call, isDigested, type PendingBatch } from './pending-batch.js';
import type { SendWindow } from './send-window.js';

/** A receipt has only the fingerprint of its key. A false match only makes a call wait for one batch. */
const mayShareKey = (some: readonly (Item | Count)[], others: readonly Item[]): boolean =>
  others.map(fingerprintOf).some((fingerprint) => some.some((one) => fingerprintOf(one) === fingerprint));

/** Fills the batches of one flush, as far as the window has room. */
export class BatchBuilder implements CallSink {
  /** In the order to send them. */
  readonly batches: PendingBatch[] = [];
  /** A lower limit on the runs in a batch, for this flush. */
  mostRuns: number = Infinity;
  readonly #window: SendWindow;
  readonly #inFlight: readonly PendingBatch[];
  readonly #newBatch: (route: Route) => PendingBatch;
  readonly #lastByGroup = new Map<string, PendingBatch>();
  #keysKeptFor: StoreRequest | undefined;

  constructor(window: SendWindow, inFlight: readonly PendingBatch[], newBatch: (route: Route) => PendingBatch) {
    this.#window = window;
    this.#inFlight = inFlight;
    this.#newBatch = newBatch;
  }

  offer(call: Call, onlyRepeats: boolean): Offer {
    const { route, request } = call;
    const { countsAtOnce } = this.#window;
    // Where batches hold few counts, a key's calls would otherwise merge only if nothing came between them.
    let batch = countsAtOnce < Infinity ? this.#sharingKeyWith(call) : undefined;
    batch ??= this.#lastByGroup.get(route.group);
    // Receipts get batches of their own: a digest may stand for a key in the batch, and no batch may have a count twice.
    if (batch?.isDigested !== isDigested(request.items[0])) batch = undefined;
    const isFull =
      batch === undefined ||
      batch.runs.length >= Math.min(this.#window.batchSize(route), this.mostRuns) ||
      batch.wouldPass(countsAtOnce, request);
    if ((isFull || onlyRepeats) && !batch?.absorbs(request)) {
      if (onlyRepeats) return 'no room';
      // A larger batch would have taken a call that has to wait for the full one.
      const waitsForIt = route.exclusive && batch?.sharesKeyWith(request);
      const hasRoom = this.#inFlight.length + this.batches.length < this.#window.concurrency;
      if (waitsForIt || !hasRoom) this.#window.wasFull = true;
      if (!hasRoom) return 'no room';
      batch = undefined;
    }
    if (route.exclusive && this.#isBlocked(request, batch)) return 'blocked';
    (batch ?? this.#begin(route)).add(call);
    return 'taken';
  }

  keepKeysFor({ request }: Call): void {
    this.#keysKeptFor = request;
  }

  #isBlocked(request: StoreRequest, target: PendingBatch | undefined): boolean {
    for (const batch of this.#inFlight) if (this.#clashes(batch, request)) return true;
    for (const batch of this.batches) if (batch !== target && this.#clashes(batch, request)) return true;
    return this.#keysKeptFor !== undefined && mayShareKey(this.#keysKeptFor.items, request.items);
  }

  /** Digests are slow to compare with keys, so that is skipped for a server that locks its rows itself. */
  #clashes(batch: PendingBatch, request: StoreRequest): boolean {
    if (batch.isDigested === isDigested(request.items[0])) return batch.sharesKeyWith(request);
    return this.#window.countsAtOnce < Infinity && mayShareKey(batch.counts, request.items);
  }

  /** Under an exclusive route at most one batch has a key, so joining it keeps each count's calls in order. */
  #sharingKeyWith({ route, request }: Call): PendingBatch | undefined {
    if (!route.exclusive) return undefined;
    return this.batches.find((batch) => batch.route.group === route.group && batch.sharesKeyWith(request));
  }

  #begin(route: Route): PendingBatch {
    const batch = this.#newBatch(route);
    this.#lastByGroup.set(route.group, batch);
    this.batches.push(batch);
    return batch;
  }
}
