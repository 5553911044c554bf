export { createBatchStore } from './batching/batch-store.js';
export type { CalendarPeriod } from './calendar.js';
export { type Clock, type ManualClock, manualClock, systemClock } from './clock.js';
export { StoreError } from './errors.js';
export type { Duration } from './input/duration.js';
export { createLimiter, type LimiterOn } from './limiter/create-limiter.js';
export type * from './limiter/types.js';
export { createStore, type Engine, type Step, type Write } from './remote/create-store.js';
export {
  type CountingRule,
  type FixedWindowOptions,
  type FixedWindowRule,
  fixedWindow,
  type GcraOptions,
  type GcraRule,
  gcra,
  type RateOptions,
  type Rule,
  type SlidingLogRule,
  slidingLog,
  type UnlimitedRule,
  unlimited,
} from './rules.js';
export type {
  Batch,
  BatchEngine,
  BatchStore,
  Item,
  Operation,
  Outcome,
  Reading,
  Result,
  Route,
  Store,
  StoreOptions,
  Submit,
  SyncStore,
} from './store.js';
