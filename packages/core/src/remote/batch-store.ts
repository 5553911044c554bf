import { concurrencyAlgorithm } from '../algorithms/concurrency.js';
import { fixedWindowAlgorithm } from '../algorithms/fixed-window.js';
import { gcraAlgorithm } from '../algorithms/gcra.js';
import { slidingLogAlgorithm } from '../algorithms/sliding-log.js';
import { checkClock, readClock } from '../clock.js';
import { checkOptions, checkWhole, isRecord, show } from '../input/check.js';
import { upsert } from '../maps.js';
import type { Algorithms } from '../model/algorithm.js';
import type { BatchEngine, Route } from '../model/batch.js';
import { isSlots, type StoreRequest } from '../model/request.js';
import type { BatchStore, Plan, StoreOptions } from '../model/store.js';
import { sharedByCalls } from '../sharing.js';
import { BatchQueue, type QueueContext } from './batch-queue.js';
import { Deadlines } from './deadlines.js';
import { OrphanedSlots } from './orphaned-slots.js';
import type { Call } from './pending-batch.js';
import { SilenceTimer } from './silence-timer.js';
import { inTwoSteps } from './two-steps.js';

/** They are listed only here, so that a bundle with the memory store drops the algorithms that it does not use. */
const ALL_ALGORITHMS: Algorithms = {
  gcra: gcraAlgorithm,
  slidingLog: slidingLogAlgorithm,
  fixedWindow: fixedWindowAlgorithm,
  concurrency: concurrencyAlgorithm,
};

const ONLY_ROUTE: Route = { queue: '', group: '' };

/**
 * Makes a store out of an engine that decides whole batches itself, as Redis and Postgres do. It adds the merging
 * of concurrent calls, the timeouts and the handling of outages. `createStore` is the easier way.
 *
 * @example
 * const store = createBatchStore({ batchSize: 32, concurrency: 4, run: (batch) => server.decide(batch) });
 */
export function createBatchStore(engine: BatchEngine, options: StoreOptions = {}): BatchStore {
  if (!isRecord(engine) || typeof engine.run !== 'function') {
    throw new TypeError(`createBatchStore takes an object with run(batch), got ${show(engine)}`);
  }
  checkWhole('createBatchStore: concurrency', engine.concurrency, 1);
  if (![undefined, 'batchSize', 'concurrency'].includes(engine.grows)) {
    throw new TypeError(`createBatchStore: grows must be 'batchSize' or 'concurrency', got ${show(engine.grows)}`);
  }
  checkOptions('createBatchStore', options, ['clock']);
  const { clock } = options;
  checkClock('createBatchStore', clock);
  const countsAtOnce =
    engine.countsAtOnce === undefined ? Infinity : checkWhole('createBatchStore: countsAtOnce', engine.countsAtOnce, 1);
  const deadlinesByQueue = new Map<string, Deadlines>();
  const deadlinesOf = (queue: string): Deadlines => upsert(deadlinesByQueue, queue, () => new Deadlines(clock));
  // Limiters with the same timeout share batches, and what is known of an outage.
  const byTimeout = new Map<number, () => (call: Call) => void>();
  return {
    synchronous: false,
    clock,
    batchSize: checkWhole('createBatchStore: batchSize', engine.batchSize, 1),
    countsAtOnce,
    algorithms: ALL_ALGORITHMS,
    sha256: engine.sha256,
    takesTwoSteps: engine.groupOf !== undefined,
    isClosed: (cause) => engine.isClosed?.(cause) ?? false,
    groupOf: (item, plan) => engine.groupOf?.(item, plan) ?? '',
    bind(plan, onRefund) {
      checkKeysAtOnce(plan, plan.fewestCounts, countsAtOnce);
      const queues = upsert(byTimeout, plan.timeoutMs, () =>
        sharedByCalls(() => openQueues(engine, plan.timeoutMs, deadlinesOf)),
      );
      const send = (request: StoreRequest): Promise<StoreRequest> => {
        // A broken clock is bad input, which must not come back as the store's failure.
        if (clock !== undefined) readClock(clock);
        checkKeysAtOnce(plan, request.items.length, countsAtOnce);
        const enqueue = queues();
        let call: Call;
        const answer = new Promise<StoreRequest>((resolve, reject) => {
          call = {
            request,
            plan,
            resolve,
            reject,
            route: ONLY_ROUTE,
            leaseId: 0,
            earliestRunAt: 0,
            tick: 0,
            since: 0,
            busySince: undefined,
          };
          enqueue(call);
        });
        if (!request.items.some(isSlots)) return answer;
        return answer.catch((error) => {
          orphans.adopt(call, error);
          throw error;
        });
      };
      const orphans = new OrphanedSlots(send, onRefund);
      return engine.groupOf !== undefined && plan.partitioned ? inTwoSteps(send, onRefund) : send;
    },
  };
}

/** Returns the function that hands a call to its queue. The queues have one timeout, and so one timer. */
function openQueues(
  engine: BatchEngine,
  timeoutMs: number,
  deadlinesOf: (queue: string) => Deadlines,
): (call: Call) => void {
  const queues = new Map<string, BatchQueue>();
  const timer = new SilenceTimer(timeoutMs, (now) => Math.min(...[...queues.values()].map((one) => one.expire(now))));
  const context: QueueContext = { engine, timer, resubmit: enqueue };

  function enqueue(call: Call): void {
    const route = engine.route?.(call.request, call.plan) ?? ONLY_ROUTE;
    let queue = queues.get(route.queue);
    if (queue === undefined) {
      queue = new BatchQueue(route.queue, context, deadlinesOf(route.queue));
      queues.set(route.queue, queue);
    }
    call.route = route;
    queue.add(call);
  }

  return enqueue;
}

/** For a store that can change only a few keys at once. Too many is bad input, and so not a `StoreError`. */
function checkKeysAtOnce({ limiter }: Plan, needed: number, most: number): void {
  if (needed <= most) return;
  throw new RangeError(
    `${limiter}: a call needs ${needed} keys at once, and the store's keysPerTransaction is ${most}. Each bucket takes a key`,
  );
}
