import { refundOf } from '../../algorithms/refund.js';
import {
  type Answerer,
  followUp,
  type Intent,
  type Item,
  isSlots,
  newRequest,
  type StoreRequest,
  shadowsFit,
  wasLeftOut,
} from '../../model/request.js';
import { costIn } from '../planner.js';
import type { Cost } from '../types.js';
import type { Issuer } from './issuer.js';

/** Sends a request only to the store that made the charge. Under `onStoreError`, its failure is absorbed. */
export const correcting = (corrects: Answerer): Intent => ({ maxDelayMs: 0, locksOut: false, corrects });

/** The items of an admitted request that took part in its charge. */
export function chargedIn(request: StoreRequest): Item[] {
  return request.items.filter(({ role }) => role !== 'report' && (role !== 'shadow' || shadowsFit(request)));
}

/** The items that settling looks at: the rate charges, and the buckets that it may not pay into. */
export function settleableIn(request: StoreRequest): Item[] {
  return [...chargedIn(request).filter((item) => !isSlots(item)), ...request.items.filter(wasLeftOut)];
}

/** The items that take these to their actual cost. It throws if that names a bucket which was never checked. */
export function correctionsOf(limiter: string, items: readonly Item[], actualCost: Cost): Item[] {
  return items.flatMap((item) => {
    const { bucket } = item.terms;
    const more = costIn(actualCost, bucket, item.cost) - item.cost;
    if (!wasLeftOut(item)) return more > 0 ? followUp(item, 'force', more) : more < 0 ? refundOf(item, -more) : [];
    if (more === 0 || typeof actualCost === 'number') return [];
    throw new TypeError(
      `${limiter}: actualCost names ${bucket}, which the call gave a cost of 0 and so never checked; ` +
        'charge an estimate of at least 1',
    );
  });
}

/** Applies corrections to the store that answered the charge, and resolves with their answer. */
export async function correct(issuer: Issuer, items: readonly Item[], answerer: Answerer): Promise<StoreRequest> {
  const request = newRequest(items, correcting(answerer));
  if (items.some(({ role }) => role === 'refund')) await issuer.handBack(request);
  else if (items.length > 0) await issuer.apply(request);
  return request;
}
