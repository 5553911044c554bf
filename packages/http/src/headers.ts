import type { BucketStatus, Decision } from '@sluicegate/core';
import { checkOptions, isLeftOut, show } from '@sluicegate/core/internal';
import { type EarlierLists, ietfHeaders } from './ietf-headers.js';
import { resetSeconds, retryAfterSeconds } from './seconds.js';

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

/** {@link HeaderOptions}, checked and with their defaults. */
export interface Announcement {
  readonly style: HeaderStyle;
  /** The buckets to report, in the order declared. */
  readonly buckets: readonly string[];
  /** Only in the IETF style. */
  readonly earlier?: EarlierLists;
}

/** The announcement for a request to which earlier middleware has given these headers. */
export function stackedOn(
  headers: Readonly<Record<string, string>> | undefined,
  announcement: Announcement,
  limiterName: string,
): Announcement {
  if (announcement.style !== 'ietf' || headers?.RateLimit === undefined) return announcement;
  return {
    ...announcement,
    earlier: { policies: headers['RateLimit-Policy'], quotas: headers.RateLimit, limiterName },
  };
}

/** The `unannounced` buckets are left out, unless `bucket` names them. */
export function announcementOf(
  { style = 'ietf', bucket }: HeaderOptions,
  bucketNames: readonly string[],
  unannounced: readonly string[] = [],
): Announcement {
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
  return headersOf(decision, announcementOf(options, Object.keys(decision.buckets)));
}

/** {@link rateLimitHeaders}, for options that are checked already. */
export function headersOf(decision: Decision, announcement: Announcement): Record<string, string> {
  const headers = quotaHeaders(decision, announcement) ?? {};
  if (decision.allowed) return headers;
  const wait = retryAfterSeconds(decision);
  if (wait !== undefined) headers['Retry-After'] = `${wait}`;
  if (wait === undefined || wait > LONGEST_SDK_WAIT_SECONDS) headers['x-should-retry'] = 'false';
  return headers;
}

/** The headers that tell of quota, or `undefined` if there is none to announce. */
export function quotaHeaders(
  decision: Decision,
  { style, buckets, earlier }: Announcement,
): Record<string, string> | undefined {
  if (style === 'none' || decision.countsUnknown) return undefined;
  if (style === 'ietf') return ietfHeaders(decision, buckets, earlier);
  const name = decision.allowed ? tightestOf(decision, buckets) : decision.bucket;
  return name === undefined ? undefined : separateHeaders(decision.buckets[name], style, decision.at);
}

/** The decision's own bucket if it is among these, or else the one with least left. */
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
