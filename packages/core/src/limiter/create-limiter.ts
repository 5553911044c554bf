import { checkCallback, checkOptions, isRecord, show } from '../input/check.js';
import { parseDuration } from '../input/duration.js';
import type { Store, SyncStore } from '../store.js';
import { Gate, type GateContext } from './gate.js';
import { callHook } from './hooks.js';
import { IMMEDIATE } from './immediate.js';
import { Planner } from './planner.js';
import { Receipt } from './receipt.js';
import type {
  BucketOptions,
  CallOptions,
  Decision,
  Key,
  Limiter,
  OnStoreError,
  RuleOptions,
  SyncLimiter,
} from './types.js';
import { waitInLine, wakeLine } from './waiting.js';

/** A limiter has `consumeSync` when its store, and its fallback if any, are synchronous. */
export type LimiterOn<Stores extends OnStoreError, Subject, Name extends string> = [Stores] extends [SyncStore | string]
  ? SyncLimiter<Subject, Name>
  : Limiter<Subject, Name>;

const OPTIONS = ['name', 'store', 'rule', 'buckets', 'partition', 'timeout', 'onStoreError', 'onError', 'onDecision'];
const CALL_OPTIONS = ['cost'];
const WAIT_OPTIONS = ['cost', 'maxWait', 'signal'];

/**
 * Makes a limiter with one bucket, whose key is the subject.
 *
 * @example
 * const logins = createLimiter({ name: 'login', store: memoryStore(), rule: gcra({ limit: 5, period: '1m' }) });
 * const decision = await logins.consume('user-42');
 */
export function createLimiter<
  Subject extends Key = Key,
  Main extends Store = Store,
  Fallback extends OnStoreError = 'throw',
>(options: RuleOptions<Subject, Main, Fallback>): LimiterOn<Main | Fallback, Subject, 'default'>;
/**
 * Makes a limiter with several buckets. A call charges all of them or none.
 *
 * @example
 * const api = createLimiter({
 *   name: 'api',
 *   store,
 *   buckets: {
 *     token: { key: (caller: Caller) => caller.token, rule: gcra({ limit: 60, period: '1m' }) },
 *     day: { key: (caller: Caller) => caller.workspace, rule: fixedWindow({ limit: 50_000, period: 'day' }) },
 *   },
 * });
 */
export function createLimiter<
  Subject,
  Name extends string,
  Main extends Store = Store,
  Fallback extends OnStoreError = 'throw',
>(options: BucketOptions<Subject, Name, Main, Fallback>): LimiterOn<Main | Fallback, Subject, Name>;
export function createLimiter(options: RuleOptions | BucketOptions<unknown>): SyncLimiter<unknown> {
  checkOptions('createLimiter', options, OPTIONS);
  const planner = new Planner(options);
  const { store, onError, onDecision } = options as BucketOptions<unknown>;
  checkCallback(`${planner.limiter}: onError`, onError);
  checkCallback(`${planner.limiter}: onDecision`, onDecision);
  const report = (error: Error): void => callHook(() => onError?.(error));
  const gate = openGate(planner, options, report);

  function announce(decision: Decision, subject: unknown): Decision {
    callHook(() => onDecision?.(decision, subject), report);
    return decision;
  }

  function consume(subject: unknown, call: CallOptions | undefined): Decision | Promise<Decision> {
    const answer = gate.consume(subject, call === undefined ? 1 : planner.costIn('consume', call, CALL_OPTIONS));
    return onDecision === undefined ? answer : announceSoon(answer, subject);
  }

  function announceSoon(answer: Decision | Promise<Decision>, subject: unknown): Decision | Promise<Decision> {
    return answer instanceof Promise ? answer.then((late) => announce(late, subject)) : announce(answer, subject);
  }

  async function settle(decision: unknown, actualCost: unknown): Promise<void> {
    if (!isRecord(decision) || typeof decision.allowed !== 'boolean') {
      const got = typeof decision === 'object' ? show(decision) : typeof decision;
      throw new TypeError(
        `${planner.limiter}: settle and refund take a decision that the limiter returned, got ${got}`,
      );
    }
    await Receipt.settle(decision, actualCost, gate);
  }

  const limiter: SyncLimiter<unknown> = {
    name: planner.limiter,
    bucketNames: Object.freeze([...planner.names]),
    consume(subject, call) {
      // An async function would wrap a store's promise in a second one.
      try {
        return Promise.resolve(consume(subject, call));
      } catch (error) {
        return Promise.reject(error);
      }
    },
    consumeSync(subject, call) {
      if (gate.synchronous) return consume(subject, call) as Decision;
      throw new TypeError(
        `${planner.limiter}: consumeSync needs a synchronous store such as memoryStore(); use consume`,
      );
    },
    peek: async (subject, call) =>
      gate.decide(planner.plan('peek', subject, planner.costIn('peek', call, CALL_OPTIONS))),
    async wait(subject, call) {
      const cost = planner.costIn('wait', call, WAIT_OPTIONS);
      const { maxWait, signal } = call ?? {};
      if (signal !== undefined && !(signal instanceof AbortSignal)) {
        throw new TypeError(`wait: signal must be an AbortSignal, got ${show(signal)}`);
      }
      const decision = await waitInLine(store, planner.plan('consume', subject, cost), {
        maxWaitMs: maxWait === undefined ? Infinity : parseDuration('wait: maxWait', maxWait, 0),
        signal,
        attempt: () => gate.consume(subject, cost),
        undo: (charged) => settle(charged, 0),
      });
      return announce(decision, subject);
    },
    settle,
    refund: (decision) => settle(decision, 0),
    reset: async (subject, bucketNames) => gate.reset(planner.planReset(subject, bucketNames)),
  };
  Object.defineProperty(limiter.consume, IMMEDIATE, { value: consume });
  return limiter;
}

function isStore(value: unknown): value is Store {
  return isRecord(value) && (typeof value.runSync === 'function' || typeof value.open === 'function');
}

function openGate(
  planner: Planner,
  options: RuleOptions | BucketOptions<unknown>,
  report: (error: Error) => void,
): Gate {
  const { store, timeout = 1000, onStoreError = 'throw' } = options;
  if (!isStore(store)) {
    // A connection string given by mistake may hold a password.
    const got = typeof store === 'string' ? 'a string' : show(store);
    throw new TypeError(
      `${planner.limiter}: store must come from memoryStore(), redisStore(), postgresStore() or createStore(), got ${got}`,
    );
  }
  const context: GateContext = {
    planner,
    timeoutMs: parseDuration(`${planner.limiter}: timeout`, timeout),
    absorb: onStoreError === 'throw' ? undefined : report,
    onRelease: (operation) => wakeLine(store, operation),
  };
  if (isStore(onStoreError)) return new Gate(context, store, new Gate(context, onStoreError, 'throw', true), false);
  if (['throw', 'allow', 'deny'].includes(onStoreError)) return new Gate(context, store, onStoreError, false);
  throw new TypeError(
    `${planner.limiter}: onStoreError must be 'throw', 'allow', 'deny' or another store, got ${show(onStoreError)}`,
  );
}
