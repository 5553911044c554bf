// The principle: a count serves its waiters in turns, and nobody takes room that the waiter whose turn it is needs.
//
// 1. Waiters for the same counts under the same limits form a line (line.ts). The lines that need a count take turns in
//    its queue (count-queue.ts). Only the first asks the store, and room that is left over is offered down the queue.
// 2. Counts have one order: those with a key first, and then as declared. A refused line waits at one count, and keeps room
//    only in earlier counts that it has already waited for (turn.ts).
// 3. Between processes, the longest wait gets the count's one claim (claim.ts). Other processes leave room for it.
// 4. A waiter holds up only those whose limit on the count is the same or lower.
//
// Nobody deadlocks, because room is kept only in counts that come before the one waited at. Nobody starves, because
// newcomers go behind, and the first waiter collects its counts in order, keeping them longer each time. Nothing is random.
import { noteRefund, noteRefundOfAll } from '../../layers/recent-refunds.js';
import { upsert } from '../../maps.js';
import type { StoreRequest } from '../../model/request.js';
import type { Store } from '../../model/store.js';
import { CALLS_SHARE_WORK } from '../../runtime.js';
import { sharedByCalls, sharedByCopies } from '../../sharing.js';
import type { Decision } from '../types.js';
import { Lines } from './lines.js';
import type { WaitCall } from './wait-call.js';

/** By store and then by name, since limiters of one name share their counts. */
const linesByStore = sharedByCopies('lines', new WeakMap<Store, Map<string, () => Lines>>());

/** Puts one limiter's calls in their lines. */
export class Waiting {
  readonly #lines: () => Lines;

  constructor(store: Store, limiter: string) {
    const byLimiter = upsert(linesByStore, store, () => new Map());
    this.#lines = upsert(byLimiter, limiter, () => sharedByCalls(() => new Lines(store)));
  }

  wait(call: WaitCall): Decision | Promise<Decision> {
    const { request, limiter } = call;
    call.options.signal?.throwIfAborted();
    const lines = this.#lines();
    // If nobody is waiting and the store answers at once, a call that fits needs no line.
    if (!lines.isShared && lines.size === 0 && limiter.isSynchronous && (call.apply(request) as StoreRequest).admitted)
      return limiter.conclude(request);
    return lines.join(call);
  }

  /** How many calls wait, in all or for counts of this request alone. */
  count(request?: StoreRequest): number {
    return request === undefined ? this.#lines().size : this.#lines().sizeFor(request);
  }
}

/** Waking touches a waiter's timer, which on workerd only its own request may do. */
const wakeable = (store: Store): Map<string, () => Lines> | undefined =>
  CALLS_SHARE_WORK ? linesByStore.get(store) : undefined;

/** After a refund, reset or unblock: ends the cached refusals of those counts, and wakes their queues. */
export function noteReopened(store: Store, limiter: string, request: StoreRequest): void {
  noteRefund(request);
  wakeable(store)?.get(limiter)?.().wake(request.items);
}

/** The same for every count, after a store was cleared. */
export function noteCleared(store: Store): void {
  noteRefundOfAll();
  for (const lines of wakeable(store)?.values() ?? []) lines().wakeAll();
}
