// A bucket serves its waiters in turns, and nobody takes room that the waiter whose turn it is needs.
//
// 1. Waiters for the same counts under the same limits form a line (line.ts). Lines take turns in a count's queue
//    (count.ts), where only the first asks the store. Room that is left over is offered down the queue.
// 2. Counts have one order: those with a key first, and then as declared. A refused line waits at one count, and keeps room
//    only in earlier counts that it has already waited for. At a count with a key it does so for a time (turn.ts).
// 3. Between processes, a count has one claim, which the longest wait gets (claim.ts). Others must leave that room.
// 4. A waiter holds up only those whose limit on the count is the same or lower.
//
// Nobody deadlocks, since room is kept only in counts that come before the one waited at. Nobody starves, since newcomers
// go behind, and a waiter that is first everywhere gathers its counts in order, with more time at each
// try. Nothing is random.
import { sharedByCopies } from '../../across-copies.js';
import { noteHandBack, noteHandBackOfAll } from '../../layers/hand-backs.js';
import type { StoreRequest } from '../../model/request.js';
import type { Store } from '../../model/store.js';
import { CALLS_SHARE_WORK } from '../../runtime.js';
import { sharedByCalls } from '../../shared-work.js';
import { upsert } from '../../upsert.js';
import type { Decision } from '../types.js';
import { Lines } from './lines.js';
import type { WaitCall } from './wait-call.js';

/** By store and then by name, since limiters of one name share their counts. */
const linesByStore = sharedByCopies('lines', new WeakMap<Store, Map<string, () => Lines>>());

/** One limiter's way to the lines that its calls wait in. */
export class Waiting {
  readonly #lines: () => Lines;

  constructor(store: Store, limiter: string) {
    const byLimiter = upsert(linesByStore, store, () => new Map());
    this.#lines = upsert(byLimiter, limiter, () => sharedByCalls(() => new Lines(store)));
  }

  wait(call: WaitCall): Decision | Promise<Decision> {
    const { request, limiter } = call;
    call.signal?.throwIfAborted();
    const lines = this.#lines();
    // With nobody to wait behind, and an answer at once, a call that fits needs no line.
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

/** For a request that has changed counts in favour of waiters: ends cached refusals on them, and wakes their queues. */
export function noteReopened(store: Store, limiter: string, request: StoreRequest): void {
  noteHandBack(request);
  wakeable(store)?.get(limiter)?.().wake(request.items);
}

/** For a store that has forgotten every count: no refusal that is cached, or slept on, holds any longer. */
export function noteCleared(store: Store): void {
  noteHandBackOfAll();
  for (const lines of wakeable(store)?.values() ?? []) lines().wakeAll();
}
