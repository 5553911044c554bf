import { type Item, isSlots } from '../../model/request.js';
import { LAPSE_MS } from './claim-items.js';
import { ratesIn } from './claim-order.js';

/**
 * A waiter's own slots may stay full for hours, and a rate's room that it kept meanwhile would be lost to other keys. So
 * once only those slots have held it up for a while, it claims no rate until one is free. Each time it holds on twice as
 * long, so that it gets in however long their jobs are.
 */
export class RateTruce {
  #patienceMs = LAPSE_MS;
  #beginsAt: number | undefined;

  /** Takes note of a refused request, and returns the items that may be claimed. */
  claimableIn(items: readonly Item[], now: number): readonly Item[] {
    const rates = ratesIn(items);
    const slots = items.filter(isSlots);
    const isOwnAndFull = ({ key, retryAfterMs }: Item): boolean =>
      retryAfterMs > 0 && key !== '' && rates.some((rate) => rate.key !== key);
    const hasBegun = now >= (this.#beginsAt ?? Infinity);
    if (!slots.some(isOwnAndFull)) {
      if (hasBegun) this.#patienceMs *= 2;
      this.#beginsAt = undefined;
      return items;
    }
    if (rates.every(({ retryAfterMs }) => retryAfterMs === 0)) this.#beginsAt ??= now + this.#patienceMs;
    return hasBegun ? slots : items;
  }
}
