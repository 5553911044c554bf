import { type Cost, type Duration, type Limiter, StoreError, type WaitOptions } from '@sluicegate/core';
import { callHook, checkCallback, checkOptions, checkWhole, parseDuration, show } from '@sluicegate/core/internal';
import type { Awaitable } from './awaitable.js';
import type { Denial, RejectionOptions } from './rejection.js';

/** What every adapter takes. `Args` is what its framework hands a handler, starting with the request. */
export interface CommonOptions<Args extends unknown[], Subject, Name extends string> {
  limiter: Limiter<Subject, Name>;
  /** Who is calling. */
  subject: (...args: Args) => Awaitable<NoInfer<Subject>>;
  /** Lets a request through uncounted. */
  skip?: ((...args: Args) => Awaitable<boolean>) | undefined;
  /** Gets each error that is answered or passed over here, and not handed to a framework. Default: `console.error`. */
  onError?: ((error: unknown) => void) | undefined;
}

/** Options of the HTTP middleware. `RespondArgs` is what `respond` gets after the denial. */
export interface MiddlewareOptions<
  Args extends unknown[],
  Subject,
  Name extends string,
  RespondArgs extends unknown[] = Args,
> extends CommonOptions<Args, Subject, Name>,
    RejectionOptions<Name> {
  /** Default: 1. */
  cost?: Cost<NoInfer<Name>> | ((...args: Args) => Awaitable<Cost<NoInfer<Name>>>) | undefined;
  /** Delays a request for up to this long in place of refusing it. A client that leaves is not charged. Default: 0. */
  maxWait?: Duration | undefined;
  /** With `maxWait`, how many requests may wait for the same counts in this process. Default: 100. */
  maxQueue?: number | undefined;
  /**
   * Given the response's status, whether to take the charge back, or the buckets in which to. A request that gets no
   * response stays charged.
   */
  refund?: ((status: number, ...args: Args) => Awaitable<boolean | readonly NoInfer<Name>[]>) | undefined;
  /**
   * Answers a refusal as a handler would: with a page, a redirect, or a throw to the error handler. The headers are
   * set for it. A store's outage is not passed to it.
   */
  respond?: ((denial: Denial<NoInfer<Name>>, ...args: RespondArgs) => unknown) | undefined;
}

/** Where the framework knows the client's address, that is the default subject of a limiter that takes strings. */
export type AddressedOptions<
  Args extends unknown[],
  Subject,
  Name extends string,
  RespondArgs extends unknown[] = Args,
> = Omit<MiddlewareOptions<Args, Subject, Name, RespondArgs>, 'subject'> &
  (string extends Subject
    ? { subject?: ((...args: Args) => Awaitable<NoInfer<Subject>>) | undefined }
    : { subject: (...args: Args) => Awaitable<NoInfer<Subject>> });

/** The names in {@link CommonOptions}. */
export const COMMON_OPTIONS: readonly string[] = ['limiter', 'subject', 'skip', 'onError'];

/** The names in {@link MiddlewareOptions}. */
export const MIDDLEWARE_OPTIONS: readonly string[] = [
  ...COMMON_OPTIONS,
  'cost',
  'maxWait',
  'maxQueue',
  'refund',
  'style',
  'bucket',
  'body',
  'respond',
];

/** Checks the names of an adapter's options, and the values of the {@link CommonOptions}. */
export function checkCommonOptions(
  owner: string,
  options: object,
  names: readonly string[],
  hasDefaultSubject = false,
): void {
  checkOptions(owner, options, names);
  const { limiter, subject, skip, onError } = options as Partial<CommonOptions<[], unknown, string>>;
  if (typeof limiter?.consume !== 'function') {
    throw new TypeError(`${owner}: limiter must come from createLimiter(), got ${show(limiter)}`);
  }
  const usesDefault = hasDefaultSubject && (subject === undefined || subject === null);
  if (typeof subject !== 'function' && !usesDefault) {
    throw new TypeError(`${owner}: subject must be a function of the request, got ${typeof subject}`);
  }
  checkCallback(`${owner}: skip`, skip);
  checkCallback(`${owner}: onError`, onError);
}

/** Each waiting request keeps a connection open, so their number needs a bound. */
const DEFAULT_MAX_QUEUE = 100;

/** Checks `maxWait` and `maxQueue`, and fills in their defaults. */
export function waitLimits(
  owner: string,
  { maxWait, maxQueue }: Pick<WaitOptions, 'maxWait' | 'maxQueue'>,
): { maxWait: number; maxQueue: number } {
  if (maxWait === undefined && maxQueue !== undefined) {
    throw new TypeError(`${owner}: maxQueue needs maxWait, or no request waits`);
  }
  return {
    maxWait: maxWait === undefined ? 0 : parseDuration(`${owner}: maxWait`, maxWait, 0),
    maxQueue: maxQueue === undefined ? DEFAULT_MAX_QUEUE : checkWhole(`${owner}: maxQueue`, maxQueue),
  };
}

export function checkHandler(owner: string, handler: unknown): void {
  if (typeof handler !== 'function')
    throw new TypeError(`${owner} takes options and then a handler, got ${show(handler)}`);
}

/** Frameworks take a falsy error for success: Express and Fastify would run the handler uncounted, and Koa 2 would hang. */
export function asFailure(thrown: unknown): Error {
  return (thrown as Error) || new Error('a rate-limit option threw without a reason');
}

const OUTAGE_LOG_INTERVAL_MS = 1000;

/** An outage fails every request, so by default an outage is logged once a second. */
export function reporter(onError: ((error: unknown) => void) | undefined): (error: unknown) => void {
  let quietUntil = 0;
  return (error) => {
    if (onError !== undefined) return callHook(() => onError(error));
    if (error instanceof StoreError) {
      if (performance.now() < quietUntil) return;
      quietUntil = performance.now() + OUTAGE_LOG_INTERVAL_MS;
    }
    console.error(error);
  };
}
