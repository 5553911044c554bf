import type { BucketStatus, CountingRule, Decision } from '@sluicegate/core';
import { checkOptions, show, windowAt } from '@sluicegate/core/internal';
import { EMPTY_POLICY, extendPolicy } from './policy.js';

const STYLES = ['ietf', 'ratelimit', 'x-unix', 'x-countdown', 'none'] as const;

/**
 * - `'ietf'`: `RateLimit` and `RateLimit-Policy`, listing every bucket.
 * - `'ratelimit'`: `RateLimit-Limit`, `-Remaining` and `-Reset`, in seconds from now.
 * - `'x-unix'`: `X-RateLimit-Limit`, `-Remaining` and `-Reset`, as a Unix time in seconds.
 * - `'x-countdown'`: the same, in seconds from now.
 * - `'none'`: only `Retry-After`.
 */
export type HeaderStyle = (typeof STYLES)[number];

/** How a decision is announced. */
export interface HeaderOptions<Name extends string = string> {
  /** Default: `'ietf'`. */
  style?: HeaderStyle | undefined;
  /**
   * The bucket to report when a call is allowed. A refusal always reports what refused. Middleware reports a shadow
   * bucket, or one without a key, only if it is named here.
   */
  bucket?: NoInfer<Name> | undefined;
}

/** Times round up, so that a client that obeys them is never early. */
const seconds = (ms: number): number => Math.ceil(ms / 1000);

/** A slot may be released at any moment, so a client is not told to wait for the end of a lease. */
function resetSeconds({ rule, resetAfterMs }: BucketStatus, from = 0): number {
  return seconds(from + (rule.algorithm === 'concurrency' ? Math.min(resetAfterMs, 1000) : resetAfterMs));
}

/** The `Retry-After` of a decision, if it has a wait. */
export function retryAfterSeconds(decision: Decision): number | undefined {
  return decision.allowed || decision.retryAfterMs === undefined ? undefined : seconds(decision.retryAfterMs);
}

export function checkHeaderOptions({ style, bucket }: HeaderOptions, bucketNames: readonly string[]): void {
  if (style !== undefined && !STYLES.includes(style)) {
    throw new TypeError(`style must be one of ${STYLES.join(', ')}, got ${show(style)}`);
  }
  if (bucket !== undefined && !bucketNames.includes(bucket)) {
    throw new TypeError(`bucket must be one of ${bucketNames.join(', ')}, got ${show(bucket)}`);
  }
}

/**
 * The headers that announce a decision. Unlimited buckets, and counts that are not known, are left out.
 *
 * @example
 * rateLimitHeaders(decision); // { 'RateLimit-Policy': '"default";q=5;w=60', RateLimit: '"default";r=4;t=12' }
 */
export function rateLimitHeaders<Name extends string>(
  decision: Decision<Name>,
  options: HeaderOptions<Name> = {},
): Record<string, string> {
  checkOptions('rateLimitHeaders', options, ['style', 'bucket']);
  checkHeaderOptions(options, Object.keys(decision.buckets));
  return headersOf(decision, options, []);
}

/** {@link rateLimitHeaders}, for options that are checked already. */
export function headersOf(
  decision: Decision,
  options: HeaderOptions,
  unannounced: readonly string[],
): Record<string, string> {
  const headers = quotaHeaders(decision, options, unannounced) ?? {};
  const wait = retryAfterSeconds(decision);
  if (wait !== undefined) headers['Retry-After'] = `${wait}`;
  return headers;
}

/**
 * All the headers but `Retry-After`, or `undefined` if there is no quota to announce. The `unannounced` buckets are
 * left out, unless they refused or `bucket` names them.
 */
export function quotaHeaders(
  decision: Decision,
  { style = 'ietf', bucket }: HeaderOptions,
  unannounced: readonly string[],
): Record<string, string> | undefined {
  if (style === 'none' || decision.countsUnknown) return undefined;
  if (style === 'ietf') return ietfHeaders(decision, bucket, unannounced);
  const name = decision.allowed ? (bucket ?? tightestAnnounced(decision, unannounced)) : decision.bucket;
  return name === undefined ? undefined : separateHeaders(decision.buckets[name], style, decision.at);
}

/** The length is asked first because it is nearly always 0, and that saves a call for each bucket of each request. */
const isAmong = (name: string, names: readonly string[]): boolean => names.length > 0 && names.includes(name);

function tightestAnnounced({ bucket, buckets }: Decision, unannounced: readonly string[]): string | undefined {
  if (!isAmong(bucket, unannounced)) return bucket;
  let tightest: string | undefined;
  for (const name of Object.keys(buckets)) {
    if (isAmong(name, unannounced)) continue;
    if (tightest === undefined || buckets[name].remaining < buckets[tightest].remaining) tightest = name;
  }
  return tightest;
}

function separateHeaders(status: BucketStatus, style: HeaderStyle, at: number): Record<string, string> | undefined {
  const { limit, remaining } = status;
  if (limit === Infinity) return undefined;
  const reset = `${resetSeconds(status, style === 'x-unix' ? at : 0)}`;
  return style === 'ratelimit'
    ? { 'RateLimit-Limit': `${limit}`, 'RateLimit-Remaining': `${remaining}`, 'RateLimit-Reset': reset }
    : { 'X-RateLimit-Limit': `${limit}`, 'X-RateLimit-Remaining': `${remaining}`, 'X-RateLimit-Reset': reset };
}

function windowMs(rule: CountingRule, at: number): number {
  if (rule.algorithm !== 'fixedWindow') return rule.period;
  if (typeof rule.period === 'number') return rule.period;
  const { start, end } = windowAt(rule, at);
  return end - start;
}

function ietfHeaders(
  decision: Decision,
  only: string | undefined,
  unannounced: readonly string[],
): Record<string, string> | undefined {
  let policy = EMPTY_POLICY;
  let quotas = '';
  for (const name of Object.keys(decision.buckets)) {
    const status = decision.buckets[name];
    const { rule, remaining } = status;
    const refused = !decision.allowed && 'deniedBy' in decision && decision.deniedBy.includes(name);
    const isWanted = only === undefined ? !isAmong(name, unannounced) : name === only;
    if (rule.algorithm === 'unlimited' || !(isWanted || refused)) continue;
    // `t` is when there is more quota, and the draft has it no later than Retry-After.
    const reset = resetSeconds(status);
    const moreAfter = refused ? Math.min(reset, retryAfterSeconds(decision) ?? reset) : reset;
    const window = rule.algorithm === 'concurrency' ? undefined : seconds(windowMs(rule, decision.at));
    policy = extendPolicy(policy, name, rule.limit, window);
    quotas += `${policy.quotaPrefix}${remaining};t=${moreAfter}`;
  }
  return policy === EMPTY_POLICY ? undefined : { 'RateLimit-Policy': policy.header, RateLimit: quotas };
}
