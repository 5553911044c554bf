import type { Route } from '../model/batch.js';
import type { StoreRequest } from '../model/request.js';
import type { Plan } from '../model/store.js';

/** A caller's promise, waiting for a store. */
export interface Call {
  readonly request: StoreRequest;
  readonly plan: Plan;
  readonly resolve: (answered: StoreRequest) => void;
  readonly reject: (error: Error) => void;
  route: Route;
  /** The id of the leases that it takes. Each batch that it joins gives it a new one. */
  leaseId: number;
  /** Once its batch has failed: the earliest time, on the store's clock, at which that can have run. */
  earliestRunAt: number;
  /** Calls that were made at once, up to a batch of them, share this number. The others have 0. */
  burst: number;
  /** When it first had a chance to be sent, in the timer's time. */
  since: number;
  /** When the store first said that it was busy. */
  busySince: number | undefined;
}
