import { systemClock } from '../../clock.js';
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
  // Middleware asks this of every request, and the rules are much quicker to reach than the charge.
  for (const name in decision.buckets) {
    if (decision.buckets[name].rule.algorithm === 'concurrency') return startRenewing(limiter, decision);
  }
  return undefined;
}

function startRenewing<Name extends string>(limiter: Holder<Name>, decision: Decision<Name>): Release | undefined {
  const charge = Stamp.find(decision);
  if (charge === undefined || charge.shortestLeaseMs === Infinity) return undefined;
  const { store, report } = charge.ledger;
  const pauseMs = Math.ceil(charge.shortestLeaseMs / RENEWALS_A_LEASE);
  const end = new AbortController();

  async function keepRenewing(): Promise<void> {
    do await (store.clock ?? systemClock).sleep(pauseMs, end.signal);
    while (await limiter.renew(decision));
  }

  keepRenewing().catch((error) => error === end.signal.reason || report(error));
  return async () => {
    end.abort();
    await limiter.release(decision).catch(report);
  };
}
