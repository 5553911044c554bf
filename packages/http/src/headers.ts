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
  /** The bucket to report when a call is allowed. A refusal always reports what refused. */
  bucket?: NoInfer<Name> | undefined;
}

/** Times round up, so that a client that obeys them is never early. */
const seconds = (ms: number): number => Math.ceil(ms / 1000);

/** The `Retry-After` of a decision, if it has a wait. */
export function retryAfterSeconds(decision: Decision): number | undefined {
  return 'retryAfterMs' in decision ? seconds(decision.retryAfterMs) : undefined;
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
  return headersOf(decision, options);
}

/** {@link rateLimitHeaders}, for options that are checked already. */
export function headersOf(decision: Decision, options: HeaderOptions): Record<string, string> {
  const headers = quotaHeaders(decision, options) ?? {};
  if ('retryAfterMs' in decision) headers['Retry-After'] = `${seconds(decision.retryAfterMs)}`;
  return headers;
}

/** All the headers but `Retry-After`, or `undefined` if there is no quota to announce. */
export function quotaHeaders(
  decision: Decision,
  { style = 'ietf', bucket }: HeaderOptions,
): Record<string, string> | undefined {
  if (style === 'none' || decision.countsUnknown) return undefined;
  if (style === 'ietf') return ietfHeaders(decision, bucket);
  return separateHeaders(decision.buckets[(decision.allowed && bucket) || decision.bucket], style, decision.at);
}

function separateHeaders(
  { limit, remaining, resetAfterMs }: BucketStatus,
  style: HeaderStyle,
  at: number,
): Record<string, string> | undefined {
  if (limit === Infinity) return undefined;
  const reset = `${seconds(style === 'x-unix' ? at + resetAfterMs : resetAfterMs)}`;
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

function ietfHeaders(decision: Decision, only: string | undefined): Record<string, string> | undefined {
  let policy = EMPTY_POLICY;
  let quotas = '';
  for (const name of Object.keys(decision.buckets)) {
    const { rule, remaining, resetAfterMs } = decision.buckets[name];
    const refused = !decision.allowed && 'deniedBy' in decision && decision.deniedBy.includes(name);
    if (rule.algorithm === 'unlimited' || (only !== undefined && name !== only && !refused)) continue;
    // `t` is when there is more quota, and the draft has it no later than Retry-After.
    const moreAfterMs =
      refused && 'retryAfterMs' in decision ? Math.min(resetAfterMs, decision.retryAfterMs) : resetAfterMs;
    policy = extendPolicy(policy, name, rule.limit, seconds(windowMs(rule, decision.at)));
    quotas += `${policy.quotaPrefix}${remaining};t=${seconds(moreAfterMs)}`;
  }
  return policy === EMPTY_POLICY ? undefined : { 'RateLimit-Policy': policy.header, RateLimit: quotas };
}
