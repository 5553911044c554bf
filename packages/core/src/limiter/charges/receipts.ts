// A receipt carries its own charge. The store holds only a marker, named by the receipt's whole text:
// so an altered receipt has none, and whoever clears it first has the one right to correct.
import { sharedByCopies } from '../../across-copies.js';
import { type Definition, definitionOf } from '../../algorithms/definition.js';
import { gcra } from '../../algorithms/gcra.js';
import { digestOf, fingerprintOf, pairText } from '../../digests.js';
import { show } from '../../input/check.js';
import type { Algorithms } from '../../model/algorithm.js';
import {
  followUp,
  type Item,
  newItem,
  type Role,
  type Terms,
  takesPart,
  termsLike,
  wasLeftOut,
} from '../../model/request.js';
import { termsUnder } from '../own-terms.js';
import { correct, correctionsOf } from './corrections.js';
import type { Issuer } from './issuer.js';
import { type ReceiptContent, readReceipt, writeReceipt } from './receipt-text.js';
import { seal, unseal } from './sealing.js';

/** No bucket can have this name. */
const MARKERS = '#receipt';

/** A store inside the process settles only this process's receipts, and so only by the algorithms that they named. */
const issuedWith = sharedByCopies('receipts', {} as Algorithms);

/** Makes or clears a marker, and resolves with whether there was one. One unit of GCRA lasts exactly its period. */
async function touchMarker(
  issuer: Issuer,
  text: string,
  { validMs, items }: ReceiptContent,
  role: Role,
): Promise<boolean> {
  const rule = gcra({ limit: 1, period: validMs });
  const series = `${issuer.plan.limiter}|${MARKERS}|${(definitionOf(rule) as Definition).shape}`;
  const terms = termsUnder(rule, series, { isShadow: !items.some(takesPart) });
  const { store } = issuer;
  const key = store.synchronous ? text : await digestOf('', text, store.sha256);
  const marker = newItem(terms, '', key, role, role === 'force' ? 1 : 0);
  return (await correct(issuer, [marker], 'store')).admitted && marker.used > 0;
}

function withKey(item: Item, partition: string, key: string, terms: Terms = item.terms): Item {
  return followUp({ ...item, partition, key }, item.role, item.cost, terms);
}

async function hideKey({ store, plan }: Issuer, item: Item): Promise<Item> {
  const { partition, key } = item;
  issuedWith[item.terms.rule.algorithm] = item.terms.algorithm;
  if (store.synchronous) return withKey(item, '', await seal(pairText(partition, key)));
  const digested = { group: store.groupOf(item, plan), fingerprint: fingerprintOf(item) };
  return withKey(item, '', await digestOf(partition, key, store.sha256), termsLike(item.terms, { digested }));
}

/** A server needs only the digest. */
async function revealKey(item: Item): Promise<Item> {
  if (item.terms.digested !== undefined) return item;
  const [partition, key] = JSON.parse(await unseal(item.key));
  return withKey(item, partition, key);
}

const chargesNothing = (items: readonly Item[]): boolean => items.every(({ cost }) => cost === 0);

/** Without a charge it does nothing, and needs no marker. `onFailure` hears that the right to correct has not moved. */
export async function issueReceipt(
  issuer: Issuer,
  settleable: readonly Item[],
  validMs: number,
  onFailure: () => void,
): Promise<string> {
  const { limiter } = issuer.plan;
  // Paying into a bucket that was never checked is an error even then.
  const inert = (): string =>
    writeReceipt({ limiter, validMs, items: settleable.filter(wasLeftOut).map((item) => withKey(item, '', '')) });
  if (chargesNothing(settleable)) return inert();
  let isMarked = false;
  try {
    const text = writeReceipt({
      limiter,
      validMs,
      items: await Promise.all(settleable.map((item) => hideKey(issuer, item))),
    });
    isMarked = await touchMarker(issuer, text, { limiter, validMs, items: settleable }, 'force');
    return isMarked ? text : inert();
  } finally {
    if (!isMarked) onFailure();
  }
}

/** Resolves with whether it spent the receipt. Bad input rejects, and spends nothing. */
export async function settleReceipt(issuer: Issuer, text: string, actualCost: unknown): Promise<boolean> {
  const { limiter } = issuer.plan;
  const content = readReceipt(text, issuer.store.synchronous ? issuedWith : issuer.store.algorithms);
  if (content === undefined) {
    throw new TypeError(
      `${limiter}: settle and refund take a decision, or a string from receipt(decision), got other text`,
    );
  }
  if (content.limiter !== limiter) {
    throw new TypeError(`${limiter}: this receipt is from the limiter ${show(content.limiter)}, so settle it there`);
  }
  const hidden = correctionsOf(limiter, content.items, issuer.checkCost(actualCost));
  const corrections = await Promise.all(hidden.map(revealKey)).catch(() => undefined);
  if (chargesNothing(content.items) || corrections === undefined) return false;
  if (!(await touchMarker(issuer, text, content, 'clear'))) return false;
  await correct(issuer, corrections, 'store');
  return true;
}
