import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { now } from '../machine-time.mjs';
import { until } from './until.js';

type ReadPosition = () => Promise<number>;

/**
 * Keeps noting how far a primary has written. The position at which its replica was promoted then gives the time up to
 * which no answered call can have been lost.
 */
export async function logReplication(written: ReadPosition, replicated: ReadPosition) {
  // The time is read first, so that the position covers every call that was answered by then.
  const note = async () => ({ at: now(), position: await written() });
  const notes = [await note()];
  await until(async () => expect(await replicated()).toBeGreaterThanOrEqual(notes[0].position));

  let running = true;
  const noting = (async () => {
    for (; running; await sleep(5)) notes.push(await note());
  })();
  // A failure is reported by `stop`.
  noting.catch(() => {});
  return {
    stop() {
      running = false;
      return noting;
    },
    timeOf: (promotedAt: number) => (notes.findLast(({ position }) => position <= promotedAt) ?? notes[0]).at,
  };
}
