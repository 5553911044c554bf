import { readClock } from '../clock.js';
import { StoreError } from '../errors.js';
import { isRecord, show } from '../input/check.js';
import { parseDuration } from '../input/time.js';
import { fixedPolicy, reporting, withFallback } from '../layers/fallback.js';
import { noteRefund } from '../layers/recent-refunds.js';
import { withRefusalCache } from '../layers/refusal-cache.js';
import { type Answerer, type StoreRequest, takesPart } from '../model/request.js';
import type { Apply, Store } from '../model/store.js';
import type { Planner } from './planner.js';
import type { BucketOptions } from './types.js';
import { noteReopened } from './waiting/wait.js';

/** How a limiter sends requests to its store and its fallback. */
export interface Binding {
  /** For a decision: if the store fails, `onStoreError` answers. */
  readonly apply: Apply;
  /** The same with the refusal cache, which is only for `consume`. */
  readonly applyCached: Apply;
  /** Applies a request to that store and no other. Its failure rejects, whatever `onStoreError` says. */
  applyTo(answerer: Answerer, request: StoreRequest): Promise<StoreRequest>;
  /** The same for a request that may end a refusal which this process has cached, or is waiting out. */
  change(answerer: Answerer, request: StoreRequest): Promise<StoreRequest>;
  /** Throws a request's failure, unless the limiter hides such failures from its callers. */
  throwUnlessHidden(error: unknown, request: StoreRequest): void;
  /** The store, and its fallback if that is a store too. */
  readonly answerers: readonly Answerer[];
  /** Whether every store behind it answers without a promise. */
  readonly synchronous: boolean;
  /** The most counts that every store behind it takes in one request. */
  readonly countsAtOnce: number;
}

type StoreChoices = Pick<BucketOptions<unknown>, 'store' | 'onStoreError' | 'cacheRefusals'>;

function isStore(value: unknown): value is Store {
  return isRecord(value) && typeof value.bind === 'function' && typeof value.synchronous === 'boolean';
}

/** Shadow limits never refuse, so their store's failure must not fail a call either. */
const hasOnlyShadows = ({ items }: StoreRequest): boolean =>
  items.some(({ terms }) => terms.isShadow) && !items.some(takesPart);

/** `report` gets each failure of a store. */
export function bind(
  { plan, hasShadows }: Planner,
  choices: StoreChoices,
  report: ((error: Error) => void) | undefined,
): Binding {
  const { store, onStoreError = 'throw', cacheRefusals } = choices;
  if (!isStore(store)) {
    // A connection string given by mistake may hold a password.
    const got = typeof store === 'string' ? 'a string' : show(store);
    throw new TypeError(
      `${plan.limiter}: store must come from memoryStore(), redisStore(), postgresStore() or createStore(), got ${got}`,
    );
  }
  const cacheMs = cacheRefusals === undefined ? 0 : parseDuration(`${plan.limiter}: cacheRefusals`, cacheRefusals, 0);
  function bindTo(one: Store): Apply {
    const apply: Apply = one.bind(plan, (request) => noteReopened(store, plan.limiter, request));
    return report === undefined ? apply : reporting(apply, report);
  }

  const fallback = fallbackFor();
  const direct = bindTo(store);

  function fallbackFor(): Apply | undefined {
    if (isStore(onStoreError)) return bindTo(onStoreError);
    if (onStoreError === 'throw') return undefined;
    if (onStoreError === 'allow' || onStoreError === 'deny') return fixedPolicy(onStoreError === 'allow', store.clock);
    throw new TypeError(
      `${plan.limiter}: onStoreError must be 'throw', 'allow', 'deny' or another store, got ${show(onStoreError)}`,
    );
  }

  function withRecovery(inner: Apply): Apply {
    const chosen = fallback === undefined ? inner : withFallback(inner, fallback);
    if (!hasShadows) return chosen;
    const lenient = withFallback(chosen, fixedPolicy(true, store.clock));
    return (request) => (hasOnlyShadows(request) ? lenient : chosen)(request);
  }

  function complete(inner: Apply): Apply {
    const apply = withRecovery(inner);
    if (plan.fewestCounts > 0) return apply;
    return (request) => {
      if (request.items.length > 0) return apply(request);
      // Every bucket is unlimited, so there is nothing to ask a store.
      request.at = readClock(store.clock);
      request.admitted = true;
      return request;
    };
  }

  const send = (answerer: Answerer, request: StoreRequest): ReturnType<Apply> =>
    request.items.length === 0 ? request : (answerer === 'store' ? direct : (fallback as Apply))(request);

  const remotes = [store, onStoreError].filter(isStore).filter((one) => !one.synchronous);
  return {
    apply: complete(direct),
    applyCached: complete(cacheMs > 0 ? withRefusalCache(direct, cacheMs, store.clock) : direct),
    applyTo: async (answerer, request) => send(answerer, request),
    async change(answerer, request) {
      noteRefund(request);
      try {
        return await send(answerer, request);
      } finally {
        noteReopened(store, plan.limiter, request);
      }
    },
    throwUnlessHidden(error, request) {
      if (!(error instanceof StoreError) || (fallback === undefined && !hasOnlyShadows(request))) throw error;
    },
    answerers: isStore(onStoreError) ? ['store', 'fallback'] : ['store'],
    synchronous: remotes.length === 0,
    countsAtOnce: Math.min(...remotes.map((one) => one.countsAtOnce)),
  };
}
