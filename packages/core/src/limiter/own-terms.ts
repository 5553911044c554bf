import { type Definition, definitionOf } from '../algorithms/definition.js';
import { type Terms, termsLike } from '../model/request.js';
import type { CountingRule } from '../model/rule.js';

/** The terms of a count that no bucket's planner has made: a claim, a receipt's marker, or a charge in a receipt. */
export function termsUnder(rule: CountingRule, series: string, changes: Partial<Terms>): Terms {
  const { capacity, algorithm } = definitionOf(rule) as Definition;
  const ordinary: Terms = {
    bucket: series.split('|')[1],
    series,
    rule,
    capacity,
    algorithm: algorithm as Terms['algorithm'],
    declared: rule,
    isShadow: false,
    isGlobal: false,
    isZoneFree: false,
    digested: undefined,
  };
  return termsLike(ordinary, changes);
}
