import { checkOptions, checkWhole } from '../input/check.js';
import { type Duration, parseDuration } from '../input/duration.js';
import type { ConcurrencyRule } from '../model/rule.js';
import { defineRule } from './definition.js';
import { concurrencyAlgorithm } from './lease-list.js';
import { RuleCache } from './rule-cache.js';

/** Options of {@link concurrency}. */
export interface ConcurrencyOptions {
  /** Slots. 0 blocks the key. */
  limit: number;
  /** A slot that is neither released nor renewed comes back after this long. Default: `'1m'`. */
  lease?: Duration | undefined;
}

const OPTIONS = ['limit', 'lease'];

const rules = /* @__PURE__ */ new RuleCache((givenLimit, givenLease = '1m'): ConcurrencyRule => {
  const limit = checkWhole('concurrency: limit', givenLimit);
  const lease = parseDuration('concurrency: lease', givenLease);
  return defineRule<ConcurrencyRule>(
    { algorithm: 'concurrency', limit, lease },
    { shape: `slots:${lease}`, capacity: limit, algorithm: concurrencyAlgorithm },
  );
});

/**
 * At most `limit` slots held at once. A slot is held until it is released, or its lease ends.
 *
 * @example
 * concurrency({ limit: 4, lease: '30s' });
 */
export function concurrency(options: ConcurrencyOptions): ConcurrencyRule {
  checkOptions('concurrency', options, OPTIONS);
  return rules.get(options.limit, options.lease);
}
