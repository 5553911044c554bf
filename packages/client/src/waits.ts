// How long to wait after a refusal.
import { isSpent, type Quota, type RateLimitInfo } from './headers/quota.js';
import { readNumber, readWait } from './headers/times.js';
import type { Settings } from './options.js';
import { PROVIDERS } from './providers.js';

/** One call can need any amount of such a quota, so the quota can refuse while it has room. */
const WEIGHTED_UNIT = /tokens|complexity|points|bytes/;

/** The wait after a refusal with this body, for a call that has been refused `earlier` times before. */
export function waitAfter(body: string, info: RateLimitInfo, earlier: number, settings: Settings): number {
  const { quotas } = info;
  const backoff = settings.backoff * 2 ** earlier + Math.floor(Math.random() * (settings.jitter + 1));
  const spent = waitForSpent(quotas);
  const pause = quotas.some(isSpent) ? undefined : PROVIDERS.find(({ pause }) => pause?.body.test(body))?.pause;
  const stated =
    info.retryAfterMs ?? waitInBody(body, spent > 0) ?? (pause ? pause.ms * 2 ** earlier : settings.defaultRetryAfter);
  // A time of 0, or in the past, is no reason to ask again at once.
  if (stated) return stated;
  if (spent > 0 && earlier === 0) return spent;
  // No quota has run out, or waiting for it has not helped. The call may need more tokens than are left.
  const forTokens = quotas.filter(isWeightedAndPartlyUsed).map(waitFor);
  return Math.max(spent, backoff, ...forTokens.filter((ms) => ms <= settings.maxWait));
}

const isWeightedAndPartlyUsed = ({ name = '', limit = Infinity, remaining = 0 }: Quota): boolean =>
  WEIGHTED_UNIT.test(name) && remaining < limit;

const waitFor = ({ refillMs, resetAfterMs, windowMs }: Quota): number => refillMs ?? resetAfterMs ?? windowMs ?? 0;

/** For the quotas that have run out, or else for those that give a reset and no count. */
function waitForSpent(quotas: readonly Quota[]): number {
  const spent = quotas.filter(isSpent);
  if (spent.length > 0) return Math.max(...spent.map(waitFor));
  return Math.max(0, ...quotas.map(({ remaining, resetAfterMs = 0 }) => (remaining === undefined ? resetAfterMs : 0)));
}

const MEMBER = /"retry_?(?:after|delay)_?(ms|seconds)?"\s*:\s*(?:"([^"]{1,64})"|([\d.]+)\s*[,}])/i;
const AMOUNT = '\\d+(?:\\.\\d+)?';
const UNIT = '(?:ms|h|m|s| (?:ms|millisecond|hour|minute|min|second|sec)s?)(?![a-z])';
const SENTENCE = new RegExp(
  `(?:try again|retry) (?:in|after) (${AMOUNT}${UNIT}(?:,?(?: and)? ?${AMOUNT}${UNIT}){0,3})`,
  'i',
);

/** "2 minutes and 30 seconds" as "2m30s". */
const compact = (duration: string): string =>
  duration
    .toLowerCase()
    .replace(/ (?:ms|millisecond)s?\b/, 'ms')
    .replace(/ (hour|minute|min|second|sec)s?\b/g, (_, word) => word[0])
    .replace(/(?<=[hms]),?(?: and)? (?=\d)/g, '');

/** Finds a JSON member such as `"retry_after": 34`, or a sentence such as "try again in 3.8s". */
function waitInBody(body: string, needsUnit: boolean): number | undefined {
  const [, unit, quoted, bare] = MEMBER.exec(body) ?? [];
  const duration = compact(quoted ?? bare ?? SENTENCE.exec(body)?.[1] ?? '');
  // A bare number is taken for seconds, but some servers mean milliseconds, so a spent quota's reset is surer.
  if (needsUnit && unit === undefined && readNumber(duration) !== undefined) return undefined;
  // Only countdowns are read. With this `now`, a date or a Unix time comes out as 0.
  return readWait(duration, Number.MAX_SAFE_INTEGER, unit?.toLowerCase() === 'ms' ? 1 : 1000) || undefined;
}
