import { type Clock, type Cost, type Duration, type Limiter, systemClock } from '@sluicegate/core';
import { checkCallback, checkClock, checkOptions, checkWhole, parseDuration, show } from '@sluicegate/core/internal';
import type { CallInfo } from './call.js';
import type { Quota } from './headers/quota.js';
import type { Classify } from './refusal.js';

type Awaitable<Value> = Value | PromiseLike<Value>;

/** Options of `createFetch`. */
export interface FetchOptions<Subject = string, Name extends string = string> {
  /** Attempts for one call, the first included. Default: 5. */
  maxAttempts?: number | undefined;
  /** The most that one call waits in all, not counting its requests. Default: `'5m'`. */
  maxWait?: Duration | undefined;
  /** The first wait after a refusal that names no time. It doubles each time. Default: 200 ms. */
  backoff?: Duration | undefined;
  /** Up to this much is added to a backoff at random. Default: 100 ms. */
  jitter?: Duration | undefined;
  /** The wait after a refusal that states none, in place of the reset header and the backoff. */
  defaultRetryAfter?: Duration | undefined;
  /** With fewer than this left, calls are spread out until the reset. Default: a tenth of the limit, at most 5. */
  slowBelow?: number | undefined;
  /** With fewer than this left, `onLow` is called. Default: a tenth of the limit. */
  lowBelow?: number | undefined;
  /** Called once each time that a quota falls below `lowBelow`. */
  onLow?: ((quota: Quota, url: URL) => void) | undefined;
  /** Calls that give the same string share what they learn. Default: by origin and credential. */
  scope?: ((call: CallInfo) => string) | undefined;
  /** Of the calls that wait, for the server's limit or for `limiter`, the higher goes first. Default: 0. */
  priority?: ((call: CallInfo) => number) | undefined;
  /** Every attempt first waits for this limiter. On a shared store, it paces a whole fleet. */
  limiter?: Limiter<Subject, Name> | undefined;
  /** The limiter's subject. Default: the URL's origin. */
  subject?: ((call: CallInfo) => Awaitable<NoInfer<Subject>>) | undefined;
  /** What each attempt costs in `limiter`. Default: 1. */
  cost?: ((call: CallInfo) => Awaitable<Cost<NoInfer<Name>>>) | undefined;
  /**
   * Gets a copy of each response that was no refusal, errors included, and returns the actual cost. The call does not
   * wait for it. The estimate stands if it returns `undefined` or throws, or if the response is cancelled first.
   */
  settle?: ((response: Response) => Awaitable<Cost<NoInfer<Name>> | undefined>) | undefined;
  /**
   * Gets a copy of each response. `'refusal'` says that the request took no effect and may be sent again, `'final'` that
   * it must not be. With `undefined`, or if it throws, the default rules decide.
   */
  classify?: Classify | undefined;
  /** Default: the global `fetch`. */
  fetch?: typeof fetch | undefined;
  clock?: Clock | undefined;
}

/** The options, checked and with their defaults. Durations are in milliseconds. */
export interface Settings extends Readonly<FetchOptions<unknown>> {
  readonly maxAttempts: number;
  readonly maxWait: number;
  readonly backoff: number;
  readonly jitter: number;
  readonly defaultRetryAfter: number | undefined;
  /** Whether a function of the user's sees calls, and so may want their bodies. */
  readonly showsCalls: boolean;
  readonly scope: (call: CallInfo) => string;
  readonly subject: (call: CallInfo) => unknown;
  readonly fetch: typeof fetch;
  readonly clock: Clock;
}

const CALLBACKS = ['onLow', 'scope', 'priority', 'subject', 'cost', 'settle', 'classify', 'fetch'] as const;
const NUMBERS = ['maxAttempts', 'maxWait', 'backoff', 'jitter', 'defaultRetryAfter', 'slowBelow', 'lowBelow'] as const;

export function settingsOf(options: FetchOptions<unknown>): Settings {
  checkOptions('createFetch', options, [...NUMBERS, ...CALLBACKS, 'limiter', 'clock']);
  for (const name of CALLBACKS) checkCallback(`createFetch: ${name}`, options[name]);
  checkClock('createFetch', options.clock);
  const { limiter, onLow, priority, cost, settle, classify } = options;
  if (limiter !== undefined && typeof limiter?.wait !== 'function') {
    throw new TypeError(`createFetch: limiter must come from createLimiter(), got ${show(limiter)}`);
  }
  for (const name of ['cost', 'settle'] as const) {
    if (options[name] === undefined || limiter !== undefined) continue;
    throw new TypeError(`createFetch: ${name} says what to charge to a limiter, so it needs the limiter option`);
  }
  const read = (name: (typeof NUMBERS)[number], parse: typeof checkWhole, least: number): number | undefined =>
    options[name] === undefined ? undefined : parse(`createFetch: ${name}`, options[name], least);
  return {
    maxAttempts: read('maxAttempts', checkWhole, 1) ?? 5,
    maxWait: read('maxWait', parseDuration, 0) ?? 300_000,
    backoff: read('backoff', parseDuration, 1) ?? 200,
    jitter: read('jitter', parseDuration, 0) ?? 100,
    defaultRetryAfter: read('defaultRetryAfter', parseDuration, 1),
    slowBelow: read('slowBelow', checkWhole, 0),
    lowBelow: read('lowBelow', checkWhole, 0),
    onLow,
    priority,
    limiter,
    cost,
    settle,
    classify,
    showsCalls: (options.scope ?? priority ?? options.subject ?? cost) !== undefined,
    scope: options.scope ?? defaultScope,
    subject: options.subject ?? (({ url }) => url.origin),
    // Taken now, so that the new `fetch` can replace the global one without calling itself.
    fetch: options.fetch ?? globalThis.fetch,
    clock: options.clock ?? systemClock,
  };
}

const CREDENTIAL_HEADER = /^authorization$|(api-?|subscription-)key$|(private|auth|access|subscription)-token$/;
const CREDENTIAL_PARAMETER = /^(key|api_?key|access_token)$/i;

/** Calls to one origin with one credential share a limit. */
function defaultScope({ url, headers }: CallInfo): string {
  // No header can hold a line break, so no two credentials give the same text.
  let credentials = '';
  for (const [name, value] of headers) if (CREDENTIAL_HEADER.test(name)) credentials += `\n${name}:${value}`;
  if (url.search !== '') {
    for (const [name, value] of url.searchParams) {
      if (CREDENTIAL_PARAMETER.test(name)) credentials += `\n?${name}=${JSON.stringify(value)}`;
    }
  }
  return url.origin + (credentials || `\n;${headers.get('cookie') ?? ''}`);
}
