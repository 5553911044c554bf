import type { BucketStatus, CountingRule, Decision } from '@sluicegate/core';
import { checkOptions, show, windowAt } from '@sluicegate/core/internal';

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
export function headersOf(decision: Decision, { style = 'ietf', bucket }: HeaderOptions): Record<string, string> {
  let headers: Record<string, string> = {};
  if (style === 'ietf' && !decision.countsUnknown) headers = ietfHeaders(decision, bucket);
  else if (style !== 'none' && !decision.countsUnknown) {
    headers = separateHeaders(decision.buckets[(decision.allowed && bucket) || decision.bucket], style, decision.at);
  }
  if ('retryAfterMs' in decision) headers['Retry-After'] = `${seconds(decision.retryAfterMs)}`;
  return headers;
}

function separateHeaders(
  { limit, remaining, resetAfterMs }: BucketStatus,
  style: HeaderStyle,
  at: number,
): Record<string, string> {
  if (limit === Infinity) return {};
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

/** Bucket names hold nothing that a structured-field string would have to escape. */
function ietfHeaders(decision: Decision, only: string | undefined): Record<string, string> {
  let policies = '';
  let quotas = '';
  for (const name of Object.keys(decision.buckets)) {
    const { rule, remaining, resetAfterMs } = decision.buckets[name];
    const refused = 'deniedBy' in decision && decision.deniedBy.includes(name);
    if (rule.algorithm === 'unlimited' || (only !== undefined && name !== only && !refused)) continue;
    // `t` is when there is more quota, and the draft has it no later than Retry-After.
    const moreAfterMs =
      refused && 'retryAfterMs' in decision ? Math.min(resetAfterMs, decision.retryAfterMs) : resetAfterMs;
    const item = `${policies && ', '}"${name}"`;
    policies += `${item};q=${rule.limit};w=${seconds(windowMs(rule, decision.at))}`;
    quotas += `${item};r=${remaining};t=${seconds(moreAfterMs)}`;
  }
  return policies === '' ? {} : { 'RateLimit-Policy': policies, RateLimit: quotas };
}
