import { wrap } from '../algorithms/arithmetic.js';
import { type Item, newItem, newRequest, type StoreRequest } from '../model/request.js';
import { costIn } from './planner.js';
import type { Cost } from './types.js';

/** The limiter that made a charge, and can correct it. */
export interface Issuer {
  checkCost(actualCost: unknown): Cost;
  correct(correction: StoreRequest): Promise<void>;
}

/** Makes a subclass put its private fields on an object that exists already. */
class ExistingObject {
  constructor(target: object) {
    // biome-ignore lint/correctness/noConstructorReturn: that is this class's job
    return target;
  }
}

/**
 * The right to settle, hidden on the decision itself. A decision stays plain data, a copy of it cannot settle,
 * and unlike an entry in a WeakMap this costs next to nothing.
 */
export class Receipt extends ExistingObject {
  #charge: StoreRequest | undefined;
  readonly #issuer: Issuer;

  constructor(decision: object, issuer: Issuer, charge: StoreRequest) {
    super(decision);
    this.#charge = charge;
    this.#issuer = issuer;
  }

  /** Settles the decision if it holds an unspent receipt. Bad input throws either way, and spends nothing. */
  static settle(decision: object, actualCost: unknown, asked: Issuer): Promise<void> | undefined {
    const receipt = #charge in decision ? decision : undefined;
    const cost = (receipt ? receipt.#issuer : asked).checkCost(actualCost);
    if (receipt === undefined || receipt.#charge === undefined) return undefined;
    const charge = receipt.#charge;
    receipt.#charge = undefined;
    return receipt.#issuer.correct(correctionOf(charge, cost));
  }
}

/** The request that takes a charge to its actual cost. */
function correctionOf(charge: StoreRequest, actualCost: Cost): StoreRequest {
  const items: Item[] = [];
  for (const { terms, key, cost, era, total } of charge.items) {
    const more = costIn(actualCost, terms.bucket, cost) - cost;
    if (more === 0) continue;
    const item = newItem(terms, key, more > 0 ? 'force' : 'refund', Math.abs(more));
    item.era = era;
    item.total = wrap(total + cost);
    items.push(item);
  }
  return newRequest(charge.partition, items, charge);
}
