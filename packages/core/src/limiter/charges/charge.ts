import { type Answerer, followUp, type Item, refundOf, type StoreRequest, takesSlot } from '../../model/request.js';
import type { Estimate } from '../../model/store.js';
import { chargedIn, correctionsOf, estimateOf, NO_ESTIMATE } from './corrections.js';
import { type Issuer, sendFollowUp } from './issuer.js';
import { issueReceipt } from './receipts.js';

/** What an allowed decision can still do: be settled once, and release or renew its slots. */
export class Charge {
  readonly issuer: Issuer;
  /** Its slots, until a store has answered their release. */
  slots: readonly Item[];
  /** Slots are `'lost'` once the store has said that a lease ended. */
  slotStatus: 'held' | 'released' | 'lost' = 'held';
  /** Whether `run`, middleware or the client holds the slots, so that settling must leave them alone. */
  hasHolder = false;
  readonly #answerer: Answerer;
  /** The right to correct. `undefined` once it is spent, or has moved to a receipt. */
  #estimate: Estimate | undefined;

  /** Without a request, it is that of a decision that no store charged. */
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
    const releases = this.hasHolder ? [] : this.#startRelease();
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
    // An old mark finds its lease too, but has further to look.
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
