// A receipt is a prefix and then JSON in base64url. Receipts outlive a deploy, so a change here needs a new prefix.
import { wrap } from '../../algorithms/arithmetic.js';
import { fromBase64url, toBase64url } from '../../digests.js';
import { checkWhole } from '../../input/check.js';
import { parseDuration } from '../../input/time.js';
import type { Algorithm, Algorithms } from '../../model/algorithm.js';
import { type Digested, type Item, newItem } from '../../model/request.js';
import type { CountingRule } from '../../model/rule.js';
import type { Estimate } from '../../model/store.js';

const PREFIX = 'sg2_';
/** Release 0.2 wrote these. */
const FIRST_PREFIX = 'sg1_';
/** Far more than 32 buckets take. */
const MAX_LENGTH = 2 ** 17;
/** 120 random bits. */
const RANDOM_LENGTH = 20;

/** What a receipt says. No item has a partition, and each one's key is a digest. */
export interface ReceiptContent extends Estimate {
  readonly limiter: string;
  readonly validMs: number;
}

type Row = [
  bucket: string,
  series: string,
  rule: CountingRule,
  flags: number,
  digest: string,
  group: string,
  fingerprint: number,
  cost: number,
  ...mark: number[],
];

/** Bits of a row's `flags`. The first and the last are only in `sg1_` receipts. */
const [LEFT_OUT, SHADOW, GLOBAL, ZONE_FREE] = [1, 2, 4, 8];

let randomText = '';

/** A call of Web Crypto takes as long as the rest of a receipt, so one call serves many receipts. */
function randomPart(): string {
  randomText ||= toBase64url(crypto.getRandomValues(new Uint8Array(15 * 128)));
  const part = randomText.slice(-RANDOM_LENGTH);
  randomText = randomText.slice(0, -RANDOM_LENGTH);
  return part;
}

/** A receipt that says nothing, and only names a charge which the process keeps. */
export const newReceiptName = (): string => [PREFIX, randomPart()].join('');

export const isReceiptName = (text: string): boolean =>
  text.length === PREFIX.length + RANDOM_LENGTH && text.startsWith(PREFIX);

function rowOf({ terms, key, cost, mark }: Item): Row {
  const { bucket, series, rule, isShadow, isGlobal } = terms;
  const { group, fingerprint } = terms.digested as Digested;
  const marked = mark === undefined ? [] : [mark.id, mark.time, mark.cost, mark.total, mark.rate];
  return [bucket, series, rule, SHADOW * +isShadow + GLOBAL * +isGlobal, key, group, fingerprint, cost, ...marked];
}

function itemOf(row: Row, algorithms: Partial<Algorithms>): Item {
  const [bucket, series, rule, flags, digest, group, fingerprint, cost, id, time, charged, total, rate] = row;
  const terms = {
    bucket,
    series,
    rule,
    capacity: rule.algorithm === 'gcra' ? rule.burst : rule.limit,
    algorithm: algorithms[rule.algorithm] as Algorithm,
    isShadow: (flags & SHADOW) > 0,
    isGlobal: (flags & GLOBAL) > 0,
    digested: { group, fingerprint },
  };
  const item = newItem(terms, '', digest, 'fit', checkWhole('cost', cost));
  if (id !== undefined) item.mark = { id, time, cost: charged, total, rate };
  return item;
}

/** No two are the same, since each has a random part. */
export function writeReceipt({ limiter, validMs, leftOut, needsNames, items }: ReceiptContent): string {
  const json = JSON.stringify([randomPart(), limiter, validMs, leftOut, needsNames, ...items.map(rowOf)]);
  return PREFIX + toBase64url(new TextEncoder().encode(json));
}

type FirstRow = [
  series: string,
  rule: CountingRule,
  flags: number,
  digest: string,
  cost: number,
  id: number,
  totalBefore: number,
  group: string,
  fingerprint: number,
];

/**
 * What follows `validFor`, for the rows of an `sg1_` receipt. Those have no time or rate, so their marks get a cost of 0,
 * and GCRA refunds only what the debt shows. A window in a time zone has two rows, of which the second is its count.
 */
function fromFirstForm(rows: FirstRow[]): [string[], boolean, ...Row[]] {
  const bucketOf = ([series]: FirstRow): string => series.split('|')[1];
  const charged = rows.filter(([, , flags], index) => !(flags & LEFT_OUT) && !(rows[index + 1]?.[2] & ZONE_FREE));
  const upgraded = charged.map((row): Row => {
    const [series, rule, flags, digest, cost, id, totalBefore, group, fingerprint] = row;
    const mark = [id, id, 0, wrap(totalBefore + cost), 0];
    return [bucketOf(row), series, rule, flags, digest, group, fingerprint, cost, ...mark];
  });
  return [rows.filter(([, , flags]) => flags & LEFT_OUT).map(bucketOf), false, ...upgraded];
}

/** Nothing that it gives can be trusted until the receipt's flag is found in the store. `undefined` if the text is no receipt. */
export function readReceipt(text: string, algorithms: Partial<Algorithms>): ReceiptContent | undefined {
  const prefix = text.slice(0, PREFIX.length);
  if ((prefix !== PREFIX && prefix !== FIRST_PREFIX) || text.length > MAX_LENGTH) return undefined;
  try {
    const [, limiter, validMs, ...rest] = JSON.parse(
      new TextDecoder().decode(fromBase64url(text.slice(PREFIX.length))),
    );
    const [leftOut, needsNames, ...rows] = prefix === PREFIX ? rest : fromFirstForm(rest);
    const items = rows.map((row: Row) => itemOf(row, algorithms));
    return { limiter, validMs: parseDuration('validFor', validMs), leftOut: [...leftOut], needsNames, items };
  } catch {
    return undefined;
  }
}
