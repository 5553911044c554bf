// What an attempt was charged in the limiter, and its corrections. No correction rejects, so that no response is lost.
// A failure goes to the limiter's `onError`, and the charge then stands.
import type { Cost, Decision, Limiter } from '@sluicegate/core';
import { CALLS_SHARE_WORK, Stamp } from '@sluicegate/core/internal';
import { remake, splitBody, unreadBodyOf } from './bodies.js';
import type { Settings } from './options.js';

export interface AttemptCharge {
  readonly limiter: Limiter<unknown>;
  readonly decision: Decision;
}

/** A registered symbol, so that `decisionOf` from another copy of the package finds it. */
const CHARGED = Symbol.for('sluicegate.client.charged');

/**
 * The limiter's decision for the attempt that gave this response, to settle once the real cost is known.
 * It is `undefined` if the response is not from a `createFetch` with a `limiter`, or with the one given here.
 *
 * @example
 * const response = await pacedFetch(url, { method: 'POST', body });
 * const { usage } = await response.json();
 * const decision = decisionOf(response, limiter);
 * if (decision) await limiter.settle(decision, { tokens: usage.total_tokens });
 */
export function decisionOf<Name extends string = string>(
  response: Response,
  limiter?: Limiter<never, Name>,
): Decision<Name> | undefined {
  const charge = (response as { [CHARGED]?: AttemptCharge })[CHARGED];
  return limiter === undefined || limiter === charge?.limiter ? (charge?.decision as Decision<Name>) : undefined;
}

export function withCharge(response: Response, charge: AttemptCharge | undefined): Response {
  return charge ? Object.defineProperty(response, CHARGED, { value: charge, configurable: true }) : response;
}

function report(decision: Decision, cause: unknown): void {
  Stamp.find(decision)?.issuer.report(cause instanceof Error ? cause : new Error(String(cause), { cause }));
}

/** For an attempt that was not sent. */
export async function refund({ limiter, decision }: AttemptCharge): Promise<void> {
  await limiter.refund(decision).catch((error) => report(decision, error));
}

/** A refused attempt keeps one unit in each rate bucket that it was charged to, so that retries keep the limiter's pace. */
export async function refundRefused({ limiter, decision }: AttemptCharge, cost: Cost = 1): Promise<void> {
  const kept =
    typeof cost === 'number'
      ? Math.min(cost, 1)
      : Object.fromEntries(limiter.bucketNames.map((name) => [name, cost[name] === 0 ? 0 : 1]));
  await limiter.settle(decision, kept).catch((error) => report(decision, error));
}

/** Settles to the cost that the user's function finds in a copy of the response. Returns the response to hand on. */
export function settleFrom(
  response: Response,
  costIn: NonNullable<Settings['settle']>,
  { limiter, decision }: AttemptCharge,
): { response: Response; settled: Promise<void> } {
  const body = unreadBodyOf(response);
  // On workerd a request's work stops with its response, so the body must not end before settling has.
  const split = body && splitBody(body, () => (CALLS_SHARE_WORK ? undefined : settled));

  async function readCost(): Promise<Cost | undefined> {
    try {
      const actual = await costIn(remake(response, split?.copy ?? null));
      return split?.isCut() ? undefined : actual;
    } catch (error) {
      // The caller knows of a body that it cancelled, or that failed.
      if (split?.isCut()) return undefined;
      throw error;
    } finally {
      split?.endCopy();
    }
  }

  const settled: Promise<void> = readCost()
    .then(async (actual) => {
      if (actual !== undefined) await limiter.settle(decision, actual);
    })
    .catch((error) => report(decision, error));
  return { response: split ? remake(response, split.main) : response, settled };
}
