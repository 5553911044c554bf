import type { LossWindow } from './checker.js';
import type { Traffic } from './traffic.js';

/** Takes what must be done when the test ends. */
export type Defer = (cleanUp: () => unknown) => void;

/** Servers that are ready for one fault. */
export interface Deployment {
  /** What `connect` takes. */
  address: object;
  /** Resolves once the servers have got over the fault, with the time in which it may have lost charges, if any. */
  disrupt(traffic: Traffic): Promise<LossWindow | undefined>;
}
