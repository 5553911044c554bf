// The part of the middleware that is the same in every framework: from a request to its outcome.

import { type CallOptions, type Decision, StoreError } from '@sluicegate/core';
import { autoRenew, checkCallback, consumeImmediately, show } from '@sluicegate/core/internal';
import { type AddressSource, addressSubject } from './address.js';
import { type Awaitable, andThen } from './awaitable.js';
import { headerSettings, quotaHeaders } from './headers.js';
import {
  type AddressedOptions,
  checkCommonOptions,
  MIDDLEWARE_OPTIONS,
  type MiddlewareOptions,
  reporter,
  waitLimits,
} from './options.js';
import { lastOutcome, type Outcome, setLastOutcome } from './outcome.js';
import { abandoned, type Denial, type Rejection, rejectionOf, unavailable } from './rejection.js';

/** What a framework hands a handler, starting with the request. */
export type RequestArgs = [request: object, ...rest: unknown[]];

/** What a guard needs from a framework. */
export interface Framework<Args extends RequestArgs> {
  /** Calls `listener` when the client has gone, which may be so already. It may also call it after the response. */
  onLeave(args: Args, listener: () => void): void;
  /** Without this there is no default subject. */
  readonly address?: AddressSource<Args[0]>;
}

export interface Guard<Args extends RequestArgs> {
  /**
   * `undefined` for a skipped request. It makes a promise only if an option's function or the store does.
   * It throws, or rejects, only if an option's function throws or gives bad input.
   */
  check(args: Args): Awaitable<Outcome | undefined>;
  /** `check`, for middleware that may be mounted twice. A request that it has admitted is skipped. */
  checkOnce(args: Args): Awaitable<Outcome | undefined>;
  report(error: unknown): void;
}

/** What a wait rejects with when its client has gone. */
const CLIENT_LEFT = Symbol('the client left');

