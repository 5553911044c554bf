import { steadyTime } from '../clock.js';
import { checkOptions, show } from '../input/check.js';
import { parseDuration } from '../input/time.js';
import { followUp, newRequest, type StoreRequest, takesSlot } from '../model/request.js';
import type { Store, SyncStore } from '../model/store.js';
import { bind } from './binding.js';
import { Stamp } from './charges/charge.js';
import type { Issuer } from './charges/corrections.js';
import { settleReceipt } from './charges/receipts.js';
import { decisionOf } from './decision.js';
import { IMMEDIATE } from './for-middleware.js';
import { Hooks } from './hooks.js';
import { withLifetimes } from './lifetimes.js';
import { Planner } from './planner.js';
import { runTask } from './run.js';
import type {
  BucketOptions,
  CallOptions,
  Cost,
  Decision,
  Key,
  Limiter,
  OnStoreError,
  RuleOptions,
  SyncLimiter,
  Task,
  WaitOptions,
} from './types.js';
import { Waiting } from './waiting/wait.js';
import { checkWaitOptions, type WaitingLimiter } from './waiting/wait-call.js';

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
  'shadow',
  'timeout',
  'onStoreError',
  'cacheRefusals',
  'onError',
  'onDecision',
];
const CALL_OPTIONS = ['cost'];
const WAIT_OPTIONS = ['cost', 'maxWait', 'maxQueue', 'signal', 'priority'];
const RESERVE_OPTIONS = ['cost', 'maxWait'];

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
  const { store, onError, onDecision } = options;
  const hooks = new Hooks(options as BucketOptions<unknown>);
  const binding = bind(planner, options, onError && hooks.report);
  const { apply, applyCached, synchronous, countsAtOnce } = binding;
  const issuer: Issuer = { planner, store, binding, report: hooks.reportOnce };
  const names = [...bucketNames];

  const decide = (answer: StoreRequest, charge?: StoreRequest): Decision =>
    planner.hasMetLifetime
      ? withLifetimes(answer, () => decisionOf(answer, names, issuer, charge))
      : decisionOf(answer, names, issuer, charge);
  /** The decision of a call that charges. */
  const conclude = (answer: StoreRequest): Decision => decide(answer, answer);

  function consumeUnobserved(subject: unknown, cost: Cost): Decision | Promise<Decision> {
    const answer = applyCached(planner.request(subject, 'fit', cost, true));
    return answer instanceof Promise ? answer.then(conclude) : conclude(answer);
  }

  function consume(subject: unknown, call: CallOptions | undefined): Decision | Promise<Decision> {
    const cost = planner.costOf('consume', call, CALL_OPTIONS);
    return onDecision === undefined
      ? consumeUnobserved(subject, cost)
      : hooks.observe(subject, cost, consumeUnobserved);
  }

  const waiting = new Waiting(store, name);
  const forWaiters: WaitingLimiter = {
    isSynchronous: synchronous,
    hasRuleFunctions: planner.hasRuleFunctions,
    countsAtOnce,
    plan: (subject, cost) => planner.request(subject, 'fit', cost),
    applyToStore: (request) => binding.applyTo('store', request),
    conclude,
    report: hooks.report,
    undo: (decision) => settle('refund', decision, 0),
  };

  async function wait(method: string, subject: unknown, call?: WaitOptions, send = apply): Promise<Decision> {
    const cost = planner.costOf(method, call, WAIT_OPTIONS);
    const options = checkWaitOptions(method, call);
    const request = forWaiters.plan(subject, cost);
    const waitCall = { limiter: forWaiters, subject, cost, request, apply: send, options };
    return await hooks.observe(subject, cost, () => waiting.wait(waitCall));
  }

  async function run<T>(subject: unknown, task: Task<T>, call?: WaitOptions): Promise<Awaited<T>> {
    if (typeof task !== 'function') throw new TypeError(`run: task must be a function, got ${show(task)}`);
    let askedAt = 0;
    const decision = await wait('run', subject, call, (request) => {
      if (planner.hasMetSlots && request.items.some(takesSlot)) askedAt = steadyTime(store.clock);
      return apply(request);
    });
    return await runTask(limiter, decision, task, askedAt, call?.signal);
  }

  /** A fallback has counts of its own, so it is changed too. If either store fails, the call rejects. */
  function changeEverywhere({ items }: StoreRequest): Promise<StoreRequest[]> {
    const copy = (): StoreRequest => newRequest(items.map((item) => followUp(item, item.role, item.cost)));
    return Promise.all(binding.answerers.map((answerer) => binding.change(answerer, copy())));
  }

  async function settle(method: string, charge: unknown, actualCost: unknown): Promise<boolean> {
    if (typeof charge === 'string') return settleReceipt(issuer, charge, actualCost);
    return Stamp.chargeOf(charge, method, issuer).settle(actualCost);
  }

  function needsSyncStore(call: string): never {
    throw new TypeError(`${name}: ${call} needs a synchronous store such as memoryStore(); use consume`);
  }

  const observeSync = (subject: unknown, cost: Cost, request: StoreRequest): boolean =>
    hooks.observe(subject, cost, () => decide(applyCached(request) as StoreRequest)).allowed;

  function refuseSlots({ items }: StoreRequest): void {
    const slots = items.find(takesSlot);
    if (slots === undefined) return;
    throw new TypeError(`${name}: allowSync could never release a slot of ${slots.terms.bucket}; use consumeSync`);
  }

  const limiter: SyncLimiter<unknown> = {
    name,
    bucketNames,
    unannouncedBuckets: planner.unannouncedBuckets,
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
      const cost = planner.costOf('allowSync', call, CALL_OPTIONS);
      const request = planner.request(subject, 'fit', cost, true);
      if (planner.hasMetSlots) refuseSlots(request);
      return onDecision === undefined
        ? (applyCached(request) as StoreRequest).admitted
        : observeSync(subject, cost, request);
    },
    peek: async (subject, call) =>
      decide(await apply(planner.request(subject, 'watch', planner.costOf('peek', call, CALL_OPTIONS)))),
    async charge(subject, call) {
      const cost = planner.costOf('charge', call, CALL_OPTIONS);
      return hooks.observe(subject, cost, async () => conclude(await apply(planner.request(subject, 'force', cost))));
    },
    async reserve(subject, call) {
      const cost = planner.costOf('reserve', call, RESERVE_OPTIONS);
      const maxDelayMs = parseDuration('reserve: maxWait, which is required,', call?.maxWait, 0);
      return hooks.observe(subject, cost, async () => {
        const answer = await apply(planner.booking(subject, cost, maxDelayMs));
        const decision = conclude(answer);
        const delayMs = Math.max(0, ...answer.items.map(({ retryAfterMs }) => retryAfterMs));
        return decision.allowed ? Object.assign(decision, { delayMs }) : decision;
      });
    },
    wait: (subject, call) => wait('wait', subject, call),
    run,
    waiting: (...given) => waiting.count(given.length === 0 ? undefined : forWaiters.plan(given[0], 1)),
    settle: (charge, actualCost) => settle('settle', charge, actualCost),
    refund: (charge) => settle('refund', charge, 0),
    async receipt(decision, call = {}) {
      checkOptions('receipt', call, ['validFor']);
      const validMs = parseDuration('receipt: validFor', call.validFor ?? '7d');
      return Stamp.chargeOf(decision, 'receipt', issuer).toReceipt(validMs);
    },
    release: async (decision) => Stamp.chargeOf(decision, 'release', issuer).release(),
    renew: async (decision) => Stamp.chargeOf(decision, 'renew', issuer).renew(),
    async block(subject, duration, chosen) {
      await binding.change('store', planner.block(subject, chosen, parseDuration('block: duration', duration)));
    },
    async unblock(subject, chosen) {
      const answers = await changeEverywhere(planner.forBuckets('unblock', subject, chosen, 'unblock'));
      return answers.some(({ items }) => items.some(({ status }) => status === 'blocked'));
    },
    async reset(subject, chosen) {
      await changeEverywhere(planner.forBuckets('reset', subject, chosen, 'clear'));
    },
    async restore(subject, usage) {
      await binding.change('store', planner.restore(subject, usage));
    },
  };
  Object.defineProperty(limiter.consume, IMMEDIATE, { value: consume });
  return limiter;
}
