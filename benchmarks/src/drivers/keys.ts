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

const shortKey = (index: number): string => `${PREFIX}${index}`;
const address = (index: number): string => [10, index >> 16, (index >> 8) & 255, index & 255].join('.');

function keyMakerFor({ keys, freshStrings, framework, loopback }: Workload): (index: number) => string {
  if (freshStrings) return freshKey;
  if (keys === Infinity) return shortKey;
  const make = framework && !loopback ? address : shortKey;
  const reused = Array.from({ length: keys }, (_, index) => make(index));
  return (index) => reused[index];
}

export function keysFor(workload: Workload): NextKey {
  const keyAt = keyMakerFor(workload);
  let index = -1;
  return () => {
    index = index + 1 === workload.keys ? 0 : index + 1;
    return keyAt(index);
  };
}
