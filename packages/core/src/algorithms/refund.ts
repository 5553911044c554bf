import { followUp, type Item, isSlots } from '../model/request.js';
import { wrap } from './arithmetic.js';

/** The item that hands back up to `amount` of what another charged. */
export function refundOf(charged: Item, amount: number = charged.cost): Item {
  const refund = followUp(charged, 'refund', amount);
  if (!isSlots(charged)) refund.total = wrap(charged.total + charged.cost);
  return refund;
}
