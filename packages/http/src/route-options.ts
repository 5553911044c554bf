// The Fastify plugin and the Nest module take options for all routes, which a route may override.

import { checkOptions } from '@sluicegate/core/internal';
import { createGuard, type Framework, type Guard, type RequestArgs } from './guard.js';
import { MIDDLEWARE_OPTIONS, type MiddlewareOptions } from './options.js';

/**
 * The guard of a route whose `overrides` are laid over the `defaults` in turn. The defaults may leave out the limiter,
 * and a route without overrides then has no guard.
 */
export function routeGuard<Args extends RequestArgs>(
  owner: string,
  framework: Framework<Args>,
  defaults: object,
  overrides: readonly object[],
): Guard<Args> | undefined {
  for (const options of [defaults, ...overrides]) checkOptions(owner, options, MIDDLEWARE_OPTIONS);
  if (overrides.length === 0 && !('limiter' in defaults)) return undefined;
  const options = overrides.reduce(layOver, defaults) as MiddlewareOptions<Args, string, string>;
  // The same options charge a request once, even if two registrations read them.
  return createGuard(owner, options, framework, overrides.at(-1) ?? defaults);
}

function layOver(base: { limiter?: unknown }, override: { limiter?: unknown }): object {
  const changesLimiter = 'limiter' in base && 'limiter' in override && override.limiter !== base.limiter;
  // `bucket` and `cost` name the buckets of the base's limiter.
  return changesLimiter ? { ...base, bucket: undefined, cost: undefined, ...override } : { ...base, ...override };
}
