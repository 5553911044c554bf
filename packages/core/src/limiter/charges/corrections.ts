import { isInDoubt } from '../../errors.js';
import {
  type Answerer,
  followUp,
  type Item,
  isSlots,
  newRequest,
  refundOf,
  type StoreRequest,
  shadowsFit,
  wasLeftOut,
} from '../../model/request.js';
import type { Estimate, Store } from '../../model/store.js';
import type { Binding } from '../binding.js';
import { costIn, type Planner } from '../planner.js';

/** The limiter that made a charge. */
export interface Issuer {
  readonly planner: Planner;
  readonly store: Store;
  readonly binding: Binding;
  /** Tells `onError` of a failure that no caller will see, unless it has been told already. */
  report(error: Error): void;
}

/**
 * Sends items that follow a charge to the store that made it, and resolves with whether that store answered. A failure
 * rejects, unless `onStoreError` hides it. `onUnsent` is called if the failure surely changed nothing.
 */
export async function sendFollowUp(
  { binding }: Issuer,
  answerer: Answerer,
  items: readonly Item[],
  onUnsent?: () => void,
): Promise<boolean> {
  const request = newRequest(items);
  try {
    await (items.some(({ role }) => role === 'refund') ? binding.change : binding.applyTo)(answerer, request);
    return true;
  } catch (error) {
    if (!isInDoubt(error)) onUnsent?.();
    binding.throwUnlessHidden(error, request);
    return false;
  }
}

export const NO_ESTIMATE: Estimate = { items: [], leftOut: [], needsNames: false };

/** The items of an admitted request that took part in its charge. */
export function chargedIn(request: StoreRequest): Item[] {
  return request.items.filter(({ role }) => role !== 'report' && (role !== 'shadow' || shadowsFit(request)));
}

export function estimateOf(request: StoreRequest): Estimate {
  const items = chargedIn(request).filter((item) => !isSlots(item));
  const { costRecord } = request;
  if (costRecord === undefined) return { items, leftOut: NO_ESTIMATE.leftOut, needsNames: false };
  // Full shadow buckets and named unlimited ones are included, so that a wrong `settle` fails for every caller alike.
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
    // A count that was already at its largest value took nothing, and so gave no mark.
    else if (more < 0 && item.mark !== undefined) corrections.push(refundOf(item, -more));
  }
  return corrections;
}
