import { StoreError } from '../../errors.js';
import { byDeadline, byPriority, SortedSet } from '../../sorted-set.js';
import type { Refusal } from './refusal.js';
import { needsOf } from './turn.js';
import type { Waiter } from './waiter.js';

/** Whether what the question of `asker` met ends this waiter's hope of being admitted in time. */
function isHopeless(waiter: Waiter, asker: Waiter, setback: Refusal | StoreError, now: number): boolean {
  if (setback instanceof StoreError) return waiter.deadline <= now;
  if (!setback.outlasts(waiter.deadline, now)) return false;
  if (asker.line === waiter.line) return !byPriority(waiter, asker);
  // The asker has gone, so a smaller cost may fit.
  return needsOf(waiter.call.request).every(({ cost }, index) => cost >= setback.question.items[index].cost);
}

/** Holds the waiters of one line to their `maxWait` and `maxQueue`. Only an answer that has just come turns anyone away. */
export class Bounds {
  /** Without those that have a question out, whose answer decides. */
  readonly deadlines: SortedSet<Waiter> = new SortedSet<Waiter>(byDeadline);
  /** Those that have not yet been held to their `maxQueue`. */
  readonly newcomers: Set<Waiter> = new Set();

  get nextDeadline(): number {
    return this.deadlines.first?.deadline ?? Infinity;
  }

  /** Gives what the question of `asker` met to those for whom it leaves no time or no place. */
  enforce(line: { readonly size: number }, asker: Waiter, setback: Refusal | StoreError, now: number): void {
    function dismiss(waiter: Waiter): void {
      // Its hook has heard only of the asker's failure.
      if (setback instanceof StoreError && waiter !== asker) waiter.call.limiter.report(setback);
      waiter.end(setback instanceof StoreError ? { error: setback } : { decision: setback.denial });
    }
    for (const waiter of this.deadlines) {
      if (!isHopeless(waiter, asker, setback, now)) break;
      dismiss(waiter);
    }
    // With the asker gone, the line may move, and the next answer tells.
    if (asker.line === undefined) return;
    for (const waiter of [...this.newcomers].reverse()) {
      if (waiter.isAsking) continue;
      this.newcomers.delete(waiter);
      if (line.size > waiter.call.maxQueue) dismiss(waiter);
    }
  }
}
