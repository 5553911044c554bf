/** A period that follows a time zone's calendar. Weeks start on Monday. */
export type CalendarPeriod = 'day' | 'week' | 'month';

/** Made by `gcra`. `period` is in milliseconds. */
export interface GcraRule {
  readonly algorithm: 'gcra';
  readonly limit: number;
  readonly period: number;
  readonly burst: number;
}

/** Made by `slidingLog`. `period` is in milliseconds. */
export interface SlidingLogRule {
  readonly algorithm: 'slidingLog';
  readonly limit: number;
  readonly period: number;
}

/** Made by `fixedWindow`. `offset`, and a numeric `period`, are in milliseconds. */
export interface FixedWindowRule {
  readonly algorithm: 'fixedWindow';
  readonly limit: number;
  readonly period: number | CalendarPeriod;
  readonly offset: number;
  readonly timeZone: string;
}

/** The type of `unlimited`. */
export interface UnlimitedRule {
  readonly algorithm: 'unlimited';
  readonly limit: number;
}

/** A rule that keeps a count in a store. */
export type CountingRule = GcraRule | SlidingLogRule | FixedWindowRule;

/** What a bucket enforces: plain, frozen data. */
export type Rule = CountingRule | UnlimitedRule;
