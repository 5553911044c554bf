import { startBackgroundTimer, steadyTime } from '../../clock.js';
import { type Item, takesPart } from '../../model/request.js';
import type { ConcurrencyRule } from '../../model/rule.js';
import type { Decision, Limiter } from '../types.js';
import { type Charge, Stamp } from './charge.js';

type Renewer<Name extends string> = Pick<Limiter<never, Name>, 'renew' | 'release'>;

/** Slots that are being renewed. */
export interface RenewedSlots {
  /** Frees them. It never rejects, since failures go to `onError`, and it may be called twice. */
  readonly release: () => Promise<void>;
  /** Keeps them only until they are released, or their leases end. */
  readonly stopRenewing: () => void;
  /** While they are idle, a renewal that falls due is put off, so their leases may end. */
  readonly setIdle: (isIdle: boolean) => void;
}

/** For a holder that must be told when its slots may have gone to another caller. */
export interface LeaseWatch {
  /** The {@link steadyTime} just before the slots were asked for. Their leases began no earlier. */
  readonly askedAt: number;
  onLost(reason: Error): void;
}

/** A lease is renewed this many times in its length, so that an outage has to be long to end it. */
const RENEWALS_A_LEASE = 3;
/** A renewal that failed is tried again at least this often in a lease, and at least once a second. */
const RETRIES_A_LEASE = 10;
const LONGEST_RETRY_MS = 1000;

/** `Infinity` for no slots. */
const shortestLease = (slots: readonly Item[]): number =>
  Math.min(...slots.map(({ terms }) => (terms.rule as ConcurrencyRule).lease));

/** Renews a decision's slots until they are released. `settle` no longer releases them. `undefined` if it has no slots. */
export function autoRenew<Name extends string>(
  limiter: Renewer<Name>,
  decision: Decision<Name>,
  watch?: LeaseWatch,
): RenewedSlots | undefined {
  // Middleware asks this of every request, and most limiters have no slots.
  const charge = Stamp.issuerOf(decision)?.planner.hasMetSlots ? Stamp.find(decision) : undefined;
  return charge?.slots.length ? keepRenewing(limiter, decision, charge, watch) : undefined;
}

function keepRenewing<Name extends string>(
  limiter: Renewer<Name>,
  decision: Decision<Name>,
  charge: Charge,
  watch: LeaseWatch | undefined,
): RenewedSlots {
  const { store, planner, report } = charge.issuer;
  const leaseMs = shortestLease(charge.slots);
  const enforcedLeaseMs = shortestLease(charge.slots.filter(takesPart));
  const now = (): number => steadyTime(store.clock);
  const after = (ms: number, wake: () => void): (() => void) => startBackgroundTimer(store.clock, ms, wake, report);
  let isRenewing = true;
  let isIdle = false;
  let isPutOff = false;
  let renewedAt = watch?.askedAt ?? now();
  let stopPause: (() => void) | undefined;
  /** Set from when a renewal is due until one succeeds. */
  let stopCountdown: (() => void) | undefined;

  function tellOfLoss(): void {
    if (charge.slotStatus === 'released' || enforcedLeaseMs === Infinity) return;
    watch?.onLost(new DOMException(`${planner.plan.limiter}: the lease on the task's slot has ended`, 'AbortError'));
  }

  function renewIn(ms: number): void {
    if (ms > 0) stopPause = after(Math.ceil(ms), renew);
    else void renew();
  }

  async function renew(): Promise<void> {
    isPutOff = isIdle;
    if (isPutOff) return;
    const askedAt = now();
    // A store rounds its time down, so a lease can end up to a millisecond early.
    const leftMs = Math.floor(renewedAt + enforcedLeaseMs - 1 - askedAt);
    if (leftMs < 0) tellOfLoss();
    else if (watch !== undefined && leftMs < Infinity) stopCountdown ??= after(leftMs, tellOfLoss);
    const isRenewed = await limiter.renew(decision).catch(report);
    if (!isRenewing) return;
    if (charge.slotStatus !== 'held') {
      tellOfLoss();
      stopRenewing();
    } else if (isRenewed) {
      stopCountdown?.();
      stopCountdown = undefined;
      renewedAt = askedAt;
      renewIn(Math.max(askedAt + leaseMs / RENEWALS_A_LEASE - now(), 1));
    } else renewIn(Math.min(leaseMs / RETRIES_A_LEASE, LONGEST_RETRY_MS));
  }

  function stopRenewing(): void {
    isRenewing = false;
    stopPause?.();
    stopCountdown?.();
  }

  charge.isAutoRenewed = true;
  renewIn(renewedAt + leaseMs / RENEWALS_A_LEASE - now());
  return {
    stopRenewing,
    setIdle(value) {
      isIdle = value;
      if (isPutOff && isRenewing) void renew();
    },
    async release() {
      stopRenewing();
      if (charge.slotStatus !== 'released') await limiter.release(decision).catch(report);
    },
  };
}
