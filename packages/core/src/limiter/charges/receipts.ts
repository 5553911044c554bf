// For a store inside the process, a receipt is a random name, under which the store keeps the charge. For a server, the
// receipt carries the charge, and the store keeps only an "unspent" flag, named by the receipt's whole text. So an altered
// receipt has no flag, and only the caller that clears the flag may correct the charge.
import { gcra } from '../../algorithms/gcra.js';
import { readClock } from '../../clock.js';
import { digestOf, fingerprintOf } from '../../digests.js';
import { show } from '../../input/check.js';
import { upsert } from '../../maps.js';
import { type Item, newItem, newRequest, type Role, takesPart, termsLike } from '../../model/request.js';
import type { BatchStore, Estimate, Receipts, SyncStore } from '../../model/store.js';
import { sharedByCopies } from '../../sharing.js';
import { detach } from '../../v8-layouts.js';
import { termsOf } from '../bucket-planner.js';
import { correctionsOf, type Issuer, NO_ESTIMATE, sendFollowUp } from './corrections.js';
import { KeptReceipts } from './kept-receipts.js';
import { isReceiptName, newReceiptName, type ReceiptContent, readReceipt, writeReceipt } from './receipt-text.js';

/** No bucket can have this name. */
const FLAG_BUCKET = '#receipt';

const besideStores = sharedByCopies('receipts', new WeakMap<SyncStore, Receipts>());

const receiptsOf = (store: SyncStore): Receipts =>
  store.receipts ?? upsert(besideStores, store, () => new KeptReceipts());

function withKey({ role, cost, mark, terms }: Item, partition: string, key: string, newTerms = terms): Item {
  const item = newItem(newTerms, partition, key, role, cost);
  item.mark = mark;
  return item;
}

/** A receipt for no charge needs no store. `onFailure` is called if the decision keeps its right to be settled. */
export async function issueReceipt(
  issuer: Issuer,
  estimate: Estimate,
  validMs: number,
  onFailure: () => void,
): Promise<string> {
  const { store, planner, binding } = issuer;
  const { limiter } = planner.plan;
  try {
    if (estimate.items.some(({ cost }) => cost > 0)) {
      return store.synchronous
        ? keep(store, limiter, estimate, validMs)
        : await issueWithFlag(issuer, store, { ...estimate, limiter, validMs });
    }
  } catch (error) {
    onFailure();
    binding.throwUnlessHidden(error, newRequest(estimate.items));
  }
  // Bad input is an error even for a receipt that does nothing.
  return writeReceipt({ ...estimate, limiter, validMs, items: [] });
}

function keep(store: SyncStore, limiter: string, { items, leftOut, needsNames }: Estimate, validMs: number): string {
  const [name, now] = [newReceiptName(), readClock(store.clock)];
  const copies = items.map((item) => withKey(item, detach(item.partition), detach(item.key)));
  const estimate = { items: copies, leftOut, needsNames };
  receiptsOf(store).add({ name, limiter, estimate, expiresAt: now + validMs }, now);
  return name;
}

async function issueWithFlag(
  { planner, binding }: Issuer,
  store: BatchStore,
  content: ReceiptContent,
): Promise<string> {
  const hideKey = async (item: Item): Promise<Item> => {
    const digested = { group: store.groupOf(item, planner.plan), fingerprint: fingerprintOf(item) };
    const digest = await digestOf(item.partition, item.key, store.sha256);
    return withKey(item, '', digest, termsLike(item.terms, { digested }));
  };
  const text = writeReceipt({ ...content, items: await Promise.all(content.items.map(hideKey)) });
  await binding.applyTo('store', newRequest([await flagOf(store, text, content, 'force')]));
  return text;
}

/** The flag is one unit of GCRA, which lasts exactly its period. */
async function flagOf(store: BatchStore, text: string, content: ReceiptContent, role: Role): Promise<Item> {
  const bucket = { name: FLAG_BUCKET, isShadow: !content.items.some(takesPart), isGlobal: false };
  const terms = termsOf(content.limiter, bucket, gcra({ limit: 1, period: content.validMs }));
  return newItem(terms, '', await digestOf('', text, store.sha256), role, role === 'force' ? 1 : 0);
}

/** Resolves with whether it spent the receipt and the store recorded the correction. Bad input rejects, and spends nothing. */
export async function settleReceipt(issuer: Issuer, text: string, actualCost: unknown): Promise<boolean> {
  const { store, planner } = issuer;
  if (isReceiptName(text)) return settleKept(issuer, text, actualCost);
  const content = readReceipt(text, store.synchronous ? {} : store.algorithms);
  if (content === undefined) {
    throw new TypeError(
      `${planner.plan.limiter}: settle and refund take a decision, or a string from receipt(decision), got other text`,
    );
  }
  checkLimiter(issuer, content.limiter);
  const corrections = correctionsOf(planner, content, actualCost);
  if (store.synchronous || content.items.length === 0) return false;
  const flag = await flagOf(store, text, content, 'clear');
  return (await sendFollowUp(issuer, 'store', [flag])) && flag.used > 0 && sendFollowUp(issuer, 'store', corrections);
}

function settleKept(issuer: Issuer, name: string, actualCost: unknown): Promise<boolean> | boolean {
  const { store, planner } = issuer;
  const receipts = store.synchronous ? receiptsOf(store) : undefined;
  const receipt = receipts?.get(name);
  if (receipt !== undefined) checkLimiter(issuer, receipt.limiter);
  const corrections = correctionsOf(planner, receipt?.estimate ?? NO_ESTIMATE, actualCost);
  const now = readClock(store.clock);
  if (receipts === undefined || receipt === undefined || receipt.expiresAt <= now) return false;
  receipts.delete(receipt);
  return sendFollowUp(issuer, 'store', corrections, () => receipts.add(receipt, now));
}

function checkLimiter({ planner: { plan } }: Issuer, limiter: string): void {
  if (limiter === plan.limiter) return;
  throw new TypeError(`${plan.limiter}: this receipt is from the limiter ${show(limiter)}, so settle it there`);
}
