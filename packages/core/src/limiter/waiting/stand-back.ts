import { LONGEST_HINT_MS } from '../../algorithms/lease-list.js';
import { copyAnswer, followUp, type Item, isSlots, newRequest, type StoreRequest } from '../../model/request.js';
import type { Apply } from '../../model/store.js';

const SHORTEST_HINT_MS = 10;

/** Nobody knows when the waiter ahead will be served. It fits once the count is whole, at the latest. */
export function hintFor(item: Item): number {
  return Math.min(isSlots(item) ? Infinity : Math.max(item.resetAfterMs, SHORTEST_HINT_MS), LONGEST_HINT_MS);
}

/**
 * Answers a waiter that only looks, or must leave the counts of the `yielded` items to others. It charges nothing, and
 * reports each count's true wait, or a hint where a yielded one has room. Only `onStoreError: 'allow'` admits it.
 */
export async function standBack(request: StoreRequest, apply: Apply, yielded: readonly Item[]): Promise<StoreRequest> {
  const watches = request.items.map((item) => followUp(item, item.role === 'report' ? 'report' : 'watch', item.cost));
  adoptAnswer(await apply(newRequest(watches)), request);
  request.admitted &&= request.answeredBy === 'policy';
  if (!request.admitted) for (const item of yielded) item.retryAfterMs ||= hintFor(item);
  return request;
}

/** Whether a request that stood back would have been admitted. */
export function wouldFit({ items, answeredBy }: StoreRequest): boolean {
  return answeredBy !== 'policy' && items.every(({ role, retryAfterMs }) => role !== 'fit' || retryAfterMs === 0);
}

/** Gives a request the answer of another, which begins with an item for each of its own. */
export function adoptAnswer({ items, at, admitted, answeredBy }: StoreRequest, request: StoreRequest): void {
  for (const [index, item] of request.items.entries()) copyAnswer(items[index], item);
  request.at = at;
  request.admitted = admitted;
  request.answeredBy = answeredBy;
}
