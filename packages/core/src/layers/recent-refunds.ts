// Remembers when this process last refunded, reset or unblocked each key, so that an older refusal is not trusted. It has a
// fixed size and keeps no keys. Keys that share a cell only make a refusal end early.
import { fingerprintOf } from '../digests.js';
import type { Item, StoreRequest } from '../model/request.js';
import { sharedByCopies } from '../sharing.js';

const CELLS = 4096;

const refunds = sharedByCopies('refunds', { soFar: 0, lastByCell: [] as number[] });

const cellOf = (item: Item): number => (fingerprintOf(item) >>> 16) % CELLS;

/** How many times this process has refunded anything. */
export function refundsSoFar(): number {
  return refunds.soFar;
}

/** A reset or an unblock counts as a refund here. */
export function noteRefund({ items }: StoreRequest): void {
  if (refunds.soFar++ === 0) refunds.lastByCell = new Array<number>(CELLS).fill(0);
  for (const item of items) refunds.lastByCell[cellOf(item)] = refunds.soFar;
}

export function noteRefundOfAll(): void {
  refunds.lastByCell = new Array<number>(CELLS).fill(++refunds.soFar);
}

/** Whether the item's key may have had a refund since {@link refundsSoFar} gave `soFar`. */
export function wasRefundedSince(soFar: number, item: Item): boolean {
  return soFar !== refunds.soFar && refunds.lastByCell[cellOf(item)] > soFar;
}
