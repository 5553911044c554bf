// A claim is the one entry of a short log beside its count. It weighs one more than the claimed cost, so that no guard's
// capacity is 0.
import { slidingLogAlgorithm } from '../../algorithms/sliding-log.js';
import { followUp, type Item, type Terms } from '../../model/request.js';
import type { SlidingLogRule } from '../../model/rule.js';
import { upsert } from '../../upsert.js';
import { termsUnder } from '../own-terms.js';

/** A claim that is not renewed, as when its process has died, lapses after this long. */
export const LAPSE_MS = 3000;

/** Plain data, so that a bundle which only waits needs no `slidingLog`. */
const CLAIM_RULE = { algorithm: 'slidingLog', limit: 2 ** 48 - 1, period: LAPSE_MS } as SlidingLogRule;

function claimTerms({ series, isGlobal }: Terms, claimed: number): Terms {
  return termsUnder(CLAIM_RULE, `${series}#claim`, { algorithm: slidingLogAlgorithm, capacity: claimed + 1, isGlobal });
}

/** An item that claims another item's cost, and fits only while its count has no claim. */
export const claimOf = (item: Item): Item => followUp(item, 'fit', item.cost + 1, claimTerms(item.terms, item.cost));

const unclaimedTerms = new WeakMap<Terms, Terms>();

/** An item that fits only while no more than this is claimed beside another item's count. */
export function guardOf(item: Item, claimed: number): Item {
  const make = (): Terms => claimTerms(item.terms, claimed);
  return followUp(item, 'fit', 0, claimed > 0 ? make() : upsert(unclaimedTerms, item.terms, make));
}

/** The units that an answered guard found claimed. */
export const foundBy = ({ used }: Item): number => Math.max(used - 1, 0);
