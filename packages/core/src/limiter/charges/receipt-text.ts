// A receipt is `sg1_` and then JSON in base64url. Receipts outlive a deploy, so a change here needs a new prefix.

import { fromBase64url, toBase64url } from '../../input/base64url.js';
import { checkWhole } from '../../input/check.js';
import { parseDuration } from '../../input/duration.js';
import type { Algorithms } from '../../model/algorithm.js';
import { type Item, newItem, wasLeftOut } from '../../model/request.js';
import type { CountingRule } from '../../model/rule.js';
import { termsUnder } from '../own-terms.js';

const PREFIX = 'sg1_';
/** Room for 32 buckets with keys of the greatest length. */
const MAX_LENGTH = 2 ** 24;
/** Each of those may have two counts. */
const MAX_ENTRIES = 64;

/** What a receipt says. No item has a partition, and each one's key is a digest, or sealed. */
export interface ReceiptContent {
  readonly limiter: string;
  readonly validMs: number;
  readonly items: readonly Item[];
}

/** Bits of an entry's `flags`. */
const [LEFT_OUT, SHADOW, GLOBAL, ZONE_FREE] = [1, 2, 4, 8];

type Entry = [
  series: string,
  rule: CountingRule,
  flags: number,
  key: string,
  cost: number,
  era: number,
  total: number,
  group?: string,
  fingerprint?: number,
];

function entryOf(item: Item): Entry {
  const { series, rule, isShadow, isGlobal, isZoneFree, digested } = item.terms;
  const flags = LEFT_OUT * +wasLeftOut(item) + SHADOW * +isShadow + GLOBAL * +isGlobal + ZONE_FREE * +isZoneFree;
  const entry: Entry = [series, rule, flags, item.key, item.cost, item.era, item.total];
  if (digested !== undefined) entry.push(digested.group, digested.fingerprint);
  return entry;
}

function itemOf(
  [series, rule, flags, key, cost, era, total, group, fingerprint = 0]: Entry,
  algorithms: Algorithms,
): Item {
  const terms = termsUnder(rule, series, {
    // A correction applies whether or not it fits.
    capacity: rule.limit,
    algorithm: algorithms[rule.algorithm],
    isShadow: (flags & SHADOW) > 0,
    isGlobal: (flags & GLOBAL) > 0,
    isZoneFree: (flags & ZONE_FREE) > 0,
    digested: group === undefined ? undefined : { group, fingerprint },
  });
  return Object.assign(newItem(terms, '', key, flags & LEFT_OUT ? 'report' : 'fit', checkWhole('cost', cost)), {
    era,
    total,
  });
}

/** No two are the same, since each has a random part. */
export function writeReceipt({ limiter, validMs, items }: ReceiptContent): string {
  const random = toBase64url(crypto.getRandomValues(new Uint8Array(15)));
  return (
    PREFIX + toBase64url(new TextEncoder().encode(JSON.stringify([random, limiter, validMs, ...items.map(entryOf)])))
  );
}

/** Nothing that it gives can be trusted until the receipt's marker is found. `undefined` if the text is no receipt. */
export function readReceipt(text: string, algorithms: Algorithms): ReceiptContent | undefined {
  if (!text.startsWith(PREFIX) || text.length > MAX_LENGTH) return undefined;
  try {
    const [, limiter, validMs, ...entries] = JSON.parse(
      new TextDecoder().decode(fromBase64url(text.slice(PREFIX.length))),
    );
    if (entries.length > MAX_ENTRIES) return undefined;
    return {
      limiter,
      validMs: parseDuration('validFor', validMs),
      items: entries.map((entry: Entry) => itemOf(entry, algorithms)),
    };
  } catch {
    return undefined;
  }
}
