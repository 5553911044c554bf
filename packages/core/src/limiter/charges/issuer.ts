import type { StoreRequest } from '../../model/request.js';
import type { Apply, Plan, Store } from '../../model/store.js';
import type { Cost } from '../types.js';

/** What correcting a charge needs of the limiter that made it. */
export interface Issuer {
  readonly plan: Plan;
  readonly store: Store;
  readonly apply: Apply;
  /** Applies a request that may free units, and lets this process's waiters and cached refusals know. */
  handBack(request: StoreRequest): Promise<void>;
  checkCost(actualCost: unknown): Cost;
  /** Tells `onError` of a failure that no caller will see. */
  report(error: Error): void;
  /** Whether any of its requests so far has had slots. */
  hasMetSlots(): boolean;
}
