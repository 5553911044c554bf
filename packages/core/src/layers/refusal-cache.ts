import { steadyTime } from '../clock.js';
import type { Clock } from '../model/clock.js';
import type { StoreRequest } from '../model/request.js';
import type { Apply } from '../model/store.js';
import { handBacksSoFar } from './hand-backs.js';
import { Refusals } from './refusals.js';

/** Answers a repeat of a refused request without asking the store, for up to `maxMs`. It only ever refuses. */
export function withRefusalCache(apply: Apply, maxMs: number, clock: Clock | undefined): Apply {
  // Two generations bound it: when the young one is full, the old one is dropped.
  let [young, old] = [new Refusals(), new Refusals()];

  function remember(request: StoreRequest, askedAt: number, handBacks: number): StoreRequest {
    if (request.admitted) return request;
    let waitMs = 0;
    for (const { role, retryAfterMs } of request.items) if (role === 'fit') waitMs = Math.max(waitMs, retryAfterMs);
    // A store rounds its time down, so up to a millisecond of the wait had passed when it decided.
    const until = askedAt + Math.min(maxMs, clock === undefined ? waitMs - 1 : waitMs);
    if (young.isFull) [young, old] = [new Refusals(), young];
    young.add(request, steadyTime(clock), until, handBacks);
    return request;
  }

  return (request) => {
    const time = steadyTime(clock);
    if (young.repeat(request, time) ?? old.repeat(request, time)) return request;
    const handBacks = handBacksSoFar();
    const answer = apply(request);
    return answer instanceof Promise
      ? answer.then((late) => remember(late, time, handBacks))
      : remember(answer, time, handBacks);
  };
}
