import { type CallOptions, type Decision, StoreError } from '@sluicegate/core';
import { checkCallback, consumeImmediately, holdSlots } from '@sluicegate/core/internal';
import { addressKey } from './address.js';
import { type Awaitable, andThen } from './awaitable.js';
import { checkHeaderOptions, quotaHeaders } from './headers.js';
import { type AddressedOptions, checkSource, type MiddlewareOptions, reporter } from './options.js';
import { type RejectionOptions, rejectionOf, unavailable } from './rejection.js';
import { keepVerdict, lastVerdict, type Verdict } from './verdict.js';

/** All that the adapters share. */
export interface Guard<Args extends unknown[]> {
  /**
   * `undefined` for a skipped request. It makes a promise only if an option's function or the store does.
   * It throws, or rejects, only if an option's function throws or gives bad input.
   */
  check(args: Args): Awaitable<Verdict | undefined>;
  report(error: unknown): void;
}

export function createGuard<Args extends [object, ...unknown[]], Subject, Name extends string>(
  owner: string,
  options: MiddlewareOptions<Args, Subject, Name>,
): Guard<Args> {
  checkSource(owner, options, ['cost', 'refund', 'style', 'bucket', 'body']);
  const { limiter, subject, cost, skip, refund } = options;
  checkHeaderOptions(options, limiter.bucketNames);
  checkCallback(`${owner}: refund`, refund);
  checkCallback(`${owner}: body`, options.body);
  const report = reporter(options.onError);
  // V8 reads a frozen array more slowly.
  const unannounced = [...limiter.unannouncedBuckets];

  // A request takes these steps in the order written. Any of them may have to wait before it calls the next.
  function check(args: Args): Awaitable<Verdict | undefined> {
    return andThen(skip === undefined ? false : skip(...args), identify, args);
  }

  function identify(skipped: boolean, args: Args): Awaitable<Verdict | undefined> {
    return skipped ? undefined : andThen<Subject, Args, Verdict>(subject(...args), price, args);
  }

  function price(who: Subject, args: Args): Awaitable<Verdict> {
    if (typeof cost !== 'function') return charge(who, cost === undefined ? undefined : { cost }, args);
    return andThen(cost(...args), (units) => charge(who, { cost: units }, args), args);
  }

  function charge(who: Subject, call: CallOptions<Name> | undefined, args: Args): Awaitable<Verdict> {
    let answer: Awaitable<Decision<Name>>;
    try {
      answer = consumeImmediately(limiter, who, call);
    } catch (error) {
      return concludeOutage(error, args);
    }
    if (!(answer instanceof Promise)) return conclude(answer, args);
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
    // The last middleware with something to announce wins: it is the most specific.
    const headers = decision?.allowed ? (quotaHeaders(decision, options, unannounced) ?? earlier?.headers) : undefined;
    const finish = refund && decision?.allowed ? refundByStatus(decision, args) : undefined;
    const release = decision?.allowed ? holdSlots(limiter, decision) : undefined;
    const verdict: Verdict = { limiter, decision, earlier, headers, rejection: undefined, finish, release };
    // The verdict is kept first, so that an error handler finds the decision even if `body` throws.
    keepVerdict(args[0], verdict);
    if (decision === undefined) verdict.rejection = unavailable();
    else if (!decision.allowed) verdict.rejection = rejectionOf(decision, options as RejectionOptions, unannounced);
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

  return { check, report };
}

/** Fills in the client's address as the subject, unless there is one. */
export function withAddress<Args extends unknown[], Subject, Name extends string>(
  options: AddressedOptions<Args, Subject, Name>,
  addressOf: (request: Args[0]) => string | undefined,
): MiddlewareOptions<Args, Subject, Name> {
  const subject = options?.subject ?? ((request: Args[0]) => addressKey(addressOf(request)));
  return { ...options, subject } as MiddlewareOptions<Args, Subject, Name>;
}
