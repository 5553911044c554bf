import { type Dictionary, type List, parseDictionary, parseList } from 'structured-headers';
import type { LimitHeaders, Quota } from './quota.js';

function whole(value: unknown): number | undefined {
  // A structured field may hold -0.
  return Number.isInteger(value) && (value as number) >= 0 ? Math.abs(value as number) : undefined;
}

function secondsInMs(value: unknown): number | undefined {
  const seconds = whole(value);
  return seconds && seconds * 1000;
}

function structured<Field extends List | Dictionary>(parse: (text: string) => Field, text?: string): Field | undefined {
  try {
    return text === undefined ? undefined : parse(text);
  } catch {
    return undefined;
  }
}

/** The window that a list of policies in the early drafts' form, `50;w=60`, gives to a limit. */
export function windowOfLimit(policies: string | undefined, limit: number | undefined): number | undefined {
  const policy = structured(parseList, policies)?.find(([value]) => value === limit);
  return secondsInMs(policy?.[1].get('w'));
}

/** The quotas in the `RateLimit` header of the IETF's drafts. */
export function ietfQuotas(headers: LimitHeaders): Quota[] {
  const text = headers.get('ratelimit');
  if (text === undefined) return [];
  const policies = headers.get('ratelimit-policy');
  const items = structured(parseList, text);
  if (items !== undefined) return listedQuotas(items, structured(parseList, policies) ?? []);

  // Draft 7 has a dictionary.
  const members = structured(parseDictionary, text);
  const [limit, remaining, reset] = ['limit', 'remaining', 'reset'].map((name) => whole(members?.get(name)?.[0]));
  return [{ limit, remaining, resetAfterMs: secondsInMs(reset), windowMs: windowOfLimit(policies, limit) }];
}

function listedQuotas(items: List, policies: List): Quota[] {
  return items.flatMap(([name, parameters]) => {
    // From draft 12 on, r and t are spelled a and w.
    const remaining = whole(parameters.get('r') ?? parameters.get('a'));
    if (typeof name !== 'string' || remaining === undefined) return [];
    const policy = policies.find(([value]) => value === name)?.[1];
    const limit = whole(policy?.get('q'));
    // A slot comes back when its request ends, so there is no reset to pace calls by.
    if (policy?.get('qu') === 'concurrent-requests') return { name, limit, remaining };
    const resetAfterMs = secondsInMs(parameters.get('t') ?? parameters.get('w'));
    return { name, limit, remaining, resetAfterMs, windowMs: secondsInMs(policy?.get('w')) };
  });
}
