// Quotas that have a separate header for each field, as `X-RateLimit-Remaining` and its many variants do.
import { upsert } from '@sluicegate/core/internal';
import { windowOfLimit } from './ietf.js';
import type { LimitHeaders, Quota } from './quota.js';
import { readNumber, readWait } from './times.js';

type Field = 'limit' | 'remaining' | 'used' | 'reset' | 'reset-after' | 'window' | 'policy';

/** The headers of one quota. Each has a list if the provider gives several quotas in one. */
interface Group {
  readonly name: string | undefined;
  /** The period that the quota's name mentions. */
  readonly windowMs: number | undefined;
  /** `unitMs` is the unit of a countdown in `text`. */
  readonly fields: { [Name in Field]?: { readonly text: string; readonly unitMs: number } };
}

const NAME = /^(.*rate-?limit)-(.+)$/;
const FIELD =
  /(?:^|-)(limit|max|remaining|used|usage|reset-after|reset|window|interval|policy)(?:-(ms|milliseconds|seconds|date))?(?=-|$)/;
const SYNONYMS: Record<string, Field> = { max: 'limit', usage: 'used', interval: 'window' };
const PERIODS: readonly (readonly [RegExp, number])[] = [
  [/\bsecond(ly)?$/, 1000],
  [/\bminute$/, 60_000],
  [/\bhour(ly)?$/, 3_600_000],
  [/\b(day|daily)$/, 86_400_000],
];

/** No provider lists more, and each would be looked up in the list of policies. */
const MAX_LISTED = 8;

export function separateQuotas(headers: LimitHeaders, now: number): Quota[] {
  return groupHeaders(headers).flatMap((group) => {
    // The list of limits cannot say how many quotas there are, since early drafts follow one limit with its policies.
    const counts = (group.fields.remaining ?? group.fields.used)?.text ?? '';
    return counts.split(',', MAX_LISTED).map((_, place) => quotaAt(group, place, headers, now));
  });
}

/** Providers put the same words in any order, and after any prefix. */
function groupHeaders(headers: LimitHeaders): Group[] {
  const groups = new Map<string, Group>();
  for (const [header, text] of headers) {
    const [, prefix, words] = NAME.exec(header) ?? [];
    if (words === undefined) continue;
    const [match = '', word, unit] = FIELD.exec(words) ?? [];
    const name = words.replace(match, '').replace(/^-/, '') || undefined;
    const windowMs = PERIODS.find(([period]) => period.test(name ?? ''))?.[1];
    // A period alone, as in `ratelimit-daily`, names that period's limit.
    if (word === undefined && windowMs === undefined) continue;
    const { fields } = upsert(groups, name ?? prefix, (): Group => ({ name, windowMs, fields: {} }));
    fields[SYNONYMS[word] ?? word ?? 'limit'] ??= { text, unitMs: unit?.startsWith('m') ? 1 : 1000 };
  }
  return [...groups.values()];
}

function quotaAt({ name, windowMs, fields }: Group, place: number, headers: LimitHeaders, now: number): Quota {
  const count = (field: Field): number | undefined => {
    const number = readNumber(entryOf(fields[field]?.text, place)?.replace(/;.*/, ''));
    return number && Math.floor(number);
  };
  const time = (field: Field): number | undefined => {
    const { text, unitMs } = fields[field] ?? {};
    // The comma in an HTTP date makes no list.
    return (place === 0 ? readWait(text, now, unitMs) : undefined) ?? readWait(entryOf(text, place), now, unitMs);
  };
  const limit = count('limit');
  const used = count('used');
  const unused = limit === undefined || used === undefined ? undefined : Math.max(limit - used, 0);
  const limitEntry = entryOf(fields.limit?.text, place);
  const policies = limitEntry?.includes(';') ? limitEntry : (fields.policy?.text ?? headers.get('ratelimit-policy'));
  return {
    name,
    limit,
    remaining: count('remaining') ?? unused,
    resetAfterMs: time('reset-after') ?? time('reset'),
    windowMs: windowMs ?? time('window') ?? windowOfLimit(policies, limit),
  };
}

function entryOf(text: string | undefined, place: number): string | undefined {
  return text?.split(',', MAX_LISTED)[place]?.trim();
}
