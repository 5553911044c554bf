import { leavesDoubt } from '../../errors.js';
import { type Answerer, type Item, newRequest } from '../../model/request.js';
import type { Store } from '../../model/store.js';
import type { Binding } from '../binding.js';
import type { Planner } from '../planner.js';

/** The limiter that made a charge. */
export interface Issuer {
  readonly planner: Planner;
  readonly store: Store;
  readonly binding: Binding;
  /** Tells `onError` of a failure that no caller will see, unless it is this limiter's store's, which that has heard already. */
  report(error: Error): void;
}

/**
 * Sends items that follow a charge to the store that made it, and resolves with whether that store answered. A failure
 * rejects, unless `onStoreError` hides it. `onUnsent` hears of one that has surely changed nothing.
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
    if (!leavesDoubt(error)) onUnsent?.();
    binding.absorb(error, request);
    return false;
  }
}
