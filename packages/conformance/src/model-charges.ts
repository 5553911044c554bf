// What the model lets a caller do after a decision: settle it, hand it on as a receipt, and release or renew its slots.
import type { ConcurrencyRule, Cost } from '@sluicegate/core';
import type { ModelBucket } from './model-buckets.js';
import type { LogCount, Refund } from './model-counts.js';

export interface RateCharge {
  readonly bucket: ModelBucket;
  readonly cost: number;
  readonly refund: Refund;
}

/** The right to correct rate charges, once. */
export class Right {
  /** The buckets that were given 0 in a record. It is a `TypeError` to settle them at more. */
  readonly leftOut: readonly string[];
  /** Whether that is so now. For a right that is spent, it is left open. */
  isStrict: boolean;
  readonly #charges: readonly RateCharge[];
  #until: number;

  constructor(charges: readonly RateCharge[], leftOut: readonly string[], until: number) {
    this.#charges = charges;
    this.leftOut = leftOut;
    this.#until = until;
    this.isStrict = until > -Infinity;
  }

  static none(leftOut: readonly string[]): Right {
    return new Right([], leftOut, -Infinity);
  }

  isOpen(now: number): boolean {
    return now < this.#until;
  }

  settle(actualCost: Cost, now: number): boolean {
    if (!this.isOpen(now)) return false;
    this.#spend();
    for (const { bucket, cost, refund } of this.#charges) {
      const actual = typeof actualCost === 'number' ? actualCost : (actualCost[bucket.name] ?? cost);
      if (actual > cost) bucket.charge(actual - cost, BigInt(now));
      if (actual < cost) refund(BigInt(cost - actual), BigInt(now));
    }
    return true;
  }

  /** Moves the right to a receipt. */
  handOn(until: number): Right {
    const chargedAny = this.#charges.some(({ cost }) => cost > 0);
    const receipt = new Right(this.#charges, this.leftOut, chargedAny ? Math.min(until, this.#until) : -Infinity);
    receipt.isStrict = this.isStrict;
    this.#spend();
    return receipt;
  }

  #spend(): void {
    this.#until = -Infinity;
    this.isStrict = false;
  }
}

interface Lease {
  readonly bucket: ModelBucket;
  readonly weight: number;
  readonly log: LogCount;
  readonly endsAt: bigint;
  readonly refund: Refund;
}

const isHeld = ({ bucket, log, endsAt }: Lease, at: number): boolean =>
  !bucket.holder.wasReset && log.time(BigInt(at)) < endsAt;

/** The slots of one decision. */
export class Slots {
  readonly #leases: Lease[] = [];

  take(bucket: ModelBucket, weight: number, now: bigint): void {
    const log = bucket.counts[0].usage as LogCount;
    const endsAt = log.time(now) + BigInt((bucket.rule as ConcurrencyRule).lease);
    this.#leases.push({ bucket, weight, log, endsAt, refund: bucket.charge(weight, now) });
  }

  release(at: number): boolean {
    const anyIsHeld = this.#leases.some((lease) => isHeld(lease, at));
    for (const { refund, weight } of this.#leases.splice(0)) refund(BigInt(weight), BigInt(at));
    return anyIsHeld;
  }

  /** Shadow slots are renewed among themselves, and speak only when there are no others. */
  renew(at: number): boolean {
    const all = this.#leases.splice(0);
    const groups = [false, true].map((shadow) => all.filter(({ bucket }) => bucket.shadow === shadow));
    const outcomes = groups
      .filter((leases) => leases.length > 0)
      .map((leases) => {
        const areHeld = leases.every((lease) => isHeld(lease, at));
        if (!areHeld) this.#leases.push(...leases);
        for (const { bucket, weight, refund } of areHeld ? leases : []) {
          refund(BigInt(weight), BigInt(at));
          this.take(bucket, weight, BigInt(at));
        }
        return areHeld;
      });
    return outcomes[0] ?? false;
  }
}
