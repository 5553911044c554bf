import { type Decision, StoreError } from '@sluicegate/core';
import { checkCallback } from '@sluicegate/core/internal';
import { addressKey } from './address.js';
import { checkHeaderOptions, headersOf } from './headers.js';
import { type AddressedOptions, checkSource, type MiddlewareOptions, reporter } from './options.js';
import { type Rejection, rejectionOf, unavailable } from './rejection.js';
import { addEntry, lastEntry } from './verdict.js';

/** What an adapter must do with a request that was counted. */
export interface Verdict {
  /** Send this instead of running the handler. */
  readonly rejection: Rejection | undefined;
  /** Put these on the response, in place of `replaces`, which earlier middleware put there. */
  readonly headers: Record<string, string>;
  readonly replaces: readonly string[];
  /** Call this with the response's status. It never rejects. */
  readonly finish: ((status: number) => Promise<void>) | undefined;
}

/** All that the adapters share. */
export interface Guard<Args extends unknown[]> {
  /** `undefined` for a skipped request. Rejects only if an option's function throws or gives bad input. */
  check(...args: Args): Promise<Verdict | undefined>;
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

  async function finish(decision: Decision<Name>, status: number, args: Args): Promise<void> {
    try {
      // A promise is truthy, and would refund every request.
      if (await refund?.(status, ...args)) await limiter.refund(decision);
    } catch (error) {
      report(error);
    }
  }

  function conclude(decision: Decision<Name> | undefined, args: Args): Verdict {
    const earlier = lastEntry(args[0]);
    const replaces = earlier === undefined ? [] : Object.keys(earlier.headers);
    if (!decision?.allowed) {
      addEntry(args[0], { limiter, decision, headers: {}, earlier });
      const rejection = decision
        ? rejectionOf(decision, options as MiddlewareOptions<Args, Subject, string>)
        : unavailable();
      return { rejection, headers: rejection.headers, replaces, finish: undefined };
    }
    // The last middleware with something to announce wins: it is the most specific.
    let headers = headersOf(decision, options);
    if (earlier !== undefined && Object.keys(headers).length === 0) headers = earlier.headers;
    addEntry(args[0], { limiter, decision, headers, earlier });
    return { rejection: undefined, headers, replaces, finish: refund && ((status) => finish(decision, status, args)) };
  }

  async function check(...args: Args): Promise<Verdict | undefined> {
    if (skip !== undefined && (await skip(...args))) return undefined;
    const who = await subject(...args);
    const call = cost === undefined ? undefined : { cost: typeof cost === 'function' ? await cost(...args) : cost };
    let decision: Decision<Name> | undefined;
    try {
      decision = await limiter.consume(who, call);
    } catch (error) {
      if (!(error instanceof StoreError)) throw error;
      report(error);
    }
    return conclude(decision, args);
  }

  return { check, report };
}

/** Fills in the client's address as the subject, unless there is one. */
export function withAddress<Args extends unknown[], Subject, Name extends string>(
  options: AddressedOptions<Args, Subject, Name>,
  addressOf: (...args: Args) => string | undefined,
): MiddlewareOptions<Args, Subject, Name> {
  const subject = options?.subject ?? ((...args: Args) => addressKey(addressOf(...args)));
  return { ...options, subject } as MiddlewareOptions<Args, Subject, Name>;
}
