import { LONGEST_HINT_MS } from '../../algorithms/concurrency.js';
import { copyAnswer, followUp, type Item, isSlots, newRequest, termsLike } from '../../model/request.js';
import type { Turn, WaitingLine } from './turn.js';
import type { WaitCall } from './wait-call.js';

/** A request is sent again if its answer shows that the claims had changed. */
const MAX_TRIES = 3;

/** The wait behind another waiter is unknown. That waiter fits once the count is whole, at the latest. */
const hintFor = (item: Item): number =>
  Math.min(isSlots(item) ? Infinity : Math.max(item.resetAfterMs, 10), LONGEST_HINT_MS);

const leavesNoRoom = ({ cost, terms }: Item, kept: number): boolean => cost + kept > terms.capacity;

/** The item with the room kept for others taken off its limit, unless its cost would then never fit. */
function narrowed(item: Item, kept: number, onlyChecks: boolean): Item {
  const { role, cost, terms } = item;
  const capacity = leavesNoRoom(item, kept) ? terms.capacity : terms.capacity - kept;
  return followUp(item, onlyChecks && role !== 'report' ? 'watch' : role, cost, termsLike(terms, { capacity }));
}

/**
 * Sends a waiter's request and fills in its answer. Resolves with the room that it left to others in each count. If that
 * is so much that it cannot fit, it charges nothing, and only learns how long its own wait is.
 */
export async function attempt(call: WaitCall, turn: Turn, { queues, isShared }: WaitingLine): Promise<number[]> {
  const { request, apply, limiter, options } = call;
  const { items } = request;
  const { needs } = turn;
  const readClaims = (checks: readonly Item[]): void => {
    for (let index = 0; index < checks.length; index++) queues[index].claim.read(checks[index]);
  };
  for (let tries = 1; ; tries++) {
    let checks = isShared ? needs.map((item, index) => queues[index].claim.checkFor(item)) : [];
    if (checks.length > 0 && items.length + checks.length > limiter.countsAtOnce) {
      // The store cannot check the claims in the same step, so they are read just before.
      if ((await apply(newRequest(checks))).answeredBy !== 'policy') readClaims(checks);
      checks = [];
    }
    const kept = needs.map((_, index) => turn.roomKeptIn(index));
    const isBehind = kept.some((units) => units > 0);
    const onlyChecks = isBehind && needs.some((item, index) => leavesNoRoom(item, kept[index]));
    const sent = isBehind ? items.map((item) => narrowed(item, kept[needs.indexOf(item)] ?? 0, onlyChecks)) : items;
    const { at, admitted, answeredBy } = await apply(newRequest(sent.concat(checks)));
    if (isBehind) for (const [index, item] of items.entries()) copyAnswer(sent[index], item);
    request.at = at;
    request.answeredBy = answeredBy;
    request.admitted = admitted && (!onlyChecks || answeredBy === 'policy');
    if (answeredBy === 'policy') return kept;
    readClaims(checks);
    if (request.admitted) return kept;

    let isOutdated = false;
    for (const [index, item] of needs.entries()) {
      if (leavesNoRoom(item, kept[index])) item.retryAfterMs ||= hintFor(item);
      if (item.retryAfterMs > 0) isOutdated ||= turn.roomKeptIn(index) < kept[index];
      else if (checks[index]?.retryAfterMs > 0) [item.retryAfterMs, isOutdated] = [1, true];
    }
    if (!isOutdated || tries === MAX_TRIES || options.signal?.aborted) return kept;
  }
}
