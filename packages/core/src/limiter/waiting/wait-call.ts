import { checkWhole, show } from '../../input/check.js';
import { parseDuration } from '../../input/time.js';
import type { StoreRequest } from '../../model/request.js';
import type { Apply } from '../../model/store.js';
import type { Cost, Decision, WaitOptions } from '../types.js';

/** What waiting needs of a limiter. */
export interface WaitingLimiter {
  /** Whether its stores answer without a promise. */
  readonly isSynchronous: boolean;
  /** Whether a function picks any of its rules, which can then change while a call waits. */
  readonly hasRuleFunctions: boolean;
  /** The most counts that its stores take in one request. */
  readonly countsAtOnce: number;
  /** A call's request, under the rules as they are now. */
  plan(subject: unknown, cost: Cost): StoreRequest;
  /** Applies a request to its own store, whatever `onStoreError` says. */
  applyToStore(request: StoreRequest): Promise<StoreRequest>;
  conclude(answer: StoreRequest): Decision;
  /** Tells `onError`. */
  report(error: Error): void;
  /** Refunds a charge that was made after an abort. */
  undo(decision: Decision): Promise<unknown>;
}

/** One call of `wait` or `run`. */
export interface WaitCall {
  readonly limiter: WaitingLimiter;
  readonly subject: unknown;
  readonly cost: Cost;
  /** Its request, under the rules as they were at its last attempt. */
  request: StoreRequest;
  readonly apply: Apply;
  readonly options: CheckedOptions;
}

interface CheckedOptions {
  readonly maxWaitMs: number;
  readonly maxQueue: number;
  readonly priority: number;
  readonly signal: AbortSignal | undefined;
}

/** Checks what `wait` and `run` take beside a cost. */
export function checkWaitOptions(
  method: string,
  { maxWait, maxQueue, signal, priority = 0 }: WaitOptions = {},
): CheckedOptions {
  if (signal !== undefined && !(signal instanceof AbortSignal)) {
    throw new TypeError(`${method}: signal must be an AbortSignal, got ${show(signal)}`);
  }
  if (!Number.isFinite(priority))
    throw new TypeError(`${method}: priority must be a finite number, got ${show(priority)}`);
  return {
    maxWaitMs: maxWait === undefined ? Infinity : parseDuration(`${method}: maxWait`, maxWait, 0),
    maxQueue: maxQueue === undefined ? Infinity : checkWhole(`${method}: maxQueue`, maxQueue),
    signal,
    priority,
  };
}
