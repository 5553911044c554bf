import type { CountingRule } from './rule.js';

/** A count as it stands at one moment. An algorithm fills in only its own fields. */
export interface Reading {
  /** Whole units in use. */
  used: number;
  /** Fixed window: when it ends. */
  windowEnd: number;
  /** GCRA: when the present debt began. */
  debtStart: number;
  /** GCRA, log and slots: the store's time, or that of the last charge if it is later. */
  time: number;
  /** GCRA: units charged since the debt began, modulo 2^52. */
  total: number;
  /** GCRA: how much of the next unit is back already, in 1/period of a unit. */
  repaid: number;
  /** GCRA: the units a period at which the debt drains. */
  rate: number;
  /** Log and slots: the time of the newest entry. */
  newest: number;
  /** Log and slots: the time of the entry whose end makes room for the cost. If the cost fits, that of the oldest entry. */
  blocker: number;
}

/** Identifies a charge within its count, so that a refund or renewal touches that charge and no other. */
export interface Mark {
  /** The start of the GCRA debt, the time of the log's entry, the end of the window, or the lease's id. */
  readonly id: number;
  /** The count's time at the charge. A fixed window has none, and gives 0. */
  readonly time: number;
  /** The units charged. */
  readonly cost: number;
  /** GCRA: the units charged since the debt began, these included, modulo 2^52. Otherwise 0. */
  readonly total: number;
  /** GCRA: the units a period at which the debt drained after the charge. Otherwise 0. */
  readonly rate: number;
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
  /** Present if the state grows. */
  readonly growth?: Growth<R>;

  /** Fills in the reading. The call's cost fits if the usage is at most `target`. Changes no state. */
  read(cells: number[], at: number, rule: R, now: number, target: number, reading: Reading): void;
  /**
   * Adds an amount above 0 to the state that was just read, whether it fits or not. `leaseId` is for the lease that a
   * slot gets, or 0 for a new one.
   */
  charge(cells: number[], at: number, rule: R, reading: Reading, amount: number, leaseId: number): Mark;
  /** Refunds up to `amount` of the marked charge, as far as that still counts. */
  refund(cells: number[], at: number, rule: R, reading: Reading, amount: number, mark: Mark): void;
  /** For slots: whether the marked lease has neither ended nor been released. */
  isHeld?(cells: number[], rule: R, reading: Reading, mark: Mark): boolean;
  /** For slots: starts a lease again that is still held. */
  renew?(cells: number[], rule: R, reading: Reading, mark: Mark): Mark;
  /** When the state becomes the same as no state. */
  expiresAt(cells: number[], at: number, rule: R): number;

  /** When the bucket is whole again, once `charged` is added to the reading. After a charge, the state expires then. */
  resetAt(rule: R, reading: Reading, charged: number, now: number): number;
  /** When usage falls to the `target` that it was read with. */
  retryAt(rule: R, reading: Reading, target: number): number;
}

/** By the name that their rules give. */
export type Algorithms = Record<CountingRule['algorithm'], Algorithm>;

/** What a store needs to know of a state that grows. */
export interface Growth<R extends CountingRule> {
  /** The most cells that a charge appends. */
  readonly entryWidth: number;
  /** Whether a charge after this reading would leave the state longer, even once it is compacted. */
  needsRoom(cells: number[], rule: R, reading: Reading): boolean;
  /** Drops the cells of expired entries. */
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
