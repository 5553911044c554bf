import type { BucketStatus, Decision } from '@sluicegate/core';
import { checkOptions, isLeftOut, nextUnitAfterMs, show, windowAt } from '@sluicegate/core/internal';

const STYLES = ['ietf', 'ratelimit', 'x-unix', 'x-countdown', 'none'] as const;

/** SDKs sleep for all of `Retry-After`, whatever their own timeout, unless they are told not to retry. */
const LONGEST_SDK_WAIT_SECONDS = 60;

/**
 * - `'ietf'`: `RateLimit` and `RateLimit-Policy`, listing every bucket.
 * - `'ratelimit'`: `RateLimit-Limit`, `-Remaining` and `-Reset`, in seconds from now.
 * - `'x-unix'`: `X-RateLimit-Limit`, `-Remaining` and `-Reset`, as a Unix time in seconds.
 * - `'x-countdown'`: the same, in seconds from now.
 * - `'none'`: only a refusal's `Retry-After` and `x-should-retry`.
 */
export type HeaderStyle = (typeof STYLES)[number];

/** How a decision is announced. */
export interface HeaderOptions<Name extends string = string> {
  /** Default: `'ietf'`. */
  style?: HeaderStyle | undefined;
  /**
   * The bucket or buckets to report when a call is allowed. A refusal always reports what refused. Middleware reports
   * a shadow bucket, or one without a key, only if it is named here.
   */
  bucket?: NoInfer<Name> | readonly NoInfer<Name>[] | undefined;
}

export type HeaderValues = Readonly<Record<string, string>>;

/** {@link HeaderOptions}, checked and with their defaults. */
export interface HeaderSettings {
  readonly style: HeaderStyle;
  /** The buckets to report, in the order declared. */
  readonly buckets: readonly string[];
  /** Goes in front of a bucket's name that earlier middleware has listed already. */
  readonly limiterName?: string;
}

/** The `unannounced` buckets are left out, unless `bucket` names them. */
export function headerSettings(
  { style = 'ietf', bucket }: HeaderOptions,
  bucketNames: readonly string[],
  unannounced: readonly string[] = [],
): HeaderSettings {
  if (!STYLES.includes(style)) throw new TypeError(`style must be one of ${STYLES.join(', ')}, got ${show(style)}`);
  if (bucket === undefined) return { style, buckets: bucketNames.filter((name) => !unannounced.includes(name)) };
  const named = [bucket].flat();
  if (named.length === 0) throw new TypeError("bucket is an empty list; to announce nothing, set style: 'none'");
  for (const name of named) {
    if (bucketNames.includes(name)) continue;
    throw new TypeError(`bucket must be one of ${bucketNames.join(', ')}, or a list of them, got ${show(name)}`);
  }
  return { style, buckets: bucketNames.filter((name) => named.includes(name)) };
}

/**
 * The headers that announce a decision. It leaves out unlimited buckets, those that took no part in the call,
 * and counts that are not known.
 *
 * @example
 * rateLimitHeaders(decision); // { 'RateLimit-Policy': '"default";q=5;w=60', RateLimit: '"default";r=4;t=12' }
 */
export function rateLimitHeaders<Name extends string>(
  decision: Decision<Name>,
  options: HeaderOptions<Name> = {},
): Record<string, string> {
  checkOptions('rateLimitHeaders', options, ['style', 'bucket']);
  return headersOf(decision, headerSettings(options, Object.keys(decision.buckets)));
}

/** {@link rateLimitHeaders}, for options that are checked already. `earlier` is what earlier middleware has set. */
export function headersOf(
  decision: Decision,
  settings: HeaderSettings,
  earlier?: HeaderValues,
): Record<string, string> {
  const headers = quotaHeaders(decision, settings, earlier) ?? {};
  if (decision.allowed) return headers;
  const wait = retryAfterSeconds(decision);
  if (wait !== undefined) headers['Retry-After'] = `${wait}`;
  if (wait === undefined || wait > LONGEST_SDK_WAIT_SECONDS) headers['x-should-retry'] = 'false';
  return headers;
}

/** The headers that report quota, or `undefined` if there is none to report. */
export function quotaHeaders(
  decision: Decision,
  settings: HeaderSettings,
  earlier: HeaderValues | undefined,
): Record<string, string> | undefined {
  const { style, buckets } = settings;
  if (style === 'none' || decision.countsUnknown) return undefined;
  if (style === 'ietf') return ietfHeaders(decision, settings, earlier);
  const name = decision.allowed ? tightestOf(decision, buckets) : decision.bucket;
  return name === undefined ? undefined : separateHeaders(decision.buckets[name], style, decision.at);
}

/** The decision's own bucket if it is among `names`, or else the bucket with least left. */
function tightestOf({ bucket, buckets }: Decision, names: readonly string[]): string | undefined {
  let tightest: string | undefined;
  for (const name of names) {
    if (isLeftOut(buckets[name])) continue;
    if (name === bucket) return name;
    if (tightest === undefined || buckets[name].remaining < buckets[tightest].remaining) tightest = name;
  }
  return tightest;
}

