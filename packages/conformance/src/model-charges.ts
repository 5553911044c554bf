// What the model lets a caller do after a decision: settle it, hand it on as a receipt, and release or renew its slots.
import type { ConcurrencyRule, Cost } from '@sluicegate/core';
import type { ModelBucket } from './model-buckets.js';
import type { LogCount, Refund } from './model-counts.js';

export interface RateCharge {
  readonly bucket: ModelBucket;
  readonly cost: number;
  readonly refund: Refund;
}

/** What a call's cost means for settling it. */
export interface CostShape {
  /** The buckets that were given 0 in a record. They cannot be settled at more. */
  readonly leftOut: readonly string[];
  /** Whether it was a record, and several rate buckets took part. A number above 0 is then ambiguous. */
  readonly needsRecord: boolean;
}

/** The right to correct rate charges, once. */
export class Right {
  readonly #charges: readonly RateCharge[];
  readonly #shape: CostShape;
  #until: number;

  constructor(charges: readonly RateCharge[], shape: CostShape, until: number) {
    this.#charges = charges;
    this.#shape = shape;
    this.#until = until;
  }

  static none(): Right {
    return new Right([], { leftOut: [], needsRecord: false }, -Infinity);
  }

  /** If not, settling is a `TypeError`. */
  suits(actualCost: Cost): boolean {
    if (typeof actualCost === 'number') return actualCost === 0 || !this.#shape.needsRecord;
    return this.#shape.leftOut.every((name) => !actualCost[name]);
  }

  isOpen(now: number): boolean {
    return now < this.#until;
  }

  settle(actualCost: Cost, now: number): boolean {
    if (!this.isOpen(now)) return false;
    this.#until = -Infinity;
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
    const receipt = new Right(this.#charges, this.#shape, chargedAny ? Math.min(until, this.#until) : -Infinity);
    this.#until = -Infinity;
    return receipt;
  }
}

/** A lease knows its own charge, so nothing that is done with it can touch another. */
class Lease {
  readonly bucket: ModelBucket;
  readonly #weight: number;
  #endsAt = 0n;
  #refund: Refund = () => {};

  constructor(bucket: ModelBucket, weight: number) {
    this.bucket = bucket;
    this.#weight = weight;
  }

  #timeAt(now: bigint): bigint {
    return (this.bucket.count.usage as LogCount).time(now);
  }

  isHeld(now: bigint): boolean {
    return !this.bucket.count.wasReset && this.#timeAt(now) < this.#endsAt;
  }

  start(now: bigint): void {
    this.end(now);
    this.#endsAt = this.#timeAt(now) + BigInt((this.bucket.rule as ConcurrencyRule).lease);
    this.#refund = this.bucket.charge(this.#weight, now);
  }

  end(now: bigint): void {
    this.#refund(BigInt(this.#weight), now);
  }
}

/** The slots of one decision. */
export class Slots {
  readonly #leases: Lease[] = [];

  take(bucket: ModelBucket, weight: number, now: bigint): void {
    const lease = new Lease(bucket, weight);
    lease.start(now);
    this.#leases.push(lease);
  }

  release(at: number): boolean {
    const held = this.#leases.splice(0).filter((lease) => lease.isHeld(BigInt(at)));
    for (const lease of held) lease.end(BigInt(at));
    return held.length > 0;
  }

  /** Shadow slots are renewed among themselves, and speak only when there are no others. */
  renew(at: number): boolean {
    const groups = [false, true].map((shadow) => this.#leases.filter(({ bucket }) => bucket.shadow === shadow));
    const outcomes = groups
      .filter((leases) => leases.length > 0)
      .map((leases) => {
        const areHeld = leases.every((lease) => lease.isHeld(BigInt(at)));
        if (areHeld) for (const lease of leases) lease.start(BigInt(at));
        return areHeld;
      });
    return outcomes[0] ?? false;
  }
}
