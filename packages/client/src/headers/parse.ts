import { isRecord, show } from '@sluicegate/core/internal';
import { PROVIDERS } from '../providers.js';
import { ietfQuotas } from './ietf.js';
import type { LimitHeaders, Quota, RateLimitInfo } from './quota.js';
import { separateQuotas } from './separate.js';
import { readHttpDate, readNumber, readWait } from './times.js';

/** A `Headers` object, or a plain one such as Node's `response.headers`. */
export type HeaderSource =
  Pick<Headers, 'get'> | { readonly [name: string]: string | number | readonly string[] | undefined };

const RELEVANT_NAME = /limit|retry-after|^(date|age)$/;

/** What is asked of a source that cannot list its names. */
const USUAL_NAMES = [
  ...['date', 'age', 'retry-after', 'retry-after-ms', 'ratelimit', 'ratelimit-policy'],
  ...['limit', 'remaining', 'reset', 'reset-after'].flatMap((field) => [
    ...['ratelimit', 'x-ratelimit', 'x-rate-limit'].map((prefix) => `${prefix}-${field}`),
    ...['requests', 'tokens', 'input-tokens', 'output-tokens'].flatMap((unit) => [
      `x-ratelimit-${field}-${unit}`,
      `anthropic-ratelimit-${unit}-${field}`,
    ]),
  ]),
];

/** `Date` is cut to the second, and takes a while to arrive. Within this, the local clock is the better one. */
const DATE_SLACK_MS = 1500;

/**
 * Reads the IETF drafts' headers, `X-RateLimit-*` in its many spellings, and `Retry-After`. It never throws for a
 * value. Absolute times go by the `Date` header if `now` disagrees.
 *
 * @example
 * const { retryAfterMs, quotas } = parseRateLimit(response.headers);
 */
export function parseRateLimit(source: HeaderSource, now: number = Date.now()): RateLimitInfo {
  const headers = limitHeadersOf(source);
  if (headers.size === Number(headers.has('date'))) return { quotas: [] };
  const date = readHttpDate(headers.get('date')) ?? now;
  const serverNow = now >= date && now < date + DATE_SLACK_MS ? now : date;

  // What a cache has kept says nothing about the present.
  const isCached = (readNumber(headers.get('age')) ?? 0) > 0;
  const quotas = isCached ? [] : quotasIn(headers, serverNow);
  const retryAfterMs = retryAfterIn(headers, serverNow);
  return retryAfterMs === undefined ? { quotas } : { retryAfterMs, quotas };
}

function entriesOf(source: HeaderSource): Iterable<readonly [string, unknown]> {
  if (!isRecord(source)) {
    throw new TypeError(`parseRateLimit takes headers, as a Headers object or a plain one, got ${show(source)}`);
  }
  if (Symbol.iterator in source) return source as unknown as Headers;
  if (typeof source.get === 'function') return USUAL_NAMES.map((name) => [name, (source as Headers).get(name)]);
  if ('headers' in source && isRecord(source.headers)) {
    throw new TypeError('parseRateLimit takes headers, got a whole response; pass response.headers');
  }
  return Object.entries(source);
}

function limitHeadersOf(source: HeaderSource): LimitHeaders {
  const headers = new Map<string, string>();
  for (const [givenName, value] of entriesOf(source)) {
    const name = givenName.toLowerCase();
    if (value === undefined || value === null || !RELEVANT_NAME.test(name)) continue;
    headers.set(name, Array.isArray(value) ? value.join(', ') : String(value).trim());
  }
  return headers;
}

/** Milliseconds are the most exact, and the standard header outranks a provider's own. */
function retryAfterIn(headers: LimitHeaders, now: number): number | undefined {
  let inMs: number | undefined;
  let prefixed: number | undefined;
  for (const [name, text] of headers) {
    if (name.endsWith('retry-after-ms')) inMs ??= readWait(text, now, 1);
    else if (name.endsWith('-retry-after') || name.endsWith('retry-after-seconds')) prefixed ??= readWait(text, now);
  }
  for (const provider of PROVIDERS) inMs ??= provider.retryAfterMs?.(headers);
  return inMs ?? readWait(headers.get('retry-after'), now) ?? prefixed;
}

function quotasIn(headers: LimitHeaders, now: number): Quota[] {
  let quotas = ietfQuotas(headers).concat(separateQuotas(headers, now));
  for (const provider of PROVIDERS) quotas = provider.quotas?.(headers, quotas, now) ?? quotas;
  return quotas
    .filter(({ limit, remaining, resetAfterMs }) => (limit ?? remaining ?? resetAfterMs) !== undefined)
    .map((quota) => withoutUndefined(withSharedReset(quota, quotas)));
}

/** A gateway may announce one quota twice: by its period, and with its reset, which comes sooner than a whole period. */
function withSharedReset(quota: Quota, all: readonly Quota[]): Quota {
  const { limit, remaining, resetAfterMs, windowMs } = quota;
  if (resetAfterMs !== undefined || windowMs === undefined || limit === undefined) return quota;
  const same = all.find(
    (other) => other.resetAfterMs !== undefined && other.limit === limit && other.remaining === remaining,
  );
  return same === undefined ? quota : { ...quota, resetAfterMs: same.resetAfterMs };
}

function withoutUndefined(quota: Quota): Quota {
  return Object.fromEntries(Object.entries(quota).filter(([, value]) => value !== undefined));
}
