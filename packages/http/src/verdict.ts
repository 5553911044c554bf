import type { Decision, Limiter } from '@sluicegate/core';

/** What one middleware made of a request. */
export interface Entry {
  readonly limiter: object;
  readonly decision: Decision | undefined;
  /** The quota headers that the response should carry, now that this middleware has run. */
  readonly headers: Record<string, string>;
  readonly earlier: Entry | undefined;
}

const LAST_ENTRY = Symbol('sluicegate.lastEntry');

/** The entry of the last middleware that a request has met. */
export function lastEntry(request: object): Entry | undefined {
  return (request as { [LAST_ENTRY]?: Entry })[LAST_ENTRY];
}

/** Kept on the request: a WeakMap with an entry for each one is a burden on the garbage collector. */
export function addEntry(request: object, entry: Entry): void {
  (request as { [LAST_ENTRY]?: Entry })[LAST_ENTRY] = entry;
}

/**
 * The decision that middleware made for a request (in Hono, a context): the given limiter's, or else the last one.
 * `undefined` if the request was skipped. It is the object that `settle` takes.
 *
 * @example
 * app.get('/usage', (req, res) => res.json(decisionOf(req, api)?.buckets.day));
 */
export function decisionOf<Name extends string = string>(
  request: object,
  limiter?: Limiter<never, Name>,
): Decision<Name> | undefined {
  let entry = lastEntry(request);
  while (entry !== undefined && limiter !== undefined && entry.limiter !== limiter) entry = entry.earlier;
  return entry?.decision as Decision<Name> | undefined;
}
