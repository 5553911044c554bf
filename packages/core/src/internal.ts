// What the other Sluicegate packages build on. It is not for applications, and may change in any release.
export { type Algorithm, blankCells, type Slot } from './algorithms/algorithm.js';
export { LONGEST_WAIT_MS, MAX_USED, TOTAL_MODULUS } from './algorithms/arithmetic.js';
export { readAll, write } from './algorithms/compose.js';
export { windowAt } from './algorithms/fixed-window.js';
export { algorithmOf } from './algorithms/seal.js';
export { checkClock, readClock } from './clock.js';
export { checkCallback, checkOptions, checkWhole, isRecord, show } from './input/check.js';
export { parseDuration } from './input/duration.js';
export { callHook } from './limiter/hooks.js';
export { consumeImmediately } from './limiter/immediate.js';
export { decideInPlace, type InPlaceStore } from './limiter/in-place.js';
export {
  CLOCK_GRACE_MS,
  type Count,
  type CountIndex,
  countId,
  countIds,
  digestAll,
  indexCounts,
  secretOf,
} from './remote/counts.js';
export { ServerTime } from './remote/server-time.js';
export { ALGORITHM, decode, KIND, STATUS } from './remote/wire.js';
export { blankReading } from './store.js';
