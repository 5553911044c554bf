import type { Workload } from '../workload.js';

/** Gives a workload's keys in turn, and then starts again. */
export type NextKey = () => string;

const PREFIX = 'user-';
const ZERO = '0'.charCodeAt(0);
const freshBytes = Buffer.from(`${PREFIX}0000000000`);

/** Decoding bytes gives a flat string with no hash. Concatenation would give a rope for the limiter to flatten. */
function freshKey(index: number): string {
  let rest = index;
  for (let at = freshBytes.length - 1; at >= PREFIX.length; at--) {
    freshBytes[at] = ZERO + (rest % 10);
    rest = Math.floor(rest / 10);
  }
  return freshBytes.toString('latin1');
}

function reusedKeys(length: number): (index: number) => string {
  const keys = Array.from({ length }, (_, index) => `${PREFIX}${index}`);
  return (index) => keys[index];
}

export function keysFor(workload: Workload): NextKey {
  const keyAt = workload.freshStrings ? freshKey : reusedKeys(workload.keys);
  let index = -1;
  return () => {
    index = index + 1 === workload.keys ? 0 : index + 1;
    return keyAt(index);
  };
}
