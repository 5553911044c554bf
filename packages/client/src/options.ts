import { type Clock, type Decision, type Duration, type Limiter, systemClock } from '@sluicegate/core';
import { checkCallback, checkClock, checkOptions, checkWhole, parseDuration, show } from '@sluicegate/core/internal';
import { type CallInfo, defaultScope } from './call.js';
import type { Quota } from './parse.js';

/** Options of `createFetch`. */
export interface FetchOptions<Subject = string> {
  /** Attempts for one call, the first included. Default: 5. */
  maxAttempts?: number | undefined;
  /** The most that one call waits in all, not counting its requests. Default: `'5m'`. */
  maxWait?: Duration | undefined;
  /** The first wait after a refusal that names no time. It doubles each time. Default: 200 ms. */
  backoff?: Duration | undefined;
  /** Up to this much is added to a backoff at random. Default: 100 ms. */
  jitter?: Duration | undefined;
  /** The wait after a refusal without `Retry-After`, in place of the reset header and the backoff. */
  defaultRetryAfter?: Duration | undefined;
  /** With fewer than this left, calls are spread out until the reset. Default: a tenth of the limit, at most 5. */
  slowBelow?: number | undefined;
  /** With fewer than this left, `onLow` is called. Default: a tenth of the limit. */
  lowBelow?: number | undefined;
  /** Called once each time that a quota falls below `lowBelow`. */
  onLow?: ((quota: Quota, url: URL) => void) | undefined;
  /** Calls that give the same string share what they learn. Default: by origin and credential. */
  scope?: ((call: CallInfo) => string) | undefined;
  /** Every attempt first waits for this limiter. On a shared store, it paces a whole fleet. */
  limiter?: Limiter<Subject> | undefined;
  /** The limiter's subject. Default: the URL's origin. */
  subject?: ((call: CallInfo) => NoInfer<Subject>) | undefined;
  /** Default: the global `fetch`. */
  fetch?: typeof fetch | undefined;
  clock?: Clock | undefined;
}

/** The `limiter` did not admit a call's first attempt within `maxWait`, so there is no response to return. */
export class NotSentError extends Error {
  override readonly name = 'NotSentError';
  readonly decision: Decision;

  constructor(decision: Extract<Decision, { allowed: false }>) {
    super(`The request was not sent: the limiter refused it (${decision.reason})`);
    this.decision = decision;
  }
}

/** The options, checked and with their defaults. Durations are in milliseconds. */
export interface Settings<Subject> extends Pick<FetchOptions<Subject>, 'slowBelow' | 'lowBelow' | 'onLow' | 'limiter'> {
  readonly maxAttempts: number;
  readonly maxWait: number;
  readonly backoff: number;
  readonly jitter: number;
  readonly defaultRetryAfter: number | undefined;
  readonly scope: (call: CallInfo) => string;
  readonly subject: (call: CallInfo) => Subject;
  readonly fetch: typeof fetch;
  readonly clock: Clock;
}

const CALLBACKS = ['onLow', 'scope', 'subject', 'fetch'] as const;
const NUMBERS = ['maxAttempts', 'maxWait', 'backoff', 'jitter', 'defaultRetryAfter', 'slowBelow', 'lowBelow'] as const;

export function settingsOf<Subject>(options: FetchOptions<Subject>): Settings<Subject> {
  checkOptions('createFetch', options, [...NUMBERS, ...CALLBACKS, 'limiter', 'clock']);
  for (const name of CALLBACKS) checkCallback(`createFetch: ${name}`, options[name]);
  checkClock('createFetch', options.clock);
  const { limiter, onLow } = options;
  if (limiter !== undefined && typeof limiter?.wait !== 'function') {
    throw new TypeError(`createFetch: limiter must come from createLimiter(), got ${show(limiter)}`);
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
    limiter,
    scope: options.scope ?? defaultScope,
    subject: options.subject ?? (({ url }) => url.origin as Subject),
    // Taken now, so that the result can replace the global without calling itself.
    fetch: options.fetch ?? globalThis.fetch,
    clock: options.clock ?? systemClock,
  };
}
