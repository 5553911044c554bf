// A store inside the process keeps a receipt's charge, under a random name. For a server, the receipt carries its own
// charge, and the store holds only a marker that is named by the receipt's whole text. So an altered receipt has no
// marker, and whoever clears it first has the one right to correct.
import { sharedByCopies } from '../../across-copies.js';
import { gcra } from '../../algorithms/gcra.js';
import { readClock } from '../../clock.js';
import { digestOf, fingerprintOf } from '../../digests.js';
import { show } from '../../input/check.js';
import { type Item, newItem, newRequest, type Role, takesPart, termsLike } from '../../model/request.js';
import type { BatchStore, Estimate, Receipts, SyncStore } from '../../model/store.js';
import { upsert } from '../../upsert.js';
import { detach } from '../../v8-layouts.js';
import { termsOf } from '../bucket-planner.js';
import { correctionsOf, NO_ESTIMATE } from './corrections.js';
import { type Issuer, sendFollowUp } from './issuer.js';
import { KeptReceipts } from './kept-receipts.js';
import { isReceiptName, newReceiptName, type ReceiptContent, readReceipt, writeReceipt } from './receipt-text.js';

/** No bucket can have this name. */
const MARKERS = '#receipt';

const besideStores = sharedByCopies('receipts', new WeakMap<SyncStore, Receipts>());

const receiptsOf = (store: SyncStore): Receipts =>
  store.receipts ?? upsert(besideStores, store, () => new KeptReceipts());

function withKey({ role, cost, mark, terms }: Item, partition: string, key: string, newTerms = terms): Item {
  const item = newItem(newTerms, partition, key, role, cost);
  item.mark = mark;
  return item;
}

/** Without a charge it does nothing, and needs no store. `onFailure` hears that the right to correct has not moved. */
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
        : await mark(issuer, store, { ...estimate, limiter, validMs });
    }
  } catch (error) {
    onFailure();
    binding.absorb(error, newRequest(estimate.items));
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

async function mark({ planner, binding }: Issuer, store: BatchStore, content: ReceiptContent): Promise<string> {
  const hideKey = async (item: Item): Promise<Item> => {
    const digested = { group: store.groupOf(item, planner.plan), fingerprint: fingerprintOf(item) };
    const digest = await digestOf(item.partition, item.key, store.sha256);
    return withKey(item, '', digest, termsLike(item.terms, { digested }));
  };
  const text = writeReceipt({ ...content, items: await Promise.all(content.items.map(hideKey)) });
  await binding.applyTo('store', newRequest([await markerOf(store, text, content, 'force')]));
  return text;
}

/** One unit of GCRA lasts exactly its period. */
async function markerOf(store: BatchStore, text: string, content: ReceiptContent, role: Role): Promise<Item> {
  const bucket = { name: MARKERS, isShadow: !content.items.some(takesPart), isGlobal: false };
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
  const marker = await markerOf(store, text, content, 'clear');
  return (
    (await sendFollowUp(issuer, 'store', [marker])) && marker.used > 0 && sendFollowUp(issuer, 'store', corrections)
  );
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
