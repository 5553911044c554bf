import { refundOf } from '../../algorithms/refund.js';
import { type Answerer, followUp, type Item, isSlots, type StoreRequest } from '../../model/request.js';
import { chargedIn, correct, correctionsOf, settleableIn } from './corrections.js';
import type { Issuer } from './issuer.js';
import { issueReceipt } from './receipts.js';

/** What an allowed decision can still do: be settled once, and release or renew its slots. */
export class Charge {
  readonly issuer: Issuer;
  readonly #answerer: Answerer;
  /** The right to correct. `undefined` once it is spent, or has moved to a receipt. */
  #settleable: readonly Item[] | undefined;
  #slots: readonly Item[];
  /** The last call that is not over. A renewal moves the leases, so the next call needs its answer. */
  #last: Promise<unknown> | undefined;

  /** Without a request, it is that of a decision that no store charged. */
  constructor(issuer: Issuer, request: StoreRequest | undefined) {
    this.issuer = issuer;
    this.#answerer = request?.answeredBy ?? 'policy';
    this.#settleable = request && settleableIn(request);
    this.#slots = request ? chargedIn(request).filter((item) => isSlots(item) && item.cost > 0) : [];
  }

  /** `Infinity` when it holds no slot. */
  get shortestLeaseMs(): number {
    return Math.min(...this.#slots.map(({ terms }) => terms.rule.period as number));
  }

  /** Bad input throws, and spends nothing. */
  async settle(actualCost: unknown): Promise<boolean> {
    const { issuer } = this;
    const settleable = this.#settleable;
    const corrections = correctionsOf(issuer.plan.limiter, settleable ?? [], issuer.checkCost(actualCost));
    this.#settleable = undefined;
    await this.#inOrder(() => correct(issuer, [...corrections, ...this.#giveUpSlots()], this.#answerer));
    return settleable !== undefined;
  }

  release(): Promise<boolean> {
    return this.#inOrder(async () => {
      const { items, admitted } = await correct(this.issuer, this.#giveUpSlots(), this.#answerer);
      return admitted && items.some(({ retryAfterMs }) => retryAfterMs === 0);
    });
  }

  renew(): Promise<boolean> {
    return this.#inOrder(async () => {
      const renewals = this.#slots.map((slot) => followUp(slot, 'renew', slot.cost));
      // After a failure nobody knows where the leases are, and a second try could take a neighbour's.
      this.#slots = [];
      // A shadow lease that has ended must not keep the others from being renewed.
      const [enforced, shadows] = [false, true].map((isShadow) =>
        renewals.filter(({ terms }) => terms.isShadow === isShadow),
      );
      const answers = await Promise.all(
        [enforced, shadows].map((items) => correct(this.issuer, items, this.#answerer)),
      );
      this.#slots = answers.flatMap(({ items, answeredBy }) => (answeredBy === 'policy' ? [] : items));
      return answers[enforced.length > 0 ? 0 : 1].admitted;
    });
  }

  async toReceipt(validMs: number): Promise<string> {
    const settleable = this.#settleable;
    this.#settleable = undefined;
    return issueReceipt(this.issuer, (this.#answerer === 'store' && settleable) || [], validMs, () => {
      this.#settleable = settleable;
    });
  }

  #giveUpSlots(): Item[] {
    const refunds = this.#slots.map((slot) => refundOf(slot));
    this.#slots = [];
    return refunds;
  }

  /** With nothing pending it starts at once, and so keeps its place among the limiter's other calls. */
  #inOrder<T>(call: () => Promise<T>): Promise<T> {
    const result = this.#last === undefined ? call() : this.#last.then(call, call);
    const forget = (): void => {
      if (this.#last === result) this.#last = undefined;
    };
    this.#last = result;
    result.then(forget, forget);
    return result;
  }
}
