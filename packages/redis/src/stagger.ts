import { CALLS_SHARE_WORK } from '@sluicegate/core/internal';
import { nextTurn } from './runtime.js';

/**
 * Of the batches that are sent at once, lets the first go, and gives the rest a promise for the event loop's next turn.
 * node-redis writes a turn's commands together, and Redis then answers them together, so that each side idles while the
 * other works. Written apart they overlap, which gained 70% under load.
 */
export function stagger(): () => Promise<void> | undefined {
  let hasJustSent = false;
  let turn: Promise<void> | undefined;
  const endBurst = (): void => {
    hasJustSent = false;
  };
  const endTurn = (): void => {
    turn = undefined;
  };
  return () => {
    if (hasJustSent && CALLS_SHARE_WORK) turn ??= nextTurn().then(endTurn);
    if (turn !== undefined) return turn;
    hasJustSent = true;
    void Promise.resolve().then(endBurst);
    return undefined;
  };
}
