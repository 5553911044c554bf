// What the other Sluicegate packages build on. It is not for applications, and may change in any release.

export { onAbort } from './abort-listeners.js';
export { apply, type Counts, type Cursor } from './algorithms/apply.js';
export { DAMAGED_USAGE, LATEST_TIME, LONGEST_WAIT_MS, MAX_USED, TOTAL_MODULUS } from './algorithms/arithmetic.js';
export { LONGEST_HINT_MS } from './algorithms/concurrency.js';
export { windowAt } from './algorithms/fixed-window.js';
export { endOf, HOLD_WIDTH, holdFrom, STRIKES_KEPT_MS } from './algorithms/holds.js';
export { checkClock, readClock } from './clock.js';
export { secretOf, toBase64url } from './digests.js';
export { checkCallback, checkOptions, checkWhole, isRecord, isThenable, show } from './input/check.js';
export { parseDuration } from './input/time.js';
export { autoRenew, type RenewedSlots } from './limiter/charges/auto-renew.js';
export { Stamp } from './limiter/charges/charge.js';
export { KeptReceipts } from './limiter/charges/kept-receipts.js';
export { consumeImmediately, isLeftOut, nextUnitAfterMs } from './limiter/for-middleware.js';
export { callHook } from './limiter/hooks.js';
export { noteCleared } from './limiter/waiting/wait.js';
export { upsert } from './maps.js';
export type { Algorithm } from './model/algorithm.js';
export { hasMark, shadowsFit, writesTo } from './model/request.js';
export type { KeptReceipt } from './model/store.js';
export { CLOCK_GRACE_MS } from './remote/deadlines.js';
export { ALGORITHM_CODES, haveSameTerms, ROLE_CODES } from './remote/server-terms.js';
export { CALLS_SHARE_WORK } from './runtime.js';
export { recogniseAcrossCopies, sharedByCalls } from './sharing.js';
export { byDeadline, byPriority, SortedSet } from './sorted-set.js';
export { blankCells, blankReading, detach } from './v8-layouts.js';
export { watchBody } from './watch-body.js';
