// Corrections of what an attempt was charged. None rejects, so that no response is lost. A failure goes to the limiter's
// `onError`, and the charge then stands.
import type { Cost, Decision, Limiter } from '@sluicegate/core';
import { CALLS_SHARE_WORK, Stamp } from '@sluicegate/core/internal';
import type { Settings } from './options.js';
import { remake, unreadBodyOf } from './responses.js';
import { SplitBody } from './split-body.js';

function report(decision: Decision, cause: unknown): void {
  Stamp.find(decision)?.issuer.report(cause instanceof Error ? cause : new Error(String(cause), { cause }));
}

/** For an attempt that was not sent. */
export async function refund(limiter: Limiter<unknown>, decision: Decision): Promise<void> {
  await limiter.refund(decision).catch((error) => report(decision, error));
}

/** A refused attempt keeps one unit in each rate bucket that it was charged to, so that retries keep the limiter's pace. */
export async function refundRefused(limiter: Limiter<unknown>, decision: Decision, cost: Cost = 1): Promise<void> {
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
  limiter: Limiter<unknown>,
  decision: Decision,
): { response: Response; settled: Promise<void> } {
  const body = unreadBodyOf(response);
  const split = body && new SplitBody(body);

  async function readCost(): Promise<Cost | undefined> {
    try {
      const actual = await costIn(remake(response, split?.copy ?? null));
      return split?.isCut ? undefined : actual;
    } catch (error) {
      // The caller knows of a body that it cancelled, or that failed.
      if (split?.isCut) return undefined;
      throw error;
    } finally {
      split?.endCopy();
    }
  }

  const settled = readCost()
    .then(async (actual) => {
      if (actual !== undefined) await limiter.settle(decision, actual);
    })
    .catch((error) => report(decision, error));
  if (split === null) return { response, settled };
  // On workerd a request's work dies with its response.
  if (!CALLS_SHARE_WORK) split.lastWork = settled;
  return { response: remake(response, split.main), settled };
}
