import type { Decision, Limiter } from '@sluicegate/core';
import type { RenewedSlots } from '@sluicegate/core/internal';
import type { HeaderValues } from './headers.js';
import type { Rejection } from './rejection.js';

/** The result of one middleware's check of a request. It tells the adapter what to do. */
export interface Outcome {
  /** With `limiter`, identifies the middleware. */
  readonly guardId: object;
  readonly limiter: object;
  /** `undefined` if the store failed, or the client left while the request waited. */
  readonly decision: Decision | undefined;
  /** The outcome of the middleware that checked the request before this one. */
  readonly earlier: Outcome | undefined;
  /** The quota headers of an admitted request. They replace the earlier outcome's. */
  readonly headers: HeaderValues | undefined;
  /** Send this instead of running the handler. */
  rejection: Rejection | undefined;
  /** The `respond` option, to call in place of sending the rejection's body. `more` follows the guard's arguments. */
  respond: ((...more: unknown[]) => unknown) | undefined;
  /** Applies the `refund` option to the response's status. It never rejects. */
  readonly refund: ((status: number) => Promise<void>) | undefined;
  /** The request's slots, if it has any. They are renewed until the adapter stops that. */
  readonly slots: RenewedSlots | undefined;
}

/** A registered symbol, so that the ESM and CommonJS copies of this package see each other's outcomes. */
const LAST_OUTCOME = Symbol.for('sluicegate.lastOutcome');

/** The outcome of the last middleware that counted a request. */
export function lastOutcome(request: object): Outcome | undefined {
  return (request as { [LAST_OUTCOME]?: Outcome })[LAST_OUTCOME];
}

/** Stores the outcome on the request. A WeakMap with an entry for each request would slow the garbage collector. */
export function setLastOutcome(request: object, outcome: Outcome): void {
  (request as { [LAST_OUTCOME]?: Outcome })[LAST_OUTCOME] = outcome;
}

/** The headers for the response to a request, whoever writes its body. */
export function responseHeaders(outcome: Outcome | undefined): HeaderValues | undefined {
  if (outcome?.rejection === undefined) return outcome?.headers;
  const { 'Content-Type': _, ...others } = outcome.rejection.headers;
  return others;
}

/**
 * The decision that middleware made for a request (in Hono and Koa, a context): the given limiter's, or else the last one.
 * `undefined` if the request was skipped. It is the object that `settle` takes.
 *
 * @example
 * app.get('/usage', (req, res) => res.json(decisionOf(req, api)?.buckets.day));
 */
export function decisionOf<Name extends string = string>(
  request: object,
  limiter?: Limiter<never, Name>,
): Decision<Name> | undefined {
  let outcome = lastOutcome(request);
  while (outcome !== undefined && limiter !== undefined && outcome.limiter !== limiter) outcome = outcome.earlier;
  return outcome?.decision as Decision<Name> | undefined;
}
