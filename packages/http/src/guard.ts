import { type CallOptions, type Cost, type Decision, StoreError } from '@sluicegate/core';
import { checkCallback, consumeImmediately, holdSlots, isRecord, show } from '@sluicegate/core/internal';
import { type Awaitable, andThen } from './awaitable.js';
import { type Addressing, addressSubject } from './default-subject.js';
import { type Announcement, announcementOf, quotaHeaders, stackedOn } from './headers.js';
import { type AddressedOptions, checkSource, MIDDLEWARE_OPTIONS, type MiddlewareOptions, reporter } from './options.js';
import { abandoned, type Denial, type Rejection, rejectionOf, unavailable } from './rejection.js';
import { keepVerdict, lastVerdict, type Verdict } from './verdict.js';
import { CLIENT_LEFT, type OnLeave, waitFunction } from './waiting.js';

/** All that the adapters share. */
export interface Guard<Args extends unknown[]> {
  /**
   * `undefined` for a skipped request. It makes a promise only if an option's function or the store does.
   * It throws, or rejects, only if an option's function throws or gives bad input.
   */
  check(args: Args): Awaitable<Verdict | undefined>;
  /** `check`, for middleware that may be mounted twice. A request that it has admitted is skipped. */
  checkOnce(args: Args): Awaitable<Verdict | undefined>;
  report(error: unknown): void;
}

/** Guards with the same `source` and limiter are one middleware. By default each guard is its own. */
export function createGuard<
  Args extends [object, ...unknown[]],
  Subject,
  Name extends string,
  RespondArgs extends unknown[],
