import { isRecord, show } from '../../input/check.js';
import { type Answerer, followUp, type Item, refundOf, type StoreRequest, takesSlot } from '../../model/request.js';
import type { Estimate } from '../../model/store.js';
import { sharedByCopies } from '../../sharing.js';
import { chargedIn, correctionsOf, estimateOf, type Issuer, NO_ESTIMATE, sendFollowUp } from './corrections.js';
import { issueReceipt } from './receipts.js';

/** What an allowed decision can still do: be settled once, and release or renew its slots. */
export class Charge {
  readonly issuer: Issuer;
  /** Its slots, until a store has answered their release. */
  slots: readonly Item[];
  /** Slots are `'lost'` once the store has said that a lease ended. */
  slotStatus: 'held' | 'released' | 'lost' = 'held';
  /** Whether `run`, middleware or the client renews and releases the slots, so that settling must leave them alone. */
  isAutoRenewed = false;
  readonly #answerer: Answerer;
  /** The right to correct. `undefined` once it is spent, or has moved to a receipt. */
  #estimate: Estimate | undefined;

  /** `request` is `undefined` for a decision that no store charged. */
  constructor(issuer: Issuer, request: StoreRequest | undefined) {
    this.issuer = issuer;
    this.slots = request ? chargedIn(request).filter(takesSlot) : [];
    this.#answerer = request?.answeredBy ?? 'policy';
    this.#estimate = request && estimateOf(request);
  }

  /** Bad input rejects, and spends nothing. */
  async settle(actualCost: unknown): Promise<boolean> {
    const estimate = this.#estimate;
    const corrections = correctionsOf(this.issuer.planner, estimate ?? NO_ESTIMATE, actualCost);
    const releases = this.isAutoRenewed ? [] : this.#startRelease();
    this.#estimate = undefined;
    const isRecorded = await sendFollowUp(this.issuer, this.#answerer, [...corrections, ...releases], () => {
      this.#estimate ??= estimate;
    });
    if (isRecorded && releases.length > 0) this.slots = [];
    return isRecorded && estimate !== undefined;
  }

  async release(): Promise<boolean> {
    const releases = this.#startRelease();
    if (!(await sendFollowUp(this.issuer, this.#answerer, releases))) return false;
    this.slots = [];
    return releases.some(({ wasHeld }) => wasHeld);
  }

  async renew(): Promise<boolean> {
    if (this.slotStatus === 'released' || this.slots.length === 0) return false;
    // A shadow lease that has ended must not keep the others from being renewed.
    const groups = [false, true].map((isShadow) => this.slots.filter(({ terms }) => terms.isShadow === isShadow));
    const [isRenewed] = await Promise.all(groups.filter(({ length }) => length > 0).map((slots) => this.#renew(slots)));
    if (isRenewed === false && this.slotStatus === 'held') this.slotStatus = 'lost';
    return isRenewed === true;
  }

  /** Resolves with `undefined` if the store did not answer. */
  async #renew(slots: readonly Item[]): Promise<boolean | undefined> {
    const renewals = slots.map((slot) => followUp(slot, 'renew', slot.cost));
    if (!(await sendFollowUp(this.issuer, this.#answerer, renewals))) return undefined;
    // The old mark would find the lease too, but by a longer search.
    for (const [index, slot] of slots.entries()) slot.mark = renewals[index].mark;
    return renewals.every(({ wasHeld }) => wasHeld);
  }

  toReceipt(validMs: number): Promise<string> {
    const estimate = this.#estimate;
    this.#estimate = undefined;
    return issueReceipt(this.issuer, (this.#answerer === 'store' && estimate) || NO_ESTIMATE, validMs, () => {
      this.#estimate ??= estimate;
    });
  }

  #startRelease(): Item[] {
    this.slotStatus = 'released';
    return this.slots.map((slot) => refundOf(slot));
  }
}

/** Makes a subclass put its private fields on an object that exists already. */
class ExistingObject {
  constructor(target: object) {
    // biome-ignore lint/correctness/noConstructorReturn: that is this class's job
    return target;
  }
}

/**
 * Hides a charge on its allowed decision. A decision stays plain data, a copy of it cannot settle, and unlike an entry
 * in a WeakMap this costs next to nothing.
 */
class OwnStamp extends ExistingObject {
  /** Most decisions are never settled, so the request becomes a `Charge` only on demand. */
  #charge: StoreRequest | Charge | undefined;
  readonly #issuer: Issuer;

  constructor(decision: object, issuer: Issuer, charge: StoreRequest | undefined) {
    super(decision);
    this.#charge = charge;
    this.#issuer = issuer;
  }

  /** The charge of a decision that was given to `call` on the limiter with this issuer. A denial's is empty. */
  static chargeOf(decision: unknown, call: string, asked: Issuer): Charge {
    const { limiter } = asked.planner.plan;
    if (!isRecord(decision) || typeof decision.allowed !== 'boolean') {
      const got = typeof decision === 'object' ? show(decision) : typeof decision;
      throw new TypeError(`${limiter}: ${call} takes a decision that the limiter returned, got ${got}`);
    }
    const charge = OwnStamp.find(decision);
    if (charge !== undefined) return charge;
    if (!decision.allowed) return new Charge(asked, undefined);
    throw new TypeError(
      `${limiter}: ${call} takes the very decision that the limiter returned, got a copy of one; ` +
        'to settle in another process, pass on the string from receipt(decision)',
    );
  }

  static issuerOf(decision: object): Issuer | undefined {
    return #issuer in decision ? decision.#issuer : undefined;
  }

  static find(decision: object): Charge | undefined {
    if (!(#charge in decision)) return undefined;
    if (!(decision.#charge instanceof Charge)) decision.#charge = new Charge(decision.#issuer, decision.#charge);
    return decision.#charge;
  }
}

/** Private fields are a class's own, and another copy's middleware must find this copy's slots. */
export const Stamp: typeof OwnStamp = sharedByCopies('Stamp', OwnStamp);
