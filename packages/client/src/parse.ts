import { type Dictionary, type List, parseDictionary, parseList } from 'structured-headers';
import { readHttpDate, readNumber, readReset, readSeconds } from './times.js';

/** One limit that a response announces. A field that was missing or malformed is absent. */
export interface Quota {
  /** An IETF policy's name, or a vendor's unit such as `'requests'` or `'tokens'`. */
  name?: string;
  limit?: number;
  remaining?: number;
  resetAfterMs?: number;
  windowMs?: number;
}

/** What a response's headers say about rate limits. */
export interface RateLimitInfo {
  retryAfterMs?: number;
  quotas: Quota[];
}

type Loose<T> = { [Field in keyof T]: T[Field] | undefined };

/** `Date` is cut to the second, and takes a while to arrive. Within this, the local clock is the better one. */
const DATE_SLACK_MS = 1500;
const VENDOR_UNITS = ['requests', 'tokens', 'input-tokens', 'output-tokens'];

/**
 * Reads the IETF drafts' headers, `RateLimit-*`, `X-RateLimit-*`, `X-Rate-Limit-*`, those of OpenAI, Anthropic and
 * Discord, and `Retry-After`. It never throws for a value. Absolute times go by the `Date` header if `now` disagrees.
 *
 * @example
 * const { retryAfterMs, quotas } = parseRateLimit(response.headers);
 */
export function parseRateLimit(headers: Pick<Headers, 'get'>, now: number = Date.now()): RateLimitInfo {
  if (typeof headers?.get !== 'function') {
    throw new TypeError('parseRateLimit takes a Headers object, such as response.headers or new Headers(record)');
  }
  const date = readHttpDate(headers.get('date'), now) ?? now;
  const serverNow = now >= date && now < date + DATE_SLACK_MS ? now : date;

  const retryAfter = headers.get('retry-after');
  const retryAt = readHttpDate(retryAfter, serverNow);
  const retryAfterMs =
    readNumber(headers.get('retry-after-ms')) ??
    (retryAt === undefined ? readSeconds(retryAfter) : Math.max(retryAt - serverNow, 0));

  // What a cache has kept says nothing about the present.
  const cached = (readNumber(headers.get('age')) ?? 0) > 0;
  const quotas = (cached ? [] : quotasIn(headers, serverNow)).map(compact);
  return compact({
    retryAfterMs: retryAfterMs && Math.ceil(retryAfterMs),
    quotas: quotas.filter(({ limit, remaining, resetAfterMs }) => (limit ?? remaining ?? resetAfterMs) !== undefined),
  });
}

function compact<T extends object>(fields: Loose<T>): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
}

const whole = (value: unknown): number | undefined =>
  Number.isInteger(value) && (value as number) >= 0 ? Math.abs(value as number) : undefined;
const inMs = (value: unknown): number | undefined =>
  whole(value) === undefined ? undefined : Math.abs(value as number) * 1000;

function structured<Field extends List | Dictionary>(
  parse: (text: string) => Field,
  text: string | null,
): Field | undefined {
  try {
    return text === null ? undefined : parse(text);
  } catch {
    return undefined;
  }
}

function quotasIn(headers: Pick<Headers, 'get'>, now: number): Loose<Quota>[] {
  const policies = structured(parseList, headers.get('ratelimit-policy')) ?? [];
  const policyOf = (item: unknown): Map<string, unknown> | undefined => policies.find(([value]) => value === item)?.[1];
  const unnamed = (quota: Loose<Quota>): Loose<Quota> => ({
    ...quota,
    windowMs: inMs(policyOf(quota.limit)?.get('w')),
  });

  // From draft 12 on, r and t are spelled a and w.
  const listed = (structured(parseList, headers.get('ratelimit')) ?? []).flatMap(([name, parameters]) => {
    const remaining = whole(parameters.get('r') ?? parameters.get('a'));
    if (typeof name !== 'string' || remaining === undefined) return [];
    // A slot comes back when its request ends, so there is no reset to pace calls by.
    const isSlots = policyOf(name)?.get('qu') === 'concurrent-requests';
    const resetAfterMs = isSlots ? undefined : inMs(parameters.get('t') ?? parameters.get('w'));
    return {
      name,
      remaining,
      resetAfterMs,
      limit: whole(policyOf(name)?.get('q')),
      windowMs: inMs(policyOf(name)?.get('w')),
    };
  });

  const draft7 = structured(parseDictionary, headers.get('ratelimit'));
  const [limit, remaining, reset] = ['limit', 'remaining', 'reset'].map((member) => draft7?.get(member)?.[0]);

  const separate = (header: (field: string) => string, name?: string): Loose<Quota> => ({
    name,
    // Early drafts follow the limit with a list of policies.
    limit: whole(readNumber(headers.get(header('limit'))?.replace(/(;|, *\d+;).*/, '') ?? null)),
    remaining: whole(readNumber(headers.get(header('remaining')))),
    resetAfterMs: readSeconds(headers.get(header('reset-after'))) ?? readReset(headers.get(header('reset')), now),
  });

  return [
    ...listed,
    unnamed({ limit: whole(limit), remaining: whole(remaining), resetAfterMs: inMs(reset) }),
    ...['ratelimit', 'x-ratelimit', 'x-rate-limit'].map((prefix) => unnamed(separate((field) => `${prefix}-${field}`))),
    ...VENDOR_UNITS.map((unit) => separate((field) => `x-ratelimit-${field}-${unit}`, unit)),
    ...VENDOR_UNITS.map((unit) => separate((field) => `anthropic-ratelimit-${unit}-${field}`, unit)),
  ];
}
