// A claim is the one lease of a count of slots beside its count. Its weight holds the claimant's limit, and below that its cost.
// Room that is left under a higher limit is of no use to the claimant, so such callers pass over the claim, and may replace it.
import { concurrencyAlgorithm } from '../../algorithms/lease-list.js';
import { followUp, type Item, type Terms, termsLike } from '../../model/request.js';
import type { ConcurrencyRule } from '../../model/rule.js';
import { upsert } from '../../upsert.js';

/** A claim that is not renewed, as when its process has died, lapses after this long. */
export const LAPSE_MS = 3000;

/** Plain data, so that a bundle which only waits needs no `concurrency`. */
const CLAIM_RULE = { algorithm: 'concurrency', limit: 2 ** 48 - 1, lease: LAPSE_MS } as ConcurrencyRule;

const HALF = 2 ** 24;
const EXPONENT = 2 ** 19;
const MOST_EXACT = 2 ** 18;

/** Fits a number into half of a weight, in order. A large one is rounded up, by under 1 in 100,000. */
function squeezed(units: number): number {
  let shift = 0;
  while (units > MOST_EXACT * 2 ** shift) shift++;
  return shift * EXPONENT + Math.ceil(units / 2 ** shift);
}

/** Claims that weigh no more than this were made under a lower limit. It is never 0, which no guard's capacity may be. */
const floorOf = ({ capacity }: Terms): number => squeezed(capacity) * HALF || 1;

/** The weight, if the item must leave room for such a claim. Otherwise 0. */
export const bindingOn = ({ terms }: Item, weight: number): number =>
  weight > 0 && weight > floorOf(terms) ? weight : 0;

/** The room that a claim of this weight keeps. */
export const unitsOf = (weight: number): number => (weight % EXPONENT) * 2 ** Math.floor((weight % HALF) / EXPONENT);

function claimTerms(terms: Terms, capacity: number): Terms {
  return termsLike(terms, {
    series: `${terms.series}#turn`,
    rule: CLAIM_RULE,
    algorithm: concurrencyAlgorithm,
    capacity,
  });
}

/** An item that claims another item's cost, and fits only while its count has no claim. */
export function claimOf(item: Item): Item {
  const weight = floorOf(item.terms) + squeezed(item.cost);
  return followUp(item, 'fit', weight, claimTerms(item.terms, weight));
}

const unclaimedTerms = new WeakMap<Terms, Terms>();

/** An item that fits only while no claim that binds another item weighs more than `assumed`. */
export function guardOf(item: Item, assumed: number): Item {
  const make = (): Terms => claimTerms(item.terms, assumed || floorOf(item.terms));
  return followUp(item, 'fit', 0, assumed > 0 ? make() : upsert(unclaimedTerms, item.terms, make));
}
