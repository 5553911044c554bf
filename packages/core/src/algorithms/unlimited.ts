import type { UnlimitedRule } from '../model/rule.js';
import { defineRule } from './definition.js';

/**
 * Admits everything and touches no store. Its bucket's `key` is not called.
 *
 * @example
 * const rule = (caller: Caller) => (caller.internal ? unlimited : plans[caller.plan]);
 */
export const unlimited: UnlimitedRule = defineRule<UnlimitedRule>(
  { algorithm: 'unlimited', limit: Infinity },
  { shape: 'unlimited', capacity: Infinity, algorithm: undefined },
);