>(
  owner: string,
  options: MiddlewareOptions<Args, Subject, Name, RespondArgs>,
  onLeave: OnLeave<Args>,
  source: object = {},
): Guard<Args> {
  checkSource(owner, options, MIDDLEWARE_OPTIONS);
  const { limiter, subject, cost, skip, refund, body, respond } = options;
  const announcement = announcementOf(options, limiter.bucketNames, limiter.unannouncedBuckets);
  checkCallback(`${owner}: refund`, refund);
  checkCallback(`${owner}: body`, body);
  checkCallback(`${owner}: respond`, respond);
  const report = reporter(options.onError);
  const wait = waitFunction(owner, options, onLeave);
  const fixedCall = cost === undefined || typeof cost === 'function' ? undefined : { cost };

  function ownVerdict(request: object): Verdict | undefined {
    let verdict = lastVerdict(request);
    while (verdict !== undefined && (verdict.source !== source || verdict.limiter !== limiter))
      verdict = verdict.earlier;
    return verdict;
  }

  function checkOnce(args: Args): Awaitable<Verdict | undefined> {
    const verdict = ownVerdict(args[0]);
    if (verdict === undefined) return check(args);
    // An error handler may send a refused request on, and it must be refused again.
    return verdict.decision?.allowed ? undefined : refuse(verdict, args);
  }

  // A request takes these steps in the order written. Any of them may have to wait before it calls the next.
  // Closures have functions of their own, because V8 allocates for one even on the paths that do not make it.
  function check(args: Args): Awaitable<Verdict | undefined> {
    return skip === undefined ? identify(false, args) : andThen(skip(...args), identify, args);
  }

  function identify(skipped: boolean, args: Args): Awaitable<Verdict | undefined> {
    return skipped ? undefined : andThen<Subject, Args, Verdict>(subject(...args), price, args);
  }

  function price(who: Subject, args: Args): Awaitable<Verdict> {
    return typeof cost === 'function' ? chargeCost(who, cost(...args), args) : charge(who, fixedCall, args);
  }

  function chargeCost(who: Subject, units: Awaitable<Cost<Name>>, args: Args): Awaitable<Verdict> {
    return andThen(units, (known) => charge(who, { cost: known }, args), args);
  }

  function charge(who: Subject, call: CallOptions<Name> | undefined, args: Args): Awaitable<Verdict> {
    if (wait !== undefined) return concludeLater(wait(who, call?.cost, args), args);
    let answer: Awaitable<Decision<Name>>;
    try {
      answer = consumeImmediately(limiter, who, call);
    } catch (error) {
      return concludeFailure(error, args);
    }
    return answer instanceof Promise ? concludeLater(answer, args) : conclude(answer, args);
  }

  function concludeLater(answer: Promise<Decision<Name>>, args: Args): Promise<Verdict> {
    return answer.then(
      (decision) => conclude(decision, args),
      (error) => concludeFailure(error, args),
    );
  }

  function concludeFailure(error: unknown, args: Args): Verdict {
    if (error === CLIENT_LEFT) return conclude(undefined, args, abandoned());
    if (!(error instanceof StoreError)) throw error;
    report(error);
    return conclude(undefined, args, unavailable());
  }

  /** Without a decision, `rejection` is the answer. */
  function conclude(decision: Decision<Name> | undefined, args: Args, rejection?: Rejection): Verdict {
    // A request that is checked again is a new call, and what its last call met does not count.
    const previous = ownVerdict(args[0]);
    const earlier = previous === undefined ? lastVerdict(args[0]) : previous.earlier;
    const isAllowed = decision?.allowed === true;
    const verdict: Verdict = {
      source,
      limiter,
      decision,
      earlier,
      // IETF lists add up. Otherwise the last middleware with something to announce wins: it is the most specific.
      headers: isAllowed ? (quotaHeaders(decision, announcementAfter(earlier)) ?? earlier?.headers) : undefined,
      rejection,
      respond: undefined,
      finish: isAllowed && refund !== undefined ? refundByStatus(decision, args) : undefined,
      slots: isAllowed ? holdSlots(limiter, decision) : undefined,
    };
    // The verdict is kept first, so that an error handler finds the decision even if `body` throws.
    keepVerdict(args[0], verdict);
    return isAllowed ? verdict : refuse(verdict, args);
  }

  function refuse(verdict: Verdict, args: Args): Verdict {
    const denial = verdict.decision as Denial<Name> | undefined;
    if (denial === undefined) return verdict;
    verdict.rejection = rejectionOf(denial, announcementAfter(verdict.earlier), body);
    if (respond !== undefined && denial.reason !== 'store-unavailable') {
      verdict.respond = (...more) => respond(denial, ...([...args, ...more] as RespondArgs));
    }
    return verdict;
  }

  function announcementAfter(earlier: Verdict | undefined): Announcement {
    return stackedOn(earlier?.headers, announcement, limiter.name);
  }

  function refundByStatus(decision: Decision<Name>, args: Args): (status: number) => Promise<void> {
    return async (status) => {
      try {
        const chosen = await refund?.(status, ...args);
        if (Array.isArray(chosen)) {
          const actualCost = Object.fromEntries(chosen.map((bucket) => [bucket, 0]));
          if (chosen.length > 0) await limiter.settle(decision, actualCost);
        } else if (chosen && typeof chosen === 'string') {
          // It is truthy, and would refund every bucket.
          throw new TypeError(`${owner}: refund must return a boolean or a list of bucket names, got ${show(chosen)}`);
        } else if (chosen) await limiter.refund(decision);
      } catch (error) {
        report(error);
      }
    };
  }

  return { check, checkOnce, report };
}

/** What a framework knows of a request's client. */
export interface ClientAccess<Args extends unknown[]> extends Addressing<Args[0]> {
  readonly onLeave: OnLeave<Args>;
}

/** A guard whose default subject is the client's address. */
export function createAddressedGuard<
  Args extends [object, ...unknown[]],
  Subject,
  Name extends string,
  RespondArgs extends unknown[],
>(
  owner: string,
  options: AddressedOptions<Args, Subject, Name, RespondArgs>,
  client: ClientAccess<Args>,
  source?: object,
): Guard<Args> {
  const subject = options?.subject ?? addressSubject(owner, client, (error) => guard.report(error));
  const complete = isRecord(options) ? { ...options, subject } : options;
  const guard: Guard<Args> = createGuard(
    owner,
    complete as MiddlewareOptions<Args, Subject, Name, RespondArgs>,
    client.onLeave,
    source,
  );
  return guard;
}
