import { wrap } from '../algorithms/arithmetic.js';
import type { Item, Operation, Outcome } from '../store.js';
import { costFor } from './planner.js';
import type { Cost } from './types.js';

/** Whoever made a charge, and can correct it. */
export interface Issuer {
  correct(charge: Operation | Item, actualCost: Cost): Promise<void>;
  checkCost(actualCost: unknown): Cost;
}

/** Makes a subclass put its private fields on an object that exists already. */
class Adopter {
  constructor(target: object) {
    // biome-ignore lint/correctness/noConstructorReturn: that is this class's job
    return target;
  }
}

/**
 * The right to settle, hidden on the decision itself. A decision stays plain data, a copy of it cannot settle,
 * and unlike an entry in a WeakMap this costs next to nothing.
 */
export class Receipt extends Adopter {
  #charge: Operation | Item | undefined;
  readonly #issuer: Issuer;

  constructor(decision: object, issuer: Issuer, charge: Operation | Item) {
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
    return receipt.#issuer.correct(charge, cost);
  }
}

/** Notes on each item where its charge went. */
export function marked(charge: Operation, { readings }: Outcome): Operation {
  const { items } = charge;
  for (let index = 0; index < items.length; index++) {
    items[index].era = readings[index].era;
    items[index].total = wrap(readings[index].total + items[index].cost);
  }
  return charge;
}

/** The operation that takes a charge to its actual cost. */
export function correction(charge: Operation, actualCost: Cost): Operation {
  const items = charge.items
    .map((item): Item => ({ ...item, cost: costFor(actualCost, item.bucket, item.cost) - item.cost }))
    .filter(({ cost }) => cost !== 0);
  return { ...charge, kind: 'settle', items };
}
