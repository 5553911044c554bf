import { checkOptions, checkWhole } from '../input/check.js';
import type { FixedWindowRule, LifetimeRule } from '../model/rule.js';
import { ENDLESS_MS } from './arithmetic.js';
import { defineRule } from './definition.js';
import { fixedWindowAlgorithm } from './fixed-window.js';
import { RuleCache } from './rule-cache.js';

/** Options of {@link lifetime}. */
export interface LifetimeOptions {
  /** All the units that the key has ever been given. 0 blocks the key. */
  limit: number;
}

const OPTIONS = ['limit'];

// Stores see a window that no clock outlasts.
const rules = /* @__PURE__ */ new RuleCache((givenLimit): LifetimeRule => {
  const limit = checkWhole('lifetime: limit', givenLimit);
  const definition = { shape: 'lifetime', capacity: limit, algorithm: fixedWindowAlgorithm };
  const fields = { algorithm: 'fixedWindow', limit, period: ENDLESS_MS, offset: 0, timeZone: 'UTC' } as const;
  const countsAs = defineRule<FixedWindowRule>(fields, { ...definition, standsFor: () => rule });
  const rule: LifetimeRule = defineRule<LifetimeRule>({ algorithm: 'lifetime', limit }, { ...definition, countsAs });
  return rule;
});

/**
 * A count that never refills, for prepaid credits. The limit is all that the customer has bought, so a purchase raises it.
 *
 * @example
 * lifetime({ limit: 50_000 });
 */
export function lifetime(options: LifetimeOptions): LifetimeRule {
  checkOptions('lifetime', options, OPTIONS);
  return rules.get(options.limit, undefined);
}
