// What the other Sluicegate packages build on. It is not for applications, and may change in any release.
export { apply, type Counts, type Cursor } from './algorithms/apply.js';
export { DAMAGED_USAGE, LONGEST_WAIT_MS, MAX_USED, TOTAL_MODULUS } from './algorithms/arithmetic.js';
export { windowAt } from './algorithms/fixed-window.js';
export { endOf, HOLD_WIDTH, holdFrom, STRIKES_KEPT_MS } from './algorithms/holds.js';
export { MAX_REWRITTEN } from './algorithms/log-entries.js';
export { checkClock, readClock } from './clock.js';
export { secretOf } from './digests.js';
export { callHook } from './hooks.js';
export { checkCallback, checkOptions, checkWhole, isRecord, show } from './input/check.js';
export { parseDuration } from './input/duration.js';
export { holdSlots } from './limiter/charges/leases.js';
export { consumeImmediately } from './limiter/immediate.js';
export type { Algorithm } from './model/algorithm.js';
export { shadowsFit, writesTo } from './model/request.js';
export { CLOCK_GRACE_MS } from './remote/deadlines.js';
export { ALGORITHM_CODES, haveSameTerms, ROLE_CODES } from './remote/server-terms.js';
export { blankCells, blankReading, detach } from './v8-layouts.js';
export { watchBody } from './watch-body.js';
