import { checkClock } from '../clock.js';
import { checkOptions, checkWhole, isRecord, show } from '../input/check.js';
import type { BatchEngine, BatchStore, Route, StoreOptions, Submit } from '../store.js';
import type { Call } from './flight.js';
import { Lane, type LaneContext } from './lane.js';
import { Watchdog } from './watchdog.js';

const ONLY_ROUTE: Route = { lane: '', group: '' };

/**
 * Makes a store out of an engine that decides whole batches itself, as Redis and Postgres do. It adds the merging
 * of concurrent calls, the timeouts and the handling of outages. `createStore` is the easier way.
 *
 * @example
 * const store = createBatchStore({ batchSize: 32, concurrency: 4, run: (batch) => server.decide(batch.operations) });
 */
export function createBatchStore(engine: BatchEngine, options: StoreOptions = {}): BatchStore {
  if (!isRecord(engine) || typeof engine.run !== 'function') {
    throw new TypeError(`createBatchStore takes an object with run(batch), got ${show(engine)}`);
  }
  checkWhole('createBatchStore: concurrency', engine.concurrency, 1);
  checkOptions('createBatchStore', options, ['clock']);
  checkClock('createBatchStore', options.clock);
  // Limiters with the same timeout share batches, and what is known of an outage.
  const byTimeout = new Map<number, Submit>();
  return {
    clock: options.clock,
    batchSize: checkWhole('createBatchStore: batchSize', engine.batchSize, 1),
    open(timeoutMs) {
      const submit = byTimeout.get(timeoutMs) ?? dispatcher(engine, timeoutMs);
      byTimeout.set(timeoutMs, submit);
      return submit;
    },
  };
}

/** Hands calls to an engine's lanes, under one timeout and one timer. */
function dispatcher(engine: BatchEngine, timeoutMs: number): Submit {
  const lanes = new Map<string, Lane>();
  const watchdog = new Watchdog(timeoutMs, (now) => Math.min(...[...lanes.values()].map((lane) => lane.expire(now))));
  const context: LaneContext = { engine, timeoutMs, watchdog, resubmit: enqueue };

  function enqueue(call: Call): void {
    const route = engine.route?.(call.operation) ?? ONLY_ROUTE;
    let lane = lanes.get(route.lane);
    if (lane === undefined) {
      lane = new Lane(context);
      lanes.set(route.lane, lane);
    }
    lane.add(call, route);
  }

  return (operation) => new Promise((resolve, reject) => enqueue({ operation, resolve, reject, busySince: undefined }));
}
