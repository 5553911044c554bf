import type { Duration } from '../input/time.js';
import type { Rule } from '../model/rule.js';
import type { Store } from '../model/store.js';

/** A finite number, or a string of 1 to 8,192 characters. A number is the same key as its decimal string. */
export type Key = string | number;

/** A whole number for every bucket, or one for each bucket by name. */
export type Cost<Name extends string = string> = number | { readonly [Bucket in Name]?: number | undefined };

/** One bucket, as a decision left it. */
export interface BucketStatus {
  /** The capacity: for GCRA, the burst. */
  limit: number;
  /** Can pass `limit` after a downgrade or a `settle`. */
  used: number;
  /** `limit - used`, never negative. It is 0 while the count is blocked or booked. */
  remaining: number;
  /** The time until the bucket is whole again. A fixed window gives the time to its end, and a `lifetime` `Infinity`. */
  resetAfterMs: number;
  /** The rule that applied. */
  rule: Rule;
}

/** What every decision holds. `limit`, `remaining` and `resetAfterMs` are those of `bucket`. */
export interface DecisionFacts<Name extends string = string> {
  /** Denied: the bucket with the longest wait. Allowed: the one with least remaining. Ties go to the first declared. */
  bucket: Name;
  limit: number;
  remaining: number;
  resetAfterMs: number;
  buckets: Record<Name, BucketStatus>;
  /** The store's time, in epoch milliseconds. */
  at: number;
  /** Whether `onStoreError` decided. */
  degraded: boolean;
  /** Present when `onStoreError` is `'allow'` or `'deny'` and decided: `used` and `remaining` are placeholders. */
  countsUnknown?: true;
  /** The shadow buckets that would have refused, if any. */
  shadowDeniedBy?: Name[];
}

/** What every denial holds. */
export interface DenialFacts<Name extends string = string> {
  allowed: false;
  /** The buckets that refused. For `'exceeds-capacity'` only those that no wait would open, and none if the store failed. */
  deniedBy: Name[];
  /** Present on the one refusal that starts a lock-out. */
  lockedOut?: true;
}

/** The answer to a call. A denial is a value, never an exception. */
export type Decision<Name extends string = string> = DecisionFacts<Name> &
  (
    | { allowed: true }
    | (DenialFacts<Name> & { reason: 'limited'; retryAfterMs: number; blocked?: true })
    | (DenialFacts<Name> & { reason: 'exceeds-capacity'; retryAfterMs?: undefined; blocked?: undefined })
    | (DenialFacts<Name> & { reason: 'store-unavailable'; retryAfterMs: number; blocked?: undefined })
  );

/** The answer to `reserve`. When it is allowed, the call may run after `delayMs`. */
export type Reservation<Name extends string = string> =
  (Extract<Decision<Name>, { allowed: true }> & { delayMs: number }) | Extract<Decision<Name>, { allowed: false }>;

/** One of the counts that a call must pass. */
export interface Bucket<Subject> {
  /** Whose count it is. Without it there is one count for all callers. */
  key?: (subject: Subject) => Key;
  /** A rule, or a function that picks one: that is how plans and overrides work. */
  rule: Rule | ((subject: Subject) => Rule);
  /** Under `partition`, whether it is counted for each tenant or across them. Default: `'partition'` if it has a key. */
  scope?: 'partition' | 'global' | undefined;
  /** It counts but never refuses, for trying a limit on live traffic. */
  shadow?: boolean | undefined;
}

/** What `onDecision` is told of a call. */
export interface DecidedCall<Name extends string = string> {
  cost: Cost<Name>;
  /** From the call to its decision, in real time. For `wait` and `run` that includes the wait. */
  durationMs: number;
}

/** What a limiter does when its store fails. */
export type OnStoreError = 'throw' | 'allow' | 'deny' | Store;

/** The options that every limiter takes. */
export interface CommonOptions<Subject, Name extends string, Main extends Store, Fallback extends OnStoreError> {
  /** Limiters share counts only when they share a name. 1 to 64 of letters, digits and `_ . : / -`. */
  name: string;
  store: Main;
  /**
   * Names a call's tenant, which lets Redis Cluster spread tenants over its nodes. A bucket is then counted for each
   * tenant, unless its `scope` is `'global'`.
   */
  partition?: ((subject: Subject) => Key) | undefined;
  /** Makes every bucket a shadow bucket. */
  shadow?: boolean | undefined;
  /** How long to wait for a silent store, in real time. Default: `'1s'`. */
  timeout?: Duration | undefined;
  /** What to do when the store fails: throw a `StoreError` (the default), allow, deny, or ask another store. */
  onStoreError?: Fallback | undefined;
  /**
   * Answers a repeat of a refused `consume` in this process for up to this long, and never past the refusal's own
   * wait. Units that another process refunds are then noticed that much later. Default: off.
   */
  cacheRefusals?: Duration | undefined;
  /** Gets the `StoreError` of each call that a store fails, whatever `onStoreError` says, and anything that `onDecision` throws. */
  onError?: ((error: Error) => void) | undefined;
  /** Gets the result of each call that may charge. */
  onDecision?:
    | ((decision: Decision<NoInfer<Name>>, subject: NoInfer<Subject>, call: DecidedCall<NoInfer<Name>>) => void)
    | undefined;
}

/** Options of a limiter with one bucket, named `default`, whose key is the subject. */
export interface RuleOptions<
  Subject extends Key = Key,
  Main extends Store = Store,
  Fallback extends OnStoreError = OnStoreError,
> extends CommonOptions<Subject, 'default', Main, Fallback> {
  rule: Rule | ((subject: Subject) => Rule);
  buckets?: undefined;
}

