import { callHook } from '../hooks.js';
import { checkCallback, checkOptions, isRecord, show } from '../input/check.js';
import { parseDuration } from '../input/duration.js';
import { noteHandBack } from '../layers/hand-backs.js';
import type { StoreRequest } from '../model/request.js';
import type { Store, SyncStore } from '../model/store.js';
import { bind } from './binding.js';
import { decisionOf } from './decision.js';
import { IMMEDIATE } from './immediate.js';
import { Planner } from './planner.js';
import { type Issuer, Receipt } from './receipt.js';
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
import { waitInLine, wakeLines } from './waiting/lines.js';

/** A limiter has `consumeSync` and `allowSync` when its store, and its fallback if any, are synchronous. */
export type LimiterOn<Stores extends OnStoreError, Subject, Name extends string> = [Stores] extends [SyncStore | string]
  ? SyncLimiter<Subject, Name>
  : Limiter<Subject, Name>;

const OPTIONS = [
  'name',
  'store',
  'rule',
  'buckets',
  'partition',
  'timeout',
  'onStoreError',
  'cacheRefusals',
  'onError',
  'onDecision',
];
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
  const { limiter: name, buckets: bucketNames } = planner.plan;
  const { store, onError, onDecision } = options as BucketOptions<unknown>;
  checkCallback(`${name}: onError`, onError);
  checkCallback(`${name}: onDecision`, onDecision);
  const report = (error: Error): void => callHook(() => onError?.(error));
  const { apply, applyUncached, synchronous } = bind(planner.plan, planner.alwaysCounts, options, report);
  const names = [...bucketNames];

  const issuer: Issuer = {
    checkCost: (actualCost) => planner.checkCost('actualCost', actualCost),
    async correct(correction) {
      if (correction.items.some(({ role }) => role === 'refund')) await handBack(correction);
      else if (correction.items.length > 0) await apply(correction);
    },
  };

  /** Applies a refund or a reset. A refusal that this process has cached, or is sleeping on, may no longer hold. */
  async function handBack(request: StoreRequest): Promise<void> {
    if (request.items.length === 0) return;
    noteHandBack(request);
    try {
      await apply(request);
    } finally {
      noteHandBack(request);
      wakeLines(store, request);
    }
  }

  function conclude(charge: StoreRequest): Decision {
    const decision = decisionOf(charge, names);
    if (charge.admitted && charge.answeredBy !== 'policy') new Receipt(decision, issuer, charge);
    return decision;
  }

  function decide(answer: StoreRequest | Promise<StoreRequest>): Decision | Promise<Decision> {
    return answer instanceof Promise ? answer.then(conclude) : conclude(answer);
  }

  function announce(decision: Decision, subject: unknown): Decision {
    callHook(() => onDecision?.(decision, subject), report);
    return decision;
  }

  function announceSoon(answer: Decision | Promise<Decision>, subject: unknown): Decision | Promise<Decision> {
    return answer instanceof Promise ? answer.then((late) => announce(late, subject)) : announce(answer, subject);
  }

  function consume(subject: unknown, call: CallOptions | undefined): Decision | Promise<Decision> {
    const answer = decide(apply(planner.request(subject, 'fit', planner.costOf('consume', call, CALL_OPTIONS))));
    return onDecision === undefined ? answer : announceSoon(answer, subject);
  }

  function needsSyncStore(call: string): never {
    throw new TypeError(`${name}: ${call} needs a synchronous store such as memoryStore(); use consume`);
  }

  async function settle(decision: unknown, actualCost: unknown): Promise<void> {
    if (!isRecord(decision) || typeof decision.allowed !== 'boolean') {
      const got = typeof decision === 'object' ? show(decision) : typeof decision;
      throw new TypeError(`${name}: settle and refund take a decision that the limiter returned, got ${got}`);
    }
    await Receipt.settle(decision, actualCost, issuer);
  }

  const limiter: SyncLimiter<unknown> = {
    name,
    bucketNames,
    consume(subject, call) {
      // An async function would wrap a store's promise in a second one.
      try {
        const answer = consume(subject, call);
        // Reading a field tells V8 the object's shape, so that it need not search it for a `then`.
        if ((answer as Decision).allowed === true) return Promise.resolve(answer);
        return Promise.resolve(answer);
      } catch (error) {
        return Promise.reject(error);
      }
    },
    consumeSync: (subject, call) =>
      synchronous ? (consume(subject, call) as Decision) : needsSyncStore('consumeSync'),
    allowSync(subject, call) {
      if (!synchronous) needsSyncStore('allowSync');
      const request = planner.request(subject, 'fit', planner.costOf('allowSync', call, CALL_OPTIONS));
      apply(request);
      if (onDecision !== undefined) announce(decisionOf(request, names), subject);
      return request.admitted;
    },
    peek: async (subject, call) =>
      decisionOf(await apply(planner.request(subject, 'watch', planner.costOf('peek', call, CALL_OPTIONS))), names),
    async wait(subject, call) {
      const cost = planner.costOf('wait', call, WAIT_OPTIONS);
      const { maxWait, signal } = call ?? {};
      if (signal !== undefined && !(signal instanceof AbortSignal)) {
        throw new TypeError(`wait: signal must be an AbortSignal, got ${show(signal)}`);
      }
      const decision = await waitInLine(store, {
        request: planner.request(subject, 'fit', cost),
        maxWaitMs: maxWait === undefined ? Infinity : parseDuration('wait: maxWait', maxWait, 0),
        signal,
        attempt: () => decide(applyUncached(planner.request(subject, 'fit', cost))),
        undo: (charged) => settle(charged, 0),
      });
      return announce(decision, subject);
    },
    settle,
    refund: (decision) => settle(decision, 0),
    reset: async (subject, chosen) => handBack(planner.resetRequest(subject, chosen)),
  };
  Object.defineProperty(limiter.consume, IMMEDIATE, { value: consume });
  return limiter;
}
