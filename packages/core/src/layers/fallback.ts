import { readClock } from '../clock.js';
import { StoreError } from '../errors.js';
import type { Clock } from '../model/clock.js';
import { isOversize, type StoreRequest, takesPart } from '../model/request.js';
import type { Apply } from '../model/store.js';

/** Gives `recover` a store's failure, thrown or rejected. Anything else is bad input, and goes to the caller. */
function catching(apply: Apply, recover: (request: StoreRequest, error: StoreError) => ReturnType<Apply>): Apply {
  const failed = (request: StoreRequest, error: unknown): ReturnType<Apply> => {
    if (error instanceof StoreError) return recover(request, error);
    throw error;
  };
  return (request) => {
    try {
      const answer = apply(request);
      return answer instanceof Promise ? answer.catch((error) => failed(request, error)) : answer;
    } catch (error) {
      return failed(request, error);
    }
  };
}

/** Has `fallback` decide when the store fails. `report` hears each failure that the caller will not. */
export function withFallback(apply: Apply, fallback: Apply, report: (error: StoreError) => void): Apply {
  const decide = catching(apply, (request, error) => {
    report(error);
    request.answeredBy = 'fallback';
    return fallback(request);
  });
  // A correction belongs to the store that made the charge, and is not tried again.
  const [correct, correctFallback] = [apply, fallback].map((one) =>
    catching(one, (request, error) => {
      report(error);
      request.admitted = false;
      request.answeredBy = 'policy';
      return request;
    }),
  );
  // A reset, a block or an unblock that failed must not pass for one that worked.
  const onBoth = async (request: StoreRequest): Promise<StoreRequest> =>
    (await Promise.all([apply, fallback].map(async (one) => one(request))))[0];

  return (request) => {
    const { corrects } = request.intent;
    if (corrects !== undefined) return corrects === 'store' ? correct(request) : correctFallback(request);
    const { role } = request.items[0];
    if (role === 'block') return apply(request);
    return role === 'clear' || role === 'unblock' ? onBoth(request) : decide(request);
  };
}

/** A fallback that knows no counts, and allows or denies every call that something could refuse. */
export function fixedPolicy(allows: boolean, clock: Clock | undefined): Apply {
  return (request) => {
    const checked = request.items.filter((item) => takesPart(item) && item.role !== 'force');
    const passes = allows || checked.length === 0;
    for (const item of request.items) {
      item.used = passes ? 0 : item.terms.capacity;
      item.resetAfterMs = 0;
      item.retryAfterMs = 0;
      item.status = 'open';
    }
    request.at = readClock(clock);
    request.admitted = passes && !checked.some(isOversize);
    request.answeredBy = 'policy';
    return request;
  };
}