/** Options of a limiter with up to 32 buckets, all of which must pass. */
export interface BucketOptions<
  Subject,
  Name extends string = string,
  Main extends Store = Store,
  Fallback extends OnStoreError = OnStoreError,
> extends CommonOptions<Subject, Name, Main, Fallback> {
  buckets: Record<Name, Bucket<Subject>>;
  rule?: undefined;
}

/** Options of `consume`, `consumeSync`, `allowSync`, `charge` and `peek`. */
export interface CallOptions<Name extends string = string> {
  /** Default: 1. In a record, unnamed buckets cost 1, and one that is given 0 takes no part. */
  cost?: Cost<Name> | undefined;
}

/** Options of `wait` and `run`. */
export interface WaitOptions<Name extends string = string> extends CallOptions<Name> {
  /** Default: as long as it takes. */
  maxWait?: Duration | undefined;
  /** While the line for these counts stands refused, a call that finds this many in it is denied. Default: no limit. */
  maxQueue?: number | undefined;
  /** Rejects the wait with the signal's reason, and charges nothing. */
  signal?: AbortSignal | undefined;
  /** Higher goes first, within this process. Default: 0. */
  priority?: number | undefined;
}

/** What `run` calls. `signal` aborts when the lease on a slot has ended without a renewal, or the caller's own signal does. */
export type Task<T, Name extends string = string> = (decision: Decision<Name>, signal: AbortSignal) => T;

/** Options of `reserve`. */
export interface ReserveOptions<Name extends string = string> extends CallOptions<Name> {
  /** A call that would have to wait longer is refused, and books nothing. */
  maxWait: Duration;
}

/** Options of `receipt`. */
export interface ReceiptOptions {
  /** Default: `'7d'`. */
  validFor?: Duration | undefined;
}

/** Made by `createLimiter`. Bad input rejects with a `TypeError` or `RangeError` before any store is touched. */
export interface Limiter<Subject = Key, Name extends string = string> {
  readonly name: string;
  /** In the order declared. */
  readonly bucketNames: readonly Name[];
  /** Its shadow buckets and those without a key, which middleware leaves out of its headers. */
  readonly unannouncedBuckets: readonly Name[];
  /** Charges every bucket or none. */
  consume(subject: Subject, options?: CallOptions<Name>): Promise<Decision<Name>>;
  /** Says whether `consume` would pass, with `remaining` as it stands now. Writes nothing. */
  peek(subject: Subject, options?: CallOptions<Name>): Promise<Decision<Name>>;
  /**
   * Resolves once admitted, or with the denial as soon as the wait is known to pass `maxWait`, no wait will do, or
   * the store is unavailable. This process's waiters for the same keys are served in order.
   */
  wait(subject: Subject, options?: WaitOptions<Name>): Promise<Decision<Name>>;
  /** Waits, calls `task`, renews its slots meanwhile and releases them after. If not admitted, it throws a `LimitError`. */
  run<T>(subject: Subject, task: Task<T, Name>, options?: WaitOptions<Name>): Promise<Awaited<T>>;
  /** How many calls of `wait` and `run` are waiting in this process: for this subject's counts, or in all. */
  waiting(subject?: Subject): number;
  /** Books the first moment at which the call passes after every earlier booking, and says how far off that is. */
  reserve(subject: Subject, options: ReserveOptions<Name>): Promise<Reservation<Name>>;
  /** Records usage whether or not it fits, blocked or not. It takes no slot. */
  charge(subject: Subject, options?: CallOptions<Name>): Promise<Decision<Name>>;
  /**
   * Corrects a charge, once. More is charged now, even past the limit. Less is refunded while the charge still counts.
   * In a record, unnamed buckets keep their charge. It takes the object that a charging call returned, or a receipt, and
   * resolves with whether the correction was made. It also frees slots that were taken by hand.
   */
  settle(charge: Decision | string, actualCost: Cost<Name>): Promise<boolean>;
  /** Settles to 0. */
  refund(charge: Decision | string): Promise<boolean>;
  /** Moves the right to settle to a URL-safe string, for any process to use. Slots stay with the decision. */
  receipt(decision: Decision, options?: ReceiptOptions): Promise<string>;
  /** Frees the decision's slots, and resolves with whether any was still held. It can still be settled. */
  release(decision: Decision): Promise<boolean>;
  /** Starts the decision's leases again. Resolves with `false` if they have ended. */
  renew(decision: Decision): Promise<boolean>;
  /** Closes these counts for that long from now, unless they are blocked for longer. With several buckets the names are required. */
  block(subject: Subject, duration: Duration, bucketNames?: readonly Name[]): Promise<void>;
  /** Opens them, forgets their strikes, and resolves with whether any was blocked. Usage and bookings stand. */
  unblock(subject: Subject, bucketNames?: readonly Name[]): Promise<boolean>;
  /** Forgets usage and holds. With several buckets the names are required. Rejects if the store fails, whatever `onStoreError`. */
  reset(subject: Subject, bucketNames?: readonly Name[]): Promise<void>;
  /**
   * Raises the named rate buckets' usage to at least these amounts, past a limit or a block if need be. It never lowers
   * usage, so it is safe to repeat. A limiter with one bucket also takes a number.
   */
  restore(subject: Subject, usage: Cost<Name>): Promise<void>;
}

/** A limiter whose stores are all in the process. */
export interface SyncLimiter<Subject = Key, Name extends string = string> extends Limiter<Subject, Name> {
  /** `consume` without a promise. */
  consumeSync(subject: Subject, options?: CallOptions<Name>): Decision<Name>;
  /** `consumeSync` that says only whether the call passed, for the hottest loops. Its charge cannot be settled. */
  allowSync(subject: Subject, options?: CallOptions<Name>): boolean;
}
