import { isSameRequest } from '../../model/request.js';
import type { Decision } from '../types.js';
import { Refusal } from './refusal.js';
import type { Waiter } from './waiter.js';

/**
 * What the last answer left in each bucket, and so who may ask along with the first waiter. After a waiter gave up
 * on a refusal, equal calls may that it would end too. After a store failed, all may, since each may be told the same.
 */
export type Room = Decision['buckets'] | Refusal | 'unknown' | 'all';

export const bucketsIn = (room: Room): Decision['buckets'] | undefined =>
  typeof room === 'string' || room instanceof Refusal ? undefined : room;

/** The first waiter, and those behind it for whom there seems to be room. */
export function roundOf(head: Waiter, waiters: Iterable<Waiter>, room: Room, now: number): Set<Waiter> {
  const asked = new Map<string, number>();
  const fits = ({ request, deadline }: Waiter): boolean => {
    if (typeof room === 'string') return room === 'all';
    if (room instanceof Refusal) return room.outlasts(deadline, now) && isSameRequest(head.request, request);
    return request.items.every(({ terms: { bucket }, role, cost }) => {
      if (role !== 'fit') return true;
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
