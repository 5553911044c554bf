import { readClock } from '../clock.js';
import { StoreError } from '../errors.js';
import { isOversize, type StoreRequest, takesPart } from '../model/request.js';
import type { Apply, Clock } from '../model/store.js';

/** Gives `onFailure` a store's failure, thrown or rejected. Any other error is bad input, and goes to the caller. */
function catching(apply: Apply, onFailure: (request: StoreRequest, error: StoreError) => ReturnType<Apply>): Apply {
  const recover = (request: StoreRequest, error: unknown): ReturnType<Apply> => {
    if (error instanceof StoreError) return onFailure(request, error);
    throw error;
  };
  return (request) => {
    try {
      const answer = apply(request);
      return answer instanceof Promise ? answer.catch((error) => recover(request, error)) : answer;
    } catch (error) {
      return recover(request, error);
    }
  };
}

/** Tells `report` of each failure, and lets it go on. */
export const reporting = (apply: Apply, report: (error: StoreError) => void): Apply =>
  catching(apply, (_, error) => {
    report(error);
    throw error;
  });

/** Has `fallback` decide when the store fails. */
export const withFallback = (apply: Apply, fallback: Apply): Apply =>
  catching(apply, (request) => {
    request.answeredBy = 'fallback';
    return fallback(request);
  });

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
