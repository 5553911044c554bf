// What the other Sluicegate packages build on. It is not for applications, and may change in any release.
export type { Algorithm, Slot } from './algorithms/algorithm.js';
export { readAll, write } from './algorithms/compose.js';
export { windowAt } from './algorithms/fixed-window.js';
export { algorithmOf, blankCells } from './algorithms/index.js';
export { checkClock, readClock } from './clock.js';
export { checkCallback, checkOptions, checkWhole, isRecord, show } from './input/check.js';
export { parseDuration } from './input/duration.js';
export { callHook } from './limiter/hooks.js';
export { blankReading } from './store.js';
