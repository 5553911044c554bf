import type { Decision, Limiter } from '@sluicegate/core';
import type { HeldSlots } from '@sluicegate/core/internal';
import type { Rejection } from './rejection.js';

/** What one middleware made of a request that it counted, and so what its adapter must do. */
export interface Verdict {
  /** Tells the middleware that made it from any other. */
  readonly source: object;
  readonly limiter: object;
  /** `undefined` if the store failed, or the client left while the request waited. */
  readonly decision: Decision | undefined;
  /** The verdict of the middleware that the request met before this one. */
  readonly earlier: Verdict | undefined;
  /** The quota headers of the handler's response, in place of the earlier verdict's. A rejection has its own. */
  readonly headers: Readonly<Record<string, string>> | undefined;
  /** Send this instead of running the handler. */
  rejection: Rejection | undefined;
  /** If there is one, call this in place of sending the rejection's body. `more` follows the guard's arguments. */
  respond: ((...more: unknown[]) => unknown) | undefined;
  /** Call this with the response's status. It never rejects. */
  readonly finish: ((status: number) => Promise<void>) | undefined;
  /** The request's slots, if it has any. They are renewed until the adapter stops that. */
  readonly slots: HeldSlots | undefined;
}

/** A registered symbol, so that the ESM and CommonJS copies of this package see each other's verdicts. */
const LAST_VERDICT = Symbol.for('sluicegate.lastVerdict');

/** The verdict of the last middleware that counted a request. */
export function lastVerdict(request: object): Verdict | undefined {
  return (request as { [LAST_VERDICT]?: Verdict })[LAST_VERDICT];
}

/** Kept on the request: a WeakMap with an entry for each one is a burden on the garbage collector. */
export function keepVerdict(request: object, verdict: Verdict): void {
  (request as { [LAST_VERDICT]?: Verdict })[LAST_VERDICT] = verdict;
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
  let verdict = lastVerdict(request);
  while (verdict !== undefined && limiter !== undefined && verdict.limiter !== limiter) verdict = verdict.earlier;
  return verdict?.decision as Decision<Name> | undefined;
}
