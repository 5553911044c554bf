import { startTimer } from '../../clock.js';
import type { Decision, Limiter } from '../types.js';
import { Stamp } from './stamp.js';

type Holder<Name extends string> = Pick<Limiter<never, Name>, 'renew' | 'release'>;
type Release = () => Promise<void>;

/** A lease is renewed this many times in its length, so that one slow answer does not lose it. */
const RENEWALS_A_LEASE = 3;

/**
 * Renews a decision's slots until the function that it returns is called, which releases them. That function never
 * rejects: failures go to `onError`. For a decision without slots it returns `undefined`.
 */
export function holdSlots<Name extends string>(limiter: Holder<Name>, decision: Decision<Name>): Release | undefined {
  // Middleware asks this of every request, and most limiters have no slots.
  return Stamp.issuerOf(decision)?.hasMetSlots() ? startRenewing(limiter, decision) : undefined;
}

function startRenewing<Name extends string>(limiter: Holder<Name>, decision: Decision<Name>): Release | undefined {
  const charge = Stamp.find(decision);
  if (charge === undefined || charge.shortestLeaseMs === Infinity) return undefined;
  const { store, report } = charge.issuer;
  const pauseMs = Math.ceil(charge.shortestLeaseMs / RENEWALS_A_LEASE);
  let isHeld = true;
  const pause = (): (() => void) => startTimer(store.clock, pauseMs, renew, report);
  let stopPause = pause();

  function renew(): void {
    limiter.renew(decision).then((isRenewed) => {
      if (isRenewed && isHeld) stopPause = pause();
    }, report);
  }

  return async () => {
    isHeld = false;
    stopPause();
    await limiter.release(decision).catch(report);
  };
}
