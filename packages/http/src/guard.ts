import { type CallOptions, type Cost, type Decision, StoreError } from '@sluicegate/core';
import { checkCallback, consumeImmediately, holdSlots, isRecord } from '@sluicegate/core/internal';
import { type Awaitable, andThen } from './awaitable.js';
import { type Addressing, addressSubject } from './default-subject.js';
import { announcementOf, quotaHeaders } from './headers.js';
import { type AddressedOptions, checkSource, MIDDLEWARE_OPTIONS, type MiddlewareOptions, reporter } from './options.js';
import { type Denial, rejectionOf, unavailable } from './rejection.js';
import { keepVerdict, lastVerdict, type Verdict } from './verdict.js';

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
>(owner: string, options: MiddlewareOptions<Args, Subject, Name, RespondArgs>, source: object = {}): Guard<Args> {
  checkSource(owner, options, MIDDLEWARE_OPTIONS);
  const { limiter, subject, cost, skip, refund, body, respond } = options;
  const announcement = announcementOf(options, limiter.bucketNames, limiter.unannouncedBuckets);
  checkCallback(`${owner}: refund`, refund);
  checkCallback(`${owner}: body`, body);
  checkCallback(`${owner}: respond`, respond);
  const report = reporter(options.onError);
  const fixedCall = cost === undefined || typeof cost === 'function' ? undefined : { cost };

  function checkOnce(args: Args): Awaitable<Verdict | undefined> {
    for (let verdict = lastVerdict(args[0]); verdict !== undefined; verdict = verdict.earlier) {
      if (verdict.source !== source || verdict.limiter !== limiter) continue;
      // An error handler may send a refused request on, and it must be refused again.
      return verdict.decision?.allowed ? undefined : refuse(verdict, args);
    }
    return check(args);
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
    let answer: Awaitable<Decision<Name>>;
    try {
      answer = consumeImmediately(limiter, who, call);
    } catch (error) {
      return concludeOutage(error, args);
    }
    return answer instanceof Promise ? concludeLater(answer, args) : conclude(answer, args);
  }

  function concludeLater(answer: Promise<Decision<Name>>, args: Args): Promise<Verdict> {
    return answer.then(
      (decision) => conclude(decision, args),
      (error) => concludeOutage(error, args),
    );
  }

  function concludeOutage(error: unknown, args: Args): Verdict {
    if (!(error instanceof StoreError)) throw error;
    report(error);
    return conclude(undefined, args);
  }

  function conclude(decision: Decision<Name> | undefined, args: Args): Verdict {
    const earlier = lastVerdict(args[0]);
    const isAllowed = decision?.allowed === true;
    const verdict: Verdict = {
      source,
      limiter,
      decision,
      earlier,
      // The last middleware with something to announce wins: it is the most specific.
      headers: isAllowed ? (quotaHeaders(decision, announcement) ?? earlier?.headers) : undefined,
      rejection: undefined,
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
    verdict.rejection = denial === undefined ? unavailable() : rejectionOf(denial, announcement, body);
    if (respond !== undefined && denial !== undefined && denial.reason !== 'store-unavailable') {
      verdict.respond = (...more) => respond(denial, ...([...args, ...more] as RespondArgs));
    }
    return verdict;
  }

  function refundByStatus(decision: Decision<Name>, args: Args): (status: number) => Promise<void> {
    return async (status) => {
      try {
        // A promise is truthy, and would refund every request.
        if (await refund?.(status, ...args)) await limiter.refund(decision);
      } catch (error) {
        report(error);
      }
    };
  }

  return { check, checkOnce, report };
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
  addressing: Addressing<Args[0]>,
  source?: object,
): Guard<Args> {
  const subject = options?.subject ?? addressSubject(owner, addressing, (error) => guard.report(error));
  const complete = isRecord(options) ? { ...options, subject } : options;
  const guard: Guard<Args> = createGuard(
    owner,
    complete as MiddlewareOptions<Args, Subject, Name, RespondArgs>,
    source,
  );
  return guard;
}
