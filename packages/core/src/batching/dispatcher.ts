import type { BatchStore, Operation, Outcome, Route } from '../store.js';
import type { Call } from './flight.js';
import { Lane, type LaneContext } from './lane.js';
import { Watchdog } from './watchdog.js';

const ONLY_ROUTE: Route = { lane: '', group: '' };

/** Hands a store's calls to its lanes, under one timeout and one timer. */
export class Dispatcher {
  readonly #lanes = new Map<string, Lane>();
  readonly #context: LaneContext;

  constructor(store: BatchStore, timeoutMs: number) {
    const watchdog = new Watchdog(timeoutMs, (now) => {
      let due = Infinity;
      for (const lane of this.#lanes.values()) due = Math.min(due, lane.expire(now));
      return due;
    });
    this.#context = { store, timeoutMs, watchdog, resubmit: (call) => this.#enqueue(call) };
  }

  /** Rejects with a `StoreError`. */
  submit(operation: Operation): Promise<Outcome> {
    return new Promise((resolve, reject) => this.#enqueue({ operation, resolve, reject, busySince: undefined }));
  }

  #enqueue(call: Call): void {
    const route = this.#context.store.route?.(call.operation) ?? ONLY_ROUTE;
    let lane = this.#lanes.get(route.lane);
    if (lane === undefined) {
      lane = new Lane(this.#context);
      this.#lanes.set(route.lane, lane);
    }
    lane.add(call, route);
  }
}

const dispatchers = new WeakMap<BatchStore, Map<number, Dispatcher>>();

/** Limiters with the same store and timeout share batches, and what is known of an outage. */
export function dispatcherFor(store: BatchStore, timeoutMs: number): Dispatcher {
  const byTimeout = dispatchers.get(store) ?? new Map<number, Dispatcher>();
  const dispatcher = byTimeout.get(timeoutMs) ?? new Dispatcher(store, timeoutMs);
  dispatchers.set(store, byTimeout.set(timeoutMs, dispatcher));
  return dispatcher;
}