const PLAIN_NAMES = { limit: 'RateLimit-Limit', remaining: 'RateLimit-Remaining', reset: 'RateLimit-Reset' };
const X_NAMES = { limit: 'X-RateLimit-Limit', remaining: 'X-RateLimit-Remaining', reset: 'X-RateLimit-Reset' };

function separateHeaders(status: BucketStatus, style: HeaderStyle, at: number): Record<string, string> | undefined {
  const { limit, remaining, resetAfterMs } = status;
  if (limit === Infinity) return undefined;
  const names = style === 'ratelimit' ? PLAIN_NAMES : X_NAMES;
  const headers = { [names.limit]: `${limit}`, [names.remaining]: `${remaining}` };
  if (resetAfterMs < Infinity) headers[names.reset] = `${resetSeconds(status, style === 'x-unix' ? at : 0)}`;
  return headers;
}

/** The earlier lists of `RateLimit-Policy` and `RateLimit`, with the reported buckets and any that refused added. */
function ietfHeaders(
  decision: Decision,
  settings: HeaderSettings,
  earlier: HeaderValues | undefined,
): Record<string, string> | undefined {
  let policies = earlier?.['RateLimit-Policy'] ?? '';
  let quotas = earlier?.RateLimit ?? '';
  for (const name of decision.allowed ? settings.buckets : Object.keys(decision.buckets)) {
    const status = decision.buckets[name];
    if (status.limit === Infinity || isLeftOut(status)) continue;
    const hasRefused = !decision.allowed && 'deniedBy' in decision && decision.deniedBy.includes(name);
    if (!decision.allowed && !hasRefused && !settings.buckets.includes(name)) continue;
    // Names contain nothing that a structured-field string would have to escape.
    const member = `${quotas && ', '}"${policyName(name, settings, earlier)}"`;
    policies += member + policyParameters(status, decision.at);
    quotas += `${member};r=${status.remaining}`;
    if (status.resetAfterMs < Infinity) quotas += `;t=${secondsToMore(status, decision, hasRefused)}`;
  }
  return quotas === '' ? undefined : { 'RateLimit-Policy': policies, RateLimit: quotas };
}

/** A bucket's name in the IETF lists. Clients match a quota to its policy by name, so each name must be unique. */
export function policyName(bucket: string, settings: HeaderSettings, earlier: HeaderValues | undefined): string {
  if (earlier === undefined || settings.style !== 'ietf') return bucket;
  let name = bucket;
  while (earlier.RateLimit?.includes(`"${name}"`)) name = `${settings.limiterName}:${name}`;
  return name;
}

function policyParameters({ rule, limit: capacity }: BucketStatus, at: number): string {
  switch (rule.algorithm) {
    case 'unlimited':
    case 'lifetime':
      return `;q=${capacity}`;
    case 'concurrency':
      return `;q=${capacity};qu="concurrent-requests"`;
    case 'fixedWindow': {
      if (typeof rule.period === 'number') return perWindow(capacity, rule.period);
      const { start, end } = windowAt(rule, at);
      return perWindow(capacity, end - start);
    }
    default:
      // `r` can be as high as a GCRA's burst, and must not pass `q`.
      return capacity > rule.limit
        ? perWindow(capacity, (capacity * rule.period) / rule.limit)
        : perWindow(rule.limit, rule.period);
  }
}

const perWindow = (quota: number, windowMs: number): string => `;q=${quota};w=${seconds(windowMs)}`;

/** The IETF `t`: the wait for more quota. The draft wants it to be no later than `Retry-After`. */
function secondsToMore(status: BucketStatus, decision: Decision, hasRefused: boolean): number {
  const isSpent = status.remaining === 0 && (decision.allowed || !decision.blocked);
  const wait = isSpent ? nextUnitSeconds(status) : resetSeconds(status);
  return hasRefused ? Math.min(wait, retryAfterSeconds(decision) ?? wait) : wait;
}

/** Times round up, so that a client that obeys them is never early. */
const seconds = (ms: number): number => Math.ceil(ms / 1000);

/** A slot may be released at any moment, so a client is not told to wait for the end of a lease. */
function resetSeconds({ rule, resetAfterMs }: BucketStatus, from = 0): number {
  return seconds(from + (rule.algorithm === 'concurrency' ? Math.min(resetAfterMs, 1000) : resetAfterMs));
}

/** The wait until a bucket with nothing left has one unit. If the status does not show that, the wait for its reset. */
function nextUnitSeconds(status: BucketStatus): number {
  const { rule, limit, used, resetAfterMs } = status;
  if (rule.algorithm === 'slidingLog') return seconds(nextUnitAfterMs(status) ?? resetAfterMs);
  if (rule.algorithm !== 'gcra' || limit === 0 || used < limit) return resetSeconds(status);
  const unitMs = rule.period / rule.limit;
  // A reset that the usage does not explain comes from a hold, or from the faster rate of an earlier rule.
  if (Math.abs(used * unitMs - resetAfterMs) > unitMs + 1) return resetSeconds(status);
  return Math.max(1, seconds(resetAfterMs - Math.floor(((limit - 1) * rule.period) / rule.limit)));
}

/** The `Retry-After` of a decision, if it has a wait. */
export function retryAfterSeconds(decision: Decision): number | undefined {
  return decision.allowed || decision.retryAfterMs === undefined ? undefined : seconds(decision.retryAfterMs);
}
