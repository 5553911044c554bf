// A store counts a `lifetime` as a window that ends in 140,000 years. Users are told that it never does.
import { ENDLESS_MS } from '../algorithms/arithmetic.js';
import { definitionOf } from '../algorithms/definition.js';
import type { Item, StoreRequest } from '../model/request.js';
import type { Decision } from './types.js';

export const isLifetime = ({ terms: { rule } }: Item): boolean =>
  rule.algorithm === 'fixedWindow' && rule.period === ENDLESS_MS;

/** The decision that `decide` gives, with endless waits and the `lifetime` rule in place of those windows. */
export function withLifetimes(answer: StoreRequest, decide: () => Decision): Decision {
  const items = answer.items.filter(isLifetime);
  for (const item of items) {
    item.resetAfterMs = Infinity;
    if (item.retryAfterMs > 0 && item.used + item.cost > item.terms.capacity) item.retryAfterMs = Infinity;
  }
  const decision = decide();
  for (const { terms } of items)
    decision.buckets[terms.bucket].rule = definitionOf(terms.rule)?.standsFor?.() ?? terms.rule;
  return decision;
}
