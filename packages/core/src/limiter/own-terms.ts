import { definitionOf } from '../algorithms/definition.js';
import { type Terms, termsLike } from '../model/request.js';
import type { CountingRule } from '../model/rule.js';

/**
 * The terms of a count that no bucket's planner has made: a claim, a receipt's marker, or a charge in a receipt. For
 * a rule that is only data, `changes` must give the capacity and the algorithm.
 */
export function termsUnder(rule: CountingRule, series: string, changes: Partial<Terms>): Terms {
  const definition = definitionOf(rule);
  // Every field is here, since a spread that adds one takes V8 microseconds.
  const ordinary = {
    bucket: series.split('|')[1],
    series,
    rule,
    capacity: definition?.capacity,
    algorithm: definition?.algorithm,
    declared: rule,
    isShadow: false,
    isGlobal: false,
    isZoneFree: false,
    holdUse: 'own',
    digested: undefined,
  };
  return termsLike(ordinary as Terms, changes);
}
