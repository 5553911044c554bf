// For a store that can change only a few keys at once.
import type { Plan } from '../model/store.js';

/** It is bad input and no outage, so it is not a `StoreError`. */
export function checkKeysAtOnce({ limiter }: Plan, needed: number, most: number): void {
  if (needed <= most) return;
  throw new RangeError(
    `${limiter}: a call needs ${needed} keys at once, and the store's keysPerTransaction is ${most}. Each bucket takes a key`,
  );
}
