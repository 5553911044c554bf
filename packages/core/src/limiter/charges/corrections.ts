import {
  followUp,
  type Item,
  isSlots,
  refundOf,
  type StoreRequest,
  shadowsFit,
  wasLeftOut,
} from '../../model/request.js';
import type { Estimate } from '../../model/store.js';
import { costIn, type Planner } from '../planner.js';

export const NO_ESTIMATE: Estimate = { items: [], leftOut: [], needsNames: false };

/** The items of an admitted request that took part in its charge. */
export function chargedIn(request: StoreRequest): Item[] {
  return request.items.filter(({ role }) => role !== 'report' && (role !== 'shadow' || shadowsFit(request)));
}

export function estimateOf(request: StoreRequest): Estimate {
  const items = chargedIn(request).filter((item) => !isSlots(item));
  const { costRecord } = request;
  if (costRecord === undefined) return { items, leftOut: NO_ESTIMATE.leftOut, needsNames: false };
  // Shadow buckets count with or without room, and named ones though they are unlimited. So a mistake shows in every call.
  const rateBuckets = new Set(Object.keys(costRecord).filter((bucket) => costRecord[bucket]));
  for (const item of request.items) {
    if (item.role === 'report' || isSlots(item)) rateBuckets.delete(item.terms.bucket);
    else rateBuckets.add(item.terms.bucket);
  }
  return {
    items,
    leftOut: request.items.filter((item) => wasLeftOut(request, item)).map(({ terms }) => terms.bucket),
    needsNames: rateBuckets.size > 1,
  };
}

/** The items that take an estimate to its actual cost. It throws if that is bad input. */
export function correctionsOf(planner: Planner, { items, leftOut, needsNames }: Estimate, given: unknown): Item[] {
  const { limiter, buckets } = planner.plan;
  const actual = planner.checkCost('actualCost', given);
  if (typeof actual === 'number') {
    if (needsNames && actual > 0) {
      throw new TypeError(
        `${limiter}: the call's cost was a record, so settle it with one that names some of ${buckets.join(', ')}; ` +
          'a number would be the cost in every rate bucket',
      );
    }
  } else if (Object.values(actual).every((units) => units === undefined)) {
    throw new TypeError(
      `${limiter}: actualCost names no bucket; give a number for one or more of ${buckets.join(', ')}`,
    );
  } else {
    const unchecked = leftOut.find((bucket) => costIn(actual, bucket, 0) > 0);
    if (unchecked !== undefined) {
      throw new TypeError(
        `${limiter}: actualCost names ${unchecked}, which the call gave a cost of 0 and so never checked; ` +
          'charge an estimate of at least 1',
      );
    }
  }
  const corrections: Item[] = [];
  for (const item of items) {
    const more = costIn(actual, item.terms.bucket, item.cost) - item.cost;
    if (more > 0) corrections.push(followUp(item, 'force', more));
    // A count that held the most it can took nothing, and so gave no mark.
    else if (more < 0 && item.mark !== undefined) corrections.push(refundOf(item, -more));
  }
  return corrections;
}
