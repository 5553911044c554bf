// The Fastify plugin and the Nest module take options for all routes, which a route may override.

import { checkOptions } from '@sluicegate/core/internal';
import { type ClientAccess, createAddressedGuard, type Guard } from './guard.js';
import { type AddressedOptions, MIDDLEWARE_OPTIONS, SOURCE_OPTIONS } from './options.js';

/** Refuses a misspelt option. The values are checked once they are laid over the defaults. */
export function checkOptionNames(owner: string, options: unknown): void {
  checkOptions(owner, options, [...SOURCE_OPTIONS, ...MIDDLEWARE_OPTIONS]);
}

/**
 * The guard of a route whose `overrides` are laid over the `defaults` in turn, or `undefined` if there is nothing to
 * limit it with: the defaults may leave out the limiter, so that only the routes that name one are limited.
 */
export function routeGuard<Args extends [object, ...unknown[]]>(
  owner: string,
  client: ClientAccess<Args>,
  defaults: object,
  overrides: readonly object[],
): Guard<Args> | undefined {
  for (const options of [defaults, ...overrides]) checkOptionNames(owner, options);
  if (overrides.length === 0 && !('limiter' in defaults)) return undefined;
  const options = overrides.reduce(layOver, defaults) as AddressedOptions<Args, string, string>;
  // The same options charge a request once, even if two registrations read them.
  return createAddressedGuard(owner, options, client, overrides.at(-1) ?? defaults);
}

function layOver(base: { limiter?: unknown }, override: { limiter?: unknown }): object {
  const changesLimiter = 'limiter' in base && 'limiter' in override && override.limiter !== base.limiter;
  // These two speak of one limiter's buckets.
  return changesLimiter ? { ...base, bucket: undefined, cost: undefined, ...override } : { ...base, ...override };
}
