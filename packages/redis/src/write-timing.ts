// node-redis writes the commands of one turn of the event loop together, in the next turn. These two work around that.
import { CALLS_SHARE_WORK } from '@sluicegate/core/internal';
import { takesWrite } from './client-switch.js';
import type { Connection, KeyLocation } from './drivers/driver.js';
import { nextTurn } from './runtime.js';

/**
 * Splits a burst of batches into two writes: the first batch goes at once, and the rest get a promise for the next
 * turn. After a single write, Node and Redis each idle while the other works. Two writes gained 70% under load.
 */
export function burstSplitter(): () => Promise<void> | undefined {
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

/**
 * Has the client schedule a write, by sending a probe, and resolves just before that write. A batch that is sent then
 * leaves at once. Without this, when every turn is longer than the timeout, every batch would miss its deadline.
 */
export function beforeNextWrite(connection: Connection, location: KeyLocation): Promise<void> {
  const turn = nextTurn();
  void takesWrite(connection, location);
  return turn;
}