/** Guards with the same `guardId` and limiter count as one middleware. */
export function createGuard<Args extends RequestArgs, Subject, Name extends string, RespondArgs extends unknown[]>(
  owner: string,
  options: MiddlewareOptions<Args, Subject, Name, RespondArgs> | AddressedOptions<Args, Subject, Name, RespondArgs>,
  { onLeave, address }: Framework<Args>,
  guardId: object = {},
): Guard<Args> {
  checkCommonOptions(owner, options, MIDDLEWARE_OPTIONS, address !== undefined);
  const { limiter, cost, skip, refund, body, respond } = options;
  const settings = {
    ...headerSettings(options, limiter.bucketNames, limiter.unannouncedBuckets),
    limiterName: limiter.name,
  };
  checkCallback(`${owner}: refund`, refund);
  checkCallback(`${owner}: body`, body);
  checkCallback(`${owner}: respond`, respond);
  const { maxWait, maxQueue } = waitLimits(owner, options);
  const report = reporter(options.onError);
  const defaultSubject = address && addressSubject(owner, address, report);
  const subject = (options.subject ?? defaultSubject) as (...args: Args) => Awaitable<Subject>;
  const fixedCall = cost === undefined || typeof cost === 'function' ? undefined : { cost };

  function ownOutcome(request: object): Outcome | undefined {
    let outcome = lastOutcome(request);
    while (outcome !== undefined && (outcome.guardId !== guardId || outcome.limiter !== limiter)) {
      outcome = outcome.earlier;
    }
    return outcome;
  }

  function checkOnce(args: Args): Awaitable<Outcome | undefined> {
    const outcome = ownOutcome(args[0]);
    if (outcome === undefined) return check(args);
    // An error handler may send a refused request on, and it must be refused again.
    return outcome.decision?.allowed ? undefined : refuse(outcome, args);
  }

  // A request passes from here down to `record`. Each function calls the next at once, unless it waits for a promise.
  function check(args: Args): Awaitable<Outcome | undefined> {
    return skip === undefined ? findSubject(false, args) : andThen(skip(...args), findSubject, args);
  }

  function findSubject(isSkipped: boolean, args: Args): Awaitable<Outcome | undefined> {
    return isSkipped ? undefined : andThen<Subject, Args, Outcome>(subject(...args), findCost, args);
  }

  function findCost(who: Subject, args: Args): Awaitable<Outcome> {
    if (typeof cost !== 'function') return charge(who, fixedCall, args);
    return andThen(cost(...args), (units) => charge(who, { cost: units }, args), args);
  }

  function charge(who: Subject, call: CallOptions<Name> | undefined, args: Args): Awaitable<Outcome> {
    let decision: Awaitable<Decision<Name>>;
    try {
      decision = maxWait > 0 ? wait(who, call, args) : consumeImmediately(limiter, who, call);
    } catch (error) {
      return recordFailure(error, args);
    }
    if (!(decision instanceof Promise)) return record(decision, args);
    return decision.then(
      (late) => record(late, args),
      (error) => recordFailure(error, args),
    );
  }

  /** Without a decision, `rejection` is the answer. */
  function record(decision: Decision<Name> | undefined, args: Args, rejection?: Rejection): Outcome {
    // A request that is checked again is a new call, so it drops this guard's last outcome and all later ones.
    const previous = ownOutcome(args[0]);
    const earlier = previous === undefined ? lastOutcome(args[0]) : previous.earlier;
    const isAllowed = decision?.allowed === true;
    const outcome: Outcome = {
      guardId,
      limiter,
      decision,
      earlier,
      // IETF lists add up. In other styles the last middleware with a quota to report wins, as the most specific.
      headers: isAllowed ? (quotaHeaders(decision, settings, earlier?.headers) ?? earlier?.headers) : undefined,
      rejection,
      respond: undefined,
      refund: isAllowed && refund !== undefined ? refundByStatus(decision, args) : undefined,
      slots: isAllowed ? autoRenew(limiter, decision) : undefined,
    };
    // The outcome is stored first, so that an error handler finds the decision even if `body` throws.
    setLastOutcome(args[0], outcome);
    return isAllowed ? outcome : refuse(outcome, args);
  }

  function recordFailure(error: unknown, args: Args): Outcome {
    if (error === CLIENT_LEFT) return record(undefined, args, abandoned());
    if (!(error instanceof StoreError)) throw error;
    report(error);
    return record(undefined, args, unavailable());
  }

  function refuse(outcome: Outcome, args: Args): Outcome {
    const denial = outcome.decision as Denial<Name> | undefined;
    if (denial === undefined) return outcome;
    outcome.rejection = rejectionOf(denial, settings, body, outcome.earlier?.headers);
    if (respond !== undefined && denial.reason !== 'store-unavailable') {
      outcome.respond = (...more) => respond(denial, ...([...args, ...more] as RespondArgs));
    }
    return outcome;
  }

  function wait(who: Subject, call: CallOptions<Name> | undefined, args: Args): Promise<Decision<Name>> {
    const leaving = new AbortController();
    onLeave(args, () => leaving.abort(CLIENT_LEFT));
    // A wrapped limiter may return another library's promise.
    return Promise.resolve(limiter.wait(who, { cost: call?.cost, maxWait, maxQueue, signal: leaving.signal }));
  }

  function refundByStatus(decision: Decision<Name>, args: Args): (status: number) => Promise<void> {
    return async (status) => {
      try {
        const chosen = await refund?.(status, ...args);
        if (Array.isArray(chosen)) {
          const actualCost = Object.fromEntries(chosen.map((bucket) => [bucket, 0]));
          if (chosen.length > 0) await limiter.settle(decision, actualCost);
        } else if (chosen && typeof chosen === 'string') {
          // A string is truthy, and would refund every bucket.
          throw new TypeError(`${owner}: refund must return a boolean or a list of bucket names, got ${show(chosen)}`);
        } else if (chosen) await limiter.refund(decision);
      } catch (error) {
        report(error);
      }
    };
  }

  return { check, checkOnce, report };
}
