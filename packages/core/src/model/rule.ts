/** A period that follows a time zone's calendar. Weeks start on Monday. */
export type CalendarPeriod = 'day' | 'week' | 'month' | 'year';

/** Only a rule's own function makes one. A copy loses this member, and so does not compile as a rule. */
declare class Made {
  protected readonly madeByItsFunction: true;
}

interface RateRule extends Made {
  readonly limit: number;
  /** In milliseconds: how long the first refusal blocks the key, and each one after it. */
  readonly lockout?: readonly number[];
}

/** Made by `gcra`. `period` is in milliseconds. */
export interface GcraRule extends RateRule {
  readonly algorithm: 'gcra';
  readonly period: number;
  readonly burst: number;
}

/** Made by `slidingLog`. `period` is in milliseconds. */
export interface SlidingLogRule extends RateRule {
  readonly algorithm: 'slidingLog';
  readonly period: number;
}

/** Made by `fixedWindow`. `offset`, `anchor` and a numeric `period` are in milliseconds. */
export interface FixedWindowRule extends RateRule {
  readonly algorithm: 'fixedWindow';
  readonly period: number | CalendarPeriod;
  readonly offset: number;
  readonly timeZone: string;
  readonly anchor?: number;
}

/** Made by `concurrency`. `lease` is in milliseconds. */
export interface ConcurrencyRule extends Made {
  readonly algorithm: 'concurrency';
  readonly limit: number;
  readonly lease: number;
  readonly lockout?: undefined;
}

/** Made by `lifetime`. */
export interface LifetimeRule extends Made {
  readonly algorithm: 'lifetime';
  readonly limit: number;
}

/** The type of `unlimited`. */
export interface UnlimitedRule extends Made {
  readonly algorithm: 'unlimited';
  readonly limit: number;
}

/** A rule that a store counts by. */
export type CountingRule = GcraRule | SlidingLogRule | FixedWindowRule | ConcurrencyRule;

/** What a bucket enforces: plain, frozen data. */
export type Rule = CountingRule | LifetimeRule | UnlimitedRule;
