import type { CountingRule } from './rule.js';

/** A count as it stands at one moment. An algorithm fills in only its own fields. */
export interface Reading {
  /** Whole units in use. */
  used: number;
  /** Names what a charge would join: a GCRA debt by its start, a log entry by its time, a window by its end. */
  era: number;
  /** GCRA and log: the store's time, or that of the last charge if it is later. */
  time: number;
  /** GCRA: units charged in this era, modulo 2^52. Slots: the number of the last reset, or 0. */
  total: number;
  /** GCRA: how much of the next unit is back already, in 1/period of a unit. */
  repaid: number;
  /** GCRA: the units a period at which the debt drains. */
  rate: number;
  /** Log: the time of the newest entry. */
  newest: number;
  /** Log: when the cost does not fit, the time of the entry whose end makes room. Otherwise the oldest's, or `time`. */
  blocker: number;
}

/** Where a charge went, so that a refund hands back that charge and no other. */
export interface Mark {
  /** The reading's `era` at the charge. */
  era: number;
  /** The reading's `total` at the charge. In a refund of anything but slots, the charge's cost is added to it. */
  total: number;
}

/**
 * One way of counting. A count's state is the numbers in `cells` from `at` on, so that many counts can share one
 * array. The Lua and SQL versions have `read`, `charge`, `refund` and `expiresAt` too.
 */
export interface Algorithm<R extends CountingRule = CountingRule> {
  /** Cells in a state. A count that does not exist has them all 0. */
  readonly width: number;
  /** Whether the state appends further cells, and so needs an array to itself. */
  readonly grows: boolean;
  /** Present if it does. */
  readonly growth?: Growth<R>;

  /** Fills in the reading. `target` is the most usage beside which the call's cost fits. Changes no state. */
  read(cells: number[], at: number, rule: R, now: number, target: number, reading: Reading): void;
  /** Adds an amount above 0 to the state that was just read, whether it fits or not. */
  charge(cells: number[], at: number, rule: R, reading: Reading, amount: number): void;
  /** Hands back up to `amount` of the marked charge, as far as that still counts. */
  refund(cells: number[], at: number, rule: R, reading: Reading, amount: number, mark: Mark): void;
  /** For a log: how much the marked entry holds, if it still counts. */
  weightOf?(cells: number[], rule: R, reading: Reading, mark: Mark): number;
  /** From when the state counts for nothing. */
  expiresAt(cells: number[], at: number, rule: R): number;

  /** When the bucket is whole again, once `charged` is added to the reading. After a charge, the state dies then. */
  resetAt(rule: R, reading: Reading, charged: number, now: number): number;
  /** When usage falls to the `target` that it was read with. */
  retryAt(rule: R, reading: Reading, target: number): number;
}

/** By the name that their rules give. */
export type Algorithms = Record<CountingRule['algorithm'], Algorithm>;

/** What a store needs to know of a state that grows. */
export interface Growth<R extends CountingRule> {
  /** Whether a charge after this reading would leave the state longer, even once it is compacted. */
  needsRoom(cells: number[], rule: R, reading: Reading): boolean;
  /** Drops the cells that the last charge found dead. */
  compact(cells: number[]): void;
}

/** What keeps a count closed, and how often it has been locked out. Times are epoch milliseconds, or 0. */
export interface Hold {
  /** A count is closed until the later of these two. They stay apart so that unblocking leaves bookings standing. */
  readonly blockedUntil: number;
  readonly bookedUntil: number;
  readonly strikes: number;
  /** When the strikes are forgotten. */
  readonly strikesUntil: number;
}

/** One count's state, in an array of its own. */
export interface CountState {
  readonly algorithm: Algorithm;
  readonly cells: number[];
  hold: Hold | undefined;
  /** -1 until a request changes the state. After that, the time from which a store may drop it. */
  expiresAt: number;
}
