// What the model lets a caller do after a decision: settle it, make it a receipt, and release or renew its slots.
import type { ConcurrencyRule, Cost } from '@sluicegate/core';
import type { ModelBucket } from './model-buckets.js';
import type { LogUsage, Refund } from './model-counts.js';

/** What one call took from one bucket. */
export interface Charge {
  readonly bucket: ModelBucket;
  readonly cost: number;
  readonly refund: Refund;
}

/** A decision's charges to rate buckets. */
interface RateCharges {
  readonly charges: readonly Charge[];
  /** The buckets that were given 0 in a record. They cannot be settled at more. */
  readonly leftOut?: readonly string[];
  /** Whether the cost was a record, and several rate buckets took part. A number above 0 is then ambiguous. */
  readonly needsRecord?: boolean;
}

/** Corrects rate charges, once. */
export class Settlement {
  readonly #rates: RateCharges;
  #until: number;

  constructor(rates: RateCharges, until: number) {
    this.#rates = rates;
    this.#until = until;
  }

  /** If not, settling is a `TypeError`. */
  accepts(actualCost: Cost): boolean {
    const { leftOut = [], needsRecord } = this.#rates;
    if (typeof actualCost === 'number') return actualCost === 0 || !needsRecord;
    return leftOut.every((name) => !actualCost[name]);
  }

  isOpen(now: number): boolean {
    return now < this.#until;
  }

  settle(actualCost: Cost, now: number): boolean {
    if (!this.isOpen(now)) return false;
    this.#until = -Infinity;
    for (const { bucket, cost, refund } of this.#rates.charges) {
      const actual = typeof actualCost === 'number' ? actualCost : (actualCost[bucket.name] ?? cost);
      if (actual > cost) bucket.charge(actual - cost, BigInt(now));
      if (actual < cost) refund(BigInt(cost - actual), BigInt(now));
    }
    return true;
  }

  /** From now on, only the receipt can settle. */
  toReceipt(until: number): Settlement {
    const chargedAny = this.#rates.charges.some(({ cost }) => cost > 0);
    const receipt = new Settlement(this.#rates, chargedAny ? Math.min(until, this.#until) : -Infinity);
    this.#until = -Infinity;
    return receipt;
  }
}

/** A lease knows its own charge, so nothing that is done with it can touch another. */
interface Lease extends Charge {
  readonly endsAt: bigint;
}

const timeIn = ({ count }: ModelBucket, now: bigint): bigint => (count.usage as LogUsage).time(now);
const isHeld = ({ bucket, endsAt }: Lease, now: bigint): boolean =>
  !bucket.count.wasReset && timeIn(bucket, now) < endsAt;

/** The slots of one decision. */
export class Slots {
  readonly #leases = new Map<ModelBucket, Lease>();

  /** Takes a lease, in place of the one that the decision has in that bucket. */
  take(bucket: ModelBucket, cost: number, now: bigint): void {
    this.#leases.get(bucket)?.refund(BigInt(cost), now);
    const endsAt = timeIn(bucket, now) + BigInt((bucket.rule as ConcurrencyRule).lease);
    this.#leases.set(bucket, { bucket, cost, endsAt, refund: bucket.charge(cost, now) });
  }

  release(at: number): boolean {
    const held = [...this.#leases.values()].filter((lease) => isHeld(lease, BigInt(at)));
    for (const { cost, refund } of held) refund(BigInt(cost), BigInt(at));
    this.#leases.clear();
    return held.length > 0;
  }

  /** Shadow slots are renewed among themselves, and decide the answer only when there are no others. */
  renew(at: number): boolean {
    const [enforced, shadows] = [false, true].map((shadow) => {
      const leases = [...this.#leases.values()].filter(({ bucket }) => bucket.shadow === shadow);
      if (leases.length === 0) return undefined;
      const areHeld = leases.every((lease) => isHeld(lease, BigInt(at)));
      if (areHeld) for (const { bucket, cost } of leases) this.take(bucket, cost, BigInt(at));
      return areHeld;
    });
    return enforced ?? shadows ?? false;
  }
}
