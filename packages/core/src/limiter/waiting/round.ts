import { isSameRequest, type StoreRequest } from '../../model/request.js';
import type { Decision } from '../types.js';

/**
 * What the last answer left in each bucket, and so who may ask along with the first waiter. After a waiter gave up,
 * equal calls may, since each may be told the same. After a store failed, all may, for the same reason.
 */
export type Room = Decision['buckets'] | 'unknown' | 'equal calls' | 'all';

/** The first waiter, and those behind it for whom there seems to be room. */
export function roundOf<Waiter extends { readonly request: StoreRequest }>(
  head: Waiter,
  waiters: Iterable<Waiter>,
  room: Room,
): Set<Waiter> {
  const asked = new Map<string, number>();
  const fits = ({ request }: Waiter): boolean => {
    if (typeof room === 'string')
      return room === 'all' || (room === 'equal calls' && isSameRequest(head.request, request));
    return request.items.every(({ terms: { bucket, isZoneFree }, role, cost }) => {
      if (role !== 'fit' || isZoneFree) return true;
      asked.set(bucket, (asked.get(bucket) ?? 0) + cost);
      return (asked.get(bucket) as number) <= room[bucket]?.remaining;
    });
  };
  const round = new Set([head]);
  for (const waiter of waiters) {
    if (!fits(waiter)) break;
    round.add(waiter);
  }
  return round;
}
